"""What only Python's client and routes have to get right."""

import asyncio
import importlib
import math
import sys
import threading
import types

import fastapi
import httpx
import pytest

from support import write
from support.command import call, command
from support.transport import project

pytestmark = pytest.mark.xdist_group("http")

SEARCH = dict.fromkeys(["after", "exact", "score", "order", "tags"])
SEARCH |= {"folder": "a/b", "text": "t", "limit": 1, "ids": []}


def imported(folder, *names):
    """Imports generated modules, and leaves no trace of them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        modules = {name: importlib.import_module(name) for name in names}
    yield types.SimpleNamespace(**modules)
    for name in (*names, "vector_runtime"):
        sys.modules.pop(name, None)


@pytest.fixture(scope="module")
def sdk():
    yield from imported(
        project("python"), "contracts", "contract_client", "contract_server", "service"
    )


def in_process(app, **options):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), **options)


def test_it_passes_strict_mypy():
    folder = project("python")
    cache = f"--cache-dir={folder}-mypy"
    call("mypy", "--strict", cache, "wire_adapters.py", "server.py", cwd=folder).ok()


@pytest.mark.asyncio
@pytest.mark.parametrize("how", ["event", "task", "task with an event"])
async def test_cancelling_closes_the_connection(sdk, how):
    event, accepted = None if how == "task" else asyncio.Event(), asyncio.Queue()
    server = await asyncio.start_server(lambda *ends: accepted.put_nowait(ends), "127.0.0.1", 0)
    url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    http = httpx.AsyncClient(base_url=url, timeout=None, trust_env=False)
    async with asyncio.timeout(60), server, http:
        client = sdk.contract_client.NotesClient(http)
        task = asyncio.create_task(client.search(**SEARCH, cancellation=event))
        reader, writer = await accepted.get()
        await reader.readuntil(b"\r\n\r\n")
        event.set() if how == "event" else task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        assert await reader.read() == b""
        writer.close()
    assert asyncio.all_tasks() == {asyncio.current_task()}


@pytest.mark.asyncio
async def test_nothing_is_sent_once_cancelled_or_for_a_value_with_no_spelling(sdk):
    sent, event = [], asyncio.Event()
    http = httpx.AsyncClient(transport=httpx.MockTransport(sent.append))
    notes, wire = sdk.contract_client.NotesClient(http), sdk.contract_client.WireClient(http)
    event.set()
    with pytest.raises(asyncio.CancelledError):
        await notes.search(**SEARCH, cancellation=event)
    for name, attempt in [
        ("score", notes.search(**SEARCH | {"score": math.nan})),
        ("q", notes.search(**SEARCH | {"text": "\ud800"})),
        ("body", notes.preview("f", "\ud800")),
        ("body", notes.save("f", 1, "\ud800")),
        ("body", wire.nested(sdk.contracts.Basket(fruits=[], weight=math.inf))),
    ]:
        with pytest.raises(sdk.contracts.RefusedError) as refused:
            await attempt
        assert refused.value.name == name
    assert sent == []


@pytest.mark.asyncio
async def test_the_callers_prefix_parameters_and_cookies_stay_and_so_do_dependencies(sdk):
    seen, inner, app = [], fastapi.FastAPI(), fastapi.FastAPI()

    def authorize(request: fastapi.Request):
        seen.append((request.query_params["key"], request.cookies))

    router = sdk.contract_server.notes_router(sdk.service.Notes())
    inner.include_router(router, prefix="/v1", dependencies=[fastapi.Depends(authorize)])
    app.mount("/api", inner)
    options = {"params": {"key": "k"}, "cookies": {"login": "l", "theme": "stale"}}
    http = in_process(app, base_url="http://127.0.0.1/api/v1", **options)
    client = sdk.contract_client.NotesClient(http)
    assert await client.search(**SEARCH) == sdk.contracts.Search(**SEARCH)
    await client.search(**SEARCH, theme="dark")
    assert seen == [("k", {"login": "l"}), ("k", {"login": "l", "theme": "dark"})]


def test_the_routes_show_in_the_openapi_page(sdk):
    app = fastapi.FastAPI()
    app.include_router(sdk.contract_server.notes_router(sdk.service.Notes()))
    search = app.openapi()["paths"]["/folders/{folder}/notes"]["get"]
    assert search["operationId"] == "Notes.search"
    required = {(each["in"], each["name"]) for each in search["parameters"] if each["required"]}
    assert required == {("path", "folder"), ("query", "q")}
    assert list(search["responses"]["200"]["content"]) == ["application/json"]


ODD = """import "@typra/emitter";
import "@typespec/http";
using TypeSpec.Http;
@service @server("http://127.0.0.1:9/v1") namespace Oddities;
model HttpError { json: string; }
interface Odd {
  @sync @post thread(@query request: string, given: int32, result?: float64): HttpError;
}
"""


@pytest.fixture
def odd(tmp_path):
    options = [
        "--types=odd_types.py",
        "--server=odd_server.py",
        "--client=odd_client.py",
        "--adapters=odd_adapters.py",
        "odd.tsp",
    ]
    command("generate", "--language=python", *options, cwd=write(tmp_path, {"odd.tsp": ODD})).ok()
    yield from imported(tmp_path, "odd_types", "odd_server", "odd_client", "odd_adapters")


@pytest.mark.asyncio
async def test_a_sync_method_runs_in_a_thread_and_our_names_are_free_to_use(odd):
    class Implementation:
        def thread(self, *arguments):
            assert threading.current_thread() is not threading.main_thread()
            return odd.odd_types.HttpError_(json=repr(arguments))

    app = fastapi.FastAPI()
    app.include_router(odd.odd_server.odd_router(Implementation()))
    response = await in_process(app).post("http://127.0.0.1/?request=r", json={"given": 1})
    assert response.json() == {"json": "('r', 1, None)"}


def test_a_sync_operation_has_a_client_that_blocks(odd):
    def answer(request):
        return httpx.Response(200, json={"json": f"{request.url} {request.content.decode()}"})

    http = httpx.Client(base_url="http://127.0.0.1", transport=httpx.MockTransport(answer))
    result = odd.odd_client.OddClient(http).thread("r", 1)
    assert result.json == 'http://127.0.0.1/?request=r {"given":1}'
    with_no_address = httpx.Client(transport=httpx.MockTransport(answer))
    result = odd.odd_client.OddClient(with_no_address).thread("r", 1)
    assert result.json.startswith("http://127.0.0.1:9/v1/?request=r ")


@pytest.mark.parametrize("in_a_group", [False, True])
def test_only_the_adapters_make_a_fault_of_whatever_a_transport_raises(odd, in_a_group):
    def fail(*_):
        raise ValueError("no answer")

    class Client(odd.odd_client.OddClient):
        def thread(self, *arguments):
            try:
                return super().thread(*arguments)
            except ValueError as error:
                raise (ExceptionGroup("calls", [error]) if in_a_group else error) from None

    def raised(call, *arguments):
        with pytest.raises((ValueError, ExceptionGroup)) as caught:
            call(*arguments)
        return vars(caught.value)

    def raised_by_the_adapter(implementation):
        adapter = odd.odd_adapters.odd_adapters(implementation)["Odd.thread"]
        return raised(adapter, {"request": "r", "given": 1}, None)

    client = Client(httpx.Client(transport=httpx.MockTransport(fail)))
    assert raised(client.thread, "r", 1) == {}
    assert raised_by_the_adapter(client) == {"vector_fault": True}
    assert raised_by_the_adapter(types.SimpleNamespace(thread=fail)) == {}
