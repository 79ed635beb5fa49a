"""The shape of vectors, whatever file they come from."""
