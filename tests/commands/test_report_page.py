"""The page, from real runs of 2,500 vectors with six planted faults, in a real browser."""

import json

import pytest

from support import browser, write
from support.command import command, vector_file

LIBRARY = """
import urllib.parse
FAULTS = {faults!r}
def encode(input, ctx):
    text = urllib.parse.quote(input, safe="*" if "star" in FAULTS else "")
    return text.upper() if "upper" in FAULTS and "MiXed" in input else text
def total(input, ctx):
    if "empty" in FAULTS and not input["lines"]:
        return input["lines"][0]
    if "currency" in FAULTS and input["currency"] != "EUR":
        raise ValueError(f"unknown currency {{input['currency']!r}} in order {{input['id']}}")
    amount = sum(input["lines"]) * (1 + 1e-9 * ("round" in FAULTS and input["lines"] == [0.5]))
    return {{"amount": str(amount) if "text" in FAULTS and amount > 1000 else amount}}
VECTOR_ADAPTERS = {{"Shop.encode": encode, "Shop.total": total, "Shop.vote": lambda i, c: {vote}}}
VECTOR_WAIVERS = {waivers!r}
"""
CAUSES = [
    "150 text differs in percent-encoding",
    "120 text in place of a number, at /amount",
    "90 an error in place of a value: unknown currency … in order …",
    "60 a number is rounded differently, at /amount",
    "45 text differs in upper and lower case",
    "30 a bug, which no vector can expect: IndexError: list index out of range",
]


def vectors(folder, size):
    def order(n):
        lines = [2000 + n] if n < 120 else [0.5] if n < 180 else [] if n < 210 else [n % 7]
        given = {"id": n, "lines": lines, "currency": f"C{n}" if 210 <= n < 300 else "EUR"}
        return {"name": f"order {n}", "input": given, "expected": {"amount": sum(lines)}}

    def text(n):
        word = "*" if n < 150 else "MiXed" if n < 195 else "plain"
        pair = {"input": f"{word}{n}", "expected": f"{word}{n}".replace("*", "%2A")}
        return {"name": f"text-{n}", **pair, "optionalFeatures": ["stars"] * (n < 150)}

    vote = [{"name": "doubtful", "description": "Is it one?", "input": 0, "expected": 1}]
    totals = [order(n) for n in range(1499) if size == "whole" or n >= 20]
    return vector_file(folder, "Shop", encode=list(map(text, range(1000))), total=totals, vote=vote)


def judge(folder, out, name, faults=(), vote=2, waivers=None):
    write(folder, {f"{name}.py": LIBRARY.format(faults=faults, vote=vote, waivers=waivers or {})})
    (folder / out).mkdir(exist_ok=True)
    arguments = [f"--adapter={name}.py", f"--implementation={name}", f"--results={out}/{name}.json"]
    command("run", "--language=python", *arguments, "vectors.json", cwd=folder)
    return f"{out}/{name}.json"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, gap = tmp_path_factory.mktemp("page"), {"Shop.vote:doubtful": "Under discussion"}
    vectors(folder, "old")
    baseline = judge(folder, "old", "legacy", ("star", "text", "round", "currency", "empty"))
    vectors(folder, "whole")
    results = [
        judge(folder, "new", "legacy", ("star", "upper", "text", "round", "empty"), waivers=gap),
        judge(folder, "new", "rewrite", ("currency",), waivers={**gap, "Shop.gone": "Stale"}),
        judge(folder, "new", "reference", vote=1),
    ]
    said = {"legacy": "~", "rewrite": "%7E", "reference": "~"}
    answers = {name: {"expected": value} for name, value in said.items()}
    found = vector_file(folder, "Shop", "found.json", encode=[{"input": "~", "x-answers": answers}])
    options = ["--html=r.html", "--json=r.json", f"--baseline={baseline}", f"--findings={found}"]
    assert command("report", *options, *results, cwd=folder).status == 1
    return folder


@pytest.fixture(scope="module")
def tab(folder):
    with browser.opened(folder / "r.html") as page:
        yield page


@pytest.fixture
def page(tab):
    tab.evaluate("history.replaceState(null, '', location.pathname)")
    tab.reload()
    return tab


def ids(page):
    return page.locator(".vector summary code").all_text_contents()


def test_it_opens_with_scores_errors_changes_causes_and_findings(page):
    cards = [card.split() for card in page.locator("#totals a").all_inner_texts()]
    assert [card[:3] for card in cards] == [
        ["legacy", "83.7%", "2,094"],
        ["rewrite", "96.3%", "2,409"],
        ["reference", "100%", "2,500"],
    ]
    assert 'The waiver "Shop.gone" is stale' in page.inner_text("#errors")
    assert "stars\t0 of 150\t150 of 150\t150 of 150" in page.inner_text("#features")
    assert page.locator("#causes tbody th").all_text_contents() == CAUSES
    changes = page.locator("#changes .line summary")
    assert changes.all_text_contents() == [
        "46 regressions",
        "110 new failing vectors",
        "2 new waivers",
        "90 fixes",
    ]
    changes.last.click()
    page.click("#changes .line[open] a >> nth=0")
    assert ids(page) == ["Shop.total:order 210"]
    page.click("#findings .line summary")
    assert 'legacy, reference\n"~"' in page.inner_text("#findings")


def test_a_row_explains_itself_and_the_address_holds_it(page):
    page.click("#causes >> text=rounded")
    assert page.inner_text("#count") == "60 of 2,500"
    page.click(".vector summary >> nth=1")
    page.reload()
    shown = page.inner_text(".vector[open] dl")
    for part in ("vectors.json:1", '"id": 121', '{"amount": 0.5}', 'gave {"amount": 0.5000000005}'):
        assert part in shown
    rerun = page.inner_text(".command code")
    assert rerun.startswith("vector-conformance run '--filter=Shop.total:order 121' ")
    page.go_back()
    assert (page.locator(".vector[open]").count(), len(ids(page))) == (0, 60)
    page.go_back()
    assert page.inner_text("#count") == "496 of 2,500"


def test_an_exact_id_shows_whatever_the_filters(page):
    page.select_option("#show", "fail")
    page.fill("#q", "  Shop.total:order 1000 ")
    assert ids(page) == ["Shop.total:order 1000"]


@pytest.mark.parametrize(
    ("show", "chosen", "count"),
    [
        ("differs", "rewrite", 90),
        ("differs", "reference", 1),
        ("odd", "reference", 0),
        ("odd", "legacy", 375),
        ("doubted", "", 1),
    ],
)
def test_disagreement_is_filtered_by_implementation(page, show, chosen, count):
    page.select_option("#show", show)
    page.select_option("#in", chosen)
    assert page.inner_text("#count") == f"{count} of 2,500"


def test_json_names_the_vector_that_the_others_agree_against(folder):
    assert json.loads((folder / "r.json").read_text())["doubted"] == ["Shop.vote:doubtful"]


def test_the_keyboard_keeps_its_place(page):
    focused = "document.activeElement.querySelector('code').textContent"
    page.locator(".vector summary").nth(5).press("Enter")
    assert page.evaluate(focused) == ids(page)[5]
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    page.locator("#vectors .more").press("Enter")
    assert page.evaluate(focused) == ids(page)[100]


def test_a_phone_needs_no_sideways_scrolling_and_breaks_no_header(page):
    page.set_viewport_size({"width": 390, "height": 800})
    page.click(".vector summary >> nth=0")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert max(row.bounding_box()["height"] for row in page.locator("#causes thead").all()) < 35
