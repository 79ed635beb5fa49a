"""Starting a harness, and talking to it."""
