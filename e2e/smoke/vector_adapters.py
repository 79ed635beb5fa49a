"""The adapter of the smoke test."""

VECTOR_ADAPTERS = {"Text.shout": lambda text, _ctx: text.upper()}
