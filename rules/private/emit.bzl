"""vector_emit: the files of `vector-conformance emit`, as a build output."""

load(":generator.bzl", "GENERATOR", "generate")
load(":languages.bzl", "LANGUAGES")
load(":library.bzl", "plans_of")
load(":providers.bzl", "VectorLibraryInfo")
load(":waivers.bzl", "WAIVERS_EXTENSIONS")

_ProtosInfo = provider(
    doc = "The `.proto` files behind a `vector_library`.",
    fields = {"files": "depset of File: the files, with all that they import."},
)

_EDGES = ["deps", "exports", "protos"]

def _protos_of(targets):
    return [target[_ProtosInfo].files for target in targets if _ProtosInfo in target]

def _protos_aspect_impl(_target, ctx):
    own = [file for file in getattr(ctx.rule.files, "srcs", []) if file.extension == "proto"]
    below = [each for edge in _EDGES for each in getattr(ctx.rule.attr, edge, [])]
    return [_ProtosInfo(files = depset(own, transitive = _protos_of(below)))]

_protos_aspect = aspect(implementation = _protos_aspect_impl, attr_aspects = _EDGES)

def _with_data(libraries):
    """Returns the files of each plan that may embed some of its library's data."""
    return [
        [file.short_path for file in plan.sources + plan.protos]
        for library in libraries
        if library[VectorLibraryInfo].data
        for plan in plans_of([library])
        if plan.sources[0].extension != "tsp"
    ]

def _vector_emit_impl(ctx):
    tree = ctx.actions.declare_directory(ctx.attr.out or ctx.label.name)
    own = [[plan.index, plan.cases] for plan in plans_of(ctx.attr.vectors)]
    sources = [source for plan in plans_of(ctx.attr.vectors) for source in plan.sources + plan.protos]
    sources += depset(transitive = _protos_of(ctx.attr.vectors)).to_list()
    sources += ctx.files.waivers
    data = depset(transitive = [each[VectorLibraryInfo].data for each in ctx.attr.vectors])
    others = [[plan.index] for plan in plans_of(ctx.attr.other_vectors)]
    generate(
        ctx,
        request = {
            "action": "source_files.emit",
            "files": {file.short_path: file.path for file in sources + data.to_list()},
            "folder": tree.short_path,
            "language": ctx.attr.language,
            "libraries": [[file.path for file in files] for files in own],
            "must_have": ctx.attr.must_have,
            "other_libraries": [[file.path for file in files] for files in others],
            "sources": [file.short_path for file in sources],
            "target": {
                "adapter_path": ctx.attr.adapter_path or None,
                "declared": [file.path for file in ctx.files.adapter_srcs],
                "framework": ctx.attr.framework or None,
                "package": ctx.attr.package or None,
            },
            "tree": tree.path,
            "vector_timeout": float(ctx.attr.vector_timeout),
            "waivers": ctx.file.waivers and ctx.file.waivers.short_path,
            "with_data": _with_data(ctx.attr.vectors),
        },
        inputs = depset(sources + ctx.files.adapter_srcs + [file for files in own + others for file in files], transitive = [data]),
        outputs = [tree],
        mnemonic = "VectorEmit",
        progress_message = "Writing the %s suite of %%{label}" % ctx.attr.language,
    )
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
        "vectors": attr.label_list(doc = "`vector_library` targets.", providers = [VectorLibraryInfo], aspects = [_protos_aspect], mandatory = True),
        "waivers": attr.label(doc = "As for `vector_conformance_suite`.", allow_single_file = WAIVERS_EXTENSIONS),
    },
    toolchains = [GENERATOR],
)
