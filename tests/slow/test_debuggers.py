"""The debuggers of docs/debugging.md stop inside an adapter, and the run goes on to a verdict."""

import pytest

from support import write
from support.command import vector_file
from support.processes import free_port
from support.terminal import terminal

VECTOR = {"input": 21, "expected": 21}
JAVA = """import java.util.Map;
public class VectorAdapters {
  public static Map<String, VectorRunner.VectorAdapter> adapters() {
    return Map.of("C.op", new VectorRunner.VectorAdapter(VectorAdapters::echo));
  }
  static Object echo(Object input, VectorRunner.VectorContext ctx) { return input; }
}"""
RUST = """use serde_json::Value;
use vector_support::{Adapter, Context, VectorError};
fn echo(input: &Value, _: &Context) -> Result<Value, VectorError> {
    let seen = input.as_i64().unwrap();
    Ok(seen.into())
}
pub fn adapters() -> [(&'static str, Adapter); 1] { [("C.op", Adapter::sync(echo))] }"""
GO = """package vectoradapters
func echo(input any, _ VectorContext) (any, error) {
\tseen := int(input.(float64))

\treturn seen, nil
}
func Adapters() map[string]VectorAdapter { return map[string]VectorAdapter{"C.op": {Invoke: echo}} }
"""


def debugged(folder, language, files, debugger):
    vector_file(write(folder, files), "C", op=[VECTOR])
    options = [f"--language={language}", f"--adapter={next(iter(files))}", "--vector-timeout=0.01"]
    command = ["vector-conformance", "run", *options, "--debugger", debugger, "vectors.json"]
    return terminal(command, folder)


def test_nodes_inspector(tmp_path):
    adapter = 'export const vectorAdapters = {"C.op": {invoke(n: number) {\ndebugger; return n }}}'
    address = f"127.0.0.1:{free_port()}"
    debugger = f"env NODE_OPTIONS=--inspect-brk={address}"
    with debugged(tmp_path, "typescript", {"a.ts": adapter}, debugger) as session:
        session.expect("Debugger listening")
        with terminal(["node", "inspect", address], tmp_path) as client:
            client.expect("Break on start")
            client.type("cont\n")
            client.expect(r"break in .*a\.ts")
            client.type("exec n + 1000\n")
            client.expect("1021")
            client.type("cont\n")
            session.expect("Waiting for the debugger to disconnect")
        session.expect("1 passed")


def test_jdwp(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    debugger = f"env JDK_JAVA_OPTIONS=-agentlib:jdwp=transport=dt_socket,server=y,address={address}"
    with debugged(tmp_path, "java", {"VectorAdapters.java": JAVA}, debugger) as session:
        session.expect("Listening for transport")
        with terminal(["jdb", "-attach", address], tmp_path) as client:
            client.expect(r"main\[1\]")
            client.type("stop in VectorAdapters.echo\ncont\n")
            client.expect(r"(?s)Breakpoint hit.*\[1\]")
            client.type("print input\n")
            client.expect('input = "21"')
            client.type("cont\n")
            session.expect("1 passed")


@pytest.mark.parametrize(
    ("language", "files"),
    [
        ("rust", {"a.rs": RUST}),
        (
            "rust",
            {
                "a.rs": RUST,
                "Cargo.toml": '[package]\nname = "sdk"\nedition = "2021"\n',
                "src/lib.rs": "",
            },
        ),
        ("go", {"a.go": GO}),
    ],
)
def test_gdb(tmp_path, language, files):
    with debugged(tmp_path, language, files, "gdb -q -nx --args") as session:
        session.expect(r"\(gdb\) ")
        session.type(f"break {next(iter(files))}:5\nrun\n")
        session.expect(r"(?s)Breakpoint 1,.*\(gdb\) ")
        session.type("print seen + 1000\ncontinue\n")
        session.expect("(?s)1021.*exited normally")
        session.type("quit\n")
        session.expect("1 passed")
