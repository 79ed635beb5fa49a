"""Finding and calling programs, the cache, and templates."""
