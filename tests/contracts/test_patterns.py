"""Patterns compile to automata that agree with a regular expression engine."""

import itertools
import random
import re

import pytest

from vector_conformance.contracts import engine, patterns
from vector_conformance.contracts.formats import FORMATS

TEXTS = ["".join(each) for length in range(5) for each in itertools.product("ab1", repeat=length)]


def matches(pattern, text):
    return all(engine._matches(each, text) for each in patterns.compiled(pattern))


def random_pattern(rng, depth=0):
    parts = []
    for _ in range(rng.randint(1, 3)):
        if depth < 2 and rng.random() < 0.3:
            atom = f"({random_pattern(rng, depth + 1)}|{random_pattern(rng, depth + 1)})"
        else:
            atom = rng.choice(["a", "b", ".", r"\d", r"\D", "[^a]", "[a-b]", "(^)", "($)"])
        parts.append(atom + rng.choice(["", "", "*", "+", "?", "{2}", "{1,2}?"]))
    return "".join(parts)


def test_random_patterns_match_what_re_finds():
    rng = random.Random(3)
    for _ in range(150):
        start = rng.choice(["", "^", f"^(?{rng.choice('=!')}{random_pattern(rng, 2)})"])
        pattern = start + random_pattern(rng, 1) + rng.choice(["", "$"])
        found = [text for text in TEXTS if matches(pattern, text)]
        assert found == [text for text in TEXTS if re.search(pattern, text)], pattern


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_accepts_its_example_and_no_line_after_it(name):
    _, pattern, example = FORMATS[name]
    assert matches(pattern, example)
    assert not matches(pattern, example + "\n")


@pytest.mark.parametrize("pattern", [r"(a)\1", r"\bx", "(?i)a", "a(?=b)", r"\p{L}", "a.{20}$"])
def test_what_has_no_small_automaton_is_refused(pattern):
    with pytest.raises(patterns.PatternError):
        patterns.compiled(pattern)
