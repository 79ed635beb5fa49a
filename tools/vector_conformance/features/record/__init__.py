"""Expectations, filled in from a trusted implementation."""
