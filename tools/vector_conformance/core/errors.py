"""The ways in which judging stops, and the exit statuses."""

GREEN = 0
RED = 1
BAD_INPUT = 2


class InputError(Exception):
    """The command cannot use what it was given. The text names the place and the cause."""


class HarnessLostError(Exception):
    """The harness crashed, hung or broke the protocol. The vector at hand takes the blame."""


class HarnessStartError(Exception):
    """The harness never listed its registry. No waiver covers this."""
