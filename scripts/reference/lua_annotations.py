"""The Lua API as annotations, for the Lua language server."""

from schema import Field, Schema, commands, handlers

HEAD = """---@meta
-- Enfilade's scripting API, for editors. It is generated from the .proto files, and never run.

---@class Vec3
---@field x number
---@field y number
---@field z number

---A point, or the name of a character or of something marked on the level.
---@alias Point string|Vec3|number[]

---All that the script remembers. It holds numbers, strings, booleans and tables of them.
---@type table
state = {}

---Handlers, by the kind of event.
on = {}

---What `after` and `every` call.
---@type table<string, fun(data: table)>
timer = {}

---What `wait_until` and `break_when` ask.
---@type table<string, fun(who: string): boolean|nil>
condition = {}
"""


def lua_type(field: Field, point: str = "Point") -> str:
    name = {"Vec3": point, "Struct": "table"}.get(field.type, field.type)
    if not field.repeated:
        return name
    return "string|string[]" if name == "string" else f"{name}[]"


def _class(name: str, fields: list[Field]) -> list[str]:
    return [
        "",
        f"---@class {name}",
        *(f"---@field {one.name}? {lua_type(one)} {one.doc}" for one in fields),
    ]


def _function(name: str, doc: str, fields: list[Field], arguments: str, answer: str) -> list[str]:
    lines = ["", f"---{doc}"]
    lines += [f"---@param {one.name}? {lua_type(one)}|{arguments} {one.doc}" for one in fields]
    lines += [f"---@return {answer}"] if answer else []
    return [*lines, f"function {name}({', '.join(one.name for one in fields)}) end"]


def annotations(schema: Schema) -> str:
    lines = [HEAD.rstrip(), *_class("SequenceStep", schema["SequenceStep"].fields)]
    for kind, fields in handlers(schema):
        lines += ["", f"---{kind.doc}"]
        lines += [f"---@param {one.name} {lua_type(one, 'Vec3')} {one.doc}" for one in fields]
        lines += [f"function on.{kind.name}({', '.join(one.name for one in fields)}) end"]
    for kind in [*commands(schema), *schema["Query"].fields]:
        message = schema[kind.type]
        answer = kind.options.get("answer", "")
        lines += _class(message.name, message.fields) if message.fields else []
        lines += _function(
            kind.name, kind.doc if answer else message.doc, message.fields, message.name, answer
        )
    return "\n".join(lines) + "\n"
