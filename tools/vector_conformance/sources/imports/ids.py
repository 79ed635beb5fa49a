"""Names imported vectors, so that no id depends on the order of upstream's rows."""

import json
from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import blake2s

import msgspec

from ...core.relations import by_key
from ...core.values import Json

# Waivers hold these ids, so the digest must never change. MessagePack spells each number one way.
_packed = msgspec.msgpack.Encoder(order="sorted").encode


def canonical(value: Json) -> bytes:
    """Returns bytes that do not depend on the order of keys."""
    try:
        return _packed(value)
    except (OverflowError, UnicodeError):
        return json.dumps(value, sort_keys=True).encode()


def digest(value: Json) -> str:
    """Returns ten hexadecimal digits."""
    return blake2s(canonical(value), digest_size=5).hexdigest()


def make_distinct(vectors: Sequence[dict[str, Json]]) -> None:
    """Lengthens each repeated name by what tells its vectors apart, or else by a number."""
    repeated = _repeated(vectors)
    for part in (_input, _outcome, dict):
        for same in repeated:
            _lengthen(same, part)
        repeated = _repeated([vector for same in repeated for vector in same])
    taken = {vector["name"] for vector in vectors} if repeated else set()
    for same in repeated:
        number = 1
        for vector in same[1:]:
            while (name := f"{vector['name']}-{(number := number + 1)}") in taken:
                pass
            vector["name"] = name


def _input(vector: dict[str, Json]) -> Json:
    return vector.get("input")


def _outcome(vector: dict[str, Json]) -> Json:
    return {key: vector[key] for key in ("expected", "expectedError") if key in vector}


def _lengthen(same: list[dict[str, Json]], part: Callable[[dict[str, Json]], Json]) -> None:
    digests = [digest(part(vector)) for vector in same]
    if len(set(digests)) > 1:
        for vector, suffix in zip(same, digests, strict=True):
            vector["name"] += f"-{suffix}"


def _repeated(vectors: Sequence[dict[str, Json]]) -> list[list[dict[str, Json]]]:
    times = Counter([vector["name"] for vector in vectors])
    if len(times) == len(vectors):
        return []
    return list(
        by_key((each["name"], each) for each in vectors if times[each["name"]] > 1).values()
    )
