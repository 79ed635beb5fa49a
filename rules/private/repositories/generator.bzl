"""The repository that holds the generator and its interpreter, and the way to call it from others."""

load("//rules/private:generator.bzl", "PYTHON_FLAGS")
load("//rules/private:paths.bzl", "shell_quote")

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

def _generator_repository_impl(ctx):
    checkout = ctx.path(Label("//:MODULE.bazel")).dirname
    for folder in _SOURCES:
        ctx.watch_tree(checkout.get_child(folder))
    ctx.watch(checkout.get_child("third_party/toolchains/python.lock.json"))
    host_python = ctx.which("python3")
    if not host_python:
        fail("rules_conformance needs `python3` (3.11 or later) on PATH, to install its pinned interpreter.")

    own = [ctx.path(ctx.attr.interpreter)] if ctx.attr.interpreter else []
    for interpreter in own:
        ctx.watch(interpreter)
    ctx.report_progress("Installing the generator")
    done = ctx.execute([host_python, "-IB", checkout.get_child("tools/bootstrap"), "generator", ctx.path(".")] + own, timeout = _SECONDS)
    if done.return_code:
        fail("The generator could not be installed:\n" + done.stderr)

    ctx.file("BUILD.bazel", _BUILD.format(
        toolchains_bzl = repr(str(Label("//rules:toolchains.bzl"))),
        interpreter = repr(str(ctx.attr.interpreter or "python/bin/python3")),
        interpreter_files = repr([str(each) for each in ctx.attr.interpreter_files]) if own else 'glob(["python/**"])',
    ))

    # The script names the generator's version, so that the repositories that call it follow.
    command = (own or [ctx.path("python/bin/python3")]) + PYTHON_FLAGS + [ctx.path("site")]
    ctx.file("run", '#!/bin/sh\n# %sexec %s "$@"\n' % (done.stdout, " ".join([shell_quote(str(word)) for word in command])))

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
    generator = ctx.path(ctx.attr.generator)
    ctx.watch(generator)
    ctx.report_progress(progress)
    done = ctx.execute([generator, "action", json.encode(request)], timeout = _SECONDS)
    if done.return_code:
        fail("%s failed:\n%s" % (progress, done.stderr))
