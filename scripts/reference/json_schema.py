"""The JSON Schema of a scenario, for editors."""

import json
from typing import Any

from schema import Field, Message, Schema, reachable

Json = dict[str, Any]
VALUES = ("Vec3", "Range", "CountRange", "NameList")


def _number(kind: str, field: Field) -> Json:
    bounds = {"minimum": field.options.get("min"), "maximum": field.options.get("max")}
    return {"type": kind} | {key: bound for key, bound in bounds.items() if bound is not None}


def _tuple(item: Json, names: list[str]) -> list[Json]:
    listed = {"type": "array", "items": item, "minItems": len(names), "maxItems": len(names)}
    named = {
        "type": "object",
        "properties": dict.fromkeys(names, item),
        "additionalProperties": False,
    }
    return [listed, named]


def _one(field: Field) -> Json:
    if field.type == "Vec3":
        return {"anyOf": _tuple(_number("number", field), ["x", "y", "z"])}
    if field.type in ("Range", "CountRange"):
        item = _number("number" if field.type == "Range" else "integer", field)
        return {"anyOf": [item, *_tuple(item, ["min", "max"])]}
    if field.type == "NameList":
        return {"type": ["string", "array"], "items": {"type": "string"}}
    if field.type in ("number", "integer"):
        return _number(field.type, field)
    if "choices" in field.options:
        return {"enum": list(field.options["choices"])}
    if field.type in ("string", "boolean"):
        return {"type": field.type}
    return {"$ref": f"#/definitions/{field.type}"}


def _value(field: Field) -> Json:
    if field.keyed:
        return {"type": "object", "additionalProperties": _one(field)}
    if field.repeated:
        return {
            "type": ["array", "string"] if field.type == "string" else "array",
            "items": _one(field),
        }
    return _one(field)


def _described(field: Field) -> Json:
    notes = [
        f"{title}: {field.options[key]}."
        for key, title in (("unit", "Unit"), ("preset", "Preset"))
        if key in field.options
    ]
    return {"description": " ".join([field.doc, *notes])} | _value(field)


def _message(message: Message) -> Json:
    """Nothing is required, since `extends` or an included file may give it."""
    properties = {field.name: _described(field) for field in message.fields}
    whole = {"type": ["object", "null"], "properties": properties, "additionalProperties": False}
    short = [_value(field) for field in message.fields if field.name == message.shorthand]
    return {"description": message.doc} | ({"anyOf": [whole, *short]} if short else whole)


def json_schema(schema: Schema) -> str:
    scenario, *rest = (one for one in reachable(schema, "Scenario") if one.name not in VALUES)
    document = {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An Enfilade scenario",
        **_message(scenario),
        "definitions": {message.name: _message(message) for message in rest},
    }
    return json.dumps(document, indent=1) + "\n"
