"""The whole of `ask`: every implementation's answer to one input."""

import itertools
import os

from ...core import references
from ...core.errors import GREEN, RED, InputError
from ...core.plan import Operation, operations_of
from ...core.text import did_you_mean, indent, one_line
from ...core.values import FlawError, Json, encode
from ...judge.harness.protocol import Case
from .agreement import FAULT, Leeway, Standard, answer_of, is_conflict
from .exploring import secrets_for
from .panel import Panel
from .parties import Parties
from .showing import who_said_what

_EXACT = Standard(Leeway({}, None), Leeway({}, None))


def ask(parties: Parties, name: str, text: bytes, timeout: float, folder: str) -> int:
    """Prints the answers, and returns 1 if they differ. `$file` and `$json` start in `folder`."""
    operation = _operation(parties, name)
    value = _input(text)
    if typing := parties.typings.of(operation):
        try:
            value = typing.conform(value)
        except FlawError as flaw:
            raise InputError(f"The input does not fit the contract: {flaw.cause}") from None

    def work(panel: Panel) -> int:
        try:
            resolved = references.resolve(value, os.path.abspath(folder), panel.secrets)
        except FlawError as flaw:
            raise InputError(f"The input cannot be resolved: {flaw}") from None
        whole = {"stage": "callable", "operation": operation.name, "input": value}
        return _put(parties, panel, operation, Case(encode(resolved), encode(whole)))

    return parties.convene(timeout, work)


def _put(parties: Parties, panel: Panel, operation: Operation, case: Case) -> int:
    members, notes = panel.serving(operation), parties.notes
    if not members:
        raise InputError("\n".join([*notes, f"No implementation has {one_line(operation.key)}."]))
    (replies,) = panel.ask(operation, [case])
    answers = [answer_of(reply, operation.sync) for reply in replies]
    camps, secrets = _EXACT.camps(answers), secrets_for(parties, panel)
    # Errors that agree are shown apart all the same, for their words.
    rows = [
        answers.index(each) if each.kind != "value" else camps[n] for n, each in enumerate(answers)
    ]
    print(who_said_what([member.name for member in members], answers, rows, secrets))
    for member, answer in zip(members, answers, strict=True):
        if answer.kind == FAULT and "\n" in answer.content.strip():
            notes.append(
                f"\nThe fault in {member.name}:\n{indent(secrets.mask(answer.content), 4)}"
            )
        if output := member.conversation.output():
            notes.append(f"\n{member.name} printed:\n{indent(secrets.mask(output), 4)}")
    notes += [
        f"{each.name} has no adapter for it." for each in panel.members if each not in members
    ]
    print("".join(note + "\n" for note in notes), end="")
    pairs = itertools.combinations((answers[camp] for camp in set(camps)), 2)
    return RED if any(is_conflict(*pair) for pair in pairs) else GREEN


def _operation(parties: Parties, name: str) -> Operation:
    known = operations_of(parties.plan.vectors)
    found = [known[name]] if name in known else [o for o in known.values() if o.name == name]
    if len(found) > 1:
        raise InputError(f"{name} could be {' or '.join(o.key for o in found)}. Name the contract.")
    if not found:
        hint = did_you_mean(name, list(known)) or f" There are: {', '.join(sorted(known)[:20])}."
        raise InputError(f'The vectors have no operation "{one_line(name)}".{hint}')
    return found[0]


def _input(text: bytes) -> Json:
    try:
        return references.json_input(text)
    except FlawError as flaw:
        raise InputError(f"The input cannot be sent: {flaw}") from None
    except ValueError as error:
        hint = """A string needs its own quotes inside the shell's, as in '"text"'."""
        raise InputError(f"The input is not JSON: {error}. {hint}") from None
