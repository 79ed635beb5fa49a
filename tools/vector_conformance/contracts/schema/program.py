"""All that one program declares."""

from dataclasses import dataclass, field
from typing import Any

from .interfaces import Contract, Operation
from .types import Choice, Enum, Model, Named, Union, depth

SAMPLES_CONTRACT = "Samples"


@dataclass
class Schema:
    """Everything to generate. Types and contracts differ in name. A base precedes its heirs."""

    enums: list[Enum] = field(default_factory=list)
    models: list[Model] = field(default_factory=list)
    unions: list[Union] = field(default_factory=list)
    contracts: list[Contract] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)

    def add(self, each: Named | Contract) -> None:
        """Appends to the list of its kind."""
        lists: dict[type, list[Any]] = {
            Enum: self.enums,
            Model: self.models,
            Union: self.unions,
            Choice: self.choices,
            Contract: self.contracts,
        }
        lists[type(each)].append(each)

    @property
    def loadables(self) -> list[Model | Union]:
        """The models and unions, each after its parent."""
        every: list[Model | Union] = [*self.unions, *self.models]
        return sorted(every, key=depth)

    @property
    def with_factories(self) -> list[Model | Union]:
        """The models and unions that have some."""
        return [each for each in self.loadables if each.factories]

    @property
    def with_helpers(self) -> list[Model | Union]:
        """The models and unions that have some."""
        return [each for each in self.loadables if each.helpers]

    @property
    def named(self) -> list[Named]:
        """The enums, models, unions and choices."""
        return [*self.enums, *self.models, *self.unions, *self.choices]

    @property
    def declared(self) -> list[Named | Contract]:
        """The named types and the contracts."""
        return [*self.named, *self.contracts]

    @property
    def operations(self) -> list[Operation]:
        """The operations of every contract."""
        return [each for contract in self.contracts for each in contract.operations]

    @property
    def every_model(self) -> list[Model]:
        """The models, and those of the arguments of operations and factories."""
        made = [factory.arguments for each in self.with_factories for factory in each.factories]
        return [*self.models, *(each.arguments for each in self.operations), *made]

    @property
    def is_http(self) -> bool:
        """Whether any contract is."""
        return any(contract.is_http for contract in self.contracts)

    @property
    def sampled(self) -> dict[str, Model]:
        """The models that have round-trip vectors, by the key of their adapter."""
        return {
            f"{SAMPLES_CONTRACT}.{model.name.pascal}": model
            for model in self.models
            if any(each.samples for each in model.fields) and not model.is_base
        }

    @property
    def type_names(self) -> set[str]:
        """Every type and contract, in Pascal case. The models of operations' arguments count."""
        return {each.name.pascal for each in (*self.declared, *self.every_model)}
