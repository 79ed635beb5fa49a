"""Installs the pinned tools into the cache folder, on any Python from 3.11 on."""
