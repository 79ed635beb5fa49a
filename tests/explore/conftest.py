import json

import pytest

from support.command import command, vector_file


class Project:
    """A project file whose implementations are Python functions of the input."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, vectors=None, sources=("vectors.json",), extra="", **bodies):
        """Each body is the text of `def op(input, ctx)`, or a whole module."""
        if vectors:
            vector_file(self.folder, "C", op=vectors)
        lines = [f"vectors = {json.dumps(list(sources))}"]
        for name, body in bodies.items():
            if "VECTOR_ADAPTERS" not in body:
                body = "def op(input, ctx):\n    " + body.replace("\n", "\n    ")
                body += "\nVECTOR_ADAPTERS = {'C.op': op}"
            (self.folder / f"{name}.py").write_text(f"import os, random, time\n{body}\n")
            lines += [f"[implementations.{name}]", 'language = "python"', f'adapter = "{name}.py"']
        (self.folder / "vector-conformance.toml").write_text("\n".join([*lines, extra]))

    def run(self, *arguments, **options):
        return command(*arguments, cwd=self.folder, **options)

    def explore(self, *arguments, inputs=600, **options):
        """Returns the outcome, with the vectors of `--out` as `found`."""
        out = self.folder / "found.json"
        out.unlink(missing_ok=True)
        done = self.run("explore", f"--inputs={inputs}", "--out=found.json", *arguments, **options)
        operations = json.loads(out.read_text())["operations"] if out.exists() else {}
        done.found = [vector for each in operations.values() for vector in each["vectors"]]
        done.inputs = [vector["input"] for vector in done.found]
        return done


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)
