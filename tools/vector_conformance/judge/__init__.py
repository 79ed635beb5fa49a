"""The judge: every decision about a verdict, made once for all languages.

It uses `core` and the standard library alone, runs on Python 3.9 and later, and imports both
relatively, so that a copy of the two folders works anywhere: `python3 path/to/judge COMMAND`.
"""
