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
