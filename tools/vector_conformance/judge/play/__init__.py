"""Vectors that are more than one call: scenarios, and those with HTTP exchanges."""
