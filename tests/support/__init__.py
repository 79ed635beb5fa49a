"""What the tests share. They run inside tools/dev, which puts the toolchains on PATH."""

from pathlib import Path

CHECKOUT = Path(__file__).absolute().parents[2]
TESTDATA = CHECKOUT / "tests/testdata"


def write(folder, files):
    """Writes {relative path: text or bytes} under a folder, and returns the folder."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Path(folder)
