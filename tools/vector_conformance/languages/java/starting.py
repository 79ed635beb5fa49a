"""Java: what a project's own build must have before it can compile an adapter."""

import re
from pathlib import Path

from ...core.errors import InputError
from ...toolchain.inspection import text_of

_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")
_COMMENT = re.compile(r"(?s)<!--.*?-->|(?<!\S)//[^\n]*")
_LEVEL = re.compile(
    r"<(?:maven\.compiler\.(?:release|source)|release|source|java\.version)>\s*(?:1\.)?(\d+)"
    r"|(?:JavaLanguageVersion\.of\(|JavaVersion\.VERSION_(?:1_)?)(\d+)"
)
_JACKSON = """  Maven:  <dependency>
            <groupId>com.fasterxml.jackson.core</groupId>
            <artifactId>jackson-databind</artifactId>
            <version>2.18.2</version>
            <scope>test</scope>
          </dependency>
  Gradle: testImplementation("com.fasterxml.jackson.core:jackson-databind:2.18.2")
Leave the test scope out if your main code uses Jackson too."""


def check_folder(folder: Path) -> None:
    """Refuses a source folder of a build that could not compile an adapter. Raises InputError."""
    above = [folder.resolve(), *folder.resolve().parents]
    root = next((each.parents[2] for each in above if each.match("src/*/java")), None)
    if root is None:
        return
    builds = [up / name for up in (root, *root.parents) for name in _BUILD_FILES]
    builds = list(filter(Path.is_file, builds))
    if not builds or builds[0].parent != root:
        return
    text = _COMMENT.sub("", "\n".join(map(text_of, builds)))
    otherwise = (
        "Or name an --out that the build does not compile, such as the project's own folder."
    )
    if (level := _LEVEL.search(text)) and int(level[1] or level[2]) < 17:
        raise InputError(f"{builds[0]}: an adapter needs Java 17 or later. Raise it. {otherwise}")
    if not re.search(r"(?i)jackson[-.]?databind", text):
        raise InputError(
            f"{builds[0]}: an adapter in {folder} would not compile without Jackson. Add it, and"
            f" run init again:\n{_JACKSON}\n{otherwise}"
        )
