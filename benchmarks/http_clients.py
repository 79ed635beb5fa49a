"""A generated HTTP call against a hand-written one: `tools/dev python benchmarks/http_clients.py`.

Each program in http_programs/ calls RenderApi.create both ways in turn, and prints the CPU seconds
of each round. Neighbouring rounds meet the same noise, so the figure is the median of their ratios.
"""

import http.server
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

HERE = Path(__file__).absolute().parent
API = HERE.parent / "examples/http/api.tsp"
ROUNDS, WARM_UP = 50, 10
# The options of `generate`, the command, and the calls in a round.
CLIENTS = {
    "python": ("--types contracts.py --client client.py", [sys.executable, "measure.py"], 100),
    "typescript": (
        "--types contracts.mts --client client.mts --import-path ./contracts.mts",
        ["node", "measure.mts"],
        200,
    ),
    "go": (
        "--types contracts/contracts.go --client contracts/client.go",
        ["go", "run", "./measure"],
        400,
    ),
}


class Created(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        head = b"HTTP/1.1 201 Created\r\ncontent-type: application/json\r\ncontent-length: 13"
        self.wfile.write(head + b'\r\n\r\n{"text":"Hi"}')


def rounds(language: str, url: str) -> list[tuple[float, ...]]:
    """Returns the CPU seconds of a hand-written call and of a generated one, for each round."""
    options, program, calls = CLIENTS[language]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(HERE / "http_programs" / language, folder, dirs_exist_ok=True)
        generate = ["vector-conformance", "generate", f"--language={language}", str(API)]
        subprocess.check_output([*generate, *shlex.split(options)], cwd=folder)
        output = subprocess.check_output([*program, url, str(ROUNDS), str(calls)], cwd=folder)
    lines = output.splitlines()[WARM_UP:]
    return [tuple(float(seconds) / calls for seconds in line.split()) for line in lines]


def main() -> None:
    print("| Client | By hand, µs | Generated, µs | Ratio |\n| --- | --- | --- | --- |")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Created) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        for language in CLIENTS:
            costs = rounds(language, f"http://127.0.0.1:{server.server_port}")
            by_hand, generated = (
                statistics.median(each) * 1e6 for each in zip(*costs, strict=True)
            )
            ratio = statistics.median(second / first for first, second in costs)
            print(f"| {language} | {by_hand:.0f} | {generated:.0f} | {ratio:.2f} |", flush=True)
        server.shutdown()


if __name__ == "__main__":
    main()
