"""Waits for things that other processes do."""

import socket
import time

from .command import call


def wait_until(condition, what, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting until {what}."
        time.sleep(0.02)
    return found


def assert_ends(pid):
    def ended():
        return call("ps", "-o", "stat=", "-p", pid).output.strip()[:1] in ("", "Z")

    wait_until(ended, f"process {pid} ends", seconds=20)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def wait_for_port(port):
    def listening():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    wait_until(listening, f"port {port} opens")
