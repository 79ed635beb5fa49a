"""Follows the pointers of a `match` through a message, and respells them as it is printed."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from ...core.values import Json, is_number, pointer


class _Pointer(NamedTuple):
    steps: list[str]
    rules: Json


@dataclass(frozen=True)
class Cursor:
    """One place in an expected value, with the pointers that reach it or pass through it."""

    pointers: tuple[_Pointer, ...] = ()
    depth: int = 0
    handed_down: tuple[Json, ...] = ()
    below_subset: bool = False

    @classmethod
    def at_top(cls, match: dict[str, Json]) -> "Cursor":
        """Returns the cursor of the whole value."""
        return cls(tuple(_Pointer(text.split("/"), rules) for text, rules in match.items()))

    @property
    def rules(self) -> list[Json]:
        """The rules here."""
        ending = [each.rules for each in self.pointers if len(each.steps) == self.depth + 1]
        return [*self.handed_down, *(rule for rules in ending for rule in _listed(rules))]

    @property
    def in_subset(self) -> bool:
        """Whether the observed value may have more keys here."""
        return self.below_subset or "subset" in self.rules

    @property
    def tolerance(self) -> float | None:
        """The tightest tolerance here."""
        given = [rule.get("tolerance") for rule in self.rules if isinstance(rule, dict)]
        return min(filter(is_number, given), default=None)  # type: ignore[type-var]

    def enter(self, printed: str | int, *other_names: str) -> "Cursor":
        """Returns the cursor of a member, and respells the steps that use another name for it."""
        if not self.pointers and not self.handed_down:
            return self
        depth, passing = self.depth + 1, []
        names = [pointer((name,))[1:] for name in (printed, *other_names)]
        for each in self.pointers:
            if each.steps[depth:] and each.steps[depth] in (*names, "*"):
                passing.append(each)
                if each.steps[depth] != "*":
                    each.steps[depth] = names[0]
        return Cursor(tuple(passing), depth, (), self.in_subset)

    def choice(self, index: int) -> "Cursor":
        """Returns the cursor of one choice of `oneOf`, which gets that rule's companions."""
        companions = tuple(rule for rule in self.rules if rule != "oneOf")
        return replace(self.enter(index), handed_down=companions)

    def respelled(self) -> dict[str, Json]:
        """Returns the `match`, once the value has been walked from this cursor."""
        match: dict[str, Json] = {}
        for steps, rules in self.pointers:
            text = "/".join(steps)
            match[text] = [*_listed(match[text]), *_listed(rules)] if text in match else rules
        return match


def _listed(rules: Json) -> list[Json]:
    return rules if isinstance(rules, list) else [rules]
