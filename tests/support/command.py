"""Calls programs, and the command, as a user does."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Done:
    status: int
    output: str
    results: dict = field(default_factory=dict)
    problems: list = field(default_factory=list)

    def verdicts(self):
        return {id_: result["verdict"] for id_, result in self.results.items()}

    def reason(self, id_):
        return self.results[id_]["reason"]

    def ok(self):
        assert self.status == 0, self.output
        return self

    def read_results(self, path):
        if path.exists():
            document = json.loads(path.read_text())
            self.results = {result["id"]: result for result in document["results"]}
            self.problems = document["problems"]
        return self


def call(*command, cwd=None, env=None, timeout=900):
    """Runs any program. `env` adds variables. Both of its streams are in `output`."""
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        timeout=timeout,
    )
    return Done(done.returncode, done.stdout.decode(errors="replace"))


def command(*arguments, **options):
    return call("vector-conformance", *arguments, **options)


def judged(*arguments, **options):
    """Calls `run`, and reads its results file."""
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        return command("run", "--results", results, *arguments, **options).read_results(results)


def run(language, adapter, *arguments, **options):
    return judged("--language", language, "--adapter", adapter, *arguments, **options)


def vector_file(folder, contract, name="vectors.json", **operations):
    """Writes a vector file. Each operation is a list of vectors, or a dict with `vectors`."""
    operations = {
        key: value if isinstance(value, dict) else {"vectors": value}
        for key, value in operations.items()
    }
    path = Path(folder, name)
    path.write_text(json.dumps({"contract": contract, "operations": operations}))
    return path
