"""Installs the pinned tools into the cache folder, on any Python from 3.9 on.

`starter`, and what it imports, must run on 3.9. The rest has 3.11.
"""
