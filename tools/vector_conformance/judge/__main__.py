"""Runs the judge from its folder, wherever that is and whatever it is called."""

import importlib
import os
import sys

_parent, _name = os.path.split(os.path.dirname(os.path.abspath(__file__)))
sys.path[0] = _parent
_entry = importlib.import_module(_name)
del sys.path[0]
sys.exit(importlib.import_module(f"{_entry.__name__}.entry").main(sys.argv[1:]))
