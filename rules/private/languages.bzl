"""One row for each language. No other Starlark file names one."""

def _row(main, binary, support = None, runs_tools = True, runs_sources = False, runs_packages = False, env = {}):
    """Describes a language.

    Args:
      main: The name of the generated main file of a `binary_rule`.
      binary: That rule's attributes. `{main}` and `{adapter}` stand for the two labels.
      support: The name of the file of `vector_support`, if adapters need one.
      runs_tools: Whether a built-in harness needs its toolchain when it runs.
      runs_sources: Whether it reads the adapter's sources when it runs.
      runs_packages: Whether it reads third-party packages, its own included, when it runs.
      env: The variables that a `binary_rule` needs to run inside an action.
    """
    return struct(
        main = main,
        binary = binary,
        support = support,
        runs_tools = runs_tools,
        runs_sources = runs_sources,
        runs_packages = runs_packages,
        env = env,
    )

_LINKED = {"deps": ["{adapter}"], "srcs": ["{main}"]}

LANGUAGES = {
    "csharp": _row("VectorMain.cs", _LINKED, support = "VectorSupport.cs"),
    "go": _row("main.go", _LINKED, support = "vector_support.go", runs_tools = False),
    "java": _row(
        "VectorMain.java",
        _LINKED | {"main_class": "VectorMain"},
        support = "VectorRunner.java",
        runs_packages = True,
    ),
    "python": _row(
        "vector_main.py",
        _LINKED | {"main": "{main}"},
        runs_sources = True,
        runs_packages = True,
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
        runs_tools = False,
    ),
    "swift": _row("main.swift", _LINKED, support = "VectorSupport.swift", runs_tools = False),
    "typescript": _row(
        "vector-main.cjs",
        {"data": ["{adapter}"], "entry_point": "{main}"},
        support = "vector-support.d.ts",
        runs_sources = True,
        runs_packages = True,
        env = {"BAZEL_BINDIR": "."},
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
