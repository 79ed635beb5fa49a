import os

import uvicorn
from contract_server import wire_router
from server import app

from contracts import Wire


class Echo(Wire):
    async def anything(self, name):
        return name

    async def crash(self):
        raise OSError("a secret")

    async def lists(self, param, colors, sizes):
        return [param, colors, sizes]

    async def optional_json(self, body=None):
        return body

    async def optional_text(self, body=None):
        return body

    async def nested(self, basket):
        return basket


app.include_router(wire_router(Echo()))
uvicorn.run(app, host="127.0.0.1", port=int(os.environ["PORT"]), log_level="warning")
