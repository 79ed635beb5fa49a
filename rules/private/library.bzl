"""vector_library: validates vector files, and lowers them to the judge's plan."""

load(":generator.bzl", "GENERATOR", "generate")
load(":protos.bzl", "descriptor_sets", "descriptor_sets_aspect", "is_descriptor_set")
load(":providers.bzl", "VectorLibraryInfo")
load(":typespec.bzl", "compile_typespec", "typespec_compiler_if_needed")

def _lower(ctx, sources, number, dump = None, protos = []):
    """Lowers one file, or one TypeSpec program, in an action of its own, so that an edit costs only that."""
    plan = struct(
        sources = tuple(sources),
        protos = tuple(protos),
        index = ctx.actions.declare_file("%s.plan/%d.index.json" % (ctx.label.name, number)),
        cases = ctx.actions.declare_file("%s.plan/%d.cases.tsv" % (ctx.label.name, number)),
    )
    inputs = sources + protos + ctx.files.data
    generate(
        ctx,
        request = {
            "action": "lowering.lower",
            "cases": plan.cases.path,
            "dump": dump and dump.path,
            "files": {file.short_path: file.path for file in inputs},
            "index": plan.index.path,
            "samples": ctx.attr.samples,
            "sources": [source.short_path for source in sources + protos],
        },
        inputs = depset(inputs + ([dump] if dump else [])),
        outputs = [plan.index, plan.cases],
        in_worker = True,
        mnemonic = "VectorLower",
        progress_message = "Checking the vectors of %{input}",
    )
    return plan

def _vector_library_impl(ctx):
    srcs = [source for source in ctx.files.srcs if not is_descriptor_set(source)]
    if not srcs:
        fail("%s has no vectors: `srcs` names no file." % ctx.label)
    protos = descriptor_sets(ctx)
    program = [source for source in ctx.files.srcs if source.extension == "tsp"]
    dump = compile_typespec(ctx, program) if program else None
    plans = [_lower(ctx, [source], number, dump, protos) for number, source in enumerate(srcs) if source.extension != "tsp"]
    if dump:
        plans.append(_lower(ctx, program, len(ctx.files.srcs), dump))
    return [
        DefaultInfo(files = depset([file for plan in plans for file in (plan.index, plan.cases)])),
        VectorLibraryInfo(plans = depset(plans), data = depset(ctx.files.data), dump = dump),
    ]

vector_library = rule(
    doc = "Vector files and their fixtures. Building it validates them.",
    implementation = _vector_library_impl,
    attrs = {
        "data": attr.label_list(
            doc = "The files that `imports`, `$file`, `$json` and `resolveInput` read.",
            allow_files = True,
        ),
        "protos": attr.label_list(
            doc = "`proto_library` targets, or descriptor sets. Each contract in the JSON, YAML " +
                  "and textproto of `srcs` must then be one of their services.",
            allow_files = True,
            aspects = [descriptor_sets_aspect],
        ),
        "samples": attr.bool(
            doc = "Whether each TypeSpec model with a `@sample` gets round-trip vectors. Turn it " +
                  "off if the models come from elsewhere.",
            default = True,
        ),
        "srcs": attr.label_list(
            doc = "Vector files, in JSON, YAML, textproto or TypeSpec. They may be generated. " +
                  "The `.tsp` files are one program, and include all that it imports.",
            allow_files = True,
            mandatory = True,
        ),
        "typespec": attr.bool(doc = "Says that `srcs` holds TypeSpec, where no label there ends in `.tsp`."),
        "_typespec": attr.label(default = typespec_compiler_if_needed),
    },
    toolchains = [GENERATOR],
)

def plans_of(libraries):
    """Returns the plans of some `vector_library` targets, in order and each once."""
    return depset(transitive = [each[VectorLibraryInfo].plans for each in libraries]).to_list()
