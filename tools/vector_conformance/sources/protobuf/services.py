"""Holds vectors to the services of some descriptor sets."""

import difflib
from collections.abc import Mapping

from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor

from ...core.relations import by_key
from ...core.text import did_you_mean
from ...core.values import FlawError, Json, quote, show_pointer
from ...judge.verdict.compare import differences
from ...judge.verdict.matchers import compile_match
from ..vectors.shapes import Series
from . import descriptors
from .messages import Printer, ReadJson
from .pointers import Cursor

_NEAR_MISS = 0.85


class Services:
    """The services of some descriptor sets. A contract names one with or without its package."""

    def __init__(self, sets: Mapping[str, bytes]) -> None:
        self.used = False
        services = descriptors.services_in(sets)
        self._named = by_key((service.name, service) for service in services)
        self._named |= {service.full_name: [service] for service in services}

    def rpc(self, contract: str, operation: str) -> MethodDescriptor | None:
        """Returns the rpc of an operation, if there is exactly one."""
        services = self._named.get(contract, [])
        return services[0].methods_by_name.get(operation) if len(services) == 1 else None

    def printed(
        self, series: Series, strict: bool, read_json: ReadJson, found: list[FlawError]
    ) -> Series:
        """Returns the vectors in protobuf's JSON form. Unless `strict`, other contracts pass."""
        if series.contract not in self._named and not strict and not self._is_near(series.contract):
            return series
        self.used = True
        if cause := self._no_service(series.contract):
            document = series.place[:1] if series.entry is None else series.place
            found.append(FlawError((*document, "contract"), cause))
            return series
        rpc = self.rpc(series.contract, series.operation)
        if rpc is None or rpc.client_streaming or rpc.server_streaming:
            place = series.place if series.entry is None else (*series.place, "operation")
            found.append(
                FlawError(place, _no_rpc(self._named[series.contract][0], series.operation))
            )
            return series
        if series.origin and series.origin.writes_references:
            cause = (
                "a mapping for a protobuf service writes no reference. Use read_json or read_text."
            )
            found.append(FlawError((*series.place, "vector", "input"), cause))
        reader = None if series.origin else read_json
        vectors = []
        for index, vector in enumerate(series.vectors):
            inside: list[FlawError] = []
            is_sound = isinstance(vector, dict)
            vectors.append(_printed(rpc, vector, reader, inside) if is_sound else vector)
            found += series.in_file(index, inside)
        entry = series.entry and {**series.entry, "vector": vectors[0]}
        return series._replace(vectors=vectors, entry=entry)

    def _is_near(self, contract: str) -> bool:
        names = [name.lower() for name in self._named]
        spellings = {contract.lower(), contract.lower().rpartition(".")[2]}
        return any(difflib.get_close_matches(each, names, 1, _NEAR_MISS) for each in spellings)

    def _no_service(self, contract: str) -> str:
        names = [service.full_name for service in self._named.get(contract, [])]
        if not names:
            hint = did_you_mean(contract, list(self._named))
            return f"the descriptor sets have no service {quote(contract)}.{hint}"
        return f"{quote(contract)} could be {' or '.join(names)}. Say which." if names[1:] else ""


def _no_rpc(service: ServiceDescriptor, operation: str) -> str:
    if operation in service.methods_by_name:
        return f"{service.full_name}.{operation} streams, and only a unary rpc can have vectors"
    hint = did_you_mean(operation, list(service.methods_by_name))
    return f"the service {service.full_name} has no rpc {quote(operation)}.{hint}"


def _printed(
    rpc: MethodDescriptor, vector: Json, read_json: ReadJson | None, found: list[FlawError]
) -> Json:
    vector = dict(vector)
    if "input" in vector:
        printer = Printer(found, read_json)
        vector["input"] = printer.whole(rpc.input_type, vector["input"], ("input",), Cursor())
    if "expected" in vector:
        match = vector.get("match")
        cursor = Cursor.at_top(match if isinstance(match, dict) else {})
        whole = Printer(found).whole
        vector["expected"] = whole(rpc.output_type, vector["expected"], ("expected",), cursor)
        if cursor.pointers:
            vector["match"] = cursor.respelled()
    return vector


def unfit_answer(rpc: MethodDescriptor, answer: Json, match: Json) -> str:
    """Returns why an answer would not pass as its own expectation, or nothing."""
    found: list[FlawError] = []
    printed = _printed(rpc, {"expected": answer}, None, found)["expected"]
    if not found and (difference := next(differences(printed, answer), None)):
        place = show_pointer(difference.place)
        return f"the answer differs from protobuf's JSON form at {place}"
    if not found and match:
        vector = _printed(rpc, {"expected": answer, "match": match}, None, found)
        found += compile_match(vector["match"], vector["expected"])[1]
    return f"as {rpc.output_type.full_name}: {found[0].cause}" if found else ""
