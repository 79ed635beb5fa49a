"""vector_library: validates vector files, and lowers them to the judge's plan."""

load(":generator.bzl", "GENERATOR", "generate")
load(":providers.bzl", "VectorLibraryInfo")

def _lower(ctx, source, number):
    """Lowers one file in an action of its own, so that an edit costs only that file."""
    plan = struct(
        source = source,
        index = ctx.actions.declare_file("%s.plan/%d.index.json" % (ctx.label.name, number)),
        cases = ctx.actions.declare_file("%s.plan/%d.cases.tsv" % (ctx.label.name, number)),
    )
    inputs = [source] + ctx.files.data
    generate(
        ctx,
        request = {
            "action": "lower",
            "cases": plan.cases.path,
            "files": {file.short_path: file.path for file in inputs},
            "index": plan.index.path,
            "sources": [source.short_path],
        },
        inputs = depset(inputs),
        outputs = [plan.index, plan.cases],
        mnemonic = "VectorLower",
        progress_message = "Checking the vectors of %{input}",
    )
    return plan

def _vector_library_impl(ctx):
    if not ctx.files.srcs:
        fail("%s has no vectors: `srcs` names no file." % ctx.label)
    plans = [_lower(ctx, source, number) for number, source in enumerate(ctx.files.srcs)]
    return [
        DefaultInfo(files = depset([file for plan in plans for file in (plan.index, plan.cases)])),
        VectorLibraryInfo(plans = depset(plans), data = depset(ctx.files.data)),
    ]

vector_library = rule(
    doc = "Vector files and their fixtures. Building it validates them.",
    implementation = _vector_library_impl,
    attrs = {
        "data": attr.label_list(
            doc = "The files that `$file`, `$json` and `resolveInput` read.",
            allow_files = True,
        ),
        "srcs": attr.label_list(
            doc = "Vector files, in JSON or YAML. They may be generated.",
            allow_files = True,
            mandatory = True,
        ),
    },
    toolchains = [GENERATOR],
)

def plans_of(libraries):
    """Returns the plans of some `vector_library` targets, in order and each once."""
    return depset(transitive = [each[VectorLibraryInfo].plans for each in libraries]).to_list()
