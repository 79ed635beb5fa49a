"""Java's bugs, its failures in the background, and which class a suite runs."""

import shlex

import pytest

from support import write
from support.command import call, command, judged, run, vector_file
from support.java import ADAPTER, ANYTHING, JAVA, adapter_text, class_path, expecting, jar, junit
from vector_conformance.languages.base import Link

BUGS = {
    'input.get("absent").size()': "NullPointerException",
    "Objects.requireNonNull(null)": "NullPointerException",
    "(ArrayNode) input": "ClassCastException",
    "((Object[]) new String[1])[0] = 1": "ArrayStoreException",
    'Class.forName("absent.Type")': "ClassNotFoundException",
    'String.class.getMethod("absent")': "NoSuchMethodException",
    'String.class.getField("absent")': "NoSuchFieldException",
    "Broken.VALUE": "ExceptionInInitializerError",
    "Broken.VALUE + 1": "NoClassDefFoundError",
    "(new int[0])[1]": "ArrayIndexOutOfBoundsException",
    "new int[zero - 1]": "NegativeArraySizeException",
    '"".charAt(1)': "StringIndexOutOfBoundsException",
    '"a".substring(0, -1)': "StringIndexOutOfBoundsException",
    "new ArrayList<>().get(0)": "IndexOutOfBoundsException",
    "java.nio.ByteBuffer.allocate(0).getInt()": "BufferUnderflowException",
    "Optional.empty().get()": "NoSuchElementException",
    "List.of().iterator().next()": "NoSuchElementException",
    "new TreeMap<>().firstKey()": "NoSuchElementException",
    "new Stack<>().pop()": "EmptyStackException",
    'N.objectNode().required("absent")': "IllegalArgumentException",
    "N.arrayNode().required(1)": "IllegalArgumentException",
    "1 / zero": "ArithmeticException",
    "Math.floorMod(1L, zero)": "ArithmeticException",
    "BigInteger.ONE.divide(BigInteger.ZERO)": "ArithmeticException",
    "BigInteger.ONE.mod(BigInteger.ZERO)": "ArithmeticException",
    "BigDecimal.ONE.divide(BigDecimal.ZERO)": "ArithmeticException",
    "BigDecimal.ZERO.divide(BigDecimal.ZERO)": "ArithmeticException",
    "ForkJoinPool.commonPool().submit(() -> 1 / zero)": "ArithmeticException",
    "Checked.value()": "AssertionError: invariant",
    "List.of().add(1)": "UnsupportedOperationException",
    "forever()": "StackOverflowError",
    "new long[Integer.MAX_VALUE]": "OutOfMemoryError",
    "org.junit.jupiter.api.Assertions.fail()": "AssertionFailedError",
    "org.junit.jupiter.api.Assumptions.abort()": "TestAbortedException",
    "raise(new RuntimeException(new NullPointerException()))": "NullPointerException",
    'String.class.getMethod("charAt", int.class).invoke("", 1)': "IndexOutOfBoundsException",
}
ERRORS = [
    'raise(new IndexOutOfBoundsException("m") {})',
    'raise(new NoSuchElementException("m") {})',
    'raise(new UnsupportedOperationException("m") {})',
    'raise(new AssertionError("m") {})',
    "raise(new Own.NullPointerException())",
    'raise(new CompletionException("m", new NullPointerException()) {})',
    'raise(new IllegalStateException("m", new NullPointerException()))',
    'raise(new IllegalArgumentException("m"))',
    'Integer.parseInt("x")',
]
MEMBERS = """
    static int zero;
    static int forever() { return forever() + 1; }
    static class Broken { static final int VALUE = Integer.parseInt("x"); }
    static class Checked { static int value() { assert zero == 1 : "invariant"; return 1; } }
    static class Own { static class NullPointerException extends Exception {} }
    static <T extends Throwable> Object raise(Throwable error) throws T { throw (T) error; }
"""


def test_bugs_are_never_the_expected_error_and_an_sdks_own_classes_are(tmp_path):
    texts = [*BUGS, *ERRORS]
    cases = "".join(f"case {number} -> {text};\n" for number, text in enumerate(texts))
    invoke = f"switch (input.asInt()) {{ {cases} default -> input; }}"
    write(tmp_path, {ADAPTER: adapter_text(invoke, MEMBERS)})
    vectors = [{"input": number, "expectedError": None, **ANYTHING} for number in range(len(texts))]
    path = vector_file(tmp_path, "C", op=vectors)
    done = run("java", tmp_path / ADAPTER, path, env={"CLASSPATH": str(jar("junit"))})
    assert done.problems == []
    results = dict(zip(texts, done.results.values(), strict=True))
    assert [text for text in texts if results[text]["verdict"] == "pass"] == ERRORS
    for text, name in BUGS.items():
        assert name in results[text]["reason"], text


BACKGROUND = """
    static Runnable late(String name) {
      return () -> {
        java.util.concurrent.locks.LockSupport.parkNanos(50_000_000);
        throw new IllegalStateException("lost in " + name);
      };
    }
    static int start(String how) throws Exception {
      switch (how) {
        case "thread" -> new Thread(late(how)).start();
        case "executor" -> Executors.newCachedThreadPool().execute(late(how));
        case "fork-join" -> ForkJoinPool.commonPool().execute(late(how));
        case "timer" -> new Timer(true).schedule(
            new TimerTask() { public void run() { late(how).run(); } }, 50);
        case "lingering" -> new Timer().schedule(new TimerTask() { public void run() {} }, 0, 20);
        case "assertion" -> { assert false : "invariant"; }
      }
      return 1;
    }
    static {
      if (System.getenv("AT_LOAD") != null) {
        var thread = new Thread() {
          public void run() { throw new IllegalStateException("lost in loading"); }
        };
        thread.start();
        while (thread.isAlive()) Thread.yield();
      }
    }
"""
PLACES = ["thread", "executor", "fork-join", "timer"]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """An adapter that starts background work, compiled with an emitted suite and a linked main."""
    folder = tmp_path_factory.mktemp("background")
    write(folder, {ADAPTER: adapter_text("start(input.asText())", BACKGROUND)})
    emit(folder, "thread")
    link = Link("VectorMain.java", "", {ADAPTER: folder / ADAPTER}, [], {})
    write(folder, {"VectorMain.java": JAVA.linked_main(link)})
    options = ["-J-XX:TieredStopAtLevel=1", "-cp", class_path(jar("junit")), "-d", folder / "out"]
    call("javac", *options, *folder.rglob("*.java")).ok()
    return folder


def starting(folder, *places):
    return vector_file(folder, "C", op=[{"input": place, "expected": 1} for place in places])


def emit(folder, *places):
    options = ["--adapter-path=sdk.adapters.VectorAdapters", "--out=src/test/java/sdk"]
    command("emit", "--language=java", *options, starting(folder, *places), cwd=folder).ok()


def linked(project, *places, **env):
    harness = shlex.join(["java", "-cp", class_path(project / "out"), "VectorMain"])
    return judged("--harness", harness, starting(project, *places), env=env)


@pytest.mark.parametrize("place", PLACES)
def test_a_failure_after_the_last_answer_fails_the_suite_and_no_vector(project, place):
    done = linked(project, place, "nothing")
    assert (done.status, set(done.verdicts().values())) == (1, {"pass"})
    assert f"lost in {place}" in "".join(done.problems)


def test_a_failure_before_the_hello_is_kept(project):
    assert "lost in loading" in "".join(linked(project, "nothing", AT_LOAD="1").problems)


def test_a_thread_that_never_ends_is_no_failure(project):
    linked(project, "lingering").ok()


def test_assertions_are_on_without_the_flag(project):
    assert "AssertionError: invariant" in linked(project, "assertion").reason("C.op:#1")


@pytest.mark.parametrize(("place", "text"), [("timer", "lost in"), ("assertion", "invariant")])
def test_junit_fails_too(project, place, text):
    emit(project, place)
    done = junit(project, project / "out", "--select-class=sdk.VectorConformanceTest")
    assert done.status == 1
    assert text in done.output


def test_a_dependencys_class_never_stands_in_for_the_adapter(tmp_path):
    files = {f"other/{ADAPTER}": adapter_text("1"), f"own/{ADAPTER}": adapter_text("2")}
    write(tmp_path, {**files, "VectorRunner.java": JAVA.support_types("sdk")})
    sources = [tmp_path / "other" / ADAPTER, tmp_path / "VectorRunner.java"]
    call("javac", "-cp", class_path(), "-d", tmp_path / "classes", *sources).ok()
    own, env = tmp_path / "own" / ADAPTER, {"CLASSPATH": str(tmp_path / "classes")}
    run("java", own, expecting(tmp_path, 2), env=env).ok()

    own.write_text(adapter_text("2").replace("public class VectorAdapters", "class Renamed"))
    done = run("java", own, expecting(tmp_path, 1), env=env)
    assert "declares no class sdk.adapters.VectorAdapters" in done.problems[0]
