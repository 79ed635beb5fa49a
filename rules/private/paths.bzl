"""Paths in runfiles, and in shell scripts."""

def runfiles_path(ctx, file):
    """Returns a file's path from the root of the runfiles."""
    if file.short_path.startswith("../"):
        return file.short_path[3:]
    return ctx.workspace_name + "/" + file.short_path

def staged(ctx, files):
    """Maps the path of each file in runfiles to its path in an action."""
    return {runfiles_path(ctx, file): file.path for file in files}

def shell_quote(text):
    """Returns text as one word of a shell command."""
    return "'%s'" % text.replace("'", "'\\''")

def declare_script(ctx):
    """Declares a rule's executable, in a folder that `**` does not match.

    Bazel lays out the runfiles beside it. Outside a sandbox, a compiler such as tsc would take
    them for sources of the package.
    """
    return ctx.actions.declare_file(".conformance/%s.sh" % ctx.label.name)
