"""Vectors that a mapping makes from the files of another suite."""
