"""`run` with no project finds the models that `generate --out` wrote below the adapter."""

import shutil

import pytest

from support import write
from support.command import command, run

SOURCE = """import "@typra/emitter";
namespace Shop.Billing { model Bill { @sample(#{ item: #{ id: "a" } }) item: Stock.Item; } }
namespace Shop.Stock { model Item { id: string; } }
"""
CSHARP = """namespace Shop.Conformance;

public static class VectorAdapters
{
    public static IDictionary<string, VectorAdapter> Adapters() => Generated.SampleRoundTrips();
}
"""
SWIFT = """enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] { sampleRoundTrips() }
}
"""
PACKAGE = """// swift-tools-version: 6.0
import PackageDescription

let package = Package(name: "Shop", targets: [.target(name: "Shop")])
"""
PASSED = {"Samples.Bill:sample-1": "pass"}


def generate(language, folder, *options):
    write(folder, {"shop.tsp": SOURCE})
    command("generate", f"--language={language}", *options, "shop.tsp", cwd=folder).ok()


@pytest.mark.parametrize("out", [".", "src/model"])
def test_csharp_takes_generated_files_but_not_those_of_others(tmp_path, out):
    folder = tmp_path / "sdk"
    generate("csharp", folder, "--package=Shop", f"--out={out}", "--adapters=Generated.cs")
    assert (folder / out / "Billing/Bill.cs").exists()
    write(folder, {"VectorAdapters.cs": CSHARP})
    copy = shutil.copytree(folder, tmp_path / "copy")
    for name in ("another-adapter", ".hidden"):
        shutil.copytree(copy, folder / name)
    shutil.copytree(copy / out / "Billing", folder / "project")
    write(folder, {"project/Other.csproj": "", "notes/Draft.cs": "does not compile"})
    done = run("csharp", folder / "VectorAdapters.cs", folder / "shop.tsp")
    assert done.verdicts() == PASSED, done.output
    (folder / out / "Stock/Item.cs").unlink()
    assert "'Item'" in run("csharp", folder / "VectorAdapters.cs", folder / "shop.tsp").output


@pytest.mark.parametrize("in_package", [False, True])
def test_swift_takes_generated_files_below_the_adapter(tmp_path, in_package):
    folder = tmp_path / "Sources/Shop"
    generate("swift", folder, "--out=Models", "--adapters=Generated.swift")
    write(folder, {"Adapters.swift": SWIFT})
    write(tmp_path, {"Package.swift": PACKAGE} if in_package else {})
    done = run("swift", folder / "Adapters.swift", folder / "shop.tsp")
    assert done.verdicts() == PASSED, done.output
