"""The bootstrap's command line."""

import os
from pathlib import Path

from . import bazel, environment, generator, pants, toolchains
from .steps import SetupError


def main(arguments: list[str]) -> None:
    """Runs one command. `bazel`, `pants` and `dev` replace this process. Raises SetupError."""
    match arguments:
        case ["bazel", *rest]:
            command, env = bazel.command(rest)
            os.execve(command[0], command, env)
        case ["pants", *rest]:
            command, env = pants.command(rest)
            os.execve(command[0], command, env)
        case ["pants-macros", build_root]:
            pants.install_macros(Path(build_root))
        case ["dev", program, *rest]:
            _become(program, rest)
        case ["dev"]:
            raise SetupError("Usage: tools/dev COMMAND [ARGUMENT...]")
        case ["install", name]:
            toolchains.named(name).install()
        case ["lock", name]:
            print(toolchains.named(name).relock(), end="")
        case ["generator", folder, *python]:
            generator.install(Path(folder), *map(Path, python))
        case _:
            raise SetupError("Usage: bootstrap install|lock TOOLCHAIN")


def _become(program: str, arguments: list[str]) -> None:
    env = environment.for_development()
    try:
        os.execvpe(program, [program, *arguments], env)
    except OSError as error:
        raise SetupError(f"Cannot run {program}: {error.strerror}.") from None
