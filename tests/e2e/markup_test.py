"""Spawns, zones and links that are marked in a glTF file, and what `check` says of a design."""

import shutil
import unittest
from pathlib import Path
from typing import Any

from geometry import Gltf, box, floor, obj, yard
from workbench import TWO_SIDES, Workbench

BLENDER_EXPORT = Path(__file__).parents[1] / "fixtures/blender/outpost.glb"
QUARTER_TURN = [0, 0.70710678, 0, 0.70710678]


def marked_yard() -> Gltf:
    gltf = Gltf()
    gltf.node("ground", mesh=gltf.mesh(yard()))
    gltf.mark("guards", "spawn", (0, 0, -9), faction="red", count=2, radius=1)
    gltf.mark("raiders", "Spawn", (0, 0, 9), faction="blue", count=3, advance_to="guards")
    return gltf


class MarkupTest(Workbench):
    def test_a_door_shuts_its_doorway_however_it_is_built(self) -> None:
        def stood_up(gltf: Gltf) -> dict[str, Any]:
            lying = gltf.mesh(box(-6, 6, -3, 0, -0.2, 0.2))
            return {"mesh": lying, "rotation": [0.70710678, 0, 0, 0.70710678]}

        def on_a_child(gltf: Gltf) -> dict[str, Any]:
            leaf = gltf.mesh(box(-0.2, 0.2, -6, 6, 0, 3))
            return {"children": [gltf.node("leaf", mesh=leaf, rotation=QUARTER_TURN)]}

        for build in (stood_up, on_a_child):
            gltf = Gltf()
            gltf.node("ground", mesh=gltf.mesh(floor(-6, 6, -6, 6)))
            gltf.node("door", extras={"enfilade": "blocker"}, **build(gltf))
            gltf.mark("walker", "spawn", (5, 0, -4), faction="red", advance_to="[5, 0, 4]")
            self.write("a.gltf", gltf.text())
            rows = self.trace("a.gltf", "--seconds=4", "--set=end_when=script")
            self.assertLess(max(float(row["z"]) for row in rows), 0, build.__name__)

    def test_blenders_export_plays_with_no_scenario(self) -> None:
        shutil.copy(BLENDER_EXPORT, self.folder)
        markup = self.report("bake", "outpost.glb")["markup"]
        self.assertEqual(markup, {"spawn": 2, "player_spawn": 1, "zone": 1, "link": 1})
        self.enfilade("check", "outpost.glb", "--strict")
        self.assertTrue(self.events("link_taken", "outpost.glb"))
        self.assertIn(self.report("run", "outpost.glb")["winner"], ("red", "blue"))

    def test_a_scenario_and_its_settings_lie_over_the_markup(self) -> None:
        self.write("a.gltf", marked_yard().text())
        self.write("a.yaml", "level: a.gltf\nspawns: [{name: guards, count: 5}]")
        for arguments, red, blue in (
            (["a.gltf"], 2, 3),
            (["a.gltf", "--soldiers=8"], 4, 4),
            (["a.yaml", "--set=spawns.raiders.count=7"], 5, 7),
        ):
            factions = self.report("run", *arguments, "--seconds=0")["factions"]
            self.assertEqual((factions["red"]["alive"], factions["blue"]["alive"]), (red, blue))
        self.assertIn(
            "'faction' is missing", self.error("check", "a.yaml", "--set=level.ignore_markup=on")
        )

    def test_a_node_gives_its_place_and_facing_through_its_parents(self) -> None:
        gltf = marked_yard()
        child = gltf.mark("scout", "spawn", (0, 0, 4), faction="red", archetype="dummy")
        gltf.node("group", translation=(1, 0, 3), rotation=QUARTER_TURN, children=[child])
        rows = self.trace(self.write("a.gltf", gltf.text()), "--scale=2", "--seconds=0.1")
        scout = next(row for row in rows if row["name"] == "scout")
        self.assertEqual([float(scout[key]) for key in ("x", "z", "facing")], [10, 6, 90])

    def test_a_mesh_gives_a_blocker_its_size_and_is_not_part_of_the_level(self) -> None:
        gltf = Gltf()
        gltf.node("ground", mesh=gltf.mesh(floor(-6, 6, -6, 6)))
        gate = gltf.mesh(box(-6, 6, -0.2, 0.2, -1, 1))
        gltf.node("gate", mesh=gate, translation=(0, 1, 0), extras={"enfilade": "blocker"})
        gltf.mark("walker", "spawn", (5, 0, -4), faction="red", advance_to="[5, 0, 4]")
        self.write("a.gltf", gltf.text())
        walk = ["a.gltf", "--seconds=4", "--set=end_when=script"]
        self.assertLess(max(float(row["z"]) for row in self.trace(*walk)), 0)
        opened = self.trace(*walk, "--set=blockers.gate.enabled=no")
        self.assertGreater(max(float(row["z"]) for row in opened), 3)

    def test_a_marked_door_is_opened_on_the_way_unless_it_is_locked(self) -> None:
        gltf = Gltf()
        gltf.node("ground", mesh=gltf.mesh(floor(-1, 1, -6, 6)))
        leaf = gltf.mesh(box(-1, 1, -0.05, 0.05, 0, 2.1))
        gltf.node("front", mesh=leaf, extras={"enfilade": "door"})
        gltf.mark("walker", "spawn", (0, 0, -4), faction="red", advance_to="[0, 0, 4]")
        walk = [self.write("a.gltf", gltf.text()), "--seconds=6", "--set=end_when=script"]
        self.assertEqual(len(self.events("door_changed", *walk)), 1)
        self.assertGreater(max(float(row["z"]) for row in self.trace(*walk)), 2)
        locked = self.trace(*walk, "--set=doors.front.locked=yes")
        self.assertLess(max(float(row["z"]) for row in locked), 0)

    def test_a_patrol_walks_its_children_in_order_of_name(self) -> None:
        gltf = Gltf()
        gltf.node("ground", mesh=gltf.mesh(floor(-6, 6, -6, 6)))
        stops = [
            gltf.node("stop 10", translation=(4, 0, 4)),
            gltf.node("stop 9", translation=(4, 0, 0)),
        ]
        gltf.node("round", children=stops, extras={"enfilade": "patrol_path", "mode": "once"})
        gltf.mark(
            "guard", "spawn", (3, 0, -1), faction="red", patrol_path="round", skills="idle, patrol"
        )
        last = self.trace(
            self.write("a.gltf", gltf.text()), "--seconds=9", "--set=end_when=script"
        )[-1]
        self.assertAlmostEqual(float(last["z"]), 4, delta=0.5)

    def test_faults_name_the_node(self) -> None:
        for marks, fields, cause in (
            ("spwan", {}, "did you mean 'spawn'"),
            ("zone", {"raduis": 3}, "did you mean 'radius'"),
            ("zone", {"radius": -3}, "too small"),
            ("link", {"kind": "jump"}, "'to' is missing"),
            ("link", {"kind": "jump", "to": "gaurds"}, "did you mean 'guards'"),
            ("spawn", {"faction": "red", "archetype": "riflman"}, "did you mean 'rifleman'"),
            ("spawn", {"faction": "red", "at": [0, 30, 0]}, "off the navmesh"),
        ):
            gltf = marked_yard()
            gltf.mark("odd", marks, (9, 0, 9), **fields)
            error = self.error("check", self.write("a.gltf", gltf.text()))
            self.assertRegex(error, f"a.gltf: node 'odd': .*{cause}")

    def test_a_node_without_the_key_is_pointed_out(self) -> None:
        gltf = marked_yard()
        gltf.node("hero", extras={"type": "spawn", "faction": "red"})
        warnings = self.report("bake", self.write("a.gltf", gltf.text()), "--dry-run")["warnings"]
        self.assertRegex(warnings[0], "node 'hero'.*'enfilade'")


class CheckTest(Workbench):
    """A yard, a platform 3 m high beside it, and a pit 3 m deep."""

    def warnings(self, more: str, parapet: bool = False) -> list[str]:
        faces = yard() + box(13, 19, -3, 3, 0, 3) + floor(-20, -13, -3, 3, -3)
        self.write("a.obj", obj(faces + box(13, 13.3, -3, 3, 3, 4.2) if parapet else faces))
        spawns = "spawns:\n  - {name: a, faction: red, at: [0, 0, 9]}\n"
        self.write("a.yaml", f"level: a.obj\n{TWO_SIDES}{spawns}{more}")
        warnings = self.enfilade("check", "a.yaml").stderr.splitlines()
        self.enfilade("check", "a.yaml", "--strict", code=1 if warnings else 0)
        return warnings

    def assert_warns(self, more: str, pattern: str) -> None:
        (warning,) = self.warnings(more)
        self.assertRegex(warning, r"a\.yaml:5: .*" + pattern)

    def test_spawns_that_cannot_reach_each_other(self) -> None:
        apart = "  - {name: b, faction: blue, at: [16, 3, 0]}\n"
        self.assert_warns(apart, r"'b' at \[16, 3, 0\] and 'a' at \[0, 0, 9\] cannot reach")
        ladder = "links: {up: {kind: ladder, from: [11, 0, 0], to: [14, 3, 0]}}"
        self.assertEqual(self.warnings(apart + ladder), [])

    def test_perches_that_cannot_be_reached(self) -> None:
        self.assert_warns("firing_points: {nest: [16, 3, 0]}", r"\[16, 3, 0\] cannot be reached")
        (warning,) = self.warnings("", parapet=True)
        self.assertRegex(warning, r"perch at \[13\.\d+, 3, .*cannot be reached")

    def test_a_one_way_trap(self) -> None:
        drop = "links: {fall: {kind: drop, from: [-11, 0, 0], to: [-15, -3, 0]}}"
        self.assert_warns(drop, r"'fall'.*one-way trap.*\[-15, -3, 0\]")
        self.assertEqual(self.warnings(drop.replace("drop", "climb")), [])

    def test_dead_links(self) -> None:
        for fields, cause in (
            ("kind: drop, from: [14, 3, 0], to: [11, 0, 0]", "start cannot be reached"),
            ("kind: climb, from: [9, 0, 9], to: [9, 1.5, 9]", "same ground"),
            ("kind: vault, from: [9, 0, 9], to: [7, 0, 9]", "can be walked"),
            ("kind: climb, from: [11, 0, 0], to: [14, 3, 0], character_classes: x", "class"),
        ):
            classes = "\ncharacter_classes: {x: }" if cause == "class" else ""
            self.assert_warns(
                f"links: {{l: {{{fields}}}}}{classes}", rf"'l' from \[.*dead.*{cause}"
            )

    def test_a_zone_without_cover_or_out_of_reach(self) -> None:
        held = "\n  - {name: b, faction: blue, at: [0, 0, -9], zone: z}\n"
        zones = "zones: {z: {at: [%s], radius: 2}}"
        (warning,) = self.warnings(held + zones % "9, 0, 9")
        self.assertRegex(warning, r"'z' at \[9, 0, 9\] has no cover")
        self.assertEqual(self.warnings(held + zones % "-6, 0, 6"), [])
        self.assertIn(
            "cannot walk to its zone at [16, 3, 0]", self.warnings(held + zones % "16, 3, 0")[0]
        )

    def test_unused_definitions(self) -> None:
        self.assert_warns("places: {well: [9, 0, 9]}", r"places.well at \[9, 0, 9\] is unused")
        self.assert_warns(
            "archetypes: {tank: {health: 9}, dummy: {health: 9}}", "archetypes.tank is unused"
        )
        self.write("a.lua", 'function on.start() teleport("a", "well" .. 1) end')
        self.assertEqual(self.warnings("places: {well1: [9, 0, 9]}\nscript: a.lua"), [])


if __name__ == "__main__":
    unittest.main()
