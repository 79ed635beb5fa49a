import contextlib
import os
import threading
import urllib.request

AT_IMPORT = os.environ["VECTOR_CONFORMANCE_SERVER_URL"]


def get(url):
    with contextlib.suppress(OSError):
        urllib.request.urlopen(url).close()


def send(input, ctx):
    assert ctx["serverUrl"] == AT_IMPORT
    for path in input["now"]:
        get(ctx["serverUrl"] + path)
    for path in input["later"]:
        threading.Timer(0.2, get, [ctx["serverUrl"] + path]).start()
    return "sent"


def count(input, ctx):
    ctx["state"]["count"] = ctx["state"].get("count", 0) + 1
    return ctx["state"]["count"]


def items(input, ctx):
    item = {}
    for item["n"] in range(1, input["last"] + 1):
        yield item
    if input["fails"]:
        raise ValueError("cut short")


async def items_later(input, ctx):
    for item in items(input, ctx):
        yield item


VECTOR_ADAPTERS = {"send": send, "count": count, "items": items, "itemsLater": items_later}
