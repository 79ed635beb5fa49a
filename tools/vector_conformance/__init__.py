"""Test vectors, written once, as a mandatory suite in every language."""
