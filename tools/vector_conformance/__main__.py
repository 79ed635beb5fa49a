"""Runs the command as `python -m vector_conformance`."""

from .cli import main

main()
