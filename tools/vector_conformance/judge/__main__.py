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
_front = "framework" if sys.argv[1] == "serve" else "bazel"
_main = importlib.import_module(f"{_name}.judge.fronts.{_front}").main
sys.exit(importlib.import_module(f"{_name}.core.errors").exit_status(lambda: _main(*sys.argv[1:])))
