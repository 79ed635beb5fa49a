"""Echo vectors of several shapes. They are seeded, and the same for every language."""

import json
import random
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import yaml

_WORDS = "alpha bravo charlie delta echo foxtrot golf hotel india juliett kilo lima".split()  # noqa: SIM905
_FOREIGN_WORDS = ["größe", "naïve", "привет", "日本語", "مرحبا", "ελπίς", "🙂", "한글"]
_TYPESPEC = """import "@typra/emitter";
namespace Bench;
model Root { id: string; }
const Vectors = #[%s];
interface Echo { @vector(Vectors) echo(input: unknown): unknown; }
"""


def _small(rng: random.Random) -> Any:
    return {
        "id": rng.randrange(10**6),
        "text": " ".join(rng.choices(_WORDS, k=6)),
        "tags": rng.sample(_WORDS, 3),
        "limits": {"ratio": rng.randrange(1000) / 1000, "on": True},
    }


def _foreign(rng: random.Random) -> Any:
    return {**_small(rng), "text": " ".join(rng.choices(_FOREIGN_WORDS, k=6))}


def _reversed(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key: _reversed(value[key]) for key in reversed(value)}


def _large(rng: random.Random) -> Any:
    return [_small(rng) for _ in range(100)]


def _deep(rng: random.Random) -> Any:
    value: Any = rng.randrange(100)
    for level in range(90):
        value = [value] if level % 2 else {"a": value}
    return value


def _unordered(rng: random.Random, count: int) -> dict[str, Any]:
    items = [{"id": number, "word": rng.choice(_WORDS)} for number in range(count)]
    return {"input": rng.sample(items, count), "expected": items, "match": {"": "unordered"}}


# For each shape: a value, and how many small vectors one of them weighs.
SHAPES: dict[str, tuple[Callable[[random.Random], Any], int]] = {
    "small": (_small, 1),
    "failing": (_small, 1),
    "yaml": (_small, 1),
    "typespec": (_small, 1),
    "non-ascii": (_foreign, 1),
    "reordered": (_small, 1),
    "both": (_foreign, 1),
    "large": (_large, 100),
    "deep": (_deep, 4),
}


def write(folder: Path, shape: str, size: int, seed: int = 0) -> Path:
    """Writes a file that weighs as much as `size` small vectors, of about 320 bytes each.

    In `failing`, nine vectors in ten fail. `unordered` is ten arrays of `size` / 10 elements.
    In `reordered`, the expected keys are in reverse, and `both` is that with non-ASCII text.
    """
    return apart(_write, folder, shape, size, seed)


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls it in another process: a child's peak memory counts its parent's, so we stay small."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return f"#{{ {', '.join(f'{key}: {_literal(each)}' for key, each in value.items())} }}"
    return f"#[{', '.join(map(_literal, value))}]" if isinstance(value, list) else json.dumps(value)


def _write(folder: Path, shape: str, size: int, seed: int) -> Path:
    rng = random.Random(seed)
    if shape == "unordered":
        vectors = [_unordered(rng, size // 10) for _ in range(10)]
    else:
        make, weight = SHAPES[shape]
        values = [make(rng) for _ in range(max(1, size // weight))]
        vectors = [{"name": f"v{n}", "input": v, "expected": v} for n, v in enumerate(values)]
    for number, vector in enumerate(vectors if shape == "failing" else []):
        if number % 10:
            vector["expected"] = {**vector["input"], "id": -1}
    for vector in vectors if shape in ("reordered", "both") else []:
        vector["expected"] = _reversed(vector["expected"])
    if shape == "typespec":
        (folder / "vectors.tsp").write_text(_TYPESPEC % ",\n".join(map(_literal, vectors)))
        return folder / "vectors.tsp"
    document = {"contract": "Echo", "operations": {"echo": {"vectors": vectors}}}
    text = json.dumps(document, ensure_ascii=False)
    path = folder / ("vectors.yaml" if shape == "yaml" else "vectors.json")
    path.write_text(
        yaml.dump(json.loads(text), Dumper=yaml.CSafeDumper) if shape == "yaml" else text
    )
    return path
