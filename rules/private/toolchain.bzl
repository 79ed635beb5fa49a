"""The toolchain of one language, for `vector_adapter`."""

load(":generator.bzl", "GENERATOR", "generate")
load(":languages.bzl", "language_row", "toolchain_type")
load(":paths.bzl", "runfiles_path", "staged")

def _toolchain_impl(ctx):
    programs = {name: target.files.to_list()[0] for target, name in ctx.attr.tools.items()}
    if ctx.attr.paths and not ctx.attr.identity:
        fail("%s has `paths`, so it needs an `identity` that changes when those tools do." % ctx.label)
    identity = ctx.actions.declare_file(ctx.label.name + ".identity")
    ctx.actions.write(identity, ctx.attr.identity)

    tools = programs.values() + ctx.files.files + [identity]
    support = ctx.files.support[0].owner.workspace_name
    description = {
        "language": ctx.attr.language,
        "links": staged(ctx, programs.values() + ctx.files.support),
        "support": support + "/files",
        "tools": {name: runfiles_path(ctx, file) for name, file in programs.items()} | ctx.attr.paths,
    }
    prepared = ctx.actions.declare_directory(ctx.label.name + ".prepared")
    generate(
        ctx,
        request = {"action": "harness.prepare", "out": prepared.path, "toolchain": description},
        inputs = depset(tools + ctx.files.support),
        outputs = [prepared],
        mnemonic = "VectorPrepare",
        progress_message = "Preparing the %s toolchain" % ctx.attr.language,
    )
    row = language_row(ctx.attr.language)
    shared = ctx.files.support + [prepared]
    return [platform_common.ToolchainInfo(
        description = description,
        prepared = prepared,
        build_files = depset(tools + shared),
        run_files = depset((tools if row.runs_tools else []) + (shared if row.runs_packages else [])),
    )]

_vector_toolchain = rule(
    implementation = _toolchain_impl,
    attrs = {
        "files": attr.label_list(allow_files = True),
        "identity": attr.string(),
        "language": attr.string(mandatory = True),
        "paths": attr.string_dict(),
        "support": attr.label(mandatory = True),
        "tools": attr.label_keyed_string_dict(allow_files = True),
    },
    toolchains = [GENERATOR],
)

def vector_toolchain(name, language, tools = {}, files = [], paths = {}, identity = "", **kwargs):
    """A language's compiler or interpreter, in place of the host's.

    Each language's page in docs/languages names its tools.

    Args:
      name: The target's name.
      language: The language.
      tools: Maps each tool's name to its label, for tools that are inputs of the build.
      files: What those tools need beside them.
      paths: Maps each tool's name to its absolute path, for tools that are installed on the executors.
      identity: Text that enters each action's key, such as a version. `paths` needs it.
      **kwargs: Common attributes.
    """
    language_row(language)
    _vector_toolchain(
        name = name,
        language = language,
        tools = {label: tool for tool, label in tools.items()},
        files = files,
        paths = paths,
        identity = identity,
        support = Label("@vector_toolchains//support:" + language),
        **({"tags": ["manual"]} | kwargs)
    )

def resolved_toolchain_rule(language):
    """Returns a rule that stands for a language's toolchain, so that no other is ever fetched."""

    def implementation(ctx):
        return [ctx.toolchains[toolchain_type(language)]]

    return rule(implementation = implementation, toolchains = [toolchain_type(language)])
