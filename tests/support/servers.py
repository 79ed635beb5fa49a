"""Real servers, on loopback."""

import contextlib
import subprocess
from pathlib import Path

from bootstrap import debian
from vector_conformance.toolchain import cache

from .processes import free_port, wait_for_port

_NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {{}}
http {{
    access_log off;
    log_not_found off;
    client_body_temp_path temporary;
    fastcgi_temp_path temporary;
    proxy_temp_path temporary;
    scgi_temp_path temporary;
    uwsgi_temp_path temporary;
    server {{
        listen 127.0.0.1:{port};
        root store;
        dav_methods PUT;
        create_full_put_path on;
        client_max_body_size 0;
    }}
}}
"""


def debian_programs(suite, package, *programs):
    """Unpacks a package into the cache folder, and returns the paths of its programs.

    Mirrors keep only the newest version, so it cannot be pinned. apt checks Debian's signature.
    """

    def unpack(root):
        debian.lock(root / "lock.json", suite, [package], ["debconf", "fuse3", "iproute2"])
        debian.unpack(root, suite, root / "lock.json")
        debian.relocate(root, [root / program for program in programs])

    root = cache.once(cache.place(package, suite, *programs), unpack)
    return [root / program for program in programs]


@contextlib.contextmanager
def serving(*command, port=None, **options):
    """Runs a server for the length of a block. What it prints shows when the test fails."""
    words = [str(word) for word in command]
    with subprocess.Popen(words, stdin=subprocess.DEVNULL, **options) as server:
        try:
            if port:
                wait_for_port(port)
            yield
        finally:
            server.terminate()


@contextlib.contextmanager
def cache_server(folder):
    """Yields the address of an HTTP cache for Bazel, which keeps its entries in folder/store."""
    # conda-forge's nginx is built without WebDAV.
    (nginx,) = debian_programs("trixie", "nginx", "usr/sbin/nginx")
    port, settings = free_port(), Path(folder, "nginx.conf")
    settings.write_text(_NGINX.format(port=port))
    with serving(nginx, "-p", folder, "-c", settings, "-e", "stderr", port=port):
        yield f"http://127.0.0.1:{port}"
