"""vector_emit: the files of `vector-conformance emit`, as a build output."""

load(":generator.bzl", "GENERATOR", "generate")
load(":languages.bzl", "LANGUAGES")
load(":library.bzl", "plans_of")
load(":providers.bzl", "VectorLibraryInfo")

def _vector_emit_impl(ctx):
    tree = ctx.actions.declare_directory(ctx.attr.out or ctx.label.name)
    own = [[plan.index, plan.cases] for plan in plans_of(ctx.attr.vectors)]
    sources = [source for plan in plans_of(ctx.attr.vectors) for source in plan.sources]
    others = [[plan.index] for plan in plans_of(ctx.attr.other_vectors)]
    generate(
        ctx,
        request = {
            "action": "emit",
            "folder": tree.short_path,
            "libraries": [[file.path for file in files] for files in own],
            "must_have": ctx.attr.must_have,
            "other_libraries": [[file.path for file in files] for files in others],
            "sources": {file.short_path: file.path for file in sources},
            "target": {
                "adapter_path": ctx.attr.adapter_path or None,
                "framework": ctx.attr.framework or None,
                "name": ctx.attr.language,
                "package": ctx.attr.package or None,
            },
            "tree": tree.path,
            "vector_timeout": float(ctx.attr.vector_timeout),
        },
        inputs = depset(sources + ctx.files.adapter_srcs + [file for files in own + others for file in files]),
        outputs = [tree],
        mnemonic = "VectorEmit",
        progress_message = "Writing the %s suite of %%{label}" % ctx.attr.language,
    )
    data = depset(transitive = [each[VectorLibraryInfo].data for each in ctx.attr.vectors])
    return [DefaultInfo(files = depset([tree]), runfiles = ctx.runfiles([tree], transitive_files = data))]

vector_emit = rule(
    doc = "A folder with the suite for a language's own test framework, as `emit` writes it. " +
          "Its runfiles hold the fixtures.",
    implementation = _vector_emit_impl,
    attrs = {
        "adapter_path": attr.string(doc = "How the suite imports the adapter module."),
        "adapter_srcs": attr.label_list(doc = "The adapter's sources and manifest, for a language in which `emit` reads them.", allow_files = True),
        "framework": attr.string(doc = "The test framework, where the language has several."),
        "language": attr.string(doc = "The suite's language.", values = LANGUAGES.keys(), mandatory = True),
        "must_have": attr.string_list(doc = "As for `vector_conformance_suite`."),
        "other_vectors": attr.label_list(doc = "As for `vector_conformance_suite`.", providers = [VectorLibraryInfo]),
        "out": attr.string(doc = "The folder's path in the package. It defaults to `name`."),
        "package": attr.string(doc = "The package or namespace of the emitted code."),
        "vector_timeout": attr.int(doc = "The seconds that one vector may take.", default = 30),
        "vectors": attr.label_list(doc = "`vector_library` targets.", providers = [VectorLibraryInfo], mandatory = True),
    },
    toolchains = [GENERATOR],
)
