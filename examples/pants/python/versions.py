"""Release numbers, in order."""

from semver import Version


def parse(text):
    if not Version.is_valid(text):
        raise ValueError("bad-version")
    return Version.parse(text)


def compare(a, b):
    """Returns -1, 0 or 1."""
    return parse(a).compare(parse(b))


def latest(versions):
    """Returns the newest release, and its major number."""
    version = max(versions, key=parse)
    return {"version": version, "major": parse(version).major}
