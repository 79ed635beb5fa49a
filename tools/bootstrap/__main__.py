"""What tools/bazel, tools/dev and the generator's repository rule run."""

import os
import sys

if sys.version_info < (3, 11):  # noqa: UP036 - the host's Python may be anything
    sys.exit(f"{sys.executable} is too old. Put Python 3.11 or later on PATH as python3.")

sys.path[0:0] = [os.path.dirname(os.path.dirname(os.path.abspath(__file__)))]
sys.path.remove(os.path.dirname(__file__))

from bootstrap.commands import main  # noqa: E402

main(sys.argv[1:])
