"""Runs the TypeSpec compiler. Only a library with `.tsp` files needs it, or Node.js."""

load(":generator.bzl", "generate")

_CompilerInfo = provider(
    doc = "The TypeSpec compiler.",
    fields = {
        "files": "depset of File: all that it needs.",
        "library": "str: the folder of dump.mjs.",
        "node": "str: the path of Node.js.",
    },
)

def _typespec_compiler_impl(ctx):
    toolchain = ctx.attr.toolchain[platform_common.ToolchainInfo]
    node = toolchain.description["tools"]["node"]
    return [_CompilerInfo(
        node = toolchain.description["links"].get(node, node),
        library = ctx.label.workspace_root + "/files",
        files = depset(ctx.files.srcs, transitive = [toolchain.build_files]),
    )]

typespec_compiler = rule(
    implementation = _typespec_compiler_impl,
    attrs = {
        "srcs": attr.label_list(allow_files = True),
        "toolchain": attr.label(default = "@vector_toolchains//resolved:typescript"),
    },
)

def typespec_compiler_if_needed(srcs, typespec):
    """Returns the default of the attribute `_typespec`."""
    needed = typespec or [label for label in srcs if label.name.endswith(".tsp")]
    return Label("@vector_toolchains//support:typespec") if needed else None

def compile_typespec(ctx, sources):
    """Compiles some files as one program.

    Args:
      ctx: The context of a rule with the attribute `_typespec`.
      sources: The files.

    Returns:
      The file that holds the dump.
    """
    if not ctx.attr._typespec:
        fail("%s has %s among its sources. Add:\n    typespec = True," % (ctx.label, sources[0].short_path))
    compiler = ctx.attr._typespec[_CompilerInfo]
    dump = ctx.actions.declare_file(ctx.label.name + ".plan/typespec.json")
    generate(
        ctx,
        request = {
            "action": "contracts.compile_typespec",
            "library": compiler.library,
            "node": compiler.node,
            "out": dump.path,
            "sources": {source.short_path: source.path for source in sources},
        },
        inputs = depset(sources, transitive = [compiler.files]),
        outputs = [dump],
        mnemonic = "VectorTypeSpec",
        progress_message = "Compiling the TypeSpec of %{label}",
    )
    return dump
