"""Usage: drive.py FOLDER. Makes the calls in calls.json, and writes outcomes.json."""

import asyncio
import importlib
import json
import sys
from pathlib import Path

import httpx


async def outcome(call, transport):
    http = httpx.AsyncClient(base_url=call["address"], transport=transport, trust_env=False)
    try:
        clients = importlib.import_module(call["package"] + ".client")
        adapters = importlib.import_module(call["package"] + ".adapters")
        secrets = [call["credentials"]] if call["credentials"] else []
        client = getattr(clients, call["pascal"] + "Client")(http, *secrets)
        adapter = getattr(adapters, call["snake"] + "_adapters")(client)[call["key"]]
        return {"result": await adapter(call["input"], None)}
    except Exception as error:
        seen = getattr(error, "typra_vector", None)
        return {"error": seen, "message": f"{error!r} from {error.__cause__!r}"}


async def main(folder):
    sys.path.insert(0, str(folder))
    async with httpx.AsyncHTTPTransport() as transport:
        calls = json.loads((folder / "calls.json").read_text())
        outcomes = [await outcome(call, transport) for call in calls]
    (folder / "outcomes.json").write_text(json.dumps(outcomes, default=float))


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
