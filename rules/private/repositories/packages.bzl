"""Third-party packages for a `vector_adapter`, from its ecosystem's lock file."""

load("//rules/private:languages.bzl", "LANGUAGES")
load(":generator.bzl", "call_generator")
load(":host.bzl", "host_request")
load(":missing.bzl", "stand_in_if_missing")

_BUILD = """\
load({packages_bzl}, "vector_package_files")

vector_package_files(
    name = {name},
    srcs = glob(["files/**"], allow_empty = True),
    language = {language},
    visibility = ["//visibility:public"],
)
"""

PACKAGES_ATTRS = {
    "language": attr.string(doc = "The adapter's language.", values = LANGUAGES.keys(), mandatory = True),
    "lock": attr.label(doc = "The lock file. Each language's page says which one.", mandatory = True),
}

# What clients read beside a lock file.
_MANIFESTS = [".npmrc", "Cargo.toml", "go.mod", "package.json", "pnpm-workspace.yaml", "pom.xml"]

def _packages_impl(ctx):
    lock = ctx.path(ctx.attr.lock)
    for path in [lock] + [lock.dirname.get_child(name) for name in _MANIFESTS]:
        ctx.watch(path)
    ctx.watch(ctx.attr.identity)
    request = host_request(ctx, "repositories.fetch_packages") | {"lock": str(lock)}
    call_generator(ctx, request, "Getting the packages of %s" % ctx.attr.lock)
    if stand_in_if_missing(ctx, ctx.attr.target):
        return
    ctx.file("BUILD.bazel", _BUILD.format(
        packages_bzl = repr(str(Label("//rules/private:packages.bzl"))),
        name = repr(ctx.attr.target),
        language = repr(ctx.attr.language),
    ))

_packages = repository_rule(
    implementation = _packages_impl,
    attrs = PACKAGES_ATTRS | {
        "generator": attr.label(),
        "identity": attr.label(),
        "target": attr.string(),
    },
)

def vector_packages(name, language, lock):
    """A repository with what a lock file pins. Give `@name` to a `vector_adapter` as its `packages`.

    Args:
      name: The repository's name.
      language: The adapter's language.
      lock: The lock file. Each language's page says which one.
    """
    _packages(
        name = name,
        target = name,
        language = language,
        lock = lock,
        generator = "@vector_generator//:generator.json",
        identity = "@vector_%s_tools//:identity.txt" % language,
    )
