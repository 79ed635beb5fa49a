"""Headless Chromium: the machine's own, or else Debian's, unpacked into the cache folder."""

import contextlib
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from bootstrap import debian
from vector_conformance.toolchain import cache

_PROGRAM = "usr/lib/chromium/chromium-headless-shell"


def _unpack(root):
    # Mirrors keep only the newest Chromium, so it cannot be pinned. apt checks Debian's signature.
    debian.lock(root / "lock.json", "trixie", ["chromium-headless-shell"], ["systemd", "xdg-utils"])
    debian.unpack(root, "trixie", root / "lock.json")
    debian.relocate(root, [root / _PROGRAM], debian.libraries(root).glob("libpulse.so.*.*"))
    for library in debian.libraries(root).glob("pulseaudio/*.so"):
        library.rename(debian.libraries(root) / library.name)


def chromium():
    return (
        shutil.which("chromium")
        or cache.once(cache.place("chromium", Path(__file__)), _unpack) / _PROGRAM
    )


@contextlib.contextmanager
def opened(path):
    """Yields a page that shows a file. Any script error, dialog or request fails the test."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        page, surprises = browser.new_page(viewport={"width": 1200, "height": 800}), []
        page.on("pageerror", surprises.append)
        page.on("dialog", lambda dialog: (surprises.append(dialog.message), dialog.dismiss()))
        page.on(
            "request", lambda request: request.url == path.as_uri() or surprises.append(request)
        )
        page.goto(path.as_uri())
        yield page
        browser.close()
    assert surprises == []
