"""Vector files that are just past, or far past, each limit."""

import os

_JSON = '{"contract":"C","operations":{"op":{"vectors":[%s]}}}'
_YAML = "contract: C\noperations:\n  op:\n    vectors:\n"
_DEEP = _JSON % ('{"expected":1,"input":' + "[" * 500_000 + "]" * 500_000 + "}")
_ROWS = "[" + ",".join(['{"id":1234,"word":"alpha"}'] * 4) + "]"
_LAUGHS = "x-0: &a0 [lol, lol, lol, lol]\n" + "".join(
    f"x-{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)
)
_CHAIN = "x-0: &a0 []\n" + "".join(f"x-{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 5000))

CASES = {
    "large.json": (lambda: "", "larger than 256 MiB"),
    "large-fixture.json": (
        lambda: _JSON % '{"input":{"$file":"large.json"},"expected":1}',
        "larger than 256 MiB",
    ),
    "many.json": (
        lambda: _JSON % ",".join(['{"input":1,"expected":1}'] * 1_000_001),
        "more than 1,000,000 vectors",
    ),
    "many-large.json": (
        lambda: _JSON % ",".join([f'{{"input":{_ROWS},"expected":{_ROWS}}}'] * 1_000_001),
        "more than 1,000,000 vectors",
    ),
    "many.yaml": (
        lambda: _YAML + "    - input: 1\n      expected: 1\n" * 1_000_001,
        "more than 1,000,000 vectors",
    ),
    "deep.json": (lambda: _DEEP, "nested more than 100 deep"),
    "deep.yaml": (lambda: _DEEP, "nested more than 100 deep"),
    "deep-aliases.yaml": (
        lambda: _CHAIN + _YAML + "    - {input: *a4999, expected: 1}",
        "nested more than 100 deep",
    ),
    "alias-bomb.yaml": (
        lambda: _LAUGHS + _YAML + "    - {input: *a29, expected: 1}",
        "larger than 256 MiB once aliases expand",
    ),
}


def write(folder, case):
    """Returns the file, and the cause that its refusal must give."""
    text, cause = CASES[case]
    (folder / case).write_text(text())
    (folder / "large.json").touch()
    os.truncate(folder / "large.json", 256 * 1024 * 1024 + 1)
    return folder / case, cause
