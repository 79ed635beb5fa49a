"""Finds inputs on which implementations differ, and gives one small example for each cause.

`search.py` leads: it takes `seeds`, applies `mutations` within their `shapes`, asks the `panel`,
checks `agreement`, and then alternates `shrinking` with grouping into `causes`.
"""
