"""Runs the command as `python -m vector_conformance`."""

from .commands import main

main()
