"""Random towns, as OBJ. The east half is the west half turned round, so both ends are fair."""

import random
from dataclasses import dataclass

Point = tuple[float, float, float]

WEST_END: Point = (-62, 0, 0)
EAST_END: Point = (62, 0, 0)
# Every town has a redoubt here: a square of low walls, with a way in at each corner.
REDOUBT: Point = (27, 0, 0)

HALF_WIDTH, HALF_DEPTH = 68, 48
LOTS = [(x, z) for x in (-45, -27, -9) for z in range(-36, 37, 18)]
WALL_HEIGHT, LOW_COVER_HEIGHT, THICKNESS = 3.2, 1.2, 0.3


@dataclass(frozen=True)
class Box:
    west: float
    east: float
    north: float
    south: float
    top: float
    base: float = 0

    def moved(self, x: float, z: float) -> "Box":
        return Box(
            self.west + x, self.east + x, self.north + z, self.south + z, self.top, self.base
        )

    def turned(self, quarters: int) -> "Box":
        if quarters == 0:
            return self
        once = Box(self.north, self.south, -self.east, -self.west, self.top, self.base)
        return once.turned(quarters - 1)

    def obj(self) -> str:
        """Closed, and facing outwards."""
        ring = [(self.west, self.north), (self.west, self.south)]
        ring += [(self.east, self.south), (self.east, self.north)]
        lines = [f"v {x:.2f} {y:.2f} {z:.2f}" for y in (self.base, self.top) for x, z in ring]
        faces = [(4, 5, 6, 7), (3, 2, 1, 0)]
        faces += [(i, (i + 1) % 4, (i + 1) % 4 + 4, i + 4) for i in range(4)]
        lines += ["f " + " ".join(str(corner - 8) for corner in face) for face in faces]
        return "\n".join(lines) + "\n"


def low_wall(length: float) -> Box:
    return Box(-0.25, 0.25, -length / 2, length / 2, LOW_COVER_HEIGHT)


def solid_house(dice: random.Random) -> list[Box]:
    x, z = dice.uniform(3.5, 6), dice.uniform(3.5, 6)
    crate = Box(x, x + 1.2, -z, 1.2 - z, LOW_COVER_HEIGHT)
    return [Box(-x, x, -z, z, dice.uniform(4, 9)), crate]


def open_house(dice: random.Random) -> list[Box]:
    """Square, with a door in two opposite walls and a window in the other two."""
    half = dice.uniform(4.5, 6)
    boxes = [Box(-half, half, -half, half, WALL_HEIGHT + 0.2, WALL_HEIGHT)]
    for side in range(4):
        is_door = side % 2 == 0
        start = dice.uniform(1 - half, half - 3.4)
        end = start + (1.6 if is_door else 2.4)
        parts = [(-half, start, WALL_HEIGHT, 0.0), (end, half, WALL_HEIGHT, 0.0)]
        parts.append((start, end, WALL_HEIGHT, 2.3))
        if not is_door:
            parts.append((start, end, LOW_COVER_HEIGHT, 0.0))
        for west, east, top, base in parts:
            boxes.append(Box(west, east, -half, THICKNESS - half, top, base).turned(side))
    return boxes


def yard(dice: random.Random) -> list[Box]:
    return [
        low_wall(dice.uniform(3, 6)).turned(dice.randrange(2)).moved(x, dice.uniform(-4, 4))
        for x in (-4, 4)
    ]


def town_obj(seed: int) -> str:
    dice = random.Random(seed)
    half = [
        Box(-HALF_WIDTH - 1, -HALF_WIDTH, -HALF_DEPTH, HALF_DEPTH, 5),
        Box(-HALF_WIDTH - 1, HALF_WIDTH + 1, -HALF_DEPTH - 1, -HALF_DEPTH, 5),
    ]
    for x, z in LOTS:
        build = dice.choices([solid_house, open_house, yard], [5, 2, 3])[0]
        if (-x, 0, -z) == REDOUBT:
            half += [low_wall(8).moved(5.5, 0).turned(side).moved(x, z) for side in range(4)]
        else:
            quarters = dice.randrange(4)
            place = (x + dice.uniform(-1.5, 1.5), z + dice.uniform(-1.5, 1.5))
            half += [box.turned(quarters).moved(*place) for box in build(dice)]
        if dice.random() < 0.5:
            half.append(low_wall(2.5).moved(x + dice.uniform(-6, 6), z + 9))
    floor = Box(-HALF_WIDTH, HALF_WIDTH, -HALF_DEPTH, HALF_DEPTH, 0, -0.5)
    return "".join(box.obj() for box in [floor, *half, *(box.turned(2) for box in half)])
