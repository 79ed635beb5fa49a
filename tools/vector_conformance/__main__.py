"""Starts the command or, for the build rules, an action."""

import atexit
import gc
import sys

from .core.errors import exit_status


def main() -> None:
    """Runs the command line, and exits."""
    atexit.register(gc.freeze)  # Python would search every object for cycles on its way out.
    sys.exit(exit_status(_action if sys.argv[1:2] == ["action"] else _command))


def _command() -> int:
    from .commands import command

    return int(command(prog_name="vector-conformance"))


def _action() -> int:
    from .actions import perform, worker

    return worker.serve() if sys.argv[2] == "--persistent_worker" else perform(sys.argv[2])


if __name__ == "__main__":
    main()
