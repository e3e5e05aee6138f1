"""Levels as people bring them: faulty, far away, in several files, or with rules by name."""

import unittest

from geometry import Faces, Gltf, box, flipped, floor, moved, obj, wall, yard
from programs import serving
from workbench import TWO_SIDES, Workbench

TILE_METERS = 25.6
FAR = (500_000, 1000, -2_000_000)

FAR_SCENARIO = """
level: {level}
script: far.lua
zones: {{post: {{at: [{x}, {y}, {z}], radius: 11}}}}
spawns:
  - {{name: guard, faction: red, at: [{x}, {y}, {north}], zone: post}}
  - {{name: raider, faction: blue, at: [{x}, {y}, {south}], advance_to: [{x}, {y}, {north}]}}
"""
FAR_SCRIPT = """
function on.start()
  local at = position("guard")
  teleport("guard", {at.x + 4, at.y, at.z})
  emit("moved", {x = position("guard").x, gap = distance("guard", at)})
end
function on.shot(who, hit, from) emit("heard", {z = from.z}) end
"""


class FaultyLevelTest(Workbench):
    def test_a_floor_that_faces_down_names_the_option_that_flips_it(self) -> None:
        slab = box(-12, 12, -12, 12, -1, 0)
        for faces in (
            flipped(yard()),
            flipped(yard()[:1]) + yard()[1:],
            flipped(slab + yard()[1:]),
        ):
            self.write("down.obj", obj(faces))
            self.assertRegex(self.error("bake", "down.obj"), "floor faces down.*--flip-faces")
            self.assertTrue(self.has_path("down.obj", (0, 0, -9), (0, 0, 9), "--flip-faces"))

    def test_a_double_sided_floor_may_face_either_way(self) -> None:
        gltf = Gltf()
        gltf.node("ground", mesh=gltf.mesh(flipped(yard()[:1]), double_sided=True))
        gltf.node("house", mesh=gltf.mesh(yard()[1:], double_sided=True))
        report = self.report("bake", self.write("down.gltf", gltf.text()))
        self.assertRegex(report["warnings"][0], "floor faces down, so 1 .*double-sided")
        self.assertEqual(
            report["islands"], self.report("bake", self.write("up.obj", obj(yard())))["islands"]
        )

    def test_a_room_that_is_inside_out_is_warned_of(self) -> None:
        self.write("room.obj", obj(box(-12, 12, -12, 12, 0, 5) + flipped(yard()[1:])))
        self.assertRegex(self.report("bake", "room.obj")["warnings"][0], "inside out.*--flip-faces")
        self.assertEqual(self.report("bake", "room.obj", "--flip-faces")["warnings"], [])

    def test_ceilings_skies_and_thick_ground_are_no_fault(self) -> None:
        sky = flipped(floor(-200, 200, -200, 200, 40))
        two_sided = flipped(yard())
        for faces in (yard() + sky, yard() + two_sided, box(-12, 12, -12, 12, -5, 0) + yard()[1:]):
            self.write("sound.obj", obj(faces))
            self.assertEqual(self.report("bake", "sound.obj")["warnings"], [])

    def test_centimetres_get_the_extent_and_the_scale(self) -> None:
        self.write("cm.obj", obj(moved(yard() + floor(-30, 30, -30, 30), scale=100)))
        self.assertRegex(self.error("bake", "cm.obj"), r"6000 x 300 x 6000 m.*--scale.*0\.01")
        self.assertEqual(self.report("bake", "cm.obj", "--scale=0.01")["warnings"], [])

    def test_z_up_gets_the_extent_and_the_axis(self) -> None:
        self.write("z.obj", obj([[(x, -z, y) for x, y, z in face] for face in yard()]))
        self.assertRegex(self.report("bake", "z.obj")["warnings"][0], "24 x 24 x 3 m.*--up z")
        self.assertTrue(self.has_path("z.obj", (0, 0, -9), (0, 0, 9), "--up=z"))

    def test_a_stray_far_below_is_named(self) -> None:
        self.write("stray.obj", obj([*yard(), [(3, -2000, 4), (3, -2000, 5), (4, -2000, 4)]]))
        self.assertIn("[3, -2000, 4] is a stray", self.error("bake", "stray.obj"))

    def test_another_format_is_told_to_export(self) -> None:
        self.assertIn("export it", self.error("run", self.write("town.fbx", b"Kaydara FBX\0")))

    def test_a_name_in_the_wrong_case_is_suggested(self) -> None:
        self.write("Yard.obj", obj(yard()))
        self.assertIn("did you mean 'Yard.obj'", self.error("bake", "yard.obj"))


class GeometryTest(Workbench):
    def test_a_door_is_open_at_any_angle_and_offset(self) -> None:
        room = floor(-3, 3, -3, 3) + box(-3, -0.6, -0.1, 0.1, 0, 3) + box(0.6, 3, -0.1, 0.1, 0, 3)
        for degrees in (0, 17, 45, 71):
            by = (degrees * 0.37, 0, degrees * -0.11)
            self.write("door.obj", obj(moved(room, by, degrees=degrees)))
            start, end = moved([[(2, 0, -2), (2, 0, 2)]], by, degrees=degrees)[0]
            self.assertTrue(self.has_path("door.obj", start, end), degrees)

    def test_nobody_spawns_or_goes_inside_a_closed_box(self) -> None:
        self.write("box.obj", obj(floor(-12, 12, -12, 12) + box(-5, 5, -5, 5, 0, 4)))
        self.assertEqual(self.ask("box.obj", "path", (9, 0, 9), (0, 0, 0))["status"], "OFF_MESH")
        for row in self.trace("box.obj", "--seconds=20"):
            self.assertGreater(max(abs(float(row["x"])), abs(float(row["z"]))), 5, row)
        spawn = "spawns: [{faction: red, at: [0, 0, 0]}]"
        self.write("in.yaml", f"level: box.obj\n{TWO_SIDES}{spawn}")
        self.assertIn("off the navmesh", self.error("check", "in.yaml"))

    def test_a_route_up_open_stairs_on_a_tile_border_starts_at_the_bottom(self) -> None:
        faces = floor(-8, 8, -4, 4) + box(3, 6, -1.5, 1.5, 2.9, 3)
        for step in range(15):
            faces += box(
                0.4 * step - 3, 0.4 * step - 2.6, -1, 1, 0.2 * step + 0.15, 0.2 * step + 0.2
            )
        self.write("stairs.obj", obj(moved(faces, (TILE_METERS, 0, 0))))
        under, over = (TILE_METERS + 4.5, 0, 0), (TILE_METERS + 4.5, 3, 0)
        points = self.ask("stairs.obj", "path", under, over)["points"]
        self.assertLess(min(point["x"] for point in points), TILE_METERS - 2)

    def test_a_wall_of_no_thickness_on_a_tile_border_stops_paths_and_sight(self) -> None:
        faces = floor(-4, 4, -4, 4) + wall((0, -4), (0, 4), 0, 3)
        self.write("wall.obj", obj(moved(faces, (TILE_METERS, 0, 0))))
        west, east = (TILE_METERS - 2, 1, 0), (TILE_METERS + 2, 1, 0)
        self.assertEqual(self.ask("wall.obj", "path", west, east)["status"], "UNREACHABLE")
        for start, end in ((west, east), (east, west)):
            self.assertFalse(self.ask("wall.obj", "sight", start, end)["clear"])

    def test_a_long_link_works_and_one_in_the_air_is_named(self) -> None:
        self.write("gulf.obj", obj(floor(-6, 0, -3, 3) + floor(38, 44, -3, 3)))
        links = "links: {rope: {kind: jump, from: [-1, 0, 0], to: [39, 0, 0]}}\n"
        spawn = "spawns: [{faction: red, at: [-4, 0, 0], advance_to: [42, 0, 0]}]"
        self.write("gulf.yaml", f"level: gulf.obj\nend_when: script\n{TWO_SIDES}{links}{spawn}")
        self.assertAlmostEqual(
            self.ask("gulf.yaml", "path", (-4, 0, 0), (42, 0, 0))["length"], 46, 0
        )
        self.assertGreater(float(self.trace("gulf.yaml", "--seconds=15")[-1]["x"]), 38)
        error = self.error("check", "gulf.yaml", "--set=links.rope.to=[20, 9, 0]")
        self.assertIn("links.rope.to: [20, 9, 0] is off the navmesh", error)

    def test_a_skirmish_on_a_vast_level_starts_round_what_is_built(self) -> None:
        self.write("vast.obj", obj(floor(-1200, 300, -12, 12) + yard()[1:]))
        rows = self.trace("vast.obj", "--soldiers=4", "--seconds=60")
        self.assertLess(max(abs(float(row["x"])) for row in rows[:4]), 115)
        self.assertLess(min(int(row["health"]) for row in rows), 100)

    def test_the_only_gap_in_a_wall_is_found_300_metres_away(self) -> None:
        self.write("long.obj", obj(floor(0, 310, 0, 8) + box(0, 305, 3.9, 4.1, 0, 3)))
        self.assertAlmostEqual(
            self.ask("long.obj", "path", (5, 0, 2), (5, 0, 6))["length"], 601.8, delta=1
        )


class FarLevelTest(Workbench):
    def setUp(self) -> None:
        super().setUp()
        self.write("near.obj", obj(yard()))
        self.write("far.obj", obj(moved(yard(), FAR)))
        self.write("far.lua", FAR_SCRIPT)
        for name, (x, y, z) in (("near", (0, 0, 0)), ("far", FAR)):
            places = {"x": x, "y": y, "z": z, "north": z - 9, "south": z + 9}
            self.write(
                f"{name}.yaml", TWO_SIDES + FAR_SCENARIO.format(level=f"{name}.obj", **places)
            )

    def test_it_has_the_same_paths_in_its_own_coordinates(self) -> None:
        ends = [(0.123, 0, -9), (1, 0, 9.456)]
        near = self.ask("near.obj", "path", *ends)
        far = self.ask("far.obj", "path", *moved([ends], FAR)[0])
        self.assertEqual(far["length"], near["length"])
        self.assertGreater(len(near["points"]), 2)
        for here, there in zip(near["points"], far["points"], strict=True):
            for axis, offset in zip("xyz", FAR, strict=True):
                self.assertAlmostEqual(there[axis] - offset, here[axis], places=3)
        report = self.report("bake", "far.obj")
        self.assertEqual((report["bounds"]["max"]["x"], report["warnings"]), (500_012, []))
        self.assertAlmostEqual(report["islands"][0]["bounds"]["min"]["y"], 1000, places=2)

    def test_it_hosts_the_same_battle_in_its_own_coordinates(self) -> None:
        for near, far in (("near.yaml", "far.yaml"), ("near.obj", "far.obj")):
            traces = [self.trace(name, "--seconds=8") for name in (near, far)]
            for here, there in zip(*traces, strict=True):
                self.assertAlmostEqual(float(there["z"]) - FAR[2], float(here["z"]), delta=0.002)
        moved_to, heard, *_ = self.events("emitted", "far.yaml")
        self.assertEqual(moved_to["emitted"]["data"], {"x": 500_004, "gap": 4})
        self.assertAlmostEqual(heard["emitted"]["data"]["z"], FAR[2], delta=12)
        self.assertAlmostEqual(
            self.events("shot", "far.yaml")[0]["shot"]["from"]["x"], FAR[0], delta=12
        )

    def test_its_saves_and_its_server_know_the_origin(self) -> None:
        self.enfilade("run", "far.yaml", "--seconds=1", "--save=far.save", "--record=far.rec")
        self.enfilade("replay", "far.rec", "--verify")
        self.assertAlmostEqual(
            float(self.trace("far.save", "--seconds=1")[0]["x"]), FAR[0], delta=12
        )
        with serving("serve", "far.yaml", cwd=self.folder) as server:
            match = server.call("GetMatch", "MatchService")["match"]
        self.assertEqual((match["origin"]["x"], match["bounds"]["max"]["x"]), (FAR[0], 12))


class PartsTest(Workbench):
    def write_screens(self) -> None:
        ground, screen = floor(-6, 6, -6, 6), box(-0.1, 0.1, -6, 6, 0, 3)
        self.write(
            "a.obj", obj(ground, "o Ground") + obj(screen, "o Big Screen\nusemtl fx/Glass #2")
        )
        gltf = Gltf()
        gltf.node("Ground", mesh=gltf.mesh(ground))
        gltf.node("Big Screen", children=[gltf.node("pane", mesh=gltf.mesh(screen, "fx/Glass #2"))])
        self.write("a.gltf", gltf.text())

    def test_rules_by_name_say_what_geometry_blocks(self) -> None:
        self.write_screens()
        for level in ("a.obj", "a.gltf"):
            self.assertEqual(self.effects(level), (False, False))
            for rule, expected in (
                ("ignore=Big Screen", (True, True)),
                ("block_movement_only='*/glass #2'", (False, True)),
                ("block_sight_only=[big*]", (True, False)),
            ):
                self.assertEqual(self.effects(level, f"--set=level.{rule}"), expected, rule)
            report = self.report(
                "bake", level, "--dry-run", "--set=level.ignore=[Big Screen, Grund]"
            )
            self.assertEqual(report["triangles"], 14)
            self.assertRegex(report["warnings"][0], "'Grund'; did you mean 'Ground'")

    def test_an_editors_helper_faces_are_pointed_out(self) -> None:
        self.write("q.obj", obj(yard()) + obj(box(8, 9, 8, 9, 0, 2), "usemtl common/trigger"))
        self.assertRegex(
            self.report("bake", "q.obj")["warnings"][0], "common/trigger.*level.ignore"
        )

    def test_several_files_form_one_level(self) -> None:
        self.write("maps/west.obj", "v -6 0 -6\nv -6 0 6\nv 0 0 6\nv 0 0 -6\nf 1 2 3 4\n")
        self.write("maps/east.obj", "v 0 0 -6\nv 0 0 6\nv 6 0 6\nv 6 0 -6\nf 1 2 3 4\n")
        gltf = Gltf()
        gltf.node("post", mesh=gltf.mesh(box(-1, 1, -1, 1, 0, 3)))
        self.write("maps/post.gltf", gltf.text())
        for level in (
            "[west.obj, east.obj, post.gltf]",
            "{file: post.gltf, files: [west.obj, east.obj]}",
        ):
            self.write("maps/all.yaml", f"level: {level}")
            self.assertEqual(self.effects("maps/all.yaml"), (True, False))
        self.assertIn(
            "gone.obj", self.error("bake", self.write("b.yaml", "level: [maps/west.obj, gone.obj]"))
        )

    def write_walkable(self, pieces: Faces) -> str:
        self.write("yard.obj", obj(yard()))
        self.write("nav.obj", obj(pieces))
        return self.write("nav.yaml", "level: {file: yard.obj, walkable: nav.obj}\n")

    def test_a_hand_made_surface_is_joined_where_its_pieces_meet(self) -> None:
        # Corner to corner with a crack, then corners on an edge, a step, and one that faces down.
        pieces = floor(-10, -6, -10, 0) + floor(-10, -6, 0.005, 10) + floor(-6, 6, 7, 9)
        pieces += flipped(floor(6, 10, -10, 10, 0.3)) + floor(-5, 5, -10, -8)
        level = self.write_walkable(pieces)
        path = self.ask(level, "path", (-6, 0, -9), (6, 0.3, -9))
        self.assertAlmostEqual(path["length"], 16 + 12 + 16, delta=0.5)
        self.assertEqual(self.ask(level, "path", (-8, 0, 0), (0, 0, -9))["status"], "UNREACHABLE")
        self.assertFalse(self.ask(level, "sight", (0, 1, -9), (0, 1, 9))["clear"])
        self.assertEqual(
            [island["area"] for island in self.report("bake", level)["islands"]][1], 20
        )

    def test_soldiers_keep_to_a_hand_made_surface(self) -> None:
        self.write_walkable(floor(-10, -6, -10, 10) + floor(-6, 6, 7, 9) + floor(6, 10, -10, 10))
        rows = self.trace(
            "yard.obj", "--set=level.walkable=nav.obj", "--soldiers=4", "--seconds=60"
        )
        for row in rows:
            self.assertTrue(abs(float(row["x"])) > 5.99 or 6.99 < float(row["z"]) < 9.01, row)
        self.assertLess(min(int(row["health"]) for row in rows), 100)


if __name__ == "__main__":
    unittest.main()
