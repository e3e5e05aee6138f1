"""The .proto files as plain objects, with their comments and options."""

import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ".enfilade.v1."
FieldProto = descriptor_pb2.FieldDescriptorProto
SCALARS = {
    FieldProto.TYPE_BOOL: "boolean",
    FieldProto.TYPE_STRING: "string",
    FieldProto.TYPE_DOUBLE: "number",
    FieldProto.TYPE_FLOAT: "number",
}
# The numbers of the fields that SourceCodeInfo's paths go through.
MESSAGES_OF_FILE = 4
FIELDS_OF_MESSAGE = 2


@dataclass
class Field:
    name: str
    doc: str
    type: str  # "boolean", "string", "number", "integer", or the name of a message.
    repeated: bool = False
    keyed: bool = False  # It is a map from names.
    options: dict[str, Any] = field(default_factory=dict)  # With those of its `rule`.


@dataclass
class Message:
    name: str
    doc: str
    fields: list[Field]
    shorthand: str = ""


Schema = dict[str, Message]


def _compile() -> descriptor_pb2.FileDescriptorSet:
    with tempfile.NamedTemporaryFile() as output:
        protos = sorted(str(path) for path in (ROOT / "proto").rglob("*.proto"))
        flags = ["--include_imports", "--include_source_info", f"-o{output.name}"]
        subprocess.run(["protoc", f"-I{ROOT / 'proto'}", *flags, *protos], check=True)
        files = descriptor_pb2.FileDescriptorSet()
        files.ParseFromString(output.read())
        return files


def _class_of(pool: descriptor_pool.DescriptorPool, name: str) -> Any:
    """Old releases of protobuf have only the factory, and new ones only the function."""
    descriptor = pool.FindMessageTypeByName(name)
    factories: Any = message_factory
    if hasattr(factories, "GetMessageClass"):
        return factories.GetMessageClass(descriptor)
    return factories.MessageFactory(pool).GetMessages([descriptor.file.name])[name]


def _options(pool: descriptor_pool.DescriptorPool, options: Any) -> dict[str, Any]:
    """Reads them again with our own pool, which knows the extensions."""
    known = _class_of(pool, options.DESCRIPTOR.full_name).FromString(options.SerializeToString())
    values = {option.name: value for option, value in known.ListFields()}
    if "rule" in values:
        values |= {option.name: value for option, value in values.pop("rule").ListFields()}
    return values


def _type_name(source: descriptor_pb2.FieldDescriptorProto) -> str:
    return source.type_name.rsplit(".", 1)[-1] or SCALARS.get(source.type, "integer")


def read_schema() -> Schema:
    files = _compile().file
    pool = descriptor_pool.DescriptorPool()
    for file in files:
        pool.AddSerializedFile(file.SerializeToString())
    _class_of(pool, "enfilade.v1.FieldRule")

    schema: Schema = {}
    for file in (file for file in files if file.package == PACKAGE.strip(".")):
        docs = {
            tuple(place.path): " ".join(place.leading_comments.split())
            for place in file.source_code_info.location
        }
        for i, message in enumerate(file.message_type):
            entries = {
                inner.name: inner for inner in message.nested_type if inner.options.map_entry
            }
            fields = []
            for j, source in enumerate(message.field):
                entry = entries.get(_type_name(source))
                options = _options(pool, source.options)
                fields.append(
                    Field(
                        name=options.get("key", source.name),
                        doc=docs[MESSAGES_OF_FILE, i, FIELDS_OF_MESSAGE, j],
                        type=_type_name(entry.field[1] if entry else source),
                        repeated=source.label == FieldProto.LABEL_REPEATED and not entry,
                        keyed=entry is not None,
                        options=options,
                    )
                )
            keys = {
                source.name: one.name for source, one in zip(message.field, fields, strict=True)
            }
            shorthand = keys.get(_options(pool, message.options).get("shorthand", ""), "")
            schema[message.name] = Message(
                message.name, docs[MESSAGES_OF_FILE, i], fields, shorthand
            )
    return schema


def reachable(schema: Schema, root: str) -> list[Message]:
    """The message and all that it holds, nearest first."""
    names = [root]
    for name in names:
        for one in schema[name].fields:
            if one.type in schema and one.type not in names:
                names.append(one.type)
    return [schema[name] for name in names]


def commands(schema: Schema) -> list[Field]:
    """Those that a script can give."""
    return [
        one
        for one in schema["Command"].fields
        if one.name not in ("join_player", "set_input", "set_puppet")
    ]


def handlers(schema: Schema) -> list[tuple[Field, list[Field]]]:
    """Each kind of event that a script can handle, with its handler's arguments."""
    actor = Field("who", "The actor.", "string")
    return [
        (kind, ([] if kind.options.get("of_match") else [actor]) + schema[kind.type].fields)
        for kind in schema["Event"].fields
        if kind.type in schema and kind.name not in ("match_ended", "script_error")
    ]
