import notes

# An error's payload is its `typra_vector`.
notes.ApiError.typra_vector = property(lambda error: {"status": error.status, "code": error.code})


def client(ctx):
    """The steps of a scenario share one."""
    return ctx["state"].setdefault("client", notes.Client(ctx["serverUrl"], "made-up"))


VECTOR_ADAPTERS = {
    "Notes.get": lambda input, ctx: client(ctx).get(input["id"]),
    "Notes.create": lambda input, ctx: client(ctx).create(input["text"]),
    "Notes.list": lambda input, ctx: client(ctx).list(),
    "Notes.changes": lambda input, ctx: client(ctx).changes(),
}
