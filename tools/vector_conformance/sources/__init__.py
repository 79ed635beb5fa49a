"""Reads vector files, and lowers them to the judge's plan."""
