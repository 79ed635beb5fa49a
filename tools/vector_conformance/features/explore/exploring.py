"""The whole of `explore`: chooses the seeds, runs the search, and tells what came of it."""

import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...core.errors import GREEN, RED, HarnessStartError, InputError
from ...core.masking import Secrets
from ...core.plan import Vector
from ...core.text import count, one_line
from ...judge.output.console import Progress
from ...judge.stopping import Stopped
from ...judge.verdict.selection import select
from ...judge.verdict.verdicts import terms_of
from ..record.environment import likely_secrets
from . import showing, writing
from .causes import Cause
from .panel import Panel
from .parties import Parties
from .search import Search, Tally
from .seeds import Seed, seeds_of, why_not_varied

_SECONDS_ON_A_TERMINAL, _SECONDS_IN_A_LOG = 0.1, 10.0


class Request(NamedTuple):
    """What the command line asks for."""

    inputs: int
    seed: int
    timeout: float
    filters: Sequence[str] = ()
    live: bool = False
    out: str | None = None


def explore(parties: Parties, request: Request) -> int:
    """Prints the findings, and returns the exit status. Raises InputError or HarnessStartError."""
    if len(parties.subjects) < 2:
        raise InputError(
            "\n".join([*parties.notes, "Exploring needs two implementations or more."])
        )
    chosen, problems = select(parties.plan.vectors, request.filters)
    if problems:
        raise InputError("\n".join(problems))
    return parties.convene(request.timeout, lambda panel: _run(parties, panel, chosen, request))


def secrets_for(parties: Parties, panel: Panel) -> Secrets:
    """Returns what to mask in answers. What the vectors spell out is no secret."""
    public = b"".join(vector.case for vector in parties.plan.vectors).decode(errors="replace")
    return likely_secrets(public, panel.secrets)


def _run(parties: Parties, panel: Panel, chosen: list[Vector], request: Request) -> int:
    left: Counter[str] = Counter()
    seeds = _seeds(parties, panel, chosen, request.live, left)
    notes = [
        *parties.notes,
        *(f"Not varied: {count(n, 'vector')} {why}." for why, n in left.items()),
    ]
    varied = {seed.vector for seed in seeds}.intersection(chosen)
    if not varied:
        raise InputError("\n".join([*notes, "There is no vector to start from."]))

    meter = _Meter(request.inputs)
    search = Search(panel, request.seed, meter.show)
    status = None
    try:
        search.run(seeds, varied, request.inputs)
    except Stopped as stop:
        status = stop.code
        notes.append(f"Stopped {stop.cause}. These findings were not asked again of new processes.")
    except HarnessStartError as error:
        status = RED
        notes.append(f"Stopped, because a harness did not start again. {error}")
    meter.clear()

    causes, secrets = search.causes(), secrets_for(parties, panel)
    for paragraph in showing.findings(causes, secrets):
        print(paragraph)
    names = ", ".join(one_line(member.name) for member in panel.members)
    print("\n".join([*notes, *_summary(search.tally, causes, names, request.seed)]))
    if request.out and causes:
        writing.write(request.out, [cause.example for cause in causes], secrets)
        print(f"Wrote {request.out}. Pick the right answer for each vector, or let `record` do so.")
    elif request.out:
        print(f"{request.out} was not written.")
    elif causes:
        print("--out FILE writes them as vectors.")
    return status if isinstance(status, int) else RED if causes else GREEN


def _seeds(
    parties: Parties, panel: Panel, chosen: list[Vector], live: bool, left: Counter[str]
) -> list[Seed]:
    """Returns every usable vector of the chosen operations: those not varied may cover a cause."""
    keys, usable = {vector.operation.key for vector in chosen}, []
    for vector in (each for each in parties.plan.vectors if each.operation.key in keys):
        why = why_not_varied(vector, live)
        if not why and len(panel.serving(vector.operation)) < 2:
            why = f"of {one_line(vector.operation.key)}, which fewer than two implementations have"
        if why:
            left[why] += 1
        else:
            usable.append(vector)
    seeds = seeds_of(usable, parties.typings.of, left)
    available = [seed for seed in seeds if _is_available(seed, panel)]
    if len(available) < len(seeds):
        left["with a requirement that is unavailable"] = len(seeds) - len(available)
    return available


def _is_available(seed: Seed, panel: Panel) -> bool:
    return all(
        member.has(token, seed.operation, seed.case(b"null", panel.secrets))
        for token in terms_of(seed.vector).get("requires", ())
        for member in panel.serving(seed.operation)
    )


def _summary(tally: Tally, causes: Sequence[Cause], names: str, seed: int) -> Iterator[str]:
    for key in tally.abandoned:
        yield f"{one_line(key)} was given up early: too many inputs crash or hang it."
    if tally.covering:
        yield (
            f"The implementations differ on {count(tally.covering, 'vector')} already."
            " Differences that seem to have the same causes are not shown."
        )
    if tally.unsteady:
        yield (
            f"On {count(tally.unsteady, 'input')}, an implementation disagreed with itself."
            " Those are not shown."
        )
    if tally.unexamined:
        yield f"There was no time to shrink {count(tally.unexamined, 'more difference')}."
    tried = f"Tried {count(tally.inputs, 'input')} on {names}, with seed {seed}"
    if causes:
        differing = sum(max(cause.count, 1) for cause in causes)
        yield f"{tried}: {count(len(causes), 'finding')} from {count(differing, 'difference')}."
    else:
        yield f"{tried}: no finding."


class _Meter:
    """Progress: one line that changes on a terminal, and a line now and then in a log."""

    def __init__(self, total: int) -> None:
        self._total = total
        self._line = Progress()
        self._on_terminal = sys.stderr.isatty()
        self._seconds = _SECONDS_ON_A_TERMINAL if self._on_terminal else _SECONDS_IN_A_LOG
        self._due = time.monotonic() + self._seconds

    def show(self, tally: Tally) -> None:
        if time.monotonic() < self._due:
            return
        self._due = time.monotonic() + self._seconds
        text = (
            f"{tally.inputs:,} of {count(self._total, 'input')},"
            f" {count(tally.differences, 'difference')}, {count(tally.causes, 'finding')} so far"
        )
        if self._on_terminal:
            self._line.replace(text)
        else:
            print(text, file=sys.stderr, flush=True)

    def clear(self) -> None:
        self._line.replace()
