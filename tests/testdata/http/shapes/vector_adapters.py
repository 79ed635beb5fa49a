import os

import httpx
from client import SentClient, ServedClient
from generated import sent_adapters, served_adapters

from contracts import HttpError, WidgetCreate

http = httpx.AsyncClient(base_url=os.environ["VECTOR_CONFORMANCE_SERVER_URL"], trust_env=False)
served = ServedClient(http, {"BearerAuth": "t"})
sent = SentClient(http, {"BasicAuth": "u:p", "ApiKeyAuth": "k&"})


async def failure(input, ctx):
    try:
        await served.create(WidgetCreate(password="p", name="w"))
    except HttpError as error:
        return {"model": error.model and error.model.save(), "trace": error.headers["x-trace"]}


VECTOR_ADAPTERS = {**served_adapters(served), **sent_adapters(sent), "Errors.create": failure}
