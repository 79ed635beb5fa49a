"""Converts Typra's old decorators to TypeSpec interfaces."""
