"""Seeded models over every construct, and spoilt values and text for them.

What each must give comes from the reference engine, which cases.txt pins by hand.
"""

import json
import random
import re

from vector_conformance.contracts import engine

from .contracts import literal
from .models import SOURCE, text_vector, text_vectors

# A type of models.tsp, with its decorators, and values that fit it.
_LEAVES = {
    "Slot": ["a", 2, 0.5, {"kind": "list", "item": True}, {"kind": "text", "more": [1]}],
    "Link": [{"kind": "key", "secret": "s"}, {"kind": "vault", "path": "p"}],
    "Tool": [{"kind": "function"}, {"kind": "mine", "bindings": {"a": "x"}}],
    "Fish": [{"kind": "salmon"}, {"kind": "shark", "species": "saw", "teeth": 1}],
    "Record<Binding> | Named<Binding>[]": [{"a": "x", "b": {"input": "y", "note": "n"}}, ["x"]],
    "Format | string": ["jinja", {}],
    "Value": [1, ["a", [{"name": "d", "breed": "b"}]]],
    "Labels": [{"id": "i", "a": 1}],
    "Priority": [-1, 10],
    "Colour": ["crimson", "green"],
    "Code": ["ab"],
    "decimal": [0.25, 3],
    "plainDate": ["2024-02-29"],
    "1 | 2": [2],
    "true": [True],
    'int32 | "auto" | string[]': [1, "auto", ["a"]],
    "Shipping.Item": [{"grams": 1}],
}
_STRANGERS = [None, True, 0, -1, 1.5, 2**40, "", "x", "function", [], [1], {}, {"kind": "x"}]
_PIECES = [
    *'{}[]",:-.0e \\',
    "null",
    "1e400",
    "1e-400",
    "\\u0000",
    "\\ud800",
    "\\ud83d\\ude00",
    "é",
]
_PIECES += ["9223372036854775808", "-0", "\n", "\x7f", "\u2028", "\xa0", '"s":"",', "true"]


def random_source(seed, count=12):
    """Returns TypeSpec for models with samples, and a value for each by its name."""
    rng, values = random.Random(seed), {}
    text = f'import "{SOURCE}";\nnamespace Models;\n'
    leaves = list(_LEAVES) * 3
    rng.shuffle(leaves)
    for number in range(count):
        value = {}
        text += f"model Random{number} {{\n"
        for name in rng.sample(["id", "kind", "value", "name", "type", "default", "items"], 4):
            type_ = leaves.pop()
            type_, value[name] = _wrapped(rng, type_, rng.choice(_LEAVES[type_]), values)
            text += f"  @sample({literal({name: value[name]})})\n"
            text += f"  `{name}`{rng.choice(['', '?'])}: {type_};\n"
        text += "}\n"
        values[f"Random{number}"] = value
    return text, values


def _wrapped(rng, type_, value, models):
    match rng.randrange(7):
        case 0:
            return f"({type_})[]", [value]
        case 1:
            return f"Record<{type_}>", {"k": value}
        case 2:
            return f"({type_}) | null", rng.choice([value, None])
        case 3 if models:
            name = rng.choice(list(models))
            return f"{{ own: {type_}, other?: {name} }}", {"own": value, "other": models[name]}
    return type_, value


def _spoilt(rng, value):
    """Replaces or drops one part of a value."""
    if not (isinstance(value, dict | list) and value and rng.random() < 0.8):
        return rng.choice(_STRANGERS)
    copy = type(value)(value)
    step = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.25:
        del copy[step]
    else:
        copy[step] = _spoilt(rng, copy[step])
    return copy


def _round_trip(table, name, value):
    saved = engine.Saving(table).walk(name, engine.Loading(table).walk(name, value))
    return json.loads(engine.write_json(saved))


def value_vectors(seed, table, values):
    """Returns vectors for the adapters of samples, by operation. Those named bad-... must fail."""
    rng, found = random.Random(seed), {name: [] for name in values}
    for name, value in values.items():
        for number in range(20):
            given = {**value, (key := rng.choice(list(value))): _spoilt(rng, value[key])}
            given = json.loads(json.dumps(given, sort_keys=True))  # Some languages' maps sort.
            try:
                vector = {"name": f"{number}", "expected": _round_trip(table, name, given)}
            except engine.ModelError:
                vector = {"name": f"bad-{number}", "expectedError": None, "match": {"": "any"}}
            found[name].append({**vector, "input": given})
    return {name: {"sync": True, "vectors": vectors} for name, vectors in found.items()}


def spoilt_text_vectors(seed, table, count=400):
    """Yields the texts of cases.txt with a piece put in, taken out or replaced."""
    rng = random.Random(seed)
    texts = [each["input"]["text"] for each in text_vectors()]
    # How many digits a decimal's own type keeps, and how it spells them, is the language's affair.
    texts = [each for each in texts if 2 < len(each) < 200 and not re.search("exact|price", each)]
    for number in range(count):
        text = rng.choice(texts)
        token = rng.choice(list(re.finditer(r'"[^"]*"(?!:)|[-\d.e]+|.', text)))
        start, end = token.span()
        piece = rng.choice([rng.choice(_PIECES), json.dumps(rng.choice(_STRANGERS))])
        if len(token[0]) == 1 or rng.random() < 0.5:
            start = end = rng.randint(start + 1, end)
        text = text[:start] + piece + text[end:]
        try:
            expected = _round_trip(table, "All", engine.read_json(text))
        except engine.ModelError as error:
            expected = {"refused": list(error.path)}
        yield text_vector(f"spoilt-{number}", text, expected)
