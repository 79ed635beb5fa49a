"""A real snapshot, as Typra wrote it."""

from support import CHECKOUT
from support.command import command

SNAPSHOT = CHECKOUT.parent / "shared/corpora/prompty/vectors.json"


def test_check_accepts_it():
    assert command("check", SNAPSHOT).ok().output == "180 vectors, 12 operations: valid\n"


def test_export_gives_it_back():
    assert command("export", SNAPSHOT).ok().output == SNAPSHOT.read_text()
