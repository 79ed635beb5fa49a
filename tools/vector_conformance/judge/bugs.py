"""The one table of errors that mark a bug: what would be a panic, or not compile, in Go.

A harness reports an error's exact class, so a class that an SDK defines is never found here.
"""

from __future__ import annotations

import functools
from fnmatch import fnmatchcase
from typing import NamedTuple

from ..core.values import Json


class Bug(NamedTuple):
    """Globs for what a harness says of an error. All three must match."""

    class_: str
    origin: str = "*"
    message: str = "*"


def _classes(prefix: str, names: str) -> list[Bug]:
    return [Bug(prefix + name) for name in names.split()]


_UNWRITTEN = "[Nn]ot [Ii]mplemented*"
_PYTHON = [
    *_classes("builtins.", "TypeError NameError UnboundLocalError AttributeError SyntaxError"),
    *_classes("builtins.", "ImportError ModuleNotFoundError NotImplementedError AssertionError"),
    *_classes("builtins.", "LookupError IndexError KeyError StopIteration StopAsyncIteration"),
    *_classes("builtins.", "ArithmeticError ZeroDivisionError OverflowError FloatingPointError"),
    *_classes("builtins.", "RecursionError MemoryError SystemError SystemExit GeneratorExit"),
    *_classes("builtins.", "IndentationError TabError"),
    *_classes("builtins.", "Skipped Failed"),  # Pytest's own, which claim to be built in.
    *_classes("decimal.", "DivisionByZero DivisionUndefined"),
    *_classes("", "_pytest.* unittest.case.SkipTest asyncio.exceptions.CancelledError"),
    Bug("bdb.BdbQuit"),  # A breakpoint with no terminal, or a debugger that was told to quit.
    Bug("dataclasses.FrozenInstanceError"),
    Bug("decimal.InvalidOperation", message="*DivisionUndefined*"),
    Bug("builtins.ValueError", message="* values to unpack *"),
    Bug("builtins.RuntimeError", message="* raised Stop*Iteration"),
    *(Bug(f"builtins.{name}", message=_UNWRITTEN) for name in ("Exception", "RuntimeError")),
]
_TYPESCRIPT = [
    *_classes("globalThis.", "TypeError ReferenceError"),
    Bug("globalThis.RangeError", message="Maximum call stack size exceeded"),
    Bug("globalThis.RangeError", message="Division by zero"),
    Bug("globalThis.RangeError", message="Invalid * length*"),
    Bug("globalThis.RangeError", message="Offset is outside the bounds*"),
    Bug("globalThis.RangeError", origin="ERR_*OUT_OF_*"),
    Bug("globalThis.Error", message=_UNWRITTEN),
    # The stubs that editors write.
    Bug("globalThis.Error", message="Method not implemented."),
    Bug("globalThis.Error", message="Function not implemented."),
    Bug("globalThis.Error", origin="ERR_METHOD_NOT_IMPLEMENTED"),
    # A module that cannot be imported or compiled.
    Bug("globalThis.SyntaxError", message="*requested module*"),
    Bug("globalThis.Error", message="Transform failed with *"),
    Bug("globalThis.Error", origin="ERR_PACKAGE_*"),
    Bug("globalThis.Error", origin="ERR_UNKNOWN_BUILTIN_MODULE"),
    Bug("globalThis.Error", origin="ERR_UNSUPPORTED_DIR_IMPORT"),
    Bug("globalThis.Error", origin="ERR_REQUIRE_*"),
    # Chai's and Jest's, which Vitest uses too. JavaScript does not say whose a class is.
    *_classes("defined.", "AssertionError JestAssertionError JestExtendError"),
    Bug("*", origin="VITEST_PENDING"),
    # Generated contracts that have no `vectorFault` on this class.
    Bug("defined.ShapeError", message="expected *, found * at *"),
    Bug("*", origin="*MODULE_NOT_FOUND"),
    Bug("*", origin="ERR_ASSERTION"),
]
# A Go class has its whole import path, since many SDKs have a package named runtime.
_GO = _classes("", "runtime.* internal/runtime/* reflect.ValueError errors.ErrUnsupported")
_RUST = [Bug("tokio::*::JoinError", message="*panicked*"), Bug("*::support::NotImplemented")]
_SWIFT = _classes("", "Swift.CancellationError XCTest*.XCTSkip *.ContractSupport.NotImplemented")
_JAVA = [
    *_classes("java.lang.", "*Error NullPointerException ClassCastException ArrayStoreException"),
    *_classes("java.lang.", "*IndexOutOfBoundsException NegativeArraySizeException"),
    *_classes("java.lang.", "ArithmeticException UnsupportedOperationException"),
    *_classes("java.lang.", "ClassNotFoundException NoSuch*Exception InterruptedException"),
    *_classes("java.util.", "NoSuchElementException EmptyStackException"),
    *_classes("java.util.", "ConcurrentModificationException concurrent.CancellationException"),
    *_classes("java.", "io.IOError util.ServiceConfigurationError nio.Buffer*flowException"),
    *_classes("org.", "opentest4j.* junit.* testng.SkipException assertj.*"),
    *_classes("", "junit.framework.* org.apache.commons.lang*.NotImplementedException"),
    # This is how JsonNode.required reports a key or an index that is not there.
    Bug("java.lang.IllegalArgumentException", origin="com.fasterxml.jackson.databind.JsonNode"),
]
_CSHARP = [
    *_classes("System.", "NullReferenceException ArgumentNullException InvalidCastException"),
    *_classes("System.", "IndexOutOfRangeException Collections.Generic.KeyNotFoundException"),
    *_classes("System.", "DivideByZeroException ArithmeticException NotImplementedException"),
    *_classes("System.", "TypeLoadException TypeInitializationException Missing*Exception"),
    *_classes("System.", "BadImageFormatException IO.FileLoadException OutOfMemoryException"),
    *_classes("System.", "InsufficientExecutionStackException ArrayTypeMismatchException"),
    *_classes("System.", "Diagnostics.UnreachableException Runtime.*.SwitchExpressionException"),
    *_classes("Microsoft.", "CSharp.RuntimeBinder.* VisualStudio.Test*"),
    *_classes("", "Xunit.* NUnit.Framework.* Shouldly.* FluentAssertions.*"),
    # The origin is the runtime's for an SDK's own ThrowIfNegative too, so the parameter decides.
    *(
        Bug("System.ArgumentOutOfRangeException", "System.*", f"*(Parameter '{name}')*")
        for name in ("*[Ii]ndex", "start", "length")
    ),
    Bug("System.ArgumentOutOfRangeException", "System.*", "Index *"),
    Bug("System.ArgumentOutOfRangeException", "System.*", "count (*) must be less than *"),
    Bug("System.ArgumentOutOfRangeException", "System.*", "Specified argument * valid values."),
    Bug("System.ArgumentException", "System.*", "Offset and length were out of bounds*"),
    *(
        Bug("System.InvalidOperationException", "System.*", text)
        for text in ("Nullable object *", "* empty.", "Enumeration *", "Collection was modified*")
    ),
    Bug("System.OverflowException", message="Arithmetic operation*"),
    Bug("System.IO.FileNotFoundException", message="Could not load file or assembly *"),
    Bug("System.InvalidOperationException", origin="System.Linq*"),
    # This is how JsonNode and JsonElement report a failed cast, or a node with two parents.
    Bug("System.InvalidOperationException", origin="System.Text.Json*"),
    Bug("System.FormatException", origin="System.Text.Json*"),
    Bug("*", message="$XunitDynamicSkip$*"),
]
_BUGS = [*_PYTHON, *_TYPESCRIPT, *_GO, *_RUST, *_SWIFT, *_JAVA, *_CSHARP]
_FETCH_FAILURES = ("fetch failed", "terminated")


def first_bug(raised: list[Json]) -> str:
    """Returns the class of the first error that marks a bug, or nothing."""
    for error in raised:
        class_, origin, message = (
            str(error.get(key, "")) for key in ("class", "origin", "message")
        )
        for bug in _rows(class_):
            if fnmatchcase(origin, bug.origin) and fnmatchcase(message, bug.message):
                return class_
    return ""


def is_lost_connection(error: Json) -> bool:
    """Tells the TypeError with which `fetch` reports what other languages have a class for."""
    return error.get("class") == "globalThis.TypeError" and error.get("message") in _FETCH_FAILURES


@functools.cache
def _rows(class_: str) -> list[Bug]:
    return [bug for bug in _BUGS if fnmatchcase(class_, bug.class_)]


def died_of_a_stray(language: str, cause: str, output: str) -> bool:
    """Go's harness recovers every panic of its own, so one that ends it is another goroutine's."""
    return language == "go" and cause.endswith("status 2") and "panic: " in output
