"""A small Java adapter, and the jars and launcher of JUnit."""

import os
from pathlib import Path

from vector_conformance import languages
from vector_conformance.languages import harnesses
from vector_conformance.languages.base import Host
from vector_conformance.toolchain import cache

from . import CHECKOUT, probes
from .command import call, vector_file

JAVA = languages.load("java")
HOST = Host(JAVA.locate(Path()), dict(os.environ))
ADAPTER = "sdk/adapters/VectorAdapters.java"
ANYTHING = {"match": {"": "any"}}
LOCK = CHECKOUT / "tests/languages/java_jars.txt"


def adapter_text(invoke, members=""):
    return f"""
        package sdk.adapters;
        import com.fasterxml.jackson.databind.node.*;
        import java.math.*;
        import java.util.*;
        import java.util.concurrent.*;
        import sdk.VectorRunner.*;
        public class VectorAdapters {{
          static final JsonNodeFactory N = JsonNodeFactory.instance;
          public static Map<String, VectorAdapter> adapters() {{
            return Map.of("C.op", new VectorAdapter((input, ctx) -> {invoke}));
          }}
          {members}
        }}"""


def expecting(folder, expected):
    return vector_file(folder, "C", op=[{"input": 0, "expected": expected}])


def jar(word):
    folder = cache.place("java-test-jars", LOCK)
    cache.once(folder, lambda out: JAVA.fetch_packages(HOST, LOCK, out))
    (found,) = folder.glob(f"jars/*{word}*.jar")
    return found


def class_path(*entries):
    return os.pathsep.join(map(str, [*entries, harnesses.support_folder(JAVA, HOST) / "*"]))


def junit(project, classes, *options, env=None):
    java = ["java", "-XX:TieredStopAtLevel=1", "-cp", class_path(classes, jar("junit"))]
    launcher = ["org.junit.platform.console.ConsoleLauncher", "execute", "--reports-dir=reports"]
    options = options or ["--select-class=probe.VectorConformanceTest"]
    return call(*java, *launcher, *options, cwd=project, env={**probes.ENV, **(env or {})})
