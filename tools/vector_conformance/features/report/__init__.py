"""The parity report: the results of several languages, side by side."""
