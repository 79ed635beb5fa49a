"""Generated Rust."""

import os
import shutil

from support import CHECKOUT, write
from support.command import call, command, run, vector_file
from support.contracts import KITCHEN, KITCHEN_VECTORS, generated
from support.models import SOURCE
from vector_conformance import languages
from vector_conformance.languages.base import Host
from vector_conformance.languages.rust import packages
from vector_conformance.toolchain import cache

EXAMPLE = CHECKOUT / "examples/typespec"
PARTS = ["--language=rust", "--types=contracts.rs", "--adapters=contract_adapters.rs"]
AWKWARD = """
import "@typra/emitter";
@doc("```\\npanic!()\\n```\\n<b> [link] `a<b>`") model Vec { box?: Box[]; next?: Vec; }
model Box { option: Option | null; }
model Option { ratios: Record<float64>; }
model String { crate: string; }
model Self { gen: String; }
model Result { ok: Ok; }
model Ok {}
model Default { send: Send = #{}; @doc("\\"#") hash: string = "\\"#"; }
model Send { aFieldWithANameSoLongThatItsLineIsTooWide?: Record<Record<string[]>>; }
interface Maths {
  @effect(#{ nonFatal: true }) @runtimeCancellable @sync clone(cancellation: float64): float64;
}
"""
USE = """
mod contract_adapters;
mod contracts;
mod second;
use contracts::support;
use serde_json::{from_str, json};

#[derive(Default)]
pub struct Token(f64);

impl contracts::Maths for () {
    fn clone(&self, number: f64, token: &Token) -> support::Result<f64> {
        Ok(token.0 / number)
    }
}

pub fn adapters() -> contract_adapters::Adapters {
    let mut option: contracts::Option = from_str(r#"{"ratios": {"a": 1}}"#).unwrap();
    assert_eq!(option.save().unwrap(), json!({"ratios": {"a": 1.0}}));
    option.ratios.insert("b".into(), f64::NAN);
    assert!(option.save().is_err());
    let error = contracts::Vec::load(&json!({"box": [{"option": 1}]})).unwrap_err();
    assert_eq!(error.to_string(), "box[0].option: expected an object");
    assert!(from_str::<second::Ok>(r#"{"a": 1, "a": 1}"#).is_err());
    assert_eq!(second::Default::default().hash, "\\"#");
    let mut deep = contracts::Vec::default();
    for _ in 0..1000 {
        deep = contracts::Vec { r#box: None, next: Some(Box::new(deep)) };
    }
    assert_eq!(deep.save().unwrap_err().message, "it is nested more than 128 deep");
    assert!(contracts::MATHS_EFFECTS[0].1.non_fatal);
    contract_adapters::maths_adapters(())
}
"""


def test_it_passes_clippy_and_rustfmt(tmp_path):
    host = Host(languages.load("rust").locate(None), os.environ)
    lock = packages.with_sources(host, packages.support_lock())
    main = "mod vector_adapters;\nfn main() { vector_adapters::adapters(); }\n"
    kitchen, renderer = tmp_path / "examples/kitchen", tmp_path / "examples/renderer"
    write(tmp_path, {**packages.support_crate(), "Cargo.lock": lock})
    generated("rust", kitchen, KITCHEN)
    shutil.copytree(EXAMPLE / "rust", renderer)
    command("generate", *PARTS, EXAMPLE / "renderer.tsp", cwd=renderer).ok()
    call("rustfmt", "--check", "--edition=2021", renderer / "vector_adapters.rs").ok()
    models = generated("rust", tmp_path / "examples/models", SOURCE, project="models")
    call("rustfmt", "--check", "--edition=2021", models).ok()
    for folder in (kitchen, renderer, models.parent):
        write(folder, {"main.rs": '#[path = "vector_adapters.rs"]\n' + main})
    env = {"CARGO_TARGET_DIR": str(cache.place("test-clippy-target", str(CHECKOUT)))}
    options = ["--locked", "--features=alone", "--examples", "--", "-Dwarnings"]
    call("cargo", "clippy", *options, cwd=tmp_path, env=env).ok()


def test_awkward_names_an_own_token_and_a_result_that_does_not_save(tmp_path):
    write(tmp_path, {"awkward.tsp": AWKWARD, "adapters.rs": "#![deny(warnings)]" + USE})
    token = "--cancellation-type=crate::vector_adapters::Token"
    command("generate", *PARTS, token, "awkward.tsp", cwd=tmp_path).ok()
    command("generate", "--language=rust", "--out=second", "awkward.tsp", cwd=tmp_path).ok()
    call("rustfmt", "--check", "--edition=2021", "second/mod.rs", cwd=tmp_path).ok()
    docs = "/// \\`\\`\\`\n/// panic!()\n/// \\`\\`\\`\n/// \\<b> \\[link] `a<b>`\n"
    assert docs in (tmp_path / "contracts.rs").read_text()
    vectors = [
        {"name": "zero", "input": {"cancellation": 1}, "expected": 0},
        {"name": "nan", "input": {"cancellation": 0}, "expected": None},
    ]
    file = vector_file(tmp_path, "Maths", clone={"sync": True, "vectors": vectors})
    done = run("rust", tmp_path / "adapters.rs", file)
    assert done.verdicts() == {"Maths.clone:zero": "pass", "Maths.clone:nan": "fail"}, done.output
    assert "the result does not save: expected a number" in done.reason("Maths.clone:nan")


def test_a_missing_method_does_not_compile(tmp_path):
    main = generated("rust", tmp_path, KITCHEN)
    main.write_text(main.read_text().replace("fn nothing", "fn absent"))
    done = run("rust", main, KITCHEN_VECTORS)
    assert done.status != 0
    assert "missing `nothing` in implementation" in done.output
