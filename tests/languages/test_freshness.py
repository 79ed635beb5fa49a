"""The checks that keep a harness from being older than its sources."""

import os
import time

from vector_conformance.toolchain.freshness import guarded, listed_in


def test_a_listing_gives_its_files_however_they_are_escaped(tmp_path, monkeypatch):
    monkeypatch.setenv("FLAVOUR", "x")
    (tmp_path / "out").mkdir()
    files = [tmp_path / name for name in ("a b", "c#$", "d\\e", "out/own")]
    for file in files:
        file.touch()
    words = " ".join(
        f"{tmp_path}/{name}" for name in (r"a\ b", r"c\#$$", r"d\e", "out/own", "gone")
    )
    listing = tmp_path / "out/program.d"
    listing.write_text(f"program: {words}\n\n# env-dep:FLAVOUR=old\n")
    assert listed_in([listing], tmp_path / "out") == [*files[:3], "FLAVOUR='x'"]


def test_a_tool_is_cleaned_only_for_an_edit_that_it_could_miss(tmp_path):
    source = tmp_path / "source"

    def is_cleaned():
        calls = []
        with guarded(tmp_path / "record", lambda: calls.append(1), lambda: [source]):
            pass
        time.sleep(0.02)  # File times are coarse.
        return bool(calls)

    source.write_text("1")
    assert [is_cleaned(), is_cleaned()] == [True, False]
    source.write_text("2")
    assert not is_cleaned()
    before = source.stat()
    source.write_text("3")
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [is_cleaned(), is_cleaned()] == [True, False]
