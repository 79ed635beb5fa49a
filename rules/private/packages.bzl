"""The target of a `vector_packages` repository."""

load(":providers.bzl", "VectorPackagesInfo")

def _vector_package_files_impl(ctx):
    start = len(ctx.label.workspace_root + "/files/")
    return [
        DefaultInfo(files = depset(ctx.files.srcs)),
        VectorPackagesInfo(
            language = ctx.attr.language,
            files = {file.path[start:]: file for file in ctx.files.srcs},
        ),
    ]

vector_package_files = rule(
    implementation = _vector_package_files_impl,
    attrs = {
        "language": attr.string(mandatory = True),
        "srcs": attr.label_list(allow_files = True),
    },
)
