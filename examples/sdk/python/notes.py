"""A client for a notes service."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from http.client import HTTPResponse
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

TRIES = 3
Note = dict[str, Any]


class ApiError(Exception):
    def __init__(self, status: int, code: str) -> None:
        super().__init__(f"{status} {code}")
        self.status, self.code = status, code


class Client:
    def __init__(self, url: str, token: str) -> None:
        self._url, self._token = url, token

    def get(self, id_: int) -> Note:
        with self._send(f"/notes/{id_}") as response:
            return json.load(response)

    def create(self, text: str) -> Note:
        with self._send("/notes", json.dumps({"text": text}).encode()) as response:
            return json.load(response)

    def list(self) -> Iterator[Note]:
        query = ""
        while True:
            with self._send(f"/notes{query}") as response:
                page = json.load(response)
            yield from page["notes"]
            if "next" not in page:
                return
            query = "?" + urlencode({"after": page["next"]})

    def changes(self) -> Iterator[Note]:
        with self._send("/changes") as response:
            yield from map(json.loads, response)

    def _send(self, path: str, body: bytes | None = None, tries: int = TRIES) -> HTTPResponse:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        try:
            return urlopen(Request(self._url + path, body, headers))
        except HTTPError as error:
            with error:
                if error.code != 503 or tries == 1:
                    raise ApiError(error.code, json.load(error)["code"]) from None
                time.sleep(float(error.headers.get("Retry-After", 1)))
        return self._send(path, body, tries - 1)
