"""Writes small levels for tests, as OBJ and as glTF."""

import base64
import json
import math
import struct
from collections.abc import Sequence
from typing import Any

Point = tuple[float, float, float]
Face = Sequence[Point]
Faces = list[Face]


def floor(west: float, east: float, north: float, south: float, y: float = 0) -> Faces:
    return [[(west, y, north), (west, y, south), (east, y, south), (east, y, north)]]


def wall(start: tuple[float, float], end: tuple[float, float], low: float, high: float) -> Faces:
    """One face, with no thickness."""
    (x0, z0), (x1, z1) = start, end
    return [[(x0, low, z0), (x1, low, z1), (x1, high, z1), (x0, high, z0)]]


def box(west: float, east: float, north: float, south: float, low: float, high: float) -> Faces:
    """Closed, and facing outwards."""
    faces = floor(west, east, north, south, high) + flipped(floor(west, east, north, south, low))
    corners = [(west, north), (west, south), (east, south), (east, north)]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        faces += wall(start, end, low, high)
    return faces


def flipped(faces: Faces) -> Faces:
    return [face[::-1] for face in faces]


def moved(faces: Faces, by: Point = (0, 0, 0), scale: float = 1, degrees: float = 0) -> Faces:
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

    def place(x: float, y: float, z: float) -> Point:
        x, z = x * cos + z * sin, z * cos - x * sin
        return (x * scale + by[0], y * scale + by[1], z * scale + by[2])

    return [[place(*corner) for corner in face] for face in faces]


def yard() -> Faces:
    """24 m square, with a house across the middle and a low wall on each side of it."""
    faces = floor(-12, 12, -12, 12) + box(-3, 3, -2, 2, 0, 3)
    return faces + box(-8, -5, 5, 5.5, 0, 1.2) + box(5, 8, -5.5, -5, 0, 1.2)


def obj(faces: Faces, heading: str = "") -> str:
    """With negative indices, so that several can be joined."""
    lines = [heading]
    for face in faces:
        lines += [f"v {x:.6f} {y:.6f} {z:.6f}" for x, y, z in face]
        lines.append("f " + " ".join(str(index) for index in range(-len(face), 0)))
    return "\n".join(lines) + "\n"


class Gltf:
    def __init__(self) -> None:
        self._data = b""
        self._roots: list[int] = []
        lists = ("nodes", "meshes", "materials", "accessors", "bufferViews")
        self._lists: dict[str, list[Any]] = {name: [] for name in lists}

    def _add(self, kind: str, entry: dict[str, Any]) -> int:
        self._lists[kind].append(entry)
        return len(self._lists[kind]) - 1

    def mesh(self, faces: Faces, material: str = "stone", double_sided: bool = False) -> int:
        corners = [face[i] for face in faces for n in range(2, len(face)) for i in (0, n - 1, n)]
        data = b"".join(struct.pack("<3f", *corner) for corner in corners)
        view = {"buffer": 0, "byteOffset": len(self._data), "byteLength": len(data)}
        self._data += data
        accessor = {"componentType": 5126, "type": "VEC3", "count": len(corners)}
        accessor["bufferView"] = self._add("bufferViews", view)
        primitive = {
            "attributes": {"POSITION": self._add("accessors", accessor)},
            "material": self._add("materials", {"name": material, "doubleSided": double_sided}),
        }
        return self._add("meshes", {"primitives": [primitive]})

    def node(self, name: str, **properties: Any) -> int:
        index = self._add("nodes", {"name": name, **properties})
        self._roots = [root for root in self._roots if root not in properties.get("children", [])]
        self._roots.append(index)
        return index

    def mark(self, name: str, marks: str, at: Point, /, **fields: Any) -> int:
        return self.node(name, translation=at, extras={"enfilade": marks, **fields})

    def text(self, **top_level: Any) -> str:
        uri = "data:application/octet-stream;base64," + base64.b64encode(self._data).decode()
        buffers = [{"uri": uri, "byteLength": len(self._data)}]
        scenes = [{"nodes": self._roots}]
        head = {"asset": {"version": "2.0"}, "scenes": scenes, "buffers": buffers}
        return json.dumps(head | self._lists | top_level)
