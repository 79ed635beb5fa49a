import versions

VECTOR_ADAPTERS = {
    "Versions.compare": lambda input, ctx: versions.compare(input["a"], input["b"]),
    "Versions.latest": lambda input, ctx: versions.latest(input["versions"]),
}
