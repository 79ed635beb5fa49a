"""vector_adapter: builds the harness around an adapter, with a registered toolchain."""

load(":generator.bzl", "GENERATOR", "generate")
load(":languages.bzl", "language_row")
load(":paths.bzl", "declare_script", "runfiles_path", "staged")
load(":providers.bzl", "VectorAdapterInfo", "VectorPackagesInfo")

def _packages(ctx):
    if not ctx.attr.packages:
        return {}
    packages = ctx.attr.packages[VectorPackagesInfo]
    if packages.language != ctx.attr.language:
        fail("%s is a %s adapter, but its `packages` are for %s." % (ctx.label, ctx.attr.language, packages.language))
    return packages.files

def _adapter_impl(ctx):
    row = language_row(ctx.attr.language)
    toolchain = ctx.attr.toolchain[platform_common.ToolchainInfo]
    srcs = [ctx.file.main] + ctx.files.srcs
    packages = _packages(ctx)
    tree = ctx.actions.declare_directory(ctx.label.name + ".harness")
    launcher = declare_script(ctx)
    repository = ctx.label.workspace_name or ctx.workspace_name
    generate(
        ctx,
        request = {
            "action": "harness.build",
            "adapter_path": ctx.attr.adapter_path,
            "is_program": ctx.attr.is_program,
            "launcher": launcher.path,
            "links": staged(ctx, [toolchain.prepared]),
            "main": runfiles_path(ctx, ctx.file.main),
            "package": repository + "/" + ctx.label.package,
            "packages": {path: file.path for path, file in packages.items()} if ctx.attr.packages else None,
            "prepared": runfiles_path(ctx, toolchain.prepared),
            "repository": repository,
            "srcs": staged(ctx, srcs),
            "toolchain": toolchain.description,
            "tree": [runfiles_path(ctx, tree), tree.path],
        },
        inputs = depset(srcs + packages.values(), transitive = [toolchain.build_files]),
        outputs = [tree, launcher],
        in_worker = row.runs_sources,
        mnemonic = "VectorCompile",
        progress_message = "Building the %s harness of %%{label}" % ctx.attr.language,
    )
    runfiles = ctx.runfiles(
        files = [tree] + ctx.files.data + (srcs if row.runs_sources else []),
        transitive_files = toolchain.run_files,
        root_symlinks = packages if row.runs_packages else {},
    )
    return [
        DefaultInfo(
            executable = launcher,
            runfiles = runfiles.merge_all([each[DefaultInfo].default_runfiles for each in ctx.attr.data]),
        ),
        VectorAdapterInfo(language = ctx.attr.language),
    ]

_vector_adapter = rule(
    implementation = _adapter_impl,
    attrs = {
        "adapter_path": attr.string(),
        "data": attr.label_list(allow_files = True),
        "is_program": attr.bool(),
        "language": attr.string(mandatory = True),
        "main": attr.label(allow_single_file = True, mandatory = True),
        "packages": attr.label(providers = [VectorPackagesInfo]),
        "srcs": attr.label_list(allow_files = True),
        "toolchain": attr.label(mandatory = True),
    },
    executable = True,
    toolchains = [GENERATOR],
)

def vector_adapter(name, language, main, srcs = [], data = [], packages = None, adapter_path = None, **kwargs):
    """An adapter module and the code that it calls, built with no other rule set.

    Args:
      name: The target's name.
      language: One of python, typescript, go, rust, java, csharp and swift.
      main: The source file that holds the registry.
      srcs: The other sources, with any manifest that the compiler reads, such as `go.mod`.
      data: Files that the adapter reads when it runs.
      packages: Third-party packages: a repository made by `conformance.packages`.
      adapter_path: The adapter's import name, where its file does not tell it.
      **kwargs: Common attributes.
    """
    language_row(language)
    _vector_adapter(
        name = name,
        language = language,
        main = main,
        srcs = srcs,
        data = data,
        packages = packages,
        adapter_path = adapter_path,
        toolchain = Label("@vector_toolchains//resolved:" + language),
        **kwargs
    )

def vector_server(name, language, main, **kwargs):
    """A Python or Go program for a suite's `server`, built with no other rule set.

    Args:
      name: The target's name.
      language: python or go.
      main: The source file with which the program starts.
      **kwargs: `srcs`, `data`, `packages` and common attributes, as for `vector_adapter`.
    """
    vector_adapter(name, language, main, is_program = True, **kwargs)
