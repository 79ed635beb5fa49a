"""Suites for each language's own test framework."""
