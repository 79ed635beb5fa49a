from contract_adapters import notes_adapters, render_api_adapters
from service import Notes, Renders

VECTOR_ADAPTERS = render_api_adapters(Renders()) | notes_adapters(Notes())
