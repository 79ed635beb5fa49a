"""What the targets share that run a command, such as `record`, on a suite's harness."""

load(":generator.bzl", "GENERATOR", "PYTHON_FLAGS")
load(":paths.bzl", "declare_script", "shell_quote")
load(":providers.bzl", "VectorSuiteInfo")

SUITE_COMMAND_ATTRS = {
    "parts": attr.label(providers = [VectorSuiteInfo], mandatory = True),
    "server": attr.label(executable = True, allow_files = True, cfg = "target"),
}

def in_workspace(file):
    """Returns a word of the shell for a source file itself, in place of its link in runfiles."""
    return '"$BUILD_WORKSPACE_DIRECTORY"/' + shell_quote(file.short_path)

def in_runfiles(file):
    """Returns a word of the shell for a file in runfiles."""
    return shell_quote("./" + file.short_path)

def suite_command(ctx, words, sources, files = []):
    """Writes a script that runs `vector-conformance` with the suite's harness, server, secrets and waivers.

    Args:
      ctx: The context of an executable rule with SUITE_COMMAND_ATTRS and the GENERATOR toolchain.
      words: The command and its own options. The user's arguments follow them.
      sources: The last arguments, from `in_workspace` and `in_runfiles`.
      files: More files for the runfiles.

    Returns:
      The rule's providers.
    """
    toolchain = ctx.toolchains[GENERATOR]
    suite = ctx.attr.parts[VectorSuiteInfo]
    start = ["./" + toolchain.interpreter.short_path] + PYTHON_FLAGS + [toolchain.generator.short_path.rpartition("/")[0]]
    options = ["--vector-timeout=%s" % suite.settings["vector_timeout"]]
    if suite.harness:
        options.append("--harness=./" + shell_quote(suite.harness.short_path))
    options += ["--secret=" + name for name in suite.settings["env_inherit"]]
    waivers = suite.waivers and suite.waivers.source
    if waivers and waivers.is_source and not waivers.owner.workspace_name:
        sources = ["--waivers=" + in_workspace(waivers)] + sources
    elif waivers:
        sources, files = ["--waivers=" + in_runfiles(waivers)] + sources, files + [waivers]
    runfiles = ctx.runfiles(files, transitive_files = toolchain.generator_files).merge(ctx.attr.parts[DefaultInfo].default_runfiles)
    if ctx.attr.server:
        options.append("--server=./" + shell_quote(ctx.executable.server.short_path))
        runfiles = runfiles.merge_all([ctx.runfiles([ctx.executable.server]), ctx.attr.server[DefaultInfo].default_runfiles])
    command = " ".join([shell_quote(word) for word in start + words + options] + ['"$@"'] + sources)
    script = declare_script(ctx)
    ctx.actions.write(script, '#!/bin/sh\nexport RUNFILES_DIR="${PWD%%/*}"\nexec %s\n' % command, is_executable = True)
    return [DefaultInfo(executable = script, runfiles = runfiles), RunEnvironmentInfo(suite.settings["env"])]
