"""The judge as a program of its own, under Bazel or a test framework."""
