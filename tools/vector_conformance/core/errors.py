"""The ways in which judging stops, and the exit statuses."""

import errno
import gc
import os
import sys
from collections.abc import Callable

GREEN = 0
RED = 1
BAD_INPUT = 2


class InputError(Exception):
    """The command cannot use what it was given. The text names the place and the cause."""


class HarnessLostError(Exception):
    """The harness crashed, hung or broke the protocol. The vector at hand takes the blame."""


class HarnessStartError(Exception):
    """The harness never listed its registry. No waiver covers this."""


def exit_status(job: Callable[[], int]) -> int:
    """Runs a whole job. Bad input, or a lack of room, gives a message and no traceback."""
    gc.disable()  # Plans are large and hold no cycles.
    try:
        return job()
    except (InputError, OSError, MemoryError, RecursionError) as error:
        error.__traceback__ = None  # Frees what the frames hold.
        print(error if isinstance(error, InputError) else _cause(error), file=sys.stderr)
        return BAD_INPUT


def _cause(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "The input is nested too deeply, or its types form too long a chain."
    if not isinstance(error, OSError) or error.errno == errno.ENOMEM:
        return "Out of memory. Allow the command more, or split the largest vector file."
    if error.filename:
        return f"{error.filename}: {error.strerror}"
    for cause in map(os.strerror, (errno.ENOSPC, errno.EDQUOT)):
        if cause in str(error):  # A failed copy of a folder has no errno, and lists every file.
            return f"{cause}. Free some for the output, the cache and the temporary folder."
    return str(error)
