"""One row for each language. No other Starlark file names one."""

def _row(
        main,
        binary,
        support = None,
        contract_runtime = None,
        runs_tools = True,
        runs_sources = False,
        runs_packages = False,
        env = {},
        beside_main = [],
        modules = [],
        version_files = [],
        version_variables = []):
    """Describes a language.

    Args:
      main: The name of the generated main file of a `binary_rule`.
      binary: That rule's attributes. `{main}` and `{adapter}` stand for the two labels.
      support: The name of the file of `vector_support`, if adapters need one.
      contract_runtime: The name of the file of fixed code beside generated contracts.
      runs_tools: Whether a built-in harness needs its toolchain when it runs.
      runs_sources: Whether it reads the adapter's sources when it runs.
      runs_packages: Whether it reads third-party packages, its own included, when it runs.
      env: The variables that a `binary_rule` needs to run inside an action.
      beside_main: The names of more generated files, for that rule's `srcs`.
      modules: The extensions of the outputs that the main file loads by their paths.
      version_files: The files in the workspace's root by which a project chooses the host's tools.
      version_variables: The variables that do so.
    """
    return struct(
        main = main,
        binary = binary,
        support = support,
        contract_runtime = contract_runtime,
        runs_tools = runs_tools,
        runs_sources = runs_sources,
        runs_packages = runs_packages,
        env = env,
        beside_main = beside_main,
        modules = modules,
        version_files = version_files,
        version_variables = version_variables,
    )

_LINKED = {"deps": ["{adapter}"], "srcs": ["{main}"]}

LANGUAGES = {
    "csharp": _row("VectorMain.cs", _LINKED, support = "VectorSupport.cs", contract_runtime = "VectorRuntime.cs"),
    "go": _row(
        "main.go",
        _LINKED,
        support = "vector_support.go",
        contract_runtime = "vector_runtime.go",
        runs_tools = False,
        beside_main = ["adapters.go", "capabilities.go", "doubles.go", "waivers.go"],
        version_files = [".go-version", "go.mod", "go.work"],
        version_variables = ["GOTOOLCHAIN"],
    ),
    "java": _row(
        "VectorMain.java",
        _LINKED | {"main_class": "VectorMain"},
        support = "VectorRunner.java",
        contract_runtime = "VectorRuntime.java",
        runs_packages = True,
        version_files = [".java-version"],
    ),
    "python": _row(
        "vector_main.py",
        _LINKED | {"main": "{main}"},
        contract_runtime = "vector_runtime.py",
        runs_sources = True,
        runs_packages = True,
        version_files = [".python-version"],
        version_variables = ["PYENV_VERSION"],
    ),
    "rust": _row(
        "main.rs",
        _LINKED | {
            "aliases": {"{adapter}": "adapter"},
            "crate_name": "vector_harness",
            "crate_root": "{main}",
            "edition": "2021",
        },
        support = "vector_support.rs",
        contract_runtime = "vector_runtime.rs",
        runs_tools = False,
        version_files = ["rust-toolchain", "rust-toolchain.toml"],
        version_variables = ["RUSTUP_TOOLCHAIN"],
    ),
    "swift": _row(
        "main.swift",
        _LINKED,
        support = "VectorSupport.swift",
        contract_runtime = "ContractSupport.swift",
        runs_tools = False,
        version_files = [".swift-version"],
    ),
    "typescript": _row(
        "vector-main.cjs",
        {"data": ["{adapter}"], "entry_point": "{main}"},
        support = "vector-support.d.ts",
        contract_runtime = "vector-runtime.ts",
        runs_sources = True,
        runs_packages = True,
        env = {"BAZEL_BINDIR": "."},
        modules = ["cjs", "js", "mjs"],
        version_files = [".node-version", ".nvmrc"],
    ),
}

def language_row(language):
    """Returns a language's row, and fails on an unknown one."""
    if language not in LANGUAGES:
        fail("There is no language %r. The languages are: %s." % (language, ", ".join(LANGUAGES)))
    return LANGUAGES[language]

def toolchain_type(language):
    """Returns the label of a language's toolchain type."""
    return Label("//rules:%s_toolchain_type" % language)
