"""Translates what Typra's decorators add to a model: coercions, factories and helper methods."""

import json
import re
from typing import Any

from ...contracts import samples, schema
from ...contracts.schema import Factory, Field, Helper, Model, Union, name_among
from . import constraints, shorthands
from .dump import At
from .types import Types


class Members:
    """Fills these in, once every type is translated."""

    def __init__(self, types: Types) -> None:
        self._types = types
        self._by_name = {types.shapes[id_].name: each for id_, each in types.done.items()}

    def add(self, owner: Model | Union, id_: int) -> None:
        """Gives a model or a union what the decorators of its type declare."""
        type_, taken = self._types.shapes[id_], set[str]()
        owner.coercions = shorthands.coercions(self._types.shapes, id_)
        if not all(isinstance(each, dict) for each in owner.coercions.values()):
            self._types.complain(type_.at, "@coerce needs an object as its template")
        for (name,) in type_.given("@entryShorthand"):
            if not self._types.shapes.property(id_, name):
                self._types.complain(type_.at, f"@entryShorthand names {name!r}, which is no field")
        members = {each.name.pascal.lower() for each in owner.fields}
        members |= {
            name_among(str(each[0]), set()).pascal.lower()
            for each in type_.given("@method")
            if each
        }
        for given in type_.given("@factory"):
            name, sets, parameters = [*given, None, None][:3]
            if not isinstance(name, str) or not isinstance(sets, dict):
                self._types.complain(type_.at, "@factory needs a name and an object")
                continue
            arguments = self._arguments(f"{owner.name.text} {name}", parameters, type_.at)
            template = self._template(owner, sets, arguments, type_.at)
            if name_among(name, set()).pascal.lower() in members:
                name = f"create {name}"
            owner.factories.append(Factory(name_among(name, taken), arguments, template))
        taken = set()
        for given in type_.given("@method"):
            name, returns, doc, parameters = [*given, None, None, None][:4]
            arguments = self._arguments(f"{owner.name.text} {name}", parameters, type_.at)
            result = None if returns in ("void", None) else self._type(returns, type_.at)
            owner.helpers.append(Helper(name_among(str(name), taken), doc or "", arguments, result))

    def _arguments(self, title: str, parameters: Any, at: At | None) -> Model:
        model, taken = Model(self._types.name(None, f"{title} arguments"), ""), set[str]()
        for name, text in parameters.items() if isinstance(parameters, dict) else ():
            model.fields.append(Field(name_among(name, taken), name, "", self._type(text, at)))
        return model

    def _type(self, text: Any, at: At | None) -> schema.Type:
        """These decorators name types in strings."""
        text = str(text).strip()
        if text.endswith("?"):
            return schema.nullable(self._type(text[:-1], at))
        if text.endswith("[]"):
            return schema.Array(self._type(text[:-2], at))
        if record := re.fullmatch(r"Record<(.*)>", text):
            return schema.Record(self._type(record[1], at))
        known = {**self._by_name, **constraints.SCALARS, "unknown": schema.UNKNOWN}
        return known.get(text.rpartition(".")[2]) or self._types.complain(
            at, f"@factory or @method names the type {text!r}, which is not declared"
        )

    def _template(
        self, owner: Model | Union, sets: dict[str, Any], arguments: Model, at: At | None
    ) -> dict[str, Any]:
        """A parameter that is not used fills its field, and any other required one is empty."""
        keys = {each.name.text: each.key for each in owner.fields}
        template = {keys.get(name, name): value for name, value in sets.items()}
        text = json.dumps(sets)
        for each in arguments.fields:
            mark = f"{{{each.key}}}"
            if text.count(mark) > text.count(f'"{mark}"'):
                self._types.refuse(at, f"a @factory that has {mark} inside a longer string")
            elif mark not in text:
                template[keys.get(each.key, each.key)] = mark
        for field in owner.fields:
            if field.required and not field.is_rest and field.key not in template:
                template[field.key] = samples.example(field.type, number=None)
        return template
