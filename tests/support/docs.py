"""Takes the examples out of a docs page, so that CI runs what readers copy."""

import re

from . import CHECKOUT

_TITLED_BLOCK = re.compile(r'^```\w+ title="([^"]+)"\n(.*?)^```$', re.MULTILINE | re.DOTALL)


def example_files(page):
    """Returns {title: text} for the code blocks that have a title."""
    return dict(_TITLED_BLOCK.findall((CHECKOUT / page).read_text()))
