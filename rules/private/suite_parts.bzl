"""A suite's harness, data and vectors, and the way to hand them to the judge.

The target is executable so that Bazel gives actions one runfiles tree with harness and data.
"""

load(":generator.bzl", "GENERATOR", "PYTHON_FLAGS")
load(":library.bzl", "plans_of")
load(":paths.bzl", "declare_script", "shell_quote")
load(":providers.bzl", "VectorAdapterInfo", "VectorLibraryInfo", "VectorSuiteInfo")
load(":waivers.bzl", "WAIVERS_EXTENSIONS", "lower_waivers")

def _check_adapter(ctx):
    adapter = ctx.attr.harness
    if not adapter:
        return
    if ctx.attr.built_in and VectorAdapterInfo not in adapter:
        fail(
            "The adapter of %s is %s, which is no vector_adapter. " % (ctx.attr.suite, adapter.label) +
            "For a library of another rule set, add that rule set's binary rule, as in `binary_rule = py_binary`.",
        )
    if VectorAdapterInfo in adapter and adapter[VectorAdapterInfo].language != ctx.attr.language:
        found = adapter[VectorAdapterInfo].language
        fail("%s is a %s suite, but %s is a %s adapter." % (ctx.attr.suite, ctx.attr.language, adapter.label, found))
    if not adapter[DefaultInfo].files_to_run.executable:
        fail("The harness of %s is %s, which is not executable." % (ctx.attr.suite, adapter.label))

def _harness_env(ctx):
    """Returns the `env` of the harness's own rule, which Bazel sets only under `bazel run`."""
    harness = ctx.attr.harness
    return harness[RunEnvironmentInfo].environment if harness and RunEnvironmentInfo in harness else {}

def _suite_parts_impl(ctx):
    _check_adapter(ctx)

    # A suite that judges only its server has no harness.
    targets = [ctx.attr.harness] if ctx.attr.harness else []
    programs = [each[DefaultInfo].files_to_run.executable for each in targets]
    script = declare_script(ctx)
    ctx.actions.write(script, "#!/bin/sh\n" + "".join(["exec ./%s\n" % shell_quote(each.short_path) for each in programs]), is_executable = True)
    fixtures = depset(transitive = [each[VectorLibraryInfo].data for each in ctx.attr.vectors])
    runfiles = ctx.runfiles(programs + ctx.files.data, transitive_files = fixtures).merge_all(
        [each[DefaultInfo].default_runfiles for each in targets + ctx.attr.data],
    )
    env = _harness_env(ctx) | {
        name: ctx.expand_make_variables("env", ctx.expand_location(value, ctx.attr.data), {})
        for name, value in ctx.attr.env.items()
    }
    return [
        DefaultInfo(executable = script, runfiles = runfiles),
        coverage_common.instrumented_files_info(ctx, dependency_attributes = ["data", "harness"]),
        VectorSuiteInfo(
            harness = programs[0] if programs else None,
            dumps = [each[VectorLibraryInfo].dump for each in ctx.attr.vectors if each[VectorLibraryInfo].dump],
            server = ctx.attr.server and ctx.attr.server[DefaultInfo],
            plans = plans_of(ctx.attr.vectors),
            other_plans = plans_of(ctx.attr.other_vectors),
            waivers = lower_waivers(ctx),
            settings = {
                "env": env,
                "env_inherit": ctx.attr.env_inherit,
                "has_server": bool(ctx.attr.server),
                "implementation": ctx.attr.implementation,
                "jobs": ctx.attr.jobs,
                "label": ctx.attr.suite,
                "language": ctx.attr.language,
                "live": ctx.attr.live,
                "must_have": ctx.attr.must_have,
                "vector_timeout": float(ctx.attr.vector_timeout),
            },
        ),
    ]

suite_parts = rule(
    implementation = _suite_parts_impl,
    attrs = {
        "built_in": attr.bool(),
        "data": attr.label_list(allow_files = True),
        "env": attr.string_dict(),
        "env_inherit": attr.string_list(),
        "harness": attr.label(allow_files = True),
        "implementation": attr.string(),
        "jobs": attr.int(default = 1),
        "language": attr.string(),
        "live": attr.bool(),
        "must_have": attr.string_list(),
        "other_vectors": attr.label_list(providers = [VectorLibraryInfo]),
        "server": attr.label(executable = True, allow_files = True, cfg = "target"),
        "suite": attr.string(),
        "vector_timeout": attr.string(),
        "vectors": attr.label_list(providers = [VectorLibraryInfo], allow_empty = False),
        "waivers": attr.label(allow_single_file = WAIVERS_EXTENSIONS),
    },
    executable = True,
    toolchains = [GENERATOR],
)

def write_suite_file(ctx, parts, name, in_action, with_cases, server = None, with_waivers = True):
    """Writes what judge/fronts/bazel.py reads.

    Args:
      ctx: The context of the rule that runs the judge.
      parts: The `suite_parts` target.
      name: The file's name.
      in_action: Whether the judge runs in an action, or else in a test's runfiles.
      with_cases: Whether it runs vectors, or only reads their names.
      server: The server's executable, in a test.
      with_waivers: Whether it reads the lowered waiver file.

    Returns:
      The suite file, followed by the files that it names.
    """
    suite = parts[VectorSuiteInfo]
    own = [[plan.index, plan.cases] if with_cases else [plan.index] for plan in suite.plans]
    others = [[plan.index] for plan in suite.other_plans]
    waivers = [[suite.waivers.lowered]] if suite.waivers and with_waivers else []

    def paths(libraries):
        return [[each.path if in_action else each.short_path for each in files] for files in libraries]

    runfiles = parts[DefaultInfo].files_to_run.executable.path + ".runfiles"
    file = ctx.actions.declare_file(name)
    ctx.actions.write(file, json.encode(suite.settings | {
        "folder": "%s/%s" % (runfiles, ctx.workspace_name) if in_action else ".",
        "harness": suite.harness and suite.harness.short_path,
        "libraries": paths(own),
        "other_libraries": paths(others),
        "server": server and server.short_path,
        "waivers": paths(waivers)[0][0] if waivers else None,
    }))
    return [file] + [each for files in own + others + waivers for each in files]

def run_judge(ctx, parts, command, inputs, output, **kwargs):
    """Runs the judge in an action, with the harness in its runfiles.

    Args:
      ctx: The context of a rule with the GENERATOR toolchain.
      parts: The `suite_parts` target.
      command: The judge's command.
      inputs: What `write_suite_file` returned.
      output: The file that the judge writes.
      **kwargs: As for `ctx.actions.run`.
    """
    toolchain = ctx.toolchains[GENERATOR]
    ctx.actions.run(
        executable = toolchain.interpreter,
        arguments = PYTHON_FLAGS + [toolchain.judge.dirname, command, inputs[0].path, output.path],
        inputs = inputs,
        tools = [toolchain.judge_files, parts[DefaultInfo].files_to_run],
        outputs = [output],
        toolchain = GENERATOR,
        **kwargs
    )
