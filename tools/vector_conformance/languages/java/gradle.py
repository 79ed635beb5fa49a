"""Gets a project's class path through Gradle."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from ...toolchain.freshness import files_under, guarded, unless_fresh
from ...toolchain.programs import BuildError, call, nearest
from ...toolchain.templating import TEMPLATES
from ..base import Job

BUILD_FILES = ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts")

_SCRIPT = TEMPLATES / "java/harness/gradle/vector.init.gradle"
# The script looks into every project from one task, which Gradle allows only with these.
_ALL_AT_ONCE = (
    *("--no-parallel", "--no-configure-on-demand", "--no-configuration-cache"),
    "-Dorg.gradle.unsafe.isolated-projects=false",
)
_NOT_INPUTS = (".git", ".gradle", ".idea", ".kotlin", "node_modules")


def class_path(job: Job, build_file: Path) -> list[Path] | None:
    """Returns what the adapter's source set sees, built in `job.out`. Raises BuildError.

    Returns None if there is no Gradle to ask, or if the project has no source sets.
    """
    wrapper, installed = nearest(build_file, ["gradlew"]), shutil.which("gradle")
    out = job.out.resolve() / "gradle"

    def listed(name: str) -> list[Path]:
        text = (out / name).read_text("utf-8") if (out / name).exists() else ""
        return list(map(Path, filter(None, text.split("\n"))))

    def read() -> Iterator[Path]:
        unread = {*listed("unread.txt"), *job.vectors}
        yield from (up / name for up in build_file.parents for name in BUILD_FILES)
        for top in listed("read.txt"):
            yield from files_under(top, lambda path: path in unread or path.name in _NOT_INPUTS)
        yield from (jar for jar in listed("classpath.txt") if not jar.exists())

    def build() -> None:
        gradle = _command(job, wrapper, installed)
        if gradle is None:
            shutil.rmtree(out, ignore_errors=True)
            return
        options = ["--quiet", "--console=plain", *_ALL_AT_ONCE]
        options += [f"--init-script={_SCRIPT}", f"--project-cache-dir={out / 'cache'}"]
        options += [f"-Pvector.out={out}", f"-Pvector.adapter={job.main}"]
        # Gradle keeps the hash of a file while its time and size stay the same.
        with guarded(job.out / "gradle.json", lambda: shutil.rmtree(out, ignore_errors=True), read):
            call([*gradle, *options, "vectorClassPath"], job.host.env, build_file.parent)

    unless_fresh(job.out / "gradle.stamp", f"{wrapper} {installed}", build, read)
    return listed("classpath.txt") if (out / "classpath.txt").exists() else None


def _command(job: Job, wrapper: Path | None, installed: str | None) -> list[str] | None:
    """Prefers the project's wrapper, unless it cannot get its Gradle and another is at hand."""
    if wrapper is None:
        return [installed] if installed else None
    command = ["sh", str(wrapper)]  # It often loses its permission to run, as in an archive.
    if installed:
        try:
            call([*command, "--version"], job.host.env, wrapper.parent)
        except BuildError:
            return [installed]
    return command
