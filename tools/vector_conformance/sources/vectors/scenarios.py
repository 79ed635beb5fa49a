"""Checks one scenario, and packs it as one case that holds those of its steps."""

from collections.abc import Iterator
from typing import Final

from ...core import references
from ...core.plan import Terms, pack, unpack
from ...core.text import did_you_mean
from ...core.values import FlawError, Json, decode, encode, flaws, quote, steps_in
from ...judge.play.steps import ANSWER
from . import keys, models
from .cases import Packer

_FOR_THE_WHOLE = ("requires", "optionalFeatures")
_OF_ANY_STEP: Final = ("env", "unrecorded", "unrequested")
_WITH_ANSWERS = ("input", "expected", "expectedError", "itemsBeforeError", "httpExchanges")


def steps_written(scenario: Json) -> list[dict[str, Json]]:
    """Returns as many of a scenario's steps as have the right shape."""
    steps = scenario.get("steps")
    return [s for s in steps if isinstance(s, dict)] if isinstance(steps, list) else []


def pack_scenario(scenario: dict[str, Json], packer: Packer, found: list[FlawError]) -> bytes:
    """Returns the case. Flaws go to `found`, with places inside the scenario."""
    found.extend(keys.unknown(scenario, models.Scenario, ()))
    head = {key: value for key, value in scenario.items() if key != "steps"}
    found.extend(flaws(head))
    cases: list[bytes] = []
    names: list[str] = []
    for index, step in enumerate(steps_written(scenario)):
        inside: list[FlawError] = []
        cases.append(packer.pack(step, str(step.get("operation")), inside, in_scenario=True))
        if cases[-1]:
            inside.extend(_flaws_of_a_step(step, names))
        found.extend(FlawError(("steps", index, *flaw.place), flaw.cause) for flaw in inside)
        names += [step["name"]] if isinstance(step.get("name"), str) else []
    if found or not cases:
        return b""

    parts = list(map(unpack, cases))
    terms: Terms = {"steps": [case.decode() for case in cases]}
    inner = [decode(part[0]) for part in parts if part[0]]
    for mark in _OF_ANY_STEP:
        if any(mark in each for each in inner):
            terms[mark] = True
    if (requires := scenario.get("requires")) and isinstance(requires, list):
        terms["requires"] = requires
        packer.requires.update(dict.fromkeys(map(str, requires)))
    expected, inputs = (b"[%b]" % b",".join(part[n] for part in parts) for n in (1, 2))
    return pack(encode(terms), expected, inputs, encode(head))


def _flaws_of_a_step(step: dict[str, Json], earlier: list[str]) -> Iterator[FlawError]:
    for key in filter(step.__contains__, _FOR_THE_WHOLE):
        yield FlawError((key,), f"`{key}` belongs to the scenario, beside `steps`")
    if step.get("name") in earlier:
        yield FlawError(("name",), f"an earlier step has the name {quote(step['name'])} too")
    for key in filter(step.__contains__, _WITH_ANSWERS):
        for _, pointer, inside in references.found_in(step[key], [ANSWER]):
            place = (key, *inside)
            if not (isinstance(pointer, str) and pointer.startswith("/")):
                yield FlawError(place, f"{ANSWER} needs a JSON Pointer, such as /STEP/id")
            elif (name := steps_in(pointer)[0]) not in earlier:
                cause = f"names no earlier step.{did_you_mean(name, earlier)}"
                yield FlawError(place, f"{ANSWER} {quote(pointer)} {cause}")
