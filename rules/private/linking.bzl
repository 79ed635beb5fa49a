"""Links a harness around an ordinary library, with the user's own binary rule."""

load(":generator.bzl", "GENERATOR", "generate")
load(":languages.bzl", "language_row")
load(":library_aspect.bzl", "LibraryInfo", "library_aspect")
load(":providers.bzl", "VectorAdapterInfo")

def _sources_and_outputs(ctx):
    """A library with no module of its own stands for those of its `deps`."""
    library, extensions = ctx.attr.adapter[LibraryInfo], language_row(ctx.attr.language).modules
    srcs = [file for file in library.srcs if not file.is_directory]
    below = [file for file in library.dep_outputs.to_list() if file.extension in extensions] if extensions else []
    if below and not [file for file in ctx.files.adapter if file.extension in extensions]:
        return below, below
    return srcs, ctx.files.adapter + (below if ctx.attr.adapter_path else [])

def _main_impl(ctx):
    adapter = ctx.attr.adapter
    if VectorAdapterInfo in adapter:
        fail("%s is a vector_adapter, which links its own harness. Remove `binary_rule`." % adapter.label)
    srcs, outputs = _sources_and_outputs(ctx)
    generate(
        ctx,
        request = {
            "action": "source_files.linked_main",
            "beside": [file.path for file in ctx.outputs.beside],
            "language": ctx.attr.language,
            "link": {
                "adapter_path": ctx.attr.adapter_path or None,
                "attributes": adapter[LibraryInfo].attributes,
                "main": ctx.outputs.out.short_path,
                "outputs": [file.short_path for file in outputs],
                "package": adapter.label.package,
                "srcs": {file.short_path: file.path for file in srcs},
            },
            "out": ctx.outputs.out.path,
        },
        inputs = depset(srcs),
        outputs = [ctx.outputs.out] + ctx.outputs.beside,
        in_worker = True,
        mnemonic = "VectorMain",
        progress_message = "Writing the harness for %s" % adapter.label,
    )

_vector_main = rule(
    implementation = _main_impl,
    attrs = {
        "adapter": attr.label(aspects = [library_aspect], mandatory = True),
        "adapter_path": attr.string(),
        "beside": attr.output_list(),
        "language": attr.string(mandatory = True),
        "out": attr.output(mandatory = True),
    },
    toolchains = [GENERATOR],
)

def _filled(value, labels):
    if type(value) == "list":
        return [labels.get(item, item) for item in value]
    if type(value) == "dict":
        return {labels.get(key, key): item for key, item in value.items()}
    return labels.get(value, value)

def _extended(ours, theirs):
    if type(ours) == "list" and type(theirs) in ("list", "tuple"):
        return ours + [item for item in theirs if item not in ours]
    if type(ours) == "list" and type(theirs) == "select":
        return ours + theirs
    return ours | theirs if type(ours) == "dict" else theirs

def link_harness(name, language, adapter, adapter_path, binary_rule, binary_attrs, common):
    """Declares the main file and the binary.

    Args:
      name: The binary's name.
      language: The adapter's language.
      adapter: The library.
      adapter_path: Its import name, or None.
      binary_rule: The user's rule or macro.
      binary_attrs: Its attributes. They extend our lists and dicts, and replace the rest.
      common: Attributes for both targets.
    """
    row = language_row(language)
    main = "%s_srcs/%s" % (name, row.main)
    beside = ["%s_srcs/%s" % (name, each) for each in row.beside_main]
    _vector_main(
        name = name + "_main",
        adapter = adapter,
        adapter_path = adapter_path,
        beside = beside,
        language = language,
        out = main,
        **common
    )
    attrs = common | {key: _filled(value, {"{adapter}": adapter, "{main}": main}) for key, value in row.binary.items()}
    if beside:
        attrs["srcs"] += beside
    for key, value in binary_attrs.items():
        attrs[key] = value if key == "visibility" else _extended(attrs.get(key), value)
    binary_rule(name = name, **attrs)
