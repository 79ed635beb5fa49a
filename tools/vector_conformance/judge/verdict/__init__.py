"""What decides: coverage, comparison, and the steps of one vector."""
