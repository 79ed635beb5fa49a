import secrets
from typing import NamedTuple


class Quote(NamedTuple):
    id: str
    total: int
    discounted: bool
    valid_seconds: int


def quote(unit_price: int, quantity: int, member: bool) -> Quote:
    if quantity < 1:
        raise ValueError("quantity must be positive")
    total = unit_price * quantity
    discount = total // 10 if member else 0
    return Quote(f"q-{secrets.token_hex(4)}", total - discount, discount > 0, 900)
