"""The Rust sources that users build themselves: under `cargo test`, and with a `binary_rule`."""

import json
import os
import re

import pytest

from support import CHECKOUT, TESTDATA, offers, probes, write
from support.command import call, command, judged, vector_file
from vector_conformance import languages
from vector_conformance.core.errors import InputError
from vector_conformance.languages.base import Host, Link
from vector_conformance.languages.rust import packages
from vector_conformance.toolchain import cache

# The projects share a target folder, so that their dependencies are compiled once.
pytestmark = pytest.mark.xdist_group("rust-cargo")

RUST = languages.load("rust")
PROJECT = TESTDATA / "probes/rust/cargo"
CARGO_ENV = {
    "CARGO_TARGET_DIR": str(cache.place("test-cargo-target", str(CHECKOUT))),
    "CARGO_PROFILE_DEV_DEBUG": "false",
    "CARGO_INCREMENTAL": "0",
}
ECHO = {"input": 1, "expected": 1}


@pytest.fixture
def project(tmp_path):
    host = Host(RUST.locate(None), os.environ)
    files = {
        "Cargo.toml": (PROJECT / "Cargo.toml").read_text(),
        "Cargo.lock": packages.with_sources(host, (PROJECT / "Cargo.lock").read_text()),
        "tests/vector_adapters.rs": probes.probe("rust").read_text(),
    }
    return write(tmp_path, files)


def emit(project, *arguments):
    return command("emit", "--language=rust", "--out=tests", *arguments, cwd=project)


def cargo_test(project, *arguments, env=None):
    env = {**CARGO_ENV, **probes.ENV, "RUST_BACKTRACE": "0", **(env or {})}
    return call("cargo", "test", "--locked", "--", *arguments, cwd=project, env=env)


def results_of(output):
    results = {}
    for name, printed in re.findall(r"^test (.+?) +\.\.\. (.*?)(?=^test |\Z)", output, re.M | re.S):
        outcome = re.search(r"(ok|FAILED|ignored)(?: \((.*)\))?$", printed, re.M)
        failure = re.search(rf"^---- {re.escape(name)} ----\n(.*?)\n\n", output, re.M | re.S)
        word = {"ok": "pass", "FAILED": "fail", "ignored": "skip"}[outcome[1]]
        results[name] = probes.framework_result(word, failure[1] if failure else outcome[2] or "")
    return results


def test_each_vector_gets_its_wanted_verdict_under_cargo_test(project):
    emit(project, probes.VALUES).ok()
    done = cargo_test(project, "--test-threads=4")
    assert done.status == 101
    assert "warning" not in done.output
    results = results_of(done.output)
    assert results["registry"]["verdict"] == "pass"
    probes.assert_wanted(results, probes.VALUES, "rust")

    assert "1 passed; 0 failed" in cargo_test(project, "--exact", "Probe.later:value").ok().output
    for python in ("absent-python", "false", "true"):
        assert cargo_test(project, "registry", env={"VECTOR_CONFORMANCE_PYTHON": python}).status

    write(project, {"tests/vector_adapters.rs": "\n"})
    for edition in ("2021", "2024"):
        suite = project / "tests/vector_conformance_test.rs"
        call("rustfmt", "--check", f"--edition={edition}", suite).ok()


def test_an_offer_of_a_test_that_is_left_out_is_declined(project):
    vectors = vector_file(project, "Probe", echo=offers.VECTORS)
    emit(project, vectors).ok()
    done = cargo_test(project, "keep").ok()
    offers.assert_only_the_kept_passed(results_of(done.output), "Probe.echo")


def test_a_rerun_sees_each_change_and_an_exit_is_no_success(project):
    def vectors(*inputs):
        each = [{"input": input, "expected": "same"} for input in inputs]
        return vector_file(project, "C", op=each)

    def failed(**env):
        results = results_of(cargo_test(project, env={"WORD": "same", **env}).output)
        assert len(results) == 4
        return [name for name, result in results.items() if result["verdict"] != "pass"]

    adapter = (
        "use vector_support::Adapter;\n"
        "pub fn adapters() -> [(&'static str, Adapter); 1] {\n"
        '    [("C.op", Adapter::sync(|input, _| match input.as_str() {\n'
        '        Some("exit") => std::process::exit(0),\n'
        "        _ => Ok(input.clone()),\n"
        "    }))]\n"
        "}\n"
    )
    write(project, {"tests/vector_adapters.rs": "", 'own "place"/a.rs': adapter, "word": "same"})
    arguments = ['--adapter-path=../own "place"/a.rs', "vectors.json"]
    vectors("same", {"$file": "word"}, {"$env": "WORD"})
    emit(project, *arguments).ok()
    assert failed() == []
    assert failed(WORD="other") == ["C.op:#3"]
    write(project, {"word": "other"})
    assert failed() == ["C.op:#2"]
    vectors("other", "same", "same")
    assert "registry" in failed()
    emit(project, *arguments).ok()
    assert failed() == ["C.op:#1"]
    vectors("exit")
    emit(project, *arguments).ok()
    done = cargo_test(project)
    assert done.status == 101
    assert "ended before its tests did" in done.output


def test_a_panic_after_the_last_vector_fails_cargo_test(project):
    adapter = (TESTDATA / "failures/rust/vector_adapters.rs").read_text()
    write(project, {"tests/vector_adapters.rs": adapter})
    emit(project, vector_file(project, "C", act=[{"input": "late-task", "expected": "ok"}])).ok()
    done = cargo_test(project)
    assert done.status == 101
    assert "2 passed; 0 failed" in done.output
    assert "A thread or task panicked" in done.output


@pytest.mark.parametrize(
    ("file", "removed", "cause"),
    [
        ("tests/vector_adapters.rs", None, "couldn't read"),
        ("Cargo.toml", "harness = false", "with `harness = false`"),
        ("Cargo.toml", '"float_roundtrip"', "needs its feature `float_roundtrip`"),
    ],
)
def test_a_project_that_lacks_a_part_fails(project, file, removed, cause):
    emit(project, vector_file(project, "C", op=[ECHO])).ok()
    if removed:
        write(project, {file: (project / file).read_text().replace(removed, "")})
    else:
        (project / file).unlink()
    done = cargo_test(project)
    assert done.status == 101
    assert cause in done.output


@pytest.mark.parametrize(
    ("path", "cause"), [("sdk::adapters", "is no .rs file"), ("a\x01.rs", "cannot be printed")]
)
def test_emit_refuses_an_adapter_path_that_is_no_file(tmp_path, path, cause):
    done = emit(tmp_path, f"--adapter-path={path}", vector_file(tmp_path, "C", op=[ECHO]))
    assert done.status == 2
    assert cause in done.output


def link(srcs, adapter_path):
    return RUST.linked_main(Link("main.rs", "", srcs, [], {}, adapter_path))


def test_the_linked_main_serves_a_library(project):
    files = {
        "tests/vector_conformance_test.rs": "fn main() {}",
        "support.rs": RUST.support_types(None),
        "library.rs": '#[path = "tests/vector_adapters.rs"] pub mod probe;',
        "main.rs": link({"probe.rs": probes.probe("rust")}, "probe"),
    }
    write(project, files)
    built = call(
        "cargo", "test", "-q", "--no-run", "--message-format=json", cwd=project, env=CARGO_ENV
    )
    artifacts = [json.loads(line) for line in built.ok().output.splitlines()]
    rlibs = {a["target"]["name"]: a["filenames"][0] for a in artifacts if "filenames" in a}
    rustc = ["rustc", "--edition=2021", "-Dwarnings", "-L.", f"-Clinker={RUST.locate(None)['cc']}"]
    rustc += [f"-Ldependency={os.path.dirname(rlibs['serde'])}"]
    externs = [f"--extern={name}={rlibs[name]}" for name in ("serde", "serde_json", "tokio")]
    for crate, source in (("vector_support", "support.rs"), ("adapter", "library.rs")):
        call(
            *rustc, *externs, "--crate-type=lib", f"--crate-name={crate}", source, cwd=project
        ).ok()
        externs.append(f"--extern={crate}")
    call(*rustc, *externs[-2:], "main.rs", cwd=project).ok()
    done = judged("--harness", project / "main", probes.VALUES, env=probes.ENV)
    probes.assert_wanted(done.results, probes.VALUES, "rust")


def test_the_linked_main_refuses_what_it_could_not_reach(tmp_path):
    with pytest.raises(InputError, match="no path of a module"):
        link({}, "a); evil(")
    write(tmp_path, {"lib.rs": "pub fn adapters() {}\npub(crate) fn waivers() {}\n"})
    with pytest.raises(InputError, match="`waivers` is private"):
        link({"lib.rs": tmp_path / "lib.rs"}, None)
