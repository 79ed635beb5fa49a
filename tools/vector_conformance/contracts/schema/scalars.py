"""Scalar types, and the limits that narrow a type."""

from dataclasses import dataclass, field

INTEGER_RANGES = {
    **{f"int{bits}": (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": (0, 2**bits - 1) for bits in (8, 16, 32, 64)},
}


@dataclass(frozen=True)
class Limits:
    """What narrows a type. Only the table has a use for it.

    `low` and `high` bound a number or a length, and `above` and `below` do so exclusively.
    `format` is a key of FORMATS. A `quoted` number is a string in JSON.
    """

    low: float | None = None
    high: float | None = None
    above: float | None = None
    below: float | None = None
    patterns: tuple[str, ...] = ()
    format: str | None = None
    values: tuple[str | float | bool, ...] = ()
    aliases: tuple[tuple[str, str], ...] = ()
    quoted: bool = False


@dataclass(frozen=True)
class Scalar:
    """`kind` is string, boolean, float64, decimal, unknown (any JSON), or in INTEGER_RANGES."""

    kind: str
    limits: Limits = field(default=Limits(), compare=False)


STRING, UNKNOWN = Scalar("string"), Scalar("unknown")
