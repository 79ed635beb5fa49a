"""Runs again whenever a project changes."""
