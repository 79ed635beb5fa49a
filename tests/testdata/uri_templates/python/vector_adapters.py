from stduritemplate import StdUriTemplate


def expand(input, ctx):
    return StdUriTemplate.expand(input["template"], input["variables"])


VECTOR_ADAPTERS = {"UriTemplate.expand": expand}
