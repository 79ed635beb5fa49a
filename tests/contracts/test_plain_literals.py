"""Plain vectors skip TypeSpec's checker, and nothing that it says or gives may change."""

import contextlib
import json
import random

import pytest

from vector_conformance.core.errors import InputError
from vector_conformance.sources.lowering import Lowering
from vector_conformance.sources.typespec import compiler

HEAD = 'import "@typra/emitter"; import "./more.tsp";\n'
SCALARS = [
    *"null true false 0 -0 007 -12 1.50 -0.25 0.0001 1e3 1.5e-9 0xFF 0b11 1e400".split(),  # noqa: SIM905
    *["9007199254740993", "-123456789012345678901234567890", "0.1234567890123456789012"],
    *['""', r'"a\"\\\n\${x}"', '"größe 🙂"', '"""\n  a\n   b\n  """'],
]
NOT_PLAIN = ["Shared", "N.Far", "E.a", '"a${1}"', "#{ ...Spread }", "int8(1)"]
MORE = """
const Shared = #{ a: #[1, #{ b: 2 }] };
const Spread = #{ a: #{ b: 3 } };
namespace N { const Far = #[#{ c: 4 }]; }
enum E { a }
"""


def literal(rng, depth=3):
    choice = rng.random()
    if choice < 0.03:
        return rng.choice(NOT_PLAIN)
    if not depth or choice < 0.4:
        return rng.choice(SCALARS)
    values = [literal(rng, depth - 1) for _ in range(rng.randrange(4))]
    if choice < 0.6:
        return f"#[{', '.join(values)}]"
    keys = rng.sample(["z", "a", "`two words`", "`1`", "`model`", "toString"], len(values))
    return f"#{{ {', '.join(map('{}: {}'.format, keys, values))} }}"


def both_ways(folder, main, more=""):
    """Returns the vectors or the errors, which must be those of the whole checker."""
    outcomes = []
    (folder / "main.tsp").write_text(HEAD + main)
    (folder / "more.tsp").write_text(more)
    (folder / "own.mjs").write_text("")  # With JavaScript about, nothing is hidden.
    (folder / "last.tsp").write_text('import "./own.mjs";')
    for paths in (["main.tsp"], ["main.tsp", "last.tsp"]):
        try:
            dump = compiler.load(compiler.compile_files(paths, *compiler.installed(), folder))
            outcomes.append((dump.interfaces, dump.types))
        except InputError as error:
            outcomes.append(str(error))
    assert outcomes[0] == outcomes[1]
    return outcomes[0]


def test_random_values(tmp_path):
    rng = random.Random(0)
    lists = [",\n".join(f"#{{ input: {literal(rng)} }}" for _ in range(100)) for _ in range(3)]
    main = f"""const Listed = #[{lists[0]}];
    const Twice = #{{ input: #{{ a: 1 }} }};
    interface C {{ @vector(Listed) @vector(#[{lists[1]}]) @vector(Twice) get(): int32; }}
    @@vector(C.get, #[{lists[2]}]);"""
    more = MORE + "model M { a: unknown = Twice; }"
    found = both_ways(tmp_path, main, more)
    assert not isinstance(found, str), found
    interfaces, _ = found
    written = interfaces[0].operations[0].vectors
    vectors = [vector for each in written for vector in json.loads(each.json_text)]
    assert len(vectors) == 301
    assert {"input": {"a": 1}} in vectors


def test_errors(tmp_path):
    main = """const Late = #{ a: "text" };
    const Typed: { a: int32 } = #{ a: "text" };
    interface C { @vector(#[Late, Typed, #{ a: #{ b: Nothing } }, #{ a: string }]) get(): int32; }
    """
    errors = both_ways(tmp_path, main, "const Narrow: { a?: int32 } = Late;")
    assert {line.split(":")[0] for line in errors.splitlines() if ".tsp:" in line} == {
        "main.tsp",
        "more.tsp",
    }


def test_each_vector_of_a_list_keeps_its_own_place(tmp_path):
    deep = "#[" * 300 + "]" * 300
    main = """interface C { @vector(#[
      #{ input: 1, expected: 1 },
      Far,
        #{ input: 3 },
      %s]) get(): int32; }"""
    (tmp_path / "more.tsp").write_text("\n\nconst Far = #{ expected: 2 };")

    def places(last):
        (tmp_path / "main.tsp").write_text(HEAD + main % last)
        with contextlib.chdir(tmp_path), pytest.raises(InputError) as refusal:
            Lowering().plan(["main.tsp"])
        return [line.partition(": ")[0] for line in str(refusal.value).splitlines()]

    assert places("") == ["main.tsp:5:9", "more.tsp:3:13"]
    assert places(f"#{{ input: {deep} }}") == ["main.tsp:6:7"]


@pytest.mark.parametrize(
    ("value", "more", "wanted"),
    [
        ("#{ a: #{ b: 1, b: 2 } }", "", "3:26: the key"),
        ("#{ a: null }", "const null = 5;", "ambiguous"),
    ],
)
def test_what_only_looks_plain(tmp_path, value, more, wanted):
    main = f"\nconst V = {value}; interface C {{ @vector(V) get(): int32; }}"
    assert wanted in str(both_ways(tmp_path, main, more))
