"""Finds the descriptor sets of `proto_library` targets, without loading that rule set.

The default output of a `proto_library` is the descriptor set of its own sources.
"""

_SetsInfo = provider(
    doc = "The descriptor sets of a target and of all that it depends on.",
    fields = {"files": "depset of File: the sets."},
)

_EDGES = ["deps", "exports"]

def is_descriptor_set(file):
    """Tells a descriptor set from other files, by its name."""
    return file.basename.endswith((".proto.bin", ".pb", ".binpb", ".desc"))

def _sets_of(targets):
    return [target[_SetsInfo].files for target in targets if _SetsInfo in target]

def _descriptor_sets_aspect_impl(target, ctx):
    own = [file for file in target[DefaultInfo].files.to_list() if is_descriptor_set(file)]
    below = [each for edge in _EDGES for each in getattr(ctx.rule.attr, edge, [])]
    return [_SetsInfo(files = depset(own, transitive = _sets_of(below)))]

descriptor_sets_aspect = aspect(implementation = _descriptor_sets_aspect_impl, attr_aspects = _EDGES)

def descriptor_sets(ctx):
    """Returns the descriptor sets of a `vector_library`.

    Args:
      ctx: The context of the rule.

    Returns:
      A list of files: the sets in `protos` with those that they import, and any in `srcs`.
    """
    for target in ctx.attr.protos:
        if not [file for file in target[DefaultInfo].files.to_list() if is_descriptor_set(file)]:
            fail("%s in `protos` gives no descriptor set. Name a proto_library." % target.label)
    given = [file for file in ctx.files.protos + ctx.files.srcs if is_descriptor_set(file)]
    return depset(given, transitive = _sets_of(ctx.attr.protos)).to_list()
