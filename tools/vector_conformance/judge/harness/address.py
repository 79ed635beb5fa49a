"""Tells a harness where the server is."""

from __future__ import annotations

from collections.abc import Mapping

HOST = "127.0.0.1"
URL_VARIABLE = "VECTOR_CONFORMANCE_SERVER_URL"
_NO_PROXY = ("no_proxy", "NO_PROXY")


def variables_for(address: str, env: Mapping[str, str]) -> dict[str, str]:
    """Returns the variables to add to `env`. They keep a proxy from taking the requests."""
    listed = [host.strip() for name in _NO_PROXY for host in env.get(name, "").split(",")]
    hosts = "*" if "*" in listed else ",".join(dict.fromkeys(filter(None, [*listed, HOST])))
    return {URL_VARIABLE: address, **dict.fromkeys(_NO_PROXY, hosts)}
