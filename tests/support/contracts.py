"""Generates typed contracts into a copy of a language's test project."""

import json
import random
import shlex
import shutil

from . import TESTDATA
from .command import command

CONTRACTS = TESTDATA / "contracts"
KITCHEN, KITCHEN_VECTORS = CONTRACTS / "kitchen.tsp", CONTRACTS / "kitchen.yaml"

_NAMES = """id name class type self value kind in is func package default new object string list map
    json error data fn var let case enum struct async none null_ this super operator description"""
_SCALARS = {
    "string": ["", 'é "\\\n'],
    "boolean": [True, False],
    "int32": [0, -(2**31)],
    "int64": [2**53 + 1, -1],
    "uint8": [255],
    "float64": [0.1, 2, 1e-7],
    "unknown": [[1, {"a": None}], "x"],
    "Colour": ["red"],
}


def generated(language, folder, *sources, project=""):
    """Copies tests/testdata/contracts/PROJECT/LANGUAGE, generates into it, and returns the adapter.

    The file `generate.args` there holds the options of `generate`.
    """
    shutil.copytree(CONTRACTS / project / language, folder, dirs_exist_ok=True)
    (main,) = folder.rglob("*[Aa]dapters.*")
    arguments = shlex.split((folder / "generate.args").read_text())
    command("generate", f"--language={language}", *arguments, *sources, cwd=folder).ok()
    return main


def random_models(seed, count=25):
    """Returns TypeSpec for random models, with samples, that use one another."""
    rng, models, text = random.Random(seed), {}, f'import "{KITCHEN}";\nnamespace Kitchen;\n'
    for number in range(count):
        base = rng.choice(list(models)) if models and rng.random() < 0.25 else None
        value = dict(models.get(base, {}))
        text += f"model Random{number}{f' extends {base}' if base else ''} {{\n"
        for name in rng.sample([n for n in _NAMES.split() if n not in value], rng.randint(1, 4)):
            type_, value[name] = _random_type(rng, models)
            form = rng.choice(
                ["", "?", "=", ""] if type_ in _SCALARS and type_ != "Colour" else ["", "?"]
            )
            form = "" if form == "?" and type_.endswith("null") else form
            default = f" = {literal(value[name])}" if form == "=" else ""
            text += f"  @sample({literal({name: value[name]})})\n"
            text += f"  `{name}`{'?' * (form == '?')}: {type_}{default};\n"
        text += "}\n"
        models[f"Random{number}"] = value
    return text


def _random_type(rng, models, depth=0):
    match rng.randrange(7 if depth < 2 else 3):
        case 2 if models:
            name = rng.choice(list(models))
            return name, models[name]
        case 3 | 4 as which:
            item, value = _random_type(rng, models, depth + 1)
            return (f"({item})[]", [value]) if which == 3 else (f"Record<{item}>", {"k": value})
        case 5:
            item, value = _random_type(rng, models, 2)
            return f"{item} | null", rng.choice([value, None])
        case 6:
            return "Shape", {"kind": "framed", "inner": {"kind": "circle", "radius": 1}}
    name = rng.choice(list(_SCALARS))
    return name, rng.choice(_SCALARS[name])


def literal(value):
    if isinstance(value, dict):
        return "#{" + ", ".join(f"`{key}`: {literal(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "#[" + ", ".join(map(literal, value)) + "]"
    return json.dumps(value, ensure_ascii=False)
