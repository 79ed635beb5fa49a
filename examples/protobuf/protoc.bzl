"""A stand-in for `proto_library`, so that this example needs only a `protoc` on PATH."""

def _host_protoc_impl(ctx):
    protoc = ctx.which("protoc")
    version = protoc and ctx.execute([protoc, "--version"])
    if not version or version.return_code:
        fail("This example needs `protoc` on PATH. tools/bazel provides one.")
    ctx.symlink(protoc, "protoc")
    ctx.file("BUILD.bazel", 'exports_files(["protoc"])\n')

host_protoc = repository_rule(implementation = _host_protoc_impl, environ = ["PATH"], local = True)

_SourcesInfo = provider(
    doc = "What protoc may import.",
    fields = {"files": "depset of File: the .proto files of a target and of its deps."},
)

def _descriptor_set_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + "-descriptor-set.proto.bin")
    files = depset(ctx.files.srcs, transitive = [each[_SourcesInfo].files for each in ctx.attr.deps])
    arguments = ctx.actions.args()
    arguments.add(ctx.label.workspace_root or ".", format = "--proto_path=%s")
    arguments.add(out, format = "--descriptor_set_out=%s")
    arguments.add_all(ctx.files.srcs)
    ctx.actions.run(
        executable = ctx.file._protoc,
        arguments = [arguments],
        inputs = files,
        outputs = [out],
        mnemonic = "DescriptorSet",
        progress_message = "Compiling %{label}",
    )
    return [DefaultInfo(files = depset([out])), _SourcesInfo(files = files)]

descriptor_set = rule(
    doc = "Like `proto_library`, its output describes its own `srcs` and not its `deps`.",
    implementation = _descriptor_set_impl,
    attrs = {
        "deps": attr.label_list(providers = [_SourcesInfo]),
        "srcs": attr.label_list(allow_files = [".proto"]),
        "_protoc": attr.label(default = "@examples_protoc//:protoc", allow_single_file = True),
    },
)
