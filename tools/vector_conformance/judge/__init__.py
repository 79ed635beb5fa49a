"""The judge: every decision about a verdict, made once for all languages.

This package uses the standard library alone, runs on Python 3.9 and later, and imports itself
relatively, so that a copy of the folder works anywhere: `python3 path/to/judge COMMAND`.
"""
