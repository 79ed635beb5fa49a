import client_adapters
from contract_adapters import wire_adapters
from contract_client import WireClient

VECTOR_ADAPTERS = client_adapters.VECTOR_ADAPTERS | wire_adapters(WireClient(client_adapters.http))
