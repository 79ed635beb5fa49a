"""Prints who said what."""

import json
import unicodedata
from collections.abc import Iterator, Sequence

from ...core.masking import Secrets
from ...core.text import count, cut_end, indent, one_line
from ...core.values import Json
from ...judge.verdict.compare import matches
from .agreement import ERROR, VALUE, Answer
from .causes import Cause

_WIDTH = 400
_SHORT = 60
_REST = "..."
_MOST_ALIKE = 3


def masked(value: Json, secrets: Secrets) -> Json:
    """Returns a value without the secrets. A number that spells one becomes a string."""
    if isinstance(value, dict):
        return {secrets.mask(key): masked(each, secrets) for key, each in value.items()}
    if isinstance(value, list):
        return [masked(each, secrets) for each in value]
    text = value if isinstance(value, str) else json.dumps(value)
    return secrets.mask(text) if secrets.find(text) else value


def spelled(value: Json) -> str:
    """Returns JSON, which is YAML too, with each character escaped that a reader cannot see."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isascii() and text.isprintable() else "".join(map(_visible, text))


def _visible(character: str) -> str:
    if character.isprintable() and unicodedata.category(character)[0] != "M":
        return character
    # YAML has no surrogate pairs, and JSON no other escape, so these stay as they are.
    return character if character > "\uffff" else f"\\u{ord(character):04x}"


def who_said_what(
    names: Sequence[str], answers: Sequence[Answer], camps: Sequence[int], secrets: Secrets
) -> str:
    """Returns a line for each camp, the largest first."""
    members = {camp: [n for n, c in zip(names, camps, strict=True) if c == camp] for camp in camps}
    labels = {camp: one_line(", ".join(each)) for camp, each in members.items()}
    width = max(map(len, labels.values()))
    return "\n".join(
        f"{labels[camp]:<{width}}  {_said(answers[camp], secrets)}"
        for camp in sorted(members, key=lambda camp: -len(members[camp]))
    )


def _said(answer: Answer, secrets: Secrets) -> str:
    content = masked(answer.content, secrets)
    if answer.kind == VALUE:
        return spelled(content).replace(f'"{_REST}": "{_REST}"}}', _REST + "}")
    if answer.kind == ERROR:
        said = content if answer.has_payload else content["message"]
        return "error: " + cut_end(spelled(said), _WIDTH)
    return "fault: " + cut_end(one_line(gist(content)), _WIDTH)


def gist(fault: str) -> str:
    """Returns a fault without its stack trace. Python's has the error last."""
    first, *rest = fault.strip().splitlines() or [""]
    before, traceback, _ = first.partition("Traceback (most recent call last)")
    if traceback:
        return before + next((line for line in rest if not line.startswith(" ")), "")
    return first


def _abridged(answers: Sequence[Answer]) -> list[Answer]:
    """Takes out of long objects the members that all have alike. `...` stands for them."""
    values = [each.content for each in answers if each.kind == VALUE]
    if not all(isinstance(each, dict) for each in values) or len(spelled(values[:1])) < _SHORT:
        return list(answers)
    same = {
        key
        for key, member in values[0].items()
        if all(key in each and matches(member, each[key]) for each in values)
    }
    if len(same) < 2 or all(each.keys() == same for each in values):
        return list(answers)

    def abridged(value: Json) -> Json:
        return {key: member for key, member in value.items() if key not in same} | {_REST: _REST}

    return [a._replace(content=abridged(a.content)) if a.kind == VALUE else a for a in answers]


def findings(causes: Sequence[Cause], secrets: Secrets) -> Iterator[str]:
    """Yields a paragraph for each cause."""
    for number, cause in enumerate(causes, 1):
        example = cause.example
        remark = count(max(cause.count, 1), "input") + ("" if example.is_shrunk else ", not shrunk")
        lines = [
            f"input: {spelled(masked(example.value, secrets))}",
            indent(
                who_said_what(example.names, _abridged(example.answers), example.camps, secrets)
            ),
        ]
        if example.seed.reads_env or example.seed.extras.keys() - {"stage", "operation"}:
            lines.insert(0, f"with the other keys of {one_line(example.seed.vector.id)}")
        others = {(each.seed.operation.key, each.text): each for each in cause.alike}
        others.pop((example.seed.operation.key, example.text), None)
        for each in [each for each in others.values() if each.is_shrunk][:_MOST_ALIKE]:
            key = each.seed.operation.key
            where = "" if key == example.seed.operation.key else f"{one_line(key)} "
            lines.append(f"alike: {where}{cut_end(spelled(masked(each.value, secrets)), _WIDTH)}")
        heading = f"{number}. {one_line(example.seed.operation.key)} ({remark})"
        yield heading + "\n" + indent("\n".join(lines), 3) + "\n"
