"""Rust: its harness, its emitted suite and its contracts."""
