import flags


def bucket(input, ctx):
    return flags.bucket(input["flag"], input["user"])


def evaluate(input, ctx):
    return flags.evaluate(input["flag"], input["user"])


async def enabled(input, ctx):
    async def fetch_flags():
        return input["flags"]

    return await flags.enabled(fetch_flags, input["user"])


VECTOR_ADAPTERS = {
    "Flags.bucket": bucket,
    "Flags.evaluate": evaluate,
    "Flags.enabled": enabled,
}

VECTOR_WAIVERS = {
    "Flags.evaluate:deny-beats-allow": "Deny lists are not in the Python SDK yet",
}
