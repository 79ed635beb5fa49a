"""A language's tools on the host, and the packages that its harness needs.

Bazel fetches neither until it builds an adapter in that language.
"""

load("//rules/private:languages.bzl", "language_row")
load(":generator.bzl", "call_generator")
load(":missing.bzl", "stand_in_if_missing")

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

# What the version managers for several languages read.
_VERSION_FILES = [".mise.toml", ".tool-versions", "mise.toml"]

def host_request(ctx, action):
    """Returns the request for a step that uses the host's tools for the attribute `language`."""
    return {"action": action, "language": ctx.attr.language, "workspace": str(ctx.workspace_root)}

def _host_tools_impl(ctx):
    language = ctx.attr.language
    row = language_row(language)
    for name in _VERSION_FILES + row.version_files:
        ctx.watch(ctx.workspace_root.get_child(name))
    for name in row.version_variables:
        ctx.getenv(name)
    call_generator(ctx, host_request(ctx, "repositories.locate"), "Finding the tools for " + language)
    if stand_in_if_missing(ctx, "toolchain"):
        ctx.file("identity.txt")
        return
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
    call_generator(ctx, host_request(ctx, "repositories.fetch_support"), "Getting the harness's packages for " + language)
    if not stand_in_if_missing(ctx, "support", ctx.attr.identity):
        ctx.file("BUILD.bazel", _SUPPORT_BUILD)

harness_support = repository_rule(implementation = _harness_support_impl, attrs = _ATTRS | {"identity": attr.label()})
