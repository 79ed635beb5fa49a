"""Reads the library of any rule set, without loading that rule set."""

LibraryInfo = provider(
    doc = "What a library tells of its import name.",
    fields = {
        "attributes": "dict: those of _ATTRIBUTES that it has.",
        "dep_outputs": "depset of File: the default outputs of its direct `deps`.",
        "srcs": "list of File: its own sources, and those of what it embeds.",
    },
)

_ATTRIBUTES = ["crate_name", "importpath", "imports", "module_name", "name"]

def _library_aspect_impl(_target, ctx):
    attributes, srcs = {}, list(getattr(ctx.rule.files, "srcs", []))
    for embedded in getattr(ctx.rule.attr, "embed", []):
        if LibraryInfo in embedded:
            attributes |= embedded[LibraryInfo].attributes
            srcs += embedded[LibraryInfo].srcs
    for name in _ATTRIBUTES:
        if getattr(ctx.rule.attr, name, None):
            attributes[name] = getattr(ctx.rule.attr, name)
    dep_outputs = depset(getattr(ctx.rule.files, "deps", []))
    return [LibraryInfo(attributes = attributes, dep_outputs = dep_outputs, srcs = srcs)]

library_aspect = aspect(implementation = _library_aspect_impl, attr_aspects = ["embed"])
