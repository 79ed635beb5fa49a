"""The log, JUnit XML and the results file."""
