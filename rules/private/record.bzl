"""The target `SUITE.record`, which runs `record` on the vector files in the workspace.

It needs no lowered vectors, since an input-only vector does not lower.
"""

load(":generator.bzl", "GENERATOR")
load(":providers.bzl", "VectorSuiteInfo")
load(":suite_command.bzl", "SUITE_COMMAND_ATTRS", "in_runfiles", "in_workspace", "suite_command")

def _is_writable(source):
    is_own = source.is_source and not source.owner.workspace_name
    return is_own and source.extension not in ["textproto", "tsp", "txtpb"]

def _record_impl(ctx):
    plans = [plan for plan in ctx.attr.parts[VectorSuiteInfo].plans if _is_writable(plan.sources[0])]
    protos = depset([file for plan in plans for file in plan.protos]).to_list()
    sources = [in_workspace(plan.sources[0]) for plan in plans] + [in_runfiles(file) for file in protos]
    return suite_command(ctx, ["record"], sources, protos)

vector_record = rule(
    implementation = _record_impl,
    attrs = SUITE_COMMAND_ATTRS,
    executable = True,
    toolchains = [GENERATOR],
)
