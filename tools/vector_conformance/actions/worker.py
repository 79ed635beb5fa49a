"""A persistent worker, on Bazel's JSON protocol. It spares each action the generator's start-up."""

import contextlib
import gc
import io
import json
import sys
import traceback

from ..core.errors import BAD_INPUT, GREEN, exit_status
from . import perform


def serve() -> int:
    """Answers requests until Bazel closes the input."""
    for line in sys.stdin.buffer:
        work, output = json.loads(line), io.StringIO()
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            status = _status(*work["arguments"])
        answer = {"exitCode": status, "output": output.getvalue()}
        print(json.dumps({**answer, "requestId": work.get("requestId", 0)}), flush=True)
        gc.collect()
        gc.freeze()  # What is left is the imported modules, which need not be searched again.
    return GREEN


def _status(request: str) -> int:
    try:
        return exit_status(lambda: perform(request))
    except Exception:
        traceback.print_exc()
    return BAD_INPUT
