"""Builds messages from keywords, by their descriptors, so that new fields need no change here."""

import difflib
import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar, cast

from google.protobuf.descriptor import Descriptor, FieldDescriptor
from google.protobuf.message import Message
from google.protobuf.struct_pb2 import Struct

from enfilade.v1.commands_pb2 import Command
from enfilade.v1.geometry_pb2 import Vec3

Point = Vec3 | Iterable[float]
"""A position from the server, or any three numbers."""

Built = TypeVar("Built", bound=Message)


def xyz(point: Point) -> tuple[float, float, float]:
    """A point as a tuple, as `math.dist` and NumPy take it."""
    if isinstance(point, Vec3):
        return point.x, point.y, point.z
    numbers = tuple(map(float, point))
    if len(numbers) != 3:
        raise ValueError(f"a point has three numbers, and {numbers} has {len(numbers)}")
    return numbers


def command(kind: str, /, **fields: Any) -> Command:
    """A command of commands.proto, such as `command("teleport", who="red", to=(0, 0, 5))`."""
    return build(Command, **{kind: fields})


def build(message: type[Built], /, **fields: Any) -> Built:
    """Like the message's constructor, but a point may be three numbers."""
    return message(**_arguments(cast(Descriptor, message.DESCRIPTOR), fields))


def _arguments(message: Descriptor, fields: Mapping[str, Any]) -> dict[str, Any]:
    known = list(message.fields_by_name)
    for name in fields:
        if name not in known:
            nearest = difflib.get_close_matches(name, known, n=1)
            hint = f"did you mean '{nearest[0]}'?" if nearest else f"it has {', '.join(known)}"
            raise TypeError(f"{message.name} has no '{name}'; {hint}")
    return {name: _value(message.fields_by_name[name], value) for name, value in fields.items()}


def _value(field: FieldDescriptor, value: Any) -> Any:
    message = field.message_type
    if isinstance(value, str) and _is_repeated(field):
        return [value]
    if message is None or value is None or message.GetOptions().map_entry:
        return value
    if _is_repeated(field):
        return [_submessage(message, item) for item in value]
    return _submessage(message, value)


def _is_repeated(field: Any) -> bool:
    """Old releases of protobuf have only `label`, and new ones only `is_repeated`."""
    if hasattr(field, "is_repeated"):
        return bool(field.is_repeated)
    return bool(field.label == FieldDescriptor.LABEL_REPEATED)


def _submessage(message: Descriptor, value: Any) -> Any:
    if message is Struct.DESCRIPTOR and isinstance(value, Mapping):
        data = Struct()
        data.update(value)
        return data
    if isinstance(value, Mapping):
        return _arguments(message, value)
    if message is Vec3.DESCRIPTOR:
        return dict(zip("xyz", xyz(value), strict=True))
    return value


def settings(sets: Mapping[str, object] | None) -> list[str]:
    """As KEY.PATH=VALUE. JSON is YAML too."""
    return [
        f"{key}={value if isinstance(value, str) else json.dumps(value)}"
        for key, value in (sets or {}).items()
    ]
