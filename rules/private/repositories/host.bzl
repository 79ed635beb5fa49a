"""A language's tools on the host, and the packages that its harness needs.

Bazel fetches neither until it builds an adapter in that language.
"""

load(":generator.bzl", "call_generator")

_TOOLS_BUILD = """\
load({toolchains_bzl}, "vector_toolchain")

vector_toolchain(
    name = "toolchain",
    language = {language},
    tools = {tools},
    files = ["identity.txt"],
    visibility = ["//visibility:public"],
)
"""

_SUPPORT_BUILD = """\
filegroup(
    name = "support",
    srcs = glob(["files/**"]),
    visibility = ["//visibility:public"],
)
"""

_ATTRS = {
    "generator": attr.label(mandatory = True),
    "language": attr.string(mandatory = True),
}

def _host_tools_impl(ctx):
    language = ctx.attr.language
    call_generator(ctx, {"action": "repositories.locate", "language": language}, "Finding the tools for " + language)
    tools = sorted([tool.basename for tool in ctx.path("tools").readdir(watch = "no")])
    for tool in tools:
        ctx.watch(ctx.path("tools/" + tool).realpath)
    ctx.file("BUILD.bazel", _TOOLS_BUILD.format(
        toolchains_bzl = repr(str(Label("//rules:toolchains.bzl"))),
        language = repr(language),
        tools = repr({tool: "tools/" + tool for tool in tools}),
    ))

host_tools = repository_rule(
    implementation = _host_tools_impl,
    attrs = _ATTRS,
    environ = ["PATH"],
    configure = True,
    local = True,
)

def _harness_support_impl(ctx):
    language = ctx.attr.language
    call_generator(ctx, {"action": "repositories.fetch_support", "language": language}, "Getting the harness's packages for " + language)
    ctx.file("BUILD.bazel", _SUPPORT_BUILD)

harness_support = repository_rule(implementation = _harness_support_impl, attrs = _ATTRS)
