import asyncio
import sys
import time
from collections.abc import Awaitable, Callable

import httpx
from client import RenderApiClient

from contracts import RenderRequest


async def main(url: str, rounds: int, calls: int) -> None:
    async def by_hand() -> object:
        headers = {"request-id": "r", "cookie": "session=s"}
        response = await http.post("/renders", json={"prompt": "Hi"}, headers=headers)
        assert response.status_code == 201
        return response.json()["text"]

    async def generated() -> object:
        return (await client.create("r", "s", RenderRequest(prompt="Hi"))).text

    async def cost(call: Callable[[], Awaitable[object]]) -> float:
        started = time.process_time()
        for _ in range(calls):
            assert await call() == "Hi"
        return time.process_time() - started

    async with httpx.AsyncClient(base_url=url, trust_env=False) as http:
        client = RenderApiClient(http)
        for _ in range(rounds):
            print(await cost(by_hand), await cost(generated))


asyncio.run(main(sys.argv[1], *map(int, sys.argv[2:])))
