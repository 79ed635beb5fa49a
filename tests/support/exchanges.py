"""A Python client that sends whatever its input says, and vectors for it."""

from . import write
from .command import run, vector_file

# Its input is a list of sends. One connection is kept for the whole run, and errors are hidden.
CLIENT = """
import base64, http.client, os, threading, time
ADDRESS = os.environ["VECTOR_CONFORMANCE_SERVER_URL"]
kept, lock = http.client.HTTPConnection(ADDRESS[len("http://"):]), threading.Lock()

def send(path="/", method="GET", headers=(), text=None, bytes=None, pieces=None, show=False):
    body = base64.b64decode(bytes) if bytes else text and text.encode()
    with lock:
        try:
            kept.putrequest(method, path)
            for name, value in headers:
                kept.putheader(name, value)
            if pieces:
                kept.putheader("transfer-encoding", "chunked")
                body = [piece.encode() for piece in pieces]
            elif body:
                kept.putheader("content-length", len(body))
            kept.endheaders(body, encode_chunked=bool(pieces))
            response = kept.getresponse()
            content = response.read().decode("latin-1")
            return [response.status, response.getheaders(), content] if show else response.status
        except (OSError, http.client.HTTPException) as error:
            kept.close()
            return [type(error).__name__, getattr(error, "partial", b"").decode()]

def call(input, ctx):
    last = None
    for each in input:
        if "sleep" in each:
            time.sleep(each["sleep"])
        elif "after" in each:
            threading.Timer(each.pop("after"), send, kwargs=each).start()
        elif each.pop("quiet", False):
            send(**each)
        else:
            last = send(**each)
    return last

VECTOR_ADAPTERS = {"C.op": call}
"""


def exchange(path="/", response=None, **request):
    return {
        "request": {"method": "GET", "path": path, **request},
        "response": response or {"status": 200},
    }


def vector(name, sends, *exchanges, expected=200):
    return {"name": name, "input": sends, "httpExchanges": list(exchanges), "expected": expected}


def run_client(folder, vectors, *arguments, client=CLIENT, **options):
    write(folder, {"a.py": client})
    path = vector_file(folder, "C", op=vectors)
    return run("python", "a.py", path, *arguments, cwd=folder, **options)


def failed(done):
    return [id_.partition(":")[2] for id_, each in done.verdicts().items() if each == "fail"]
