"""What a user asks to have generated."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath


@dataclass(frozen=True)
class Request:
    """The files to write: `paths` maps `types`, and any of `adapters`, `client` and `server`.

    `package` is the package or namespace of the types. `import_path` is how the other files import
    them, where their paths do not tell. `cancellation_type` replaces the language's own token.
    With `is_split`, the path of `types` is a folder, which gets a file for each type.
    """

    paths: Mapping[str, PurePosixPath]
    package: str | None = None
    import_path: str | None = None
    cancellation_type: str | None = None
    is_split: bool = False
