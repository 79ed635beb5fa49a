"""The JSON Schema of a vector file, made from the models."""

import json

from pydantic import TypeAdapter

from ...judge.verdict.matchers import NAMES
from . import models, shapes


def json_schema() -> str:
    """Returns the schema's text. It adds what lowering checks outside the models."""
    schema = TypeAdapter(models.Contract | models.Snapshot).json_schema()
    definitions = schema["$defs"]
    tolerance = {"properties": {"tolerance": {"type": "number", "minimum": 0}}}
    tolerance_rule = {"type": "object", "required": ["tolerance"], "maxProperties": 1, **tolerance}
    definitions["Rule"] = {"anyOf": [{"enum": list(NAMES)}, tolerance_rule]}
    rule = {"$ref": "#/$defs/Rule"}
    vector = definitions["Vector"]
    said = [{"required": [key]} for key in ("input", "expected", "expectedError", "anyError")]
    any_error = {"required": ["anyError"], "properties": {"anyError": {"const": True}}}
    vector["oneOf"] = [{"required": ["expected"]}, {"required": ["expectedError"]}, any_error]
    vector["oneOf"].append({"required": ["httpExchanges"], "not": {"anyOf": said}})
    vector["anyOf"] = [{"required": [key]} for key in ("input", "httpExchanges")]
    vector["properties"]["match"]["additionalProperties"] = {
        "anyOf": [rule, {"type": "array", "items": rule, "minItems": 1}]
    }
    definitions["Contract"]["anyOf"] = [{"required": [key]} for key in shapes.CONTENTS]
    for name in ("Contract", "Operation", "Import", "Scenario", "Exchange", "Request", "Response"):
        definitions[name]["additionalProperties"] = False
        definitions[name]["patternProperties"] = {r"^(x-|\$schema$)": {}}
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Vector file"}
    return json.dumps(head | schema, indent=2) + "\n"
