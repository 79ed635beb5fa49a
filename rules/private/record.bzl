"""The target `SUITE.record`, which runs `record` on the vector files in the workspace.

It needs no lowered vectors, since an input-only vector does not lower.
"""

load(":generator.bzl", "GENERATOR", "PYTHON_FLAGS")
load(":paths.bzl", "shell_quote")
load(":providers.bzl", "VectorSuiteInfo")

def _is_writable(source):
    is_own = source.is_source and not source.owner.workspace_name
    return is_own and source.extension not in ["textproto", "tsp", "txtpb"]

def _record_impl(ctx):
    toolchain = ctx.toolchains[GENERATOR]
    suite = ctx.attr.parts[VectorSuiteInfo]
    words = ["./" + toolchain.interpreter.short_path] + PYTHON_FLAGS + [
        toolchain.generator.short_path.rpartition("/")[0],
        "record",
        "--harness=./" + shell_quote(suite.harness.short_path),
        "--vector-timeout=%s" % suite.settings["vector_timeout"],
    ] + ["--secret=" + name for name in suite.settings["env_inherit"]]
    if ctx.attr.server:
        words.append("--server=./" + shell_quote(ctx.executable.server.short_path))
    plans = [plan for plan in suite.plans if _is_writable(plan.sources[0])]
    sources = ['"$BUILD_WORKSPACE_DIRECTORY"/' + shell_quote(plan.sources[0].short_path) for plan in plans]
    protos = depset([file for plan in plans for file in plan.protos]).to_list()
    sources += [shell_quote("./" + file.short_path) for file in protos]
    script = ctx.actions.declare_file(ctx.label.name + ".sh")
    command = " ".join([shell_quote(word) for word in words] + ['"$@"'] + sources)
    ctx.actions.write(script, '#!/bin/sh\nexport RUNFILES_DIR="${PWD%%/*}"\nexec %s\n' % command, is_executable = True)
    runfiles = ctx.runfiles(protos, transitive_files = toolchain.generator_files)
    if ctx.attr.server:
        runfiles = runfiles.merge_all([ctx.runfiles([ctx.executable.server]), ctx.attr.server[DefaultInfo].default_runfiles])
    return [
        DefaultInfo(executable = script, runfiles = runfiles.merge(ctx.attr.parts[DefaultInfo].default_runfiles)),
        RunEnvironmentInfo(suite.settings["env"]),
    ]

vector_record = rule(
    implementation = _record_impl,
    attrs = {
        "parts": attr.label(providers = [VectorSuiteInfo], mandatory = True),
        "server": attr.label(executable = True, allow_files = True, cfg = "target"),
    },
    executable = True,
    toolchains = [GENERATOR],
)
