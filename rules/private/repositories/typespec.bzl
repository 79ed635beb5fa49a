"""The repository that holds the pinned TypeSpec compiler."""

load(":generator.bzl", "call_generator")
load(":missing.bzl", "stand_in_if_missing")

_BUILD = """\
load({typespec_bzl}, "typespec_compiler")

typespec_compiler(
    name = "compiler",
    srcs = glob(
        ["files/**"],
        exclude = ["**/*.map", "**/*.ts", "**/*.md"],
    ),
    visibility = ["//visibility:public"],
)
"""

def _typespec_repository_impl(ctx):
    call_generator(ctx, {"action": "repositories.fetch_typespec"}, "Getting the TypeSpec compiler")
    if not stand_in_if_missing(ctx, "compiler"):
        ctx.file("BUILD.bazel", _BUILD.format(typespec_bzl = repr(str(Label("//rules/private:typespec.bzl")))))

typespec_repository = repository_rule(
    implementation = _typespec_repository_impl,
    attrs = {"generator": attr.label(mandatory = True)},
)
