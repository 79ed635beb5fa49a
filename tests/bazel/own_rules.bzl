"""A user's own rules for Python, with the attributes of rules_python's."""

OwnInfo = provider("What a library gives to a binary.", fields = {"imports": "depset of str: import roots."})

_ATTRS = {
    "deps": attr.label_list(providers = [OwnInfo]),
    "imports": attr.string_list(),
    "srcs": attr.label_list(allow_files = [".py"]),
}

_LAUNCHER = """\
#!/bin/sh
PYTHONPATH='{imports}' exec '{interpreter}' -BS '{main}'
"""

def _gather(ctx):
    own = [ctx.label.package + "/" + folder for folder in ctx.attr.imports]
    imports = depset(own, transitive = [dep[OwnInfo].imports for dep in ctx.attr.deps])
    runfiles = ctx.runfiles(ctx.files.srcs).merge_all([dep[DefaultInfo].default_runfiles for dep in ctx.attr.deps])
    return imports, runfiles

def _library_impl(ctx):
    imports, runfiles = _gather(ctx)
    return [
        DefaultInfo(files = depset(ctx.files.srcs), runfiles = runfiles),
        OwnInfo(imports = imports),
        coverage_common.instrumented_files_info(ctx, source_attributes = ["srcs"], dependency_attributes = ["deps"]),
    ]

own_library = rule(implementation = _library_impl, attrs = _ATTRS)

def _binary_impl(ctx):
    imports, runfiles = _gather(ctx)
    launcher = ctx.actions.declare_file(ctx.label.name)
    text = _LAUNCHER.format(
        imports = ":".join(["."] + imports.to_list()),
        interpreter = ctx.attr.interpreter,
        main = ctx.file.main.short_path,
    )
    ctx.actions.write(launcher, text, is_executable = True)
    return [DefaultInfo(executable = launcher, runfiles = runfiles), RunEnvironmentInfo(ctx.attr.env)]

own_binary = rule(
    implementation = _binary_impl,
    attrs = _ATTRS | {
        "env": attr.string_dict(),
        "interpreter": attr.string(mandatory = True),
        "main": attr.label(allow_single_file = [".py"], mandatory = True),
    },
    executable = True,
)
