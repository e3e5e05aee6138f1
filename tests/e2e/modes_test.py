"""Modes as a designer meets them: on a bare level, marked in glTF, malformed, and from the docs."""

import math
import re
import unittest
from pathlib import Path

from geometry import Gltf, box, floor, obj
from workbench import TWO_SIDES, Workbench

KINDS = ["team_deathmatch", "domination", "capture_the_flag", "demolition"]
MANUAL = Path(__file__).parents[2] / "docs/modes.md"
BASES = "player_spawns: [{faction: red, at: [-25, 0, 0]}, {faction: blue, at: [25, 0, 0]}]\n"


def walled_field():
    walls = [box(x, x + 1, z, z + 14, 0, 3) for x, z in ((-18, -16), (0, -7), (17, 2))]
    return sum(walls, floor(-35, 35, -20, 20))


class ModesTest(Workbench):
    def setUp(self):
        super().setUp()
        self.write("field.obj", obj(walled_field()))

    def test_each_mode_is_scored_in_and_ends_on_a_bare_level(self):
        for kind in KINDS:
            report = self.report("run", "field.obj", f"--mode={kind}", "--set=mode.score_limit=2")
            self.assertTrue(report["ended"], kind)
            self.assertGreater(sum(side["score"] for side in report["factions"].values()), 0, kind)

    def test_the_manual_s_escort_mode_is_short_and_won_from_both_sides(self):
        script = re.search(r"```lua\n(-- Escort.*?)```", MANUAL.read_text(), re.S)[1]
        self.assertLess(len(script.splitlines()), 80)
        self.write("escort.lua", script)
        self.enfilade("check", "field.obj", "--mode=escort.lua")
        reasons = {
            event["scored"]["reason"]
            for seed in (1, 2, 3)
            for event in self.events("scored", "field.obj", "--mode=escort.lua", f"--seed={seed}")
        }
        self.assertLessEqual({"the VIP got out", "the VIP is dead"}, reasons)

    def test_placed_objectives_leave_those_of_other_modes_alone(self):
        written = "objectives: {a: {kind: hold, at: [0, 0, 15], modes: [domination]}}\n"
        self.write("game.yaml", "level: field.obj\n" + written)
        flags = ("--mode=demolition", "--set=mode.score_limit=1")
        self.assertEqual(self.events("script_error", "game.yaml", *flags), [])
        changes = self.events("objective_changed", "game.yaml", *flags)
        names = {event["objective_changed"]["objective"] for event in changes}
        self.assertIn(names, [{"a2"}, {"b"}, {"a2", "b"}])

    def test_a_base_may_be_on_a_ledge_with_no_way_back(self):
        ground = box(0, 8, 0, 8, 0, 3) + floor(8, 45, 0, 8) + floor(37, 45, 8, 40)
        self.write("ledge.obj", obj(ground))
        self.write(
            "ledge.yaml",
            "level: ledge.obj\nmode: {kind: team_deathmatch, team_size: 1, score_limit: 1}\n"
            "links: {ledge: {kind: drop, from: [7, 3, 4], to: [10, 0, 4]}}\n"
            "player_spawns: [{faction: red, at: [3, 3, 4]}, {faction: blue, at: [41, 0, 36]}]\n"
            + TWO_SIDES,
        )
        self.assertTrue(self.report("run", "ledge.yaml")["ended"])

    def test_a_sequence_of_a_mode_ends_with_its_own_condition_s_name(self):
        self.write(
            "wait.lua",
            "function condition.go() return true end\n"
            'function on.start() sequence("red.1", {{wait = 5}}, {break_when = "go"}) end\n',
        )
        (end,) = self.events("sequence_ended", "field.obj", "--mode=wait.lua", "--seconds=20")
        self.assertEqual(end["sequence_ended"]["how"], "go")

    def test_a_level_is_marked_for_several_modes(self):
        gltf = Gltf()
        gltf.node("ground", mesh=gltf.mesh(walled_field()))
        gltf.mark("west", "player_spawn", (-30, 0, 0), faction="red")
        gltf.mark("east", "player_spawn", (30, 0, 0), faction="blue")
        gltf.mark("hill", "objective", (-25, 0, 9), kind="hold", modes="domination")
        gltf.mark("ball", "objective", (-25, 0, -9), kind="carry", modes="capture_the_flag")
        self.write("a.gltf", gltf.text())
        for kind, name in (("domination", "hill"), ("capture_the_flag", "ball")):
            flags = [f"--mode={kind}", "--set=mode.team_size=2", "--seconds=40"]
            changes = self.events("objective_changed", "a.gltf", *flags)
            self.assertEqual({event["objective_changed"]["objective"] for event in changes}, {name})
        rows = self.trace("a.gltf", "--mode=domination", "--seconds=1")[-10:]
        self.assertEqual(len({row["name"] for row in rows}), 10)
        for row in rows:
            base = (-30 if row["faction"] == "red" else 30, 0)
            self.assertLess(math.dist((float(row["x"]), float(row["z"])), base), 8)

    def test_check_names_the_fault_of_a_malformed_mode(self):
        self.write("broken.lua", "function on.start(\n")
        for text, cause in (
            ("mode: dominashun", "domination"),
            ("mode: {score_limit: 5}", "needs a 'kind'"),
            ("mode: {kind: domination, team_size: 0}", "team_size"),
            ("mode: {kind: domination, params: {score_intervall: 1}}", "score_interval"),
            ("mode: {kind: demolition, sides: [red]}", "two sides"),
            ("mode: {script: broken.lua}", "broken.lua"),
            ("objectives: {a: {kind: hold}}", "'at'"),
            ("objectives: {a: {kind: escort, at: [5, 0, 0]}}", "subject"),
            ("objectives: {a: {kind: hold, at: [500, 0, 0]}}", "objectives.a"),
        ):
            self.write("a.yaml", f"level: field.obj\n{TWO_SIDES}{BASES}{text}")
            self.assertIn(cause, self.error("check", "a.yaml"), text)

    def test_check_refuses_an_objective_that_a_side_cannot_reach(self):
        self.write("split.obj", obj(floor(-35, -5, -20, 20) + floor(5, 35, -20, 20)))
        objectives = "objectives: {a: {kind: hold, at: [-15, 0, 0]}}"
        self.write("a.yaml", f"level: split.obj\nmode: domination\n{TWO_SIDES}{BASES}{objectives}")
        error = self.error("check", "a.yaml")
        self.assertIn("'blue' cannot reach it", error)
        self.assertNotIn("'red'", error)


if __name__ == "__main__":
    unittest.main()
