"""@vector_toolchains: names every default toolchain, and fetches none of them."""

load("//rules/private:generator.bzl", "GENERATOR")
load("//rules/private:languages.bzl", "LANGUAGES", "toolchain_type")

_PUBLIC = 'package(default_visibility = ["//visibility:public"])\n'

def _host_constraints(ctx):
    system = "osx" if ctx.os.name.startswith("mac") else "linux"
    cpu = "aarch64" if ctx.os.arch in ("aarch64", "arm64") else "x86_64"
    return [str(Label("@platforms//os:" + system)), str(Label("@platforms//cpu:" + cpu))]

def _toolchain(name, repository, kind, host):
    text = "toolchain(name = %r, toolchain = %r, toolchain_type = %r, exec_compatible_with = %r)\n"
    return text % (name, "@%s//:toolchain" % repository, str(kind), host)

def _hub_impl(ctx):
    host = _host_constraints(ctx)
    ctx.file("BUILD.bazel", _PUBLIC + 'config_setting(name = "for_this_host", constraint_values = %r)\n' % host)

    toolchains = [_toolchain("generator", "vector_generator", GENERATOR, host)]
    rules = ['load(%r, "resolved_toolchain_rule")\n' % str(Label("//rules/private:toolchain.bzl"))]
    resolved = ['load(":rules.bzl", %s)\n' % ", ".join([repr(each) for each in LANGUAGES]), _PUBLIC]
    support = [_PUBLIC, 'alias(name = "typespec", actual = "@vector_typespec//:compiler")\n']
    for language in LANGUAGES:
        toolchains.append(_toolchain(language, "vector_%s_tools" % language, toolchain_type(language), host))
        rules.append("%s = resolved_toolchain_rule(%r)\n" % (language, language))
        resolved.append('%s(name = %r, tags = ["manual"])\n' % (language, language))
        support.append('alias(name = %r, actual = "@vector_%s_support//:support")\n' % (language, language))
    ctx.file("toolchains/BUILD.bazel", "".join(toolchains))
    ctx.file("resolved/rules.bzl", "".join(rules))
    ctx.file("resolved/BUILD.bazel", "".join(resolved))
    ctx.file("support/BUILD.bazel", "".join(support))

hub = repository_rule(implementation = _hub_impl)
