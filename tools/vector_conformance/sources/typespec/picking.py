"""Leaves out the interfaces and operations that a user does not want, each with a note."""

from collections.abc import Collection
from typing import NamedTuple

from ...core.errors import InputError
from ...core.text import did_you_mean
from .dump import Complaint, Dump, Interface


class Picks(NamedTuple):
    """The interfaces to keep, if not all, and the interfaces or operations to do `without`."""

    interfaces: Collection[str] = ()
    without: Collection[str] = ()


EVERYTHING = Picks()


def applied(dump: Dump, picks: Picks) -> tuple[Dump, list[Complaint]]:
    """Returns what is left, and a note for each thing that is not. Raises InputError."""
    if not any(picks):
        return dump, []
    _check(dump, picks)
    wanted, without = set(picks.interfaces), set(picks.without)
    kept, left = [], [(each.at, each.name) for each in dump.loose_operations if wanted]
    for interface in dump.interfaces:
        names = _names(interface)
        if names & without or (wanted and not names & wanted):
            left.append((interface.at, interface.name))
            continue
        operations = []
        for each in interface.operations:
            if _names(interface, each.name) & without:
                left.append((each.at, f"{interface.name}.{each.name}"))
            else:
                operations.append(each)
        kept.append(interface.model_copy(update={"operations": operations}))
    loose = [] if wanted else dump.loose_operations
    notes = [Complaint(at, f"{name} is left out, as it was not picked") for at, name in left]
    return dump.model_copy(update={"interfaces": kept, "loose_operations": loose}), notes


def _check(dump: Dump, picks: Picks) -> None:
    interfaces = {name for each in dump.interfaces for name in _names(each)}
    operations = (_names(each, op.name) for each in dump.interfaces for op in each.operations)
    for names, what, known in [
        (picks.interfaces, "interface", interfaces),
        (picks.without, "interface or operation", interfaces.union(*operations)),
    ]:
        for name in names:
            if name not in known:
                raise InputError(f"There is no {what} {name}.{did_you_mean(name, sorted(known))}")


def _names(interface: Interface, *operation: str) -> set[str]:
    """A name may start with as much of its namespace as one likes."""
    path = [*interface.namespace, interface.name]
    return {".".join([*path[start:], *operation]) for start in range(len(path))}
