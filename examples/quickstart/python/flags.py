"""Feature flags. A user must land in the same bucket whichever SDK asks."""

import asyncio


class FlagError(Exception):
    def __init__(self, code):
        super().__init__(code)
        self.code = code


def bucket(flag, user):
    """Returns 0 to 99: the 32-bit FNV-1a hash of `flag:user` in UTF-8, modulo 100."""
    if not user:
        raise FlagError("empty-user")
    state = 2166136261
    for byte in f"{flag}:{user}".encode():
        state = (state ^ byte) * 16777619 % 2**32
    return state % 100


def evaluate(flag, user):
    """Decides whether a flag is on for a user, and says why."""
    if not 0 <= flag["percent"] <= 100:
        raise FlagError("bad-percent")
    if user in flag.get("allow", []):
        return {"on": True, "reason": "allowed"}
    return {"on": bucket(flag["key"], user) < flag["percent"], "reason": "rollout"}


async def enabled(fetch_flags, user):
    """Returns the keys of the flags that are on for a user."""
    flags = await asyncio.wait_for(fetch_flags(), timeout=5)
    return [flag["key"] for flag in flags if evaluate(flag, user)["on"]]
