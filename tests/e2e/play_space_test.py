"""Where soldiers fit, and which part of a level a skirmish is fought in."""

import math
import unittest

from geometry import Faces, Point, box, flipped, floor, moved, obj
from workbench import TWO_SIDES, Workbench


def doorway(width: float, height: float) -> Faces:
    """A floor with a wall across it at z = 0."""
    half = width / 2
    walls = box(-6, -half, -0.15, 0.15, 0, 3) + box(half, 6, -0.15, 0.15, 0, 3)
    return floor(-6, 6, -6, 6) + walls + box(-half, half, -0.15, 0.15, height, 3)


def walls_round(half: float, height: float) -> Faces:
    out = half + 0.3
    faces = box(-out, out, -out, -half, 0, height) + box(-out, out, half, out, 0, height)
    return faces + box(-out, -half, -half, half, 0, height) + box(half, out, -half, half, 0, height)


def blocks(apart: float, half: float, height: float) -> Faces:
    block = box(-half, half, -half, half, 0, height)
    places = [(x, 0, z) for x in (-apart, apart) for z in (-apart, apart)]
    return [face for place in places for face in moved(block, place)]


def arena() -> Faces:
    return floor(-14, 14, -14, 14) + walls_round(14, 5) + blocks(6, 1, 1.2)


class FitTest(Workbench):
    def test_a_door_of_the_promised_height_is_open_on_a_floor_at_any_height(self) -> None:
        for y in (0, 0.03, 0.1, 1.37, -20.05):
            for height, is_open in ((1.8, True), (1.9, True), (1.69, False)):
                self.write("door.obj", obj(moved(doorway(1.5, height), (0, y, 0))))
                self.assertEqual(
                    self.has_path("door.obj", (0, y, -3), (0, y, 3)), is_open, (y, height)
                )

    def test_no_floor_of_a_tower_vanishes_in_silence(self) -> None:
        floors = [floor(-2, 2, -2, 2, 3 * storey)[0] for storey in range(70)]
        self.assertEqual(
            len(self.report("bake", self.write("a.obj", obj(floors[:63])))["islands"]), 63
        )
        for count in (64, 70):
            error = self.error("bake", self.write("a.obj", obj(floors[:count])))
            self.assertRegex(error, f"{count} floors lie above each other.*limit is 63")
        self.write("a.yaml", "level: {file: a.obj, walkable: a.obj}")
        self.assertEqual(len(self.report("bake", "a.yaml")["islands"]), 70)

    def test_a_spiral_ramp_keeps_all_its_turns(self) -> None:
        def at(radius: float, step: int) -> Point:
            angle = step * math.tau / 24
            return (12 + radius * math.sin(angle), step / 8, 12 + radius * math.cos(angle))

        ramp: Faces = [[at(2, i), at(5, i), at(5, i + 1), at(2, i + 1)] for i in range(72)]
        self.assertTrue(self.has_path(self.write("a.obj", obj(ramp)), at(3.5, 2), at(3.5, 70)))

    def write_ogre(self, level: str, z: float = -4) -> str:
        self.write("door.obj", obj(doorway(1.3, 2.5)))
        return self.write(
            "a.yaml",
            f"level: {level}\n{TWO_SIDES}end_when: script\n"
            "character_classes: {ogre: {radius: 1}}\n"
            "archetypes: {ogre: {extends: rifleman, character_class: ogre}}\n"
            f"spawns: [{{faction: red, archetype: ogre, at: [0, 0, {z}], advance_to: [0, 0, 4]}}]",
        )

    def test_a_wide_class_does_not_pass_a_door_narrower_than_itself(self) -> None:
        rows = self.trace(self.write_ogre("door.obj"), "--seconds=8")
        self.assertLess(max(float(row["z"]) for row in rows), -1)
        self.assertIn("baked for 'ogre'", self.enfilade("run", "a.yaml", "--seconds=1").stderr)

    def test_a_radius_that_is_set_holds_for_walls_and_the_body_keeps_its_own(self) -> None:
        self.write_ogre("{file: door.obj, agent_radius: 0.4}")
        self.assertGreater(max(float(row["z"]) for row in self.trace("a.yaml", "--seconds=4")), 2)
        pair = ["a.yaml", "--seconds=2", "--set=spawns=[{faction: red, at: [0, 0, -3], count: 2}]"]
        pair.append("--set=character_classes.soldier.radius=1")
        self.assertIn("reaches into walls", self.enfilade("run", *pair).stderr)
        first, second = self.trace(*pair)[-2:]
        gap = sum((float(first[axis]) - float(second[axis])) ** 2 for axis in "xz") ** 0.5
        self.assertGreater(gap, 1.8)

    def test_a_scenario_with_no_room_for_the_wider_bake_still_opens(self) -> None:
        self.write_ogre("strip.obj")
        self.write("strip.obj", obj(floor(-0.9, 0.9, -6, 6)))
        self.assertIn("no room for a wider", self.enfilade("run", "a.yaml", "--seconds=1").stderr)

    def test_a_skirmish_is_baked_for_a_class_that_a_setting_widens(self) -> None:
        self.write("a.obj", obj(arena()))
        wide = "--set=character_classes.soldier.radius=1.5"
        for row in self.trace("a.obj", "--soldiers=4", "--seconds=10", wide):
            self.assertLess(max(abs(float(row["x"])), abs(float(row["z"]))), 12.6)


class PlaySpaceTest(Workbench):
    def play_space(self, faces: Faces) -> tuple[float, float]:
        """Its height, and how far it reaches along X."""
        bounds = self.report("bake", self.write("a.obj", obj(faces)))["islands"][0]["bounds"]
        return round(bounds["max"]["y"]), math.ceil(bounds["max"]["x"])

    def test_an_arena_comes_before_its_roof_and_an_empty_plane(self) -> None:
        roof = box(-60, 60, -60, 60, 5, 7) + moved(blocks(24, 10, 4), (0, 7, 0))
        plane = floor(-150, 150, -150, 150, -10)
        sky = flipped(box(-100, 100, -100, 100, -10, 40))
        for name, outside in (("roof", roof), ("plane", plane), ("sky", sky)):
            self.assertEqual(self.play_space(arena() + outside), (0, 14), name)
        self.assertEqual(self.play_space(arena()[1:] + floor(-150, 150, -150, 150)), (0, 14))

    def test_a_field_comes_before_a_sealed_room_and_a_cellar(self) -> None:
        field = floor(-30, 30, -30, 30) + blocks(12, 2, 1.2) + blocks(20, 1.5, 2.5)
        room = walls_round(5, 3) + box(-5.3, 5.3, -5.3, 5.3, 3, 3.3)
        cellar = flipped(box(-5, 5, -5, 5, -4, -1))
        for name, inside in (("room", room), ("cellar", cellar)):
            self.assertEqual(self.play_space(field + inside), (0, 30), name)

    def test_islands_that_are_close_in_rank_are_told_of(self) -> None:
        self.write("two.obj", obj(arena() + moved(arena(), (50, 0, 0), scale=0.9)))
        told = r"island 0 \(.* round \[0.*but island 1 \(.* round \[50.*--island 1"
        self.assertRegex(self.enfilade("run", "two.obj", "--seconds=1").stderr, told)
        self.assertRegex(self.enfilade("bake", "two.obj").stderr, told)
        self.assertNotIn(
            "rank", self.enfilade("run", "two.obj", "--seconds=1", "--island=1").stderr
        )
        self.write("one.obj", obj(arena()))
        self.assertNotIn("rank", self.enfilade("run", "one.obj", "--seconds=1").stderr)


if __name__ == "__main__":
    unittest.main()
