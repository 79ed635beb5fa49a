"""The static gate: holds the keys that a configuration declares against the vectors."""

from typing import NamedTuple

from ..core.plan import Plan, operations_of
from ..core.values import FlawError, Json
from ..judge.harness.hello import Registry
from ..judge.verdict.registry import cover
from ..sources import reading

FAILURE_CODE = "vector-adapter-coverage"
_LISTS = ("vectorAdapters", "vectorWaivers")


class Verification(NamedTuple):
    """Counts of operations, and what fails the gate."""

    operations: int
    covered: int
    waived: int
    missing: int
    problems: list[str]

    def summary(self) -> str:
        """Returns the line that Typra's verifier prints."""
        rest = f"{self.waived} waived, {self.missing} missing"
        return f"vector coverage: {self.covered}/{self.operations} covered, {rest}"

    def as_json(self) -> Json:
        """Returns the part of Typra's JSON result that concerns vectors."""
        counts = self._asdict()
        failures = [
            {"code": FAILURE_CODE, "message": problem, "blocking": True}
            for problem in counts.pop("problems")
        ]
        return {"ok": not failures, "summary": {"vectorCoverage": counts}, "failures": failures}


def verify(config_path: str, plan: Plan) -> Verification:
    """Applies the judge's own registry rules to the declared keys. Raises InputError."""
    adapters, waivers = _declared(config_path)
    reasons = dict.fromkeys(waivers, "declared")
    coverage = cover(
        Registry("", adapters, reasons, [], {"adapter": "<key>,", "waiver": "<key>,"}), plan.vectors
    )
    operations = set(operations_of(plan.vectors))
    covered, waived = operations & coverage.adapters.keys(), operations & coverage.waivers.keys()
    return Verification(
        len(operations), len(covered), len(waived), len(coverage.missing), coverage.problems
    )


def _declared(path: str) -> list[list[str]]:
    parsed = reading.parse(reading.read(path, path), path)
    config, found = next(iter(parsed.documents), None), list(parsed.flaws)
    if not isinstance(config, dict):
        found.append(FlawError((0,), "the configuration must be an object"))
        config = {}
    for name in _LISTS:
        keys = config.setdefault(name, [])
        if not isinstance(keys, list) or not all(isinstance(key, str) for key in keys):
            found.append(FlawError((0, name), f"`{name}` must be a list of strings"))
    if found:
        raise reading.refusal(path, parsed, found)
    return [config[name] for name in _LISTS]
