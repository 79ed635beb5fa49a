"""`migrate` turns the old decorators into interfaces, and touches nothing else."""

import codecs
import re

from support import write
from support.command import command
from vector_conformance.sources.typespec import compiler, interfaces

MODELS = """\
import "@typra/emitter";

model RenderRequest {
  prompt: string;
}

model RenderResult {
  text: string;
}

"""
BEFORE = """\
@@protocol(Renderer);
@@method(
  Renderer,
  "render",
  "RenderResult",
  "Render a prompt.",
  #{ request: "RenderRequest" },
  false,
  false,
  #{ runtimeCancellable: true }
);
@@method(
  Renderer,
  "observe",
  "void",
  "Observe a rendered result.",
  #{ result: "RenderResult" },
  true,
  false,
  #{ nonFatal: true }
);
model Renderer {}
"""
AFTER = """\
interface Renderer {
  /** Render a prompt. */
  @runtimeCancellable
  render(request: RenderRequest): RenderResult;

  /** Observe a rendered result. */
  @optionalOperation
  @effect(#{ nonFatal: true })
  observe(result: RenderResult): void;
}
"""

MIXED = """\
import "@typra/emitter"; // 😀😀 stays
@@method(Note, "text", "string", "A helper.");
model Note {}

namespace Sdk.Ports {
  /** Keeps 😀 notes. */
  @protocol
  @method("save", "void", "Mail a@b */ now", #{ `model`: "Note[]", tag: "string?" }, false, true)
  model /* a model */ Store {
    // Nothing yet.
  }
}

// About loading.
@@method(Sdk.Ports.Store, "op", /* by id */ "Note?", "", #{}, false, false,
  #{ atomic: true, nonFatal: true, runtimeCancellable: false });
@protocol model Marker {} // The end.
"""
MIXED_AFTER = """\
import "@typra/emitter"; // 😀😀 stays
@@method(Note, "text", "string", "A helper.");
model Note {}

namespace Sdk.Ports {
  /** Keeps 😀 notes. */
  interface /* a model */ Store {
    // Nothing yet.
    @doc("Mail a@b */ now")
    @sync
    save(`model`: Note[], tag?: string): void;

    /* by id */
    @effect(#{ atomic: true, nonFatal: true })
    `op`(): Note | null;
  }
}

// About loading.
interface Marker {} // The end.
"""


def contract_of(path):
    """Returns the whole schema as text, without its descriptions."""
    schema = interfaces.translate(compiler.read([str(path)])).schema
    assert [len(contract.operations) for contract in schema.contracts] == [2]
    return re.sub(r"doc='[^']*'", "", repr(schema))


def test_the_old_form_is_refused_and_migrates_to_the_same_contract(tmp_path):
    undocumented = "".join(line for line in AFTER.splitlines(True) if "/**" not in line)
    write(tmp_path, {"old.tsp": MODELS + BEFORE, "new.tsp": MODELS + undocumented})
    refused = command("check", "old.tsp", cwd=tmp_path)
    assert refused.status == 2
    assert "old.tsp:32:" in refused.output
    assert "`vector-conformance migrate`" in refused.output

    checked = command("migrate", "--check", "old.tsp", cwd=tmp_path)
    assert (checked.status, checked.output) == (1, "Would rewrite old.tsp\n")
    assert (tmp_path / "old.tsp").read_text() == MODELS + BEFORE

    assert command("migrate", "old.tsp", cwd=tmp_path).ok().output == "Rewrote old.tsp\n"
    assert (tmp_path / "old.tsp").read_text() == MODELS + AFTER
    assert contract_of(tmp_path / "old.tsp") == contract_of(tmp_path / "new.tsp")
    command("migrate", "--check", "old.tsp", cwd=tmp_path).ok()


def test_every_other_character_stays(tmp_path):
    def windows(text):
        return codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode()

    write(tmp_path, {"mixed.tsp": windows(MIXED)})
    command("migrate", "mixed.tsp", cwd=tmp_path).ok()
    assert (tmp_path / "mixed.tsp").read_bytes() == windows(MIXED_AFTER)


def test_what_would_be_lost_is_refused_and_no_file_is_written(tmp_path):
    lossy = """\
@@protocol(Elsewhere);
@protocol model Full { size: int32; }
@protocol model Port {}
@@method(Port, "a", "void", "", #{}, false, false, #{ retries: true });
@@method(Port, "b", "void", "", Shared);
@@method(Port, "c", "void; d(): void");
"""
    write(tmp_path, {"good.tsp": MODELS + BEFORE, "lossy.tsp": lossy})
    done = command("migrate", "good.tsp", "lossy.tsp", cwd=tmp_path)
    assert done.status == 2
    causes = ["no given file", "properties", "`retries`", "written out", "not the name of a type"]
    lines = zip(done.output.splitlines(), (1, 2, 4, 5, 6), causes, strict=True)
    for line, number, cause in lines:
        assert line.startswith(f"lossy.tsp:{number}:")
        assert cause in line
    assert (tmp_path / "good.tsp").read_text() == MODELS + BEFORE


def test_a_type_that_does_not_exist_is_refused_at_its_method(tmp_path):
    text = MODELS + BEFORE.replace('result: "RenderResult"', 'result: "Missing"')
    done = command("migrate", "a.tsp", cwd=write(tmp_path, {"a.tsp": text}))
    assert done.status == 2
    assert done.output.startswith("a.tsp:22:1: the converted file would not compile")
    assert "Missing" in done.output
    assert (tmp_path / "a.tsp").read_text() == text
