"""The repository that holds the generator and its interpreter, and the way to call it from others."""

load("//rules/private:generator.bzl", "PYTHON_FLAGS")

_PINNED = "python/bin/python3"
_SECONDS = 3600
_SOURCES = ["templates", "third_party/python", "tools/bootstrap", "tools/vector_conformance"]

_BUILD = """\
load({toolchains_bzl}, "vector_generator_toolchain")

vector_generator_toolchain(
    name = "toolchain",
    generator = "site/__main__.py",
    generator_files = glob(["site/**"]),
    interpreter = {interpreter},
    interpreter_files = {interpreter_files},
    judge = "site/vector_conformance/judge/__main__.py",
    judge_files = glob(["site/vector_conformance/__init__.py", "site/vector_conformance/core/**", "site/vector_conformance/judge/**"]),
    visibility = ["//visibility:public"],
)
"""

_PYTHONS = ["python3"] + ["python3.%d" % minor for minor in range(14, 8, -1)]

def _passes(ctx, python, minor, modules = "sys"):
    check = "import sys, %s; sys.exit(sys.version_info < (3, %d))" % (modules, minor)
    return ctx.execute([python, "-IBc", check]).return_code == 0

def _installing_python(ctx, own):
    """Returns the first Python that can install packages, or else one that says what it lacks."""
    found = own + [ctx.which(name) for name in _PYTHONS if ctx.which(name)]
    for modules in ["ensurepip, ssl", "sys"]:
        for python in found:
            if _passes(ctx, python, 9, modules):
                return python
    fail(
        "rules_conformance needs Python 3.9 or later on PATH, to install its pinned interpreter. " +
        "Or name one of version 3.11 or later with conformance.python().",
    )

def _generator_repository_impl(ctx):
    checkout = ctx.path(Label("//:MODULE.bazel")).dirname
    for folder in _SOURCES:
        ctx.watch_tree(checkout.get_child(folder))
    ctx.watch(checkout.get_child("third_party/toolchains/python.lock.json"))

    own = [ctx.path(ctx.attr.interpreter)] if ctx.attr.interpreter else []
    for interpreter in own:
        ctx.watch(interpreter)
        if not _passes(ctx, interpreter, 11):
            fail("The generator needs Python 3.11 or later, and %s does not run as one." % ctx.attr.interpreter)
    ctx.report_progress("Installing the generator")
    bootstrap = [_installing_python(ctx, own), "-IB", checkout.get_child("tools/bootstrap")]
    done = ctx.execute(bootstrap + ["generator", ctx.path(".")] + own, timeout = _SECONDS)
    if done.return_code:
        fail("The generator could not be installed:\n" + done.stderr)

    ctx.file("BUILD.bazel", _BUILD.format(
        toolchains_bzl = repr(str(Label("//rules:toolchains.bzl"))),
        interpreter = repr(str(ctx.attr.interpreter or _PINNED)),
        interpreter_files = repr([str(each) for each in ctx.attr.interpreter_files]) if own else 'glob(["python/**"])',
    ))

    # It holds no path, so a vendored copy works anywhere. With the version, its readers follow.
    facts = {"interpreter": str(ctx.attr.interpreter) if own else None, "version": done.stdout.strip()}
    ctx.file("generator.json", json.encode(facts), executable = False)

generator_repository = repository_rule(
    implementation = _generator_repository_impl,
    attrs = {
        "interpreter": attr.label(),
        "interpreter_files": attr.label_list(),
    },
)

def call_generator(ctx, request, progress):
    """Runs one of the steps in tools/vector_conformance/actions/repositories.py.

    Args:
      ctx: The context of a repository rule with the attribute `generator`.
      request: A dict: `action`, and that action's arguments.
      progress: What Bazel shows meanwhile.
    """
    folder = ctx.path(ctx.attr.generator).dirname
    own = json.decode(ctx.read(ctx.attr.generator, watch = "yes"))["interpreter"]
    python = ctx.path(Label(own)) if own else folder.get_child(_PINNED)
    ctx.report_progress(progress)
    done = ctx.execute([python] + PYTHON_FLAGS + [folder.get_child("site"), "action", json.encode(request)], timeout = _SECONDS)
    if done.return_code:
        fail("%s failed:\n%s" % (progress, done.stderr))
