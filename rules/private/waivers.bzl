"""Lowers a waiver file, in an action of its own, so that editing it compiles nothing."""

load(":generator.bzl", "generate")

WAIVERS_EXTENSIONS = [".json", ".yaml", ".yml"]

def lower_waivers(ctx):
    """Lowers the file of a rule's `waivers` attribute.

    Args:
      ctx: The context of a rule with that attribute and the GENERATOR toolchain.

    Returns:
      A struct(source, lowered) of files, or None if the rule has no waiver file.
    """
    source = ctx.file.waivers
    if not source:
        return None
    lowered = ctx.actions.declare_file(ctx.label.name + ".waivers.json")
    generate(
        ctx,
        request = {"action": "lowering.waivers", "out": lowered.path, "path": source.path, "shown": source.short_path},
        inputs = depset([source]),
        outputs = [lowered],
        in_worker = True,
        mnemonic = "VectorWaivers",
        progress_message = "Checking the waivers of %{input}",
    )
    return struct(source = source, lowered = lowered)
