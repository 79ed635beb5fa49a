"""What tools/bazel, tools/dev and the generator's repository rule run."""

import os
import sys

if sys.version_info < (3, 9):  # noqa: UP036 - the host's Python may be anything
    sys.exit(f"{sys.executable} is too old. Put Python 3.9 or later on PATH as python3.")

sys.path[0:0] = [os.path.dirname(os.path.dirname(os.path.abspath(__file__)))]
sys.path.remove(os.path.dirname(__file__))

from bootstrap.steps import SetupError  # noqa: E402

try:
    if sys.version_info < (3, 11):  # noqa: UP036
        from bootstrap.starter import restart

        restart(sys.argv[1:])

    from bootstrap.commands import main

    main(sys.argv[1:])
except SetupError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
except KeyboardInterrupt:
    sys.exit(130)
