"""`report`, from the results of real runs, and in a real browser."""

import json
import zipfile

import pytest
from markdown_it import MarkdownIt

from support import browser, write
from support.command import command, vector_file

NASTY = "</script><script>alert(1)</script> ]]> | <!-- <img src=x> ``` *a* \x00\x1b\n# h"
SHOWN = NASTY.replace("\x00", "\\u0000").replace("\x1b", "\\u001b").replace("\n", "\\n")
UNAVAILABLE = "regression in go: C.op:a (pass -> unavailable)\n"
ISSUE = "https://tracker.example/sdk/7"


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Three implementations. They agree on a wrong `same`, and only `c` gets NASTY wrong."""
    folder = tmp_path_factory.mktemp("runs")
    vectors = [
        {"name": NASTY, "input": "nasty", "expected": NASTY},
        {"name": "same", "input": "same", "expected": 2},
        {"name": "fine", "input": "fine", "expected": "fine"},
    ]
    off = [{"input": 1, "expected": 1, "requires": ["a:b"]}]
    path = vector_file(folder, "C", op=vectors, gap=[{"input": 1, "expected": 1}], live=off)
    for name, nasty, same in (("a", NASTY, 1), ("b", NASTY, 1.0), ("c", "x" + NASTY, 1)):
        source = f"""
answer = lambda i, c: {{"nasty": {nasty!r}, "same": {same!r}}}.get(i, i)
VECTOR_ADAPTERS = {{"C.op": answer, "C.live": answer}}
VECTOR_WAIVERS = {{"C.gap": "See {ISSUE}. javascript:alert(1) <b>"}}
VECTOR_CAPABILITIES = {{"a:b": lambda c: False}}
"""
        write(folder, {f"{name}.py": source})
        arguments = ["--language=python", f"--adapter={name}.py", f"--results={name}.json", path]
        command("run", *arguments, cwd=folder)
    outputs = ["--html=r.html", "--markdown=r.md", "--json=r.json"]
    command("report", *outputs, "a.json", "b.json", "c.json", cwd=folder).ok()
    return folder


pytestmark = pytest.mark.xdist_group("report")


def test_json_marks_the_odd_one_out_and_reads_back(runs):
    report = json.loads((runs / "r.json").read_text())
    assert report["differences"] == [{"id": f"C.op:{NASTY}", "odd": ["python (c.py)"]}]
    assert report["operations"]["C.op"]["python (c.py)"] == {"fail": 2, "pass": 1}
    assert command("report", runs / "r.json").ok().output == (runs / "r.md").read_text()


def test_markdown_keeps_text_as_text(runs):
    tokens = MarkdownIt("commonmark").enable("table").parse((runs / "r.md").read_text())
    inline = [child for token in tokens for child in token.children or ()]
    assert not [token for token in tokens + inline if "html" in token.type]
    assert f"C.op:{SHOWN}" in [token.content for token in inline]
    assert {token.attrs["href"] for token in inline if token.type == "link_open"} == {ISSUE}
    headings = [after.content for t, after in zip(tokens, tokens[1:]) if t.type == "heading_open"]  # noqa: B905, RUF007
    assert headings == [
        "Parity",
        "Different answers",
        "Vectors to check",
        "Failures",
        "Waivers",
        "Not run",
    ]


def test_the_page_shows_awkward_text_and_can_be_searched(runs):
    with browser.opened(runs / "r.html") as page:
        names = page.locator(".vector summary code")
        assert names.all_text_contents() == [f"C.op:{SHOWN}", "C.op:same", "C.gap:#1", "C.live:#1"]
        assert page.locator(".odd").all_text_contents() == ["python (c.py) fail, odd one out"]
        for name in names.all():
            name.click()
        shown = page.inner_text("#vectors")
        assert '+ observed: "x</script><script>alert(1)</script> ]]> |' in shown
        links = page.locator("a:not(.filter)").all()
        assert [link.get_attribute("href") for link in links] == [ISSUE]
        page.reload()
        assert page.locator(".vector[open]").count() == 4

        page.select_option("#show", "differs")
        assert names.all_text_contents() == [f"C.op:{SHOWN}"]
        page.select_option("#show", "all")
        page.fill("#q", "UNAVAILABLE")
        assert "requirement unavailable: a:b" in page.inner_text(".vector dl")
        page.click("#operations >> text=C.op")
        page.select_option("#show", "fail")
        page.select_option("#in", "python (a.py)")
        assert names.all_text_contents() == ["C.op:same"]


def results(language, verdicts, problems=()):
    entries = [{"id": f"C.{id_}", "verdict": v, "reason": ""} for id_, v in verdicts.items()]
    head = {"version": 1, "suite": "s", "language": language, "problems": list(problems)}
    return json.dumps({**head, "results": entries}, separators=(",", ":"))


def test_the_page_holds_10000_vectors_by_7_languages_but_draws_few(tmp_path):
    verdicts = {f"op{n % 20}:v{n}": "fail" if n % 3 else "pass" for n in range(10_000)}
    write(tmp_path, {f"{n}/results.json": results(f"l{n}", verdicts) for n in range(7)})
    command("report", "--html", tmp_path / "r.html", tmp_path).ok()
    with browser.opened(tmp_path / "r.html") as page:
        assert page.locator(".vector").count() == 100
        page.click("#vectors .more")
        assert page.locator(".vector").count() == 200
        page.fill("#q", "v9998")
        assert page.inner_text("#count") == "1 of 10,000"


@pytest.mark.parametrize(
    ("before", "after", "status", "line"),
    [
        ({"op:a": "pass"}, {"op:a": "fail"}, 1, "regression in go: C.op:a (pass -> fail)\n"),
        ({"op:a": "fail"}, {"op:a": "waived"}, 1, "new waiver in go: C.op:a (fail -> waived)\n"),
        ({"op:a": "waived"}, {"op:a": "pass"}, 0, "fix in go: C.op:a (waived -> pass)\n"),
        ({"op:a": "fail"}, {"op:a": "fail"}, 0, ""),
        ({"op:a": "pass"}, {"op:a": "unavailable"}, 1, UNAVAILABLE),
        ({"op:a": "waived"}, {"op:a": "waived", "op:b": "waived"}, 0, ""),
        ({}, {"op:a": "fail"}, 1, "new failing vector in go: C.op:a (absent -> fail)\n"),
        ({}, {"new:a": "waived"}, 1, "new waiver in go: C.new:a (absent -> waived)\n"),
    ],
)
def test_a_baseline_fails_on_regressions_and_new_waivers(tmp_path, before, after, status, line):
    write(tmp_path, {"old.json": results("go", before), "new.json": results("go", after)})
    done = command("report", "--baseline=old.json", "--json=r.json", "new.json", cwd=tmp_path)
    assert (done.status, done.output) == (status, line)


def test_a_language_that_is_gone_is_a_regression(tmp_path):
    write(tmp_path, {"go.json": results("go", {"op:a": "pass"}), "c.json": results("c", {})})
    done = command("report", "--baseline=go.json", "c.json", cwd=tmp_path)
    assert done.status == 1
    assert "**regression** in go: (every vector)" in done.output


def test_shards_in_a_folder_are_joined(tmp_path):
    write(tmp_path, {"1/results.json": results("go", {"op:a": "pass"}), "other/results.json": "[]"})
    with zipfile.ZipFile(tmp_path / "outputs.zip", "w") as archive:
        archive.writestr("results.json", results("go", {"op:b": "fail"}))
    assert "| C.op | **1 pass, 1 fail** |" in command("report", tmp_path).ok().output


def test_a_file_that_holds_no_results_is_refused(tmp_path):
    write(tmp_path, {"r.json": results("go", {"op:a": "green"})})
    done = command("report", "r.json", cwd=tmp_path)
    assert done.status == 2
    assert done.output.startswith("r.json: this is no results file of this release: at /results/0")
