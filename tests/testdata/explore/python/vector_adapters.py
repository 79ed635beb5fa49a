"""What one would write in Python. Each function differs from its TypeScript twin somewhere."""

from urllib.parse import quote

FUNCTIONS = {
    "length": lambda text: len(text),
    "round": lambda number: round(number),
    "remainder": lambda number, by: number % by,
    "sort": lambda numbers: sorted(numbers),
    "trim": lambda text: text.strip(),
    "encode": lambda text: quote(text, safe=""),
    "keys": lambda table: list(table),
    "limit": lambda name, most=None: f"{name}:{most or 10}",
    "replace": lambda text, old, new: text.replace(old, new),
    "double": lambda number: number << 1,
}

VECTOR_ADAPTERS = {
    f"Utils.{name}": lambda input, ctx, function=function: function(**input)
    for name, function in FUNCTIONS.items()
}
