"""Runs the judge, wherever its package is and whatever that is called.

In an emitted suite this file stands one level up, beside `core` and `judge`.
"""

import importlib
import os
import sys

_here = os.path.dirname(os.path.abspath(__file__))
_root = _here if os.path.isdir(os.path.join(_here, "core")) else os.path.dirname(_here)
sys.path[0], _name = os.path.split(_root)
importlib.import_module(_name)
del sys.path[0]
sys.exit(importlib.import_module(f"{_name}.judge.fronts.entry").main(_here, sys.argv[1:]))
