"""vector_contract_library: typed source, from a library's TypeSpec."""

load(":generator.bzl", "GENERATOR", "generate")
load(":languages.bzl", "LANGUAGES")
load(":providers.bzl", "VectorLibraryInfo")

_PARTS = ["types", "adapters", "client", "server"]

def _runtime(ctx):
    """Returns the runtime, if any. Its action is the same for all libraries in a folder."""
    name = LANGUAGES[ctx.attr.language].contract_runtime
    if not (name and ctx.attr.runtime):
        return []
    file = ctx.actions.declare_file(name, sibling = ctx.outputs.types)
    generate(
        ctx,
        request = {
            "action": "contracts.write_runtime",
            "language": ctx.attr.language,
            "out": file.path,
            "request": {"package": ctx.attr.package or None, "paths": {"types": file.short_path}},
        },
        inputs = depset(),
        outputs = [file],
        mnemonic = "VectorRuntime",
        progress_message = "Writing %{output}",
    )
    return [file]

def _contract_library_impl(ctx):
    dump = ctx.attr.vectors[VectorLibraryInfo].dump
    if not dump:
        fail("%s has no TypeSpec sources to generate from." % ctx.attr.vectors.label)
    outs = {part: getattr(ctx.outputs, part) for part in _PARTS if getattr(ctx.outputs, part)}
    generate(
        ctx,
        request = {
            "action": "contracts.generate",
            "dump": dump.path,
            "language": ctx.attr.language,
            "outs": {part: file.path for part, file in outs.items()},
            "picked": ctx.attr.interfaces,
            "request": {
                "cancellation_type": ctx.attr.cancellation_type or None,
                "import_path": ctx.attr.import_path or None,
                "package": ctx.attr.package or None,
                "paths": {part: file.short_path for part, file in outs.items()},
            },
            "without": ctx.attr.without,
        },
        inputs = depset([dump]),
        outputs = outs.values(),
        mnemonic = "VectorContracts",
        progress_message = "Writing the %s contracts of %%{label}" % ctx.attr.language,
    )
    return [DefaultInfo(files = depset(outs.values() + _runtime(ctx)))]

vector_contract_library = rule(
    doc = "Source files with typed models and interfaces. Put the target in a library's `srcs`.",
    implementation = _contract_library_impl,
    attrs = {
        "adapters": attr.output(doc = "The file with the functions that turn an implementation into adapters."),
        "cancellation_type": attr.string(doc = "Your own cancellation token's type."),
        "client": attr.output(doc = "The file with the HTTP clients."),
        "import_path": attr.string(doc = "How the other files find the types, where their paths do not tell. See the language's page."),
        "interfaces": attr.string_list(doc = "The interfaces to write, if not all. The build names those that are left out."),
        "language": attr.string(doc = "The language to write.", values = LANGUAGES.keys(), mandatory = True),
        "package": attr.string(doc = "The package or namespace of the types."),
        "runtime": attr.bool(doc = "Whether to write the runtime beside the types. Of several libraries in one folder and package, only one needs to.", default = True),
        "server": attr.output(doc = "The file with the HTTP routes."),
        "types": attr.output(doc = "The file with the models and interfaces.", mandatory = True),
        "vectors": attr.label(doc = "A `vector_library` with TypeSpec sources.", providers = [VectorLibraryInfo], mandatory = True),
        "without": attr.string_list(doc = "The interfaces, or operations such as `Notes.search`, to leave out."),
    },
    toolchains = [GENERATOR],
)
