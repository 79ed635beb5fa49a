"""What the rules tell each other."""

VectorLibraryInfo = provider(
    doc = "Lowered vectors.",
    fields = {
        "data": "depset of File: the fixtures.",
        "dump": "File or None: the compiled TypeSpec program.",
        "plans": "depset of struct(sources, protos, index, cases): the lowered files, in order. " +
                 "An index names the vectors, and its cases hold their values.",
    },
)

VectorAdapterInfo = provider(
    doc = "Marks the harness that a `vector_adapter` built.",
    fields = {"language": "str: the adapter's language."},
)

VectorPackagesInfo = provider(
    doc = "Third-party packages, as a `vector_packages` repository holds them.",
    fields = {
        "files": "dict of str to File: each file, by its path from the root of the runfiles.",
        "language": "str: the language that they are for.",
    },
)

VectorSuiteInfo = provider(
    doc = "A suite without its gate, so that a report can run it whatever its registry holds.",
    fields = {
        "dumps": "list of File: the compiled TypeSpec programs of its vectors.",
        "harness": "File: the harness, which lies in this target's runfiles.",
        "other_plans": "list of struct(sources, protos, index, cases): vectors that waivers may name.",
        "plans": "list of struct(sources, protos, index, cases): the suite's vectors.",
        "server": "DefaultInfo or None: its server, which is not in this target's runfiles.",
        "settings": "dict: the keys of the suite file that hold no path. See judge/fronts/bazel.py.",
        "waivers": "struct(source, lowered) or None: the waiver file, as written and as the judge reads it.",
    },
)
