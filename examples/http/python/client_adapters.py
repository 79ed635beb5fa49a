import os

import httpx
from contract_adapters import notes_adapters, render_api_adapters
from contract_client import NotesClient, RenderApiClient

http = httpx.AsyncClient(
    base_url=os.environ.get("VECTOR_CONFORMANCE_SERVER_URL", ""),
    timeout=None,  # The judge times each vector.
    trust_env=False,  # No proxy for loopback.
)

VECTOR_ADAPTERS = render_api_adapters(RenderApiClient(http)) | notes_adapters(NotesClient(http))
