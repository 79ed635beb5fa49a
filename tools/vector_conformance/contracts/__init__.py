"""Typed contracts: one language-neutral schema, from which each language's source is written."""
