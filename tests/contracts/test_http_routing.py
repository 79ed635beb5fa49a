"""Both servers give each request of some seeded programs to the operation that it is for."""

import contextlib
import http.client
import os
import random
import sys
import urllib.parse

import pytest

from support import write
from support.command import call, command
from support.processes import free_port, wait_for_port
from vector_conformance.judge.harness.children import running

pytestmark = pytest.mark.xdist_group("http-routing")

# From the most exact to the least.
SEGMENTS = ["stats", "a:b", "{}:peek", "{}.x", "{}"]
VALUES = ["stats", "st%61ts", "a:b", "a%3Ab", "b7:peek", "b7%3apeek", "b7%2Ex", "a%2Fb", "%C3%A9"]
INTERFACES = 3
PYTHON = """
import os, fastapi, uvicorn, routes
class Service:
    def __getattr__(self, name):
        async def method(*given):
            return " ".join([name, *given])
        return method
app = fastapi.FastAPI(redirect_slashes=False)
for router in (routes.api2_router, routes.api0_router, routes.api1_router):
    app.include_router(router(Service()))
uvicorn.run(app, host="127.0.0.1", port=int(os.environ["PORT"]), log_level="warning")
"""
GO = """package main
import ("net/http"; "os"; "strings"; c "example.com/t/contracts")
type s struct{}
func main() {
    all := c.NewHandler(c.API1Routes(s{}), c.API2Routes(s{}), c.API0Routes(s{}))
    http.ListenAndServe("127.0.0.1:"+os.Getenv("PORT"), all)
}
"""


def programs():
    """Returns routes as a prefix, segments and the query parameter that they require, if any."""
    chance, routes = random.Random(19), []
    for program in range(6):
        paths = {tuple(chance.choices(SEGMENTS, k=chance.randint(1, 2))) for _ in range(7)}
        for path in sorted(paths):
            shared = chance.choice([[""], [""], ["q", ""]])
            routes += [(f"/p{program}", path, query) for query in shared]
    chance.shuffle(routes)
    return routes


ROUTES = programs()


def parameters(path, query):
    return [f"v{n}" for n, each in enumerate(path) if "{}" in each] + [query] * bool(query)


def sources():
    lines, methods = [[] for _ in range(INTERFACES)], []
    for number, (prefix, path, query) in enumerate(ROUTES):
        route = "/".join(each.replace("{}", f"{{v{n}}}") for n, each in enumerate(path))
        names = parameters(path, query)
        declared = ", ".join(f"@{'query' if n == query else 'path'} {n}: string" for n in names)
        line = f'@get @sharedRoute @route("{prefix}/{route}") op{number}({declared}): string;'
        lines[number % INTERFACES].append(line)
        given = ", ".join(f"{each} string" for each in names)
        joined = f'strings.Join([]string{{"op{number}", {", ".join(names)}}}, " ")'
        methods.append(f"func (s) Op{number}({given}) (string, error) {{ return {joined}, nil }}\n")
    interfaces = (f"interface Api{n} {{ {' '.join(each)} }}\n" for n, each in enumerate(lines))
    return {
        "api.tsp": 'import "@typespec/http";\nusing Http;\n' + "".join(interfaces),
        "server.py": PYTHON,
        "go.mod": "module example.com/t\ngo 1.22\n",
        "main.go": GO + "".join(methods),
    }


def expected(prefix, values, query):
    values = [each.replace("%61", "a").replace("%2E", ".") for each in values]
    fitting = []
    for number, (own, path, needed) in enumerate(ROUTES):
        if own != prefix or len(path) != len(values) or needed not in ("", query):
            continue
        pairs = list(zip(path, values, strict=True))
        if all(v.endswith(s[2:]) if "{}" in s else v == s for s, v in pairs):
            given = [urllib.parse.unquote(v.removesuffix(s[2:])) for s, v in pairs if "{}" in s]
            answer = " ".join([f"op{number}", *given, *["1"] * bool(needed)])
            fitting.append(([SEGMENTS.index(each) for each in path], not needed, answer))
    return min(fitting)[2] if fitting else 404


@pytest.mark.parametrize("language", ["python", "go"])
def test_the_most_exact_route_of_the_whole_program_wins(tmp_path, language):
    write(tmp_path, sources())
    parts, program = ["--types=contracts.py", "--server=routes.py"], [sys.executable, "server.py"]
    if language == "go":
        parts, program = ["--types=contracts/c.go", "--server=contracts/s.go"], [tmp_path / "serve"]
    command("generate", f"--language={language}", *parts, "api.tsp", cwd=tmp_path).ok()
    if language == "go":
        call("go", "build", "-o", "serve", ".", cwd=tmp_path).ok()
    chance, port, answers = random.Random(1), free_port(), set()
    with running(program, {**os.environ, "PORT": str(port)}, tmp_path, sys.stderr.fileno()):
        wait_for_port(port)
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            for _ in range(400):
                prefix, query = f"/p{chance.randrange(6)}", chance.choice(["", "q"])
                values = chance.choices(VALUES, k=chance.randint(1, 2))
                target = "/".join([prefix, *values]) + "?q=1" * bool(query)
                connection.request("GET", target)
                response = connection.getresponse()
                text = response.read().decode()
                answer = text if response.status == 200 else response.status
                assert answer == expected(prefix, values, query), target
                answers.add(answer)
    assert len(answers) > 50
