"""What `imports` costs, beside the same vectors written out."""

import csv
import json
import random
from pathlib import Path
from typing import Any

import yaml

import workloads
from measuring import Options, adapter_of, cost_of, edited, heading, row

_MAPPING = """\
contract: Echo
imports:
  - files: rows.{kind}
    for:
      case: "{{{{ {rows} }}}}"
    when: "{{{{ 'bench' not in case }}}}"
    operation: echo
    vector:
      description: "{{{{ case.comment | default(omit) }}}}"
      input: {{id: "{{{{ case.id }}}}", text: "{{{{ case.text }}}}", tags: "{{{{ case.tags }}}}"}}
      expected: "{{{{ case.result }}}}"
"""
_KINDS = ("json", "jsonl", "yaml", "toml", "csv")


def imports(options: Options) -> None:
    """Rows with no name, so that each gets a digest. YAML is held against YAML."""
    size = max(options.sizes)
    workloads.apart(_write, options.scratch, size)
    language = options.languages[0]
    adapter = ["--language", language, "--adapter", adapter_of(language)]
    heading(f"imports, {size:,}", "Command", "Rows in", "CPU s", "Wall s", "MB", "x written out")
    for name, *arguments in (["check"], ["run", *adapter]):

        def cost(file: str, command: tuple[Any, ...] = (name, *arguments)) -> Any:
            path = options.scratch / file
            return options.best(lambda: cost_of("vector-conformance", *command, edited(path)))

        written = {kind: cost(f"written.{kind}") for kind in ("json", "yaml")}
        for kind in _KINDS:
            imported = cost(f"{kind}-imports.yaml")
            ratio = imported.cpu / written.get(kind, written["json"]).cpu
            row(name, kind, *imported.cells(), f"{ratio:.2f}")


def _write(folder: Path, size: int) -> None:
    chance = random.Random(0)
    small, _ = workloads.SHAPES["small"]
    values = [{key: small(chance)[key] for key in ("id", "text", "tags")} for _ in range(size)]
    rows = [{**value, "result": value} for value in values]
    vectors = [
        {"name": f"rows-{number:010x}", "input": value, "expected": value}
        for number, value in enumerate(values)
    ]
    document = {"contract": "Echo", "operations": {"echo": {"vectors": vectors}}}
    for name, value in (("written", document), ("rows", {"cases": rows})):
        text = json.dumps(value, indent=1)
        (folder / f"{name}.json").write_text(text)
        (folder / f"{name}.yaml").write_text(yaml.dump(json.loads(text), Dumper=yaml.CSafeDumper))
    (folder / "rows.jsonl").write_text("".join(json.dumps(each) + "\n" for each in rows))
    tables = (f"[[cases]]\n{_toml(value)}[cases.result]\n{_toml(value)}" for value in values)
    (folder / "rows.toml").write_text("".join(tables))
    with open(folder / "rows.csv", "w", newline="") as stream:
        cells = (
            [each["id"], each["text"], json.dumps(each["tags"]), json.dumps(each)]
            for each in values
        )
        csv.writer(stream).writerows([["id", "text", "tags", "result"], *cells])
    for kind in _KINDS:
        cases = "document" if kind in ("jsonl", "csv") else "document.cases"
        text = _MAPPING.format(kind=kind, rows=cases)
        for cell in ("id", "tags", "result") if kind == "csv" else ():
            text = text.replace(f"case.{cell}", f"case.{cell} | from_json")
        (folder / f"{kind}-imports.yaml").write_text(text)


def _toml(value: dict[str, Any]) -> str:
    return "".join(f"{key} = {json.dumps(member)}\n" for key, member in value.items())
