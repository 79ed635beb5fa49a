"""The tutorial, replayed block by block."""

import re

from support import CHECKOUT, write
from support.command import call

BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def test_each_command_prints_what_the_page_shows(workspace):
    folder, commands = workspace.package("tutorial", ""), 0
    for _, title, text in BLOCK.findall((CHECKOUT / "docs/tutorial.md").read_text()):
        if title:
            write(folder, {title: text})
            continue
        for step in text.split("$ ")[1:]:
            line, _, shown = step.partition("\n")
            line = re.sub("^bazel", f"'{CHECKOUT}/tools/bazel'", line)
            done = call("sh", "-c", line, cwd=folder, env=workspace.env)
            assert done.status == int(bool(re.search("FAIL|explore|ask", step))), done.output
            for part in shown.split("...\n"):
                assert part.strip() in done.output, done.output
            commands += 1
    assert commands == 9
