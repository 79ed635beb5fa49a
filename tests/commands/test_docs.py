"""The docs are true, and their generated parts are fresh."""

import re
import sys

import pytest

import update_docs
from support import CHECKOUT, write
from support.command import call
from support.docs import example_files

PAGES = [CHECKOUT / "README.md", *sorted(CHECKOUT.glob("docs/**/*.md"))]


def test_generated_pages_are_fresh():
    for path, text in update_docs.pages().items():
        assert path.read_text() == text, "Run: tools/dev python tools/update_docs.py"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_the_readme_leads_from_an_empty_folder_to_a_green_suite(tmp_path):
    *before, edit, last = example_files("README.md")["start"].splitlines()
    name, old, new = re.fullmatch(r"# In (\S+), replace `(.*)` with `(.*)`\.", edit).groups()
    call(sys.executable, "-m", "venv", tmp_path / "venv").ok()
    folder = tmp_path / "empty"
    folder.mkdir()
    env = {"PATH": f"{tmp_path}/venv/bin:/usr/bin:/bin", "CHECKOUT": str(CHECKOUT)}
    call("sh", "-ec", "\n".join(before), cwd=folder, env=env).ok()
    assert call("sh", "-c", last, cwd=folder, env=env).status == 1
    (folder / name).write_text((folder / name).read_text().replace(old, new))
    assert call("sh", "-c", last, cwd=folder, env=env).ok().output.startswith("2 passed, 0 failed")


def test_the_page_on_clients_leads_to_a_green_suite(tmp_path):
    files = example_files("docs/clients.md")
    write(tmp_path, files)
    call("sh", "generate", cwd=tmp_path).ok()
    assert "1 passed, 0 failed" in call("sh", "run", cwd=tmp_path).ok().output
    write(tmp_path, {"server.py": files["server.py"].replace("Note {id}", "Memo {id}")})
    assert "differs at /title" in call("sh", "run", cwd=tmp_path).output
