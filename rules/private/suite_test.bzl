"""The test rule of a suite, with the gate as its validation action."""

load(":generator.bzl", "GENERATOR", "PYTHON_FLAGS")
load(":paths.bzl", "declare_script", "shell_quote")
load(":providers.bzl", "VectorSuiteInfo")
load(":suite_parts.bzl", "run_judge", "write_suite_file")

def _gate(ctx):
    """Asks the built harness for its registry. It reads no vector's values, so it seldom reruns."""
    stamp = ctx.actions.declare_file(ctx.label.name + ".gate")
    run_judge(
        ctx,
        ctx.attr.parts,
        command = "gate",
        inputs = write_suite_file(ctx, ctx.attr.parts, stamp.basename + ".json", in_action = True, with_cases = False),
        output = stamp,
        mnemonic = "VectorGate",
        progress_message = "Checking the registry of %{label}",
    )
    return stamp

def _suite_test_impl(ctx):
    toolchain = ctx.toolchains[GENERATOR]
    suite = ctx.attr.parts[VectorSuiteInfo]
    files = write_suite_file(ctx, ctx.attr.parts, ctx.label.name + ".suite.json", in_action = False, with_cases = True, server = ctx.executable.server)
    judge = toolchain.judge.short_path.rpartition("/")[0]
    command = ["./" + toolchain.interpreter.short_path] + PYTHON_FLAGS + [judge, "test", files[0].short_path]
    script = declare_script(ctx)
    ctx.actions.write(script, '#!/bin/sh\nexec %s "$@"\n' % " ".join([shell_quote(word) for word in command]), is_executable = True)

    runfiles = ctx.runfiles(files, transitive_files = toolchain.judge_files)
    if ctx.attr.server:
        runfiles = runfiles.merge_all([ctx.runfiles([ctx.executable.server]), ctx.attr.server[DefaultInfo].default_runfiles])
    requirements = {}
    if suite.settings["env_inherit"] and not ctx.attr.upload_env:
        requirements = {"no-cache": "", "no-remote": ""}
    return [
        DefaultInfo(executable = script, runfiles = runfiles.merge(ctx.attr.parts[DefaultInfo].default_runfiles)),
        OutputGroupInfo(_validation = [_gate(ctx)] if ctx.attr.gate else []),
        RunEnvironmentInfo(suite.settings["env"], suite.settings["env_inherit"]),
        testing.ExecutionInfo(requirements),
        coverage_common.instrumented_files_info(ctx, dependency_attributes = ["parts", "server"]),
    ]

vector_suite_test = rule(
    implementation = _suite_test_impl,
    attrs = {
        "gate": attr.bool(),
        "parts": attr.label(providers = [VectorSuiteInfo], mandatory = True),
        "server": attr.label(executable = True, allow_files = True, cfg = "target"),
        "upload_env": attr.bool(),
        # Bazel sets it only under `bazel coverage`, where it joins what the harness wrote.
        "_lcov_merger": attr.label(default = configuration_field("coverage", "output_generator"), executable = True, cfg = "exec"),
    },
    test = True,
    toolchains = [GENERATOR],
)
