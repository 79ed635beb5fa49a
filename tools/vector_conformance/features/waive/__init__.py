"""Keeps a waiver file in step with what fails."""
