from contract_adapters import renderer_adapters, sample_round_trips
from renderer import TemplateRenderer

VECTOR_ADAPTERS = renderer_adapters(TemplateRenderer()) | sample_round_trips()
