"""What we write for a user's own rules works in the layouts that those rules allow."""

import shutil
import sys

import pytest

from support import CHECKOUT, write
from support.command import call, command, judged, vector_file
from support.suites import RIGHT
from vector_conformance.languages.base import Link
from vector_conformance.languages.go.constraints import constraint
from vector_conformance.languages.go.language import LANGUAGE as GO


@pytest.mark.parametrize(
    ("name", "head", "expected"),
    [
        ("a.go", "", ""),
        ("linux.go", "", ""),
        ("a_helper.go", "/*\n//go:build no\n*/\n", ""),
        ("a_linux_arm64.go", "", "(linux) && (arm64)"),
        ("a_amd64.pb.go", "// Hi.\r\n\r\n//go:build a || !b\r\n\r\n", "(a || !b) && (amd64)"),
        ("a.go", "// +build a,b c\n// +build !d\n\n", "(a && b || c) && (!d)"),
    ],
)
def test_a_go_file_has_the_constraints_of_its_head_and_name(tmp_path, name, head, expected):
    write(tmp_path, {name: f"{head}package a\n\n//go:build late\n"})
    assert constraint(tmp_path / name) == expected


def test_go_decides_which_tables_a_build_has(tmp_path):
    library = {
        "a.go": "package a\nvar Adapters = map[string]VectorAdapter{}\n",
        "old.go": "//go:build ignore\n\npackage a\nfunc Waivers() {}\n",
        "doubles_plan9.go": "package a\nvar Doubles = map[string]any{}\n",
        "lax.go": '//go:build lax\n\npackage a\nvar Waivers = map[string]string{"C.op": "later"}\n',
        "vector_support.go": GO.support_types("a"),
    }
    folder = write(tmp_path / "a", library)
    link = Link("main.go", "a", {n: folder / n for n in library}, [], {"importpath": "m/a"})
    main = {"main.go": GO.linked_main(link), **GO.beside_linked_main(link)}
    write(tmp_path, {**main, "go.mod": "module m\n\ngo 1.21\n"})
    vectors = vector_file(tmp_path, "C", op=[RIGHT])
    for tags, verdict in (("lax", "waived"), ("", "fail")):
        call("go", "build", f"-tags={tags}", "-o", "harness", ".", cwd=tmp_path).ok()
        assert judged("--harness", tmp_path / "harness", vectors).verdicts() == {
            "C.op:one": verdict
        }


def test_python_contracts_import_from_their_folder_and_from_above(tmp_path):
    folder = tmp_path / "sdk/gen"
    folder.mkdir(parents=True)
    source = shutil.copy(CHECKOUT / "examples/typespec/renderer.tsp", tmp_path)
    outputs = ["--types", folder / "contracts.py", "--adapters", folder / "glue.py"]
    command("generate", "--language", "python", *outputs, source).ok()
    for root, package in ((tmp_path, "sdk.gen."), (folder, "")):
        same = f"import {package}glue as a, {package}contracts as b; assert a._types is b"
        call(sys.executable, "-c", same, cwd=root).ok()
