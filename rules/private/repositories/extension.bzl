"""The module extension."""

load(":packages.bzl", "PACKAGES_ATTRS", "vector_packages")
load(":setup.bzl", "declare_repositories")

def _conformance_impl(ctx):
    pythons = [tag for module in ctx.modules if module.is_root for tag in module.tags.python]
    if len(pythons) > 1:
        fail("There can be only one conformance.python().")
    declare_repositories(pythons[0].interpreter if pythons else None, pythons[0].files if pythons else [])
    for module in ctx.modules:
        for tag in module.tags.packages:
            vector_packages(name = tag.name, language = tag.language, lock = tag.lock)
    return ctx.extension_metadata(reproducible = True)

conformance = module_extension(
    implementation = _conformance_impl,
    tag_classes = {
        "packages": tag_class(
            doc = "A repository with what a lock file pins. Give `@name` to a `vector_adapter` as its `packages`.",
            attrs = PACKAGES_ATTRS | {"name": attr.string(doc = "The repository's name.", mandatory = True)},
        ),
        "python": tag_class(
            doc = "A Python (3.11 or later) for the generator and judge, in place of the pinned one. " +
                  "Only the root module's counts.",
            attrs = {
                "files": attr.label_list(doc = "What that Python needs."),
                "interpreter": attr.label(doc = "The program: a file of a repository, not a build output.", mandatory = True),
            },
        ),
    },
)
