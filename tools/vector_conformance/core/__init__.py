"""Values, errors, text and the plan: what the judge shares with the rest.

Like the judge, it uses the standard library alone and runs on Python 3.9.
"""
