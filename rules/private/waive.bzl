"""The target `SUITE.waive`, which runs `waive` on the waiver file in the workspace.

It does not depend on that file, which may be absent or stale.
"""

load(":generator.bzl", "GENERATOR")
load(":suite_command.bzl", "SUITE_COMMAND_ATTRS", "suite_command")
load(":suite_parts.bzl", "write_suite_file")

def _waive_impl(ctx):
    files = write_suite_file(ctx, ctx.attr.parts, ctx.label.name + ".suite.json", in_action = False, with_cases = True, with_waivers = False)
    return suite_command(ctx, ["waive", "--suite-file=" + files[0].short_path], [], files)

vector_waive = rule(
    implementation = _waive_impl,
    attrs = SUITE_COMMAND_ATTRS,
    executable = True,
    toolchains = [GENERATOR],
)
