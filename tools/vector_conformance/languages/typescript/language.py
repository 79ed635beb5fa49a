"""TypeScript: the harness is JavaScript, and tsx compiles the adapter as Node.js imports it."""

import posixpath
import re
from pathlib import Path
from urllib.parse import quote

from ...core.errors import InputError
from ...toolchain.inspection import the_adapter
from ...toolchain.node import find_node
from ...toolchain.programs import call, nearest, write_files
from ...toolchain.templating import TEMPLATES, render, source, sources_in
from ..base import Emission, Host, Job, Language, Launch, Layout, Link, SupportFiles, Tools
from . import packages

_HARNESS = "vector-harness.cjs"
_MAIN = "vector-main.cjs"
_TYPES = "vector-support.d.ts"
_SUITES = {"node:test": "node-test.ts.j2", "vitest": "vitest.ts.j2", "jest": "jest.ts.j2"}
_SOURCE = re.compile(r"(?<!\.d)\.[cm]?[jt]sx?$")
_REGISTRY = (
    r"^\s*(export\s+(const|let|var)\s+vectorAdapters\b|export\s*\{[^}]*\bvectorAdapters\b"
    r"|(module\.)?exports(\.|\s*=\s*\{[^}]*\b)vectorAdapters\b)"
)


class TypeScript(Language):
    name = "typescript"
    frameworks = tuple(_SUITES)
    layout = Layout(
        code=["*.[jt]s", "*.[cm][jt]s", "*.[jt]sx"],
        manifests=["package.json", "tsconfig*.json"],
        tool_folders=["node_modules"],
        search_path="NODE_PATH",
    )

    def linked_projects(self, tool_folder: Path) -> list[Path]:
        """Workspaces and `file:` dependencies are links that lead out of node_modules."""
        entries = (*tool_folder.glob("*"), *tool_folder.glob("@*/*"))
        targets = [path.resolve() for path in entries if path.is_symlink() and path.is_dir()]
        return [path for path in targets if "node_modules" not in path.parts]

    def locate(self, adapter: Path | None) -> Tools:
        node = find_node()
        if adapter is None:
            node = Path(call([node, "--print", "process.execPath"])).resolve()
        return {"node": node}

    def identity(self, host: Host) -> str:
        return "node " + call([host.tools["node"], "--version"], host.env)

    def fetch_support(self, host: Host, out: Path) -> None:
        self.fetch_packages(host, TEMPLATES / "typescript/packages/package-lock.json", out)

    def fetch_packages(self, host: Host, lock: Path, out: Path) -> None:
        packages.fetch(host, lock, out)

    def build(self, job: Job) -> Launch:
        files = sources_in("typescript/harness", _MAIN, _HARNESS)
        main, _, no_options = write_files(job.out, {**files, "tsconfig.json": "{}\n"})
        node, loader = job.host.tools["node"], job.support() / "node_modules/tsx/dist/loader.mjs"
        # Left alone, tsx would take the options of whatever folder the command runs in.
        env = {"TSX_TSCONFIG_PATH": nearest(job.main, ["tsconfig.json"]) or no_options}
        if job.declared is None:
            # The cache of tsx is keyed by each file's text and options, so it hides no edit.
            return Launch([node, main, loader, job.main, job.out], env)
        if env["TSX_TSCONFIG_PATH"] not in job.declared.srcs:
            env["TSX_TSCONFIG_PATH"] = no_options
        # Runfiles are links. Followed, they would lead to sources that nobody declared.
        flags = ["--preserve-symlinks", "--preserve-symlinks-main"]
        return Launch([node, *flags, main, loader, job.main], env)

    def linked_main(self, link: Link) -> str:
        if link.adapter_path:
            module = _named_output(link, link.adapter_path)
        else:
            sources = {name: path for name, path in link.srcs.items() if _SOURCE.search(name)}
            module = _compiled(link, the_adapter(sources, _REGISTRY))
        # Short paths start in the main repository's folder, and may leave it.
        path = posixpath.relpath(f"/_/{module}", posixpath.dirname(f"/_/{link.main}"))
        harness = source(f"typescript/harness/{_HARNESS}")
        return render("typescript/harness/linked-main.cjs.j2", harness=harness, module=quote(path))

    def support_types(self, package: str | None) -> str:
        return source(f"typescript/harness/{_TYPES}")

    def support_files(self, adapter: Path, adapter_path: str | None) -> SupportFiles:
        return {adapter.with_name(_TYPES): lambda: self.support_types(None)}

    def emit(self, emission: Emission) -> dict[str, str]:
        # With this extension, tsc finds the .ts file under each of its ways to resolve modules.
        module = emission.adapter_path or "./vector-adapters.js"
        if emission.framework == "jest":
            module = _source_of(emission, module)
        suite = render(f"typescript/framework/{_SUITES[emission.framework]}", module=module)
        files = sources_in("typescript/harness", _HARNESS, _TYPES)
        files |= sources_in("typescript/framework", "vector-suite.cjs", "vector-suite.d.cts")
        return {"vector-conformance.test.ts": suite, **files}


def _source_of(emission: Emission, module: str) -> str:
    """Returns `a.ts` for a relative `a.js`, unless only the JavaScript file is there."""
    source = re.sub(r"^(\..*\.[cm]?)js$", r"\1ts", module)
    is_plain = (emission.out / module).exists() and not (emission.out / source).exists()
    return module if is_plain else source


def _modules(link: Link) -> list[str]:
    return [output for output in link.outputs if output.endswith((".js", ".mjs", ".cjs"))]


def _compiled(link: Link, src: str) -> str:
    """Returns the output for a source. `root_dir` and `out_dir` change only the folders above."""
    stem = _SOURCE.sub("", src).split("/")

    def likeness(module: str) -> tuple[int, bool]:
        steps = _SOURCE.sub("", module).split("/")
        shared = (n for n in range(1, len(stem) + 1) if stem[-n:] == steps[-n:])
        return max(shared, default=0), module == src

    best = max(map(likeness, _modules(link)), default=(0, False))
    found = [module for module in _modules(link) if likeness(module) == best and best[0]]
    if len(found) != 1:
        raise InputError(
            f"Cannot tell which JavaScript file {src} becomes. The adapter must be a js_library or"
            f" a ts_project, and `adapter_path` can name one of its outputs: {_listed(link)}."
        )
    return found[0]


def _named_output(link: Link, name: str) -> str:
    ending = posixpath.normpath(f"/{link.package}/{name}".lstrip("/"))
    found = [module for module in _modules(link) if f"/{module}".endswith(f"/{ending}")]
    if not found:
        raise InputError(
            f"`adapter_path` must be the path of one of the library's outputs, from its package"
            f" //{link.package}. They are: {_listed(link)}."
        )
    return min(found, key=len)


def _listed(link: Link) -> str:
    return ", ".join(_modules(link)) or "none"


LANGUAGE = TypeScript()
