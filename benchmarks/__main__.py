"""The benchmark: `tools/dev python benchmarks [PART...]`. docs/speed.md explains its tables."""

import argparse
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).absolute().parents[1]
sys.path += [str(CHECKOUT / "tools"), str(CHECKOUT / "tests")]

import by_bazel  # noqa: E402
import by_command  # noqa: E402
import by_exchanges  # noqa: E402
import by_exploring  # noqa: E402
import by_framework  # noqa: E402
import by_import  # noqa: E402
import by_models  # noqa: E402
from measuring import Options  # noqa: E402
from vector_conformance.languages import NAMES  # noqa: E402

PARTS = {
    "run": by_command.sizes,
    "shapes": by_command.shapes,
    "unchanged": by_command.unchanged,
    "typespec": by_command.typespec,
    "jobs": by_command.jobs,
    "limits": by_command.limits,
    "imports": by_import.imports,
    "explore": by_exploring.exploring,
    "exchanges": by_exchanges.exchanges,
    "models": by_models.models,
    "frameworks": by_framework.frameworks,
    "edits": by_bazel.edits,
    "workers": by_bazel.workers,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("parts", nargs="*", choices=PARTS)
parser.add_argument("--languages", nargs="+", choices=NAMES, default=list(NAMES))
parser.add_argument("--sizes", nargs="+", type=int, default=[100, 10_000, 100_000])
parser.add_argument("--repeats", type=int, default=2)
given = parser.parse_args()
for part in given.parts or PARTS:
    with tempfile.TemporaryDirectory() as scratch:
        PARTS[part](Options(given.languages, given.sizes, given.repeats, Path(scratch)))
