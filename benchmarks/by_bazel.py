"""The edit loop under a warm Bazel server, and a clean build of many suites."""

import itertools
import os
import shutil
import time
from pathlib import Path

import workloads
from measuring import ADAPTERS, Options, adapter_of, heading, row
from support.bazel import Workspace
from support.suites import RIGHT, suite, vectors_json
from vector_conformance.toolchain import cache

_SUITES = 200


def _timed(space: Workspace, *arguments: str) -> tuple[float, float, str]:
    """Returns the CPU seconds of the whole machine, since Bazel's work is in no child of ours."""

    def busy() -> float:
        user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
        return (user + nice + system) / os.sysconf("SC_CLK_TCK")

    cpu, started = busy(), time.monotonic()
    output = space.bazel(*arguments).ok().output
    return busy() - cpu, time.monotonic() - started, output


def edits(options: Options) -> None:
    """Changes one vector file, which every language uses, beside a suite that does not."""
    heading("bazel test //..., after an edit", "Vectors", "Suites run", "CPU s", "Wall s")
    with Workspace("benchmark") as space:
        public = 'visibility = ["//visibility:public"]'
        library = f'vector_library(name = "v", srcs = ["vectors.json"], {public})'
        folder = space.package("v", library)
        suite(space, "other")
        for name in options.languages:
            main = str(adapter_of(name).relative_to(ADAPTERS / name))
            build = f"""
vector_adapter(name = "a", language = "{name}", main = "{main}",
    srcs = glob(["go.mod"], allow_empty = True))
vector_conformance_suite(name = "s", vectors = ["//v"], language = "{name}", adapter = ":a")
"""
            space.package(name, build, copy=ADAPTERS / name)
        for size in sorted({1000, *options.sizes}):
            runs = []
            for seed in range(options.repeats + 1):  # The first also brings new names to the gates.
                workloads.write(folder, "small", size, time.time_ns() + seed)
                runs.append(_timed(space, "test", "//..."))
            cpu, wall, output = min(runs[1:])
            executed = output.partition("Executed ")[2].partition(" tests")[0]
            row(f"{size:,}", executed, f"{cpu:.1f}", f"{wall:.1f}")


def workers(options: Options) -> None:
    """Builds many suites from clean, each with a library and an adapter of its own."""
    columns = ("Gates", "Worker", "CPU s", "Wall s", "Digest of the outputs")
    heading(f"bazel build of {_SUITES} suites", *columns)
    with Workspace("benchmark-workers") as space:
        for number in range(_SUITES):
            vectors = [{**RIGHT, "name": f"v{n}", "input": number} for n in range(20)]
            suite(space, f"s{number}", vectors_json(op=vectors))
        space.bazel("build", "--disk_cache=", "//...").ok()  # Warms the server's JVM.
        for gates, worker in itertools.product(("yes", "no"), repeat=2):
            space.bazel("clean").ok()
            strategy = "worker,sandboxed" if worker == "yes" else "sandboxed"
            flags = [f"--spawn_strategy={strategy}", f"--run_validations={gates}", "--disk_cache="]
            cpu, wall, _ = _timed(space, "build", *flags, "//...")
            outputs = options.scratch / f"{gates}-{worker}"
            ignore = shutil.ignore_patterns("*.runfiles*", "*.params", "external")
            shutil.copytree(space.root / "bazel-bin", outputs, ignore=ignore)
            row(gates, worker, f"{cpu:.0f}", f"{wall:.0f}", cache.digest(outputs))
