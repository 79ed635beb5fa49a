"""A repository whose tools the host lacks. It fails when it is used, and not when it is fetched.

`bazel fetch --all` and `bazel vendor` fetch the repositories of every language.
"""

_BUILD = """\
load({missing_bzl}, "missing_tools")

missing_tools(
    name = {name},
    message = {message},
    visibility = ["//visibility:public"],
)
"""

def _missing_tools_impl(ctx):
    fail(ctx.attr.message)

missing_tools = rule(implementation = _missing_tools_impl, attrs = {"message": attr.string()})

def stand_in_if_missing(ctx, name, identity = None):
    """Writes the BUILD file, if the generator's step found that a tool is missing.

    Args:
      ctx: The context of a repository rule that has called the generator.
      name: The name of the repository's target.
      identity: The `identity.txt` of the tools that it needs, if another repository finds them.

    Returns:
      Whether it did.
    """
    if not ctx.path("missing.txt").exists:
        return False
    if identity:
        ctx.watch(identity)
    for folder in ctx.getenv("PATH", "").split(":"):
        if folder.startswith("/"):
            ctx.watch(folder)
            if ctx.path(folder).is_dir:
                ctx.path(folder).readdir(watch = "yes")
    message = ctx.read("missing.txt", watch = "no")
    ctx.file("BUILD.bazel", _BUILD.format(
        missing_bzl = repr(str(Label("//rules/private/repositories:missing.bzl"))),
        name = repr(name),
        message = repr(message + "\nIf Bazel does not notice once you have, run `bazel shutdown`."),
    ))
    return True
