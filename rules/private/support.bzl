"""vector_support: the support types, for an adapter that the user's own rules build."""

load(":generator.bzl", "GENERATOR", "generate")
load(":languages.bzl", "language_row")

def _support_impl(ctx):
    generate(
        ctx,
        request = {
            "action": "source_files.support_types",
            "language": ctx.attr.language,
            "out": ctx.outputs.out.path,
            "package": ctx.attr.package or None,
        },
        inputs = depset(),
        outputs = [ctx.outputs.out],
        in_worker = True,
        mnemonic = "VectorSupport",
        progress_message = "Writing the support types of %{label}",
    )

_vector_support = rule(
    implementation = _support_impl,
    attrs = {
        "language": attr.string(mandatory = True),
        "out": attr.output(mandatory = True),
        "package": attr.string(),
    },
    toolchains = [GENERATOR],
)

def vector_support(name, language, package = None, out = None, **kwargs):
    """One source file with `VectorAdapter` and the other support types. Add it to the adapter's `srcs`.

    Args:
      name: The target's name.
      language: Any but python, which needs no support types.
      package: The package or namespace to declare, in a language that has them.
      out: The file's name. Each language has a default.
      **kwargs: Common attributes.
    """
    default = language_row(language).support
    if not default:
        fail("A %s adapter needs no vector_support." % language)
    _vector_support(name = name, language = language, package = package, out = out or default, **kwargs)
