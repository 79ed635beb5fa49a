"""Declares the repositories of the default toolchains, for Bzlmod and WORKSPACE alike."""

load("//rules/private:languages.bzl", "LANGUAGES")
load(":generator.bzl", "generator_repository")
load(":host.bzl", "harness_support", "host_tools")
load(":hub.bzl", "hub")
load(":typespec.bzl", "typespec_repository")

_GENERATOR = "@vector_generator//:generator.json"

# buildifier: disable=unnamed-macro
def declare_repositories(interpreter, interpreter_files):
    """Declares them all.

    Args:
      interpreter: The label of the user's own Python for the generator, or None.
      interpreter_files: What that Python needs.
    """
    generator_repository(name = "vector_generator", interpreter = interpreter, interpreter_files = interpreter_files)
    for language in LANGUAGES:
        host_tools(name = "vector_%s_tools" % language, language = language, generator = _GENERATOR)
        harness_support(name = "vector_%s_support" % language, language = language, generator = _GENERATOR, identity = "@vector_%s_tools//:identity.txt" % language)
    typespec_repository(name = "vector_typespec", generator = _GENERATOR)
    hub(name = "vector_toolchains")

# buildifier: disable=unnamed-macro
def rules_conformance_toolchains(interpreter = None, interpreter_files = []):
    """Registers the default toolchains in a WORKSPACE file. Register your own before it.

    Args:
      interpreter: A Python (3.11 or later) for the generator and judge, in place of the pinned one.
        It must be a file of a repository, not a build output.
      interpreter_files: What that Python needs.
    """
    declare_repositories(interpreter, interpreter_files)
    native.register_toolchains("@vector_toolchains//toolchains:all")
