"""The targets `REPORT.explore` and `REPORT.ask`, which have every suite's harness in their runfiles."""

load(":generator.bzl", "GENERATOR", "PYTHON_FLAGS")
load(":paths.bzl", "declare_script", "shell_quote")
load(":providers.bzl", "VectorSuiteInfo")
load(":suite_parts.bzl", "write_suite_file")

def _short_paths(files):
    return [file.short_path for file in files]

def _explore_impl(ctx):
    """Writes what features/explore/parties.py reads."""
    toolchain = ctx.toolchains[GENERATOR]
    suite_files, files, dumps, protos, runfiles = [], [], {}, {}, []
    for number, parts in enumerate(ctx.attr.parts):
        suite = parts[VectorSuiteInfo]
        server = suite.server and suite.server.files_to_run.executable
        name = "%s.suites/%d.json" % (ctx.label.name, number)
        written = write_suite_file(ctx, parts, name, in_action = False, with_cases = True, server = server, with_waivers = False)
        suite_files.append(written[0])
        files += written + ([server] if server else [])
        dumps |= {dump: None for dump in suite.dumps}
        protos |= {plan.protos: None for plan in suite.plans if plan.protos}
        runfiles += [parts[DefaultInfo].default_runfiles] + ([suite.server.default_runfiles] if server else [])

    index = ctx.actions.declare_file(ctx.label.name + ".suites/index.json")
    ctx.actions.write(index, json.encode({
        "dumps": _short_paths(dumps),
        "protos": [_short_paths(sets) for sets in protos],
        "suites": _short_paths(suite_files),
    }))
    files += [index] + list(dumps) + [file for sets in protos for file in sets]

    start = ["./" + toolchain.interpreter.short_path] + PYTHON_FLAGS + [toolchain.generator.short_path.rpartition("/")[0]]
    command = " ".join([shell_quote(word) for word in start + [ctx.attr.command, "--suites=" + index.short_path]])
    script = declare_script(ctx)
    ctx.actions.write(script, '#!/bin/sh\nexport RUNFILES_DIR="${PWD%%/*}"\nexec %s "$@"\n' % command, is_executable = True)
    own = ctx.runfiles(files, transitive_files = toolchain.generator_files)
    return [DefaultInfo(executable = script, runfiles = own.merge_all(runfiles))]

vector_explore = rule(
    implementation = _explore_impl,
    attrs = {
        "command": attr.string(values = ["ask", "explore"]),
        "parts": attr.label_list(providers = [VectorSuiteInfo]),
    },
    executable = True,
    toolchains = [GENERATOR],
)
