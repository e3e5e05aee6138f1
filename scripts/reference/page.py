"""The reference page."""

from json_schema import VALUES
from lua_annotations import lua_type
from schema import Field, Message, Schema, commands, handlers, reachable

HEAD = """# Reference

Every field of a [scenario](scenarios.md), and every function of a [script](scripting.md).
`scripts/reference/generate.py` writes this page from the `.proto` files.

[Scenario](#scenario) · [Commands](#commands) · [Queries](#queries) · [Handlers](#handlers)
"""
FORMS = {"Vec3": "point", "Range": "range", "CountRange": "whole range", "NameList": "names"}
# Bounds this wide only keep a number finite.
WIDEST_BOUND = 1_000_000


def _table(titles: list[str], rows: list[list[str]]) -> list[str]:
    lines = [titles, ["---"] * len(titles), *rows]
    return [
        "",
        *("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines),
    ]


def _holds(schema: Schema, field: Field) -> str:
    options = field.options
    kind = FORMS.get(field.type, field.type)
    if kind in schema:
        kind = f"[{kind}](#{kind.lower()})"
    if "choices" in options:
        kind = ", ".join(f"`{choice}`" for choice in options["choices"])
    parts = [("names to " if field.keyed else "list of " if field.repeated else "") + kind]
    if "names" in options:
        parts.append(f"from `{options['names']}`")
    if options.get("max", WIDEST_BOUND) < WIDEST_BOUND:
        parts.append(f"{options['min']:g} to {options['max']:g}")
    if "unit" in options:
        parts.append(options["unit"])
    return ", ".join(parts)


def _priority(entry: str) -> str:
    return f" Under `skills` it has `{entry}`." if entry else ""


def _definition(schema: Schema, message: Message) -> list[str]:
    short = f" A bare value stands for `{message.shorthand}`." if message.shorthand else ""
    rows = [
        [
            f"`{one.name}`",
            _holds(schema, one),
            "required" if one.options.get("required") else one.options.get("preset", ""),
            one.doc + _priority(one.options.get("priority", "")),
        ]
        for one in message.fields
    ]
    return [
        "",
        f"### {message.name}",
        "",
        message.doc + short,
        *_table(["Field", "Holds", "Preset", "Means"], rows),
    ]


def _call(name: str, fields: list[Field]) -> str:
    return f"`{name}({', '.join(one.name for one in fields)})`"


def _arguments(fields: list[Field]) -> str:
    return "<br>".join(f"`{one.name}`: {one.doc}" for one in fields)


def page(schema: Schema) -> str:
    lines = [HEAD, "## Definitions"]
    for message in reachable(schema, "Scenario"):
        lines += [] if message.name in VALUES else _definition(schema, message)

    messages = [(kind.name, schema[kind.type]) for kind in commands(schema)]
    rows = [[_call(name, one.fields), one.doc, _arguments(one.fields)] for name, one in messages]
    lines += ["", "## Commands", *_table(["Command", "Does", "Arguments"], rows)]
    rows = [[f"`{one.name}`", lua_type(one), one.doc] for one in schema["SequenceStep"].fields]
    lines += [
        "",
        "### Steps",
        "",
        schema["SequenceStep"].doc,
        *_table(["Key", "Holds", "Means"], rows),
    ]

    rows = [
        [_call(kind.name, schema[kind.type].fields), f"`{kind.options['answer']}`", kind.doc]
        for kind in schema["Query"].fields
    ]
    lines += ["", "## Queries", *_table(["Query", "Gives", "Means"], rows)]
    rows = [
        [_call(f"on.{kind.name}", fields), kind.doc, _arguments(schema[kind.type].fields)]
        for kind, fields in handlers(schema)
    ]
    lines += [
        "",
        "## Handlers",
        "",
        "`who` is the actor.",
        *_table(["Handler", "When", "Arguments"], rows),
    ]
    return "\n".join(lines) + "\n"
