"""`enfilade run`, `bake`, `query`, `check` and `compare`, as a user runs them."""

import csv
import json
import math
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from programs import run

SCENARIO = """\
level: floor.obj
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns:
  - {name: "guard, north", faction: red, at: [0, 0, 0]}
  - {name: alpha, faction: blue, archetype: dummy, at: [0, 0, 10], count: 2, radius: 1}
"""
FLOOR = "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4\n"


class CliTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "floor.obj").write_text(FLOOR)
        (self.folder / "fight.yaml").write_text(SCENARIO)

    def enfilade(self, *arguments, stdin=""):
        return run("enfilade", *arguments, input=stdin, cwd=self.folder)

    def report(self, *arguments):
        result = self.enfilade(*arguments, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        return json.loads(result.stdout)

    def assert_refused(self, arguments, *causes):
        result = self.enfilade(*arguments)
        self.assertEqual((result.returncode, result.stdout), (2, ""), arguments)
        for cause in causes:
            self.assertIn(cause, result.stderr)

    def test_run_reports_what_its_events_and_trace_show(self):
        report = self.report("run", "fight.yaml", "--events=e.jsonl", "--trace=t.csv")
        self.assertEqual(report["winner"], "red")
        self.assertEqual(report["factions"]["blue"]["shots"], 0)

        events = [json.loads(line) for line in (self.folder / "e.jsonl").read_text().splitlines()]
        self.assertEqual({len(event) for event in events}, {3})
        hits = [event for event in events if event.get("shot", {}).get("hit")]
        self.assertEqual(len(hits), report["factions"]["red"]["hits"])
        killed = sorted(event["actor"] for event in events if "killed" in event)
        self.assertEqual(killed, ["alpha.1", "alpha.2"])

        with (self.folder / "t.csv").open() as trace:
            rows = [row for row in csv.DictReader(trace) if row["name"] == "guard, north"]
        self.assertEqual(",".join(rows[0]), "tick,name,faction,x,y,z,facing,health,stance,skill")
        self.assertEqual(len(rows), report["ticks"])

    def test_the_hash_depends_on_the_seed_and_not_on_threads_or_logs(self):
        run = ["run", "duel", "--set", "spawns.red.count=80", "--seconds=10"]
        first = self.report(*run, "--threads=1")["hash"]
        self.assertEqual(self.report(*run, "--threads=7", "--events=e.jsonl")["hash"], first)
        self.assertNotEqual(self.report(*run, "--seed=2")["hash"], first)

    def test_a_bare_level_gets_a_skirmish(self):
        factions = self.report("run", "floor.obj", "--soldiers=7", "--seconds=0")["factions"]
        self.assertEqual((factions["red"]["alive"], factions["blue"]["alive"]), (4, 3))

    def test_bake_reports_and_draws(self):
        self.assertEqual(self.report("bake", "floor.obj", "--dry-run")["triangles"], 2)
        report = self.report("bake", "floor.obj", "--scale=2", "--svg=plan.svg")
        self.assertEqual(report["bounds"]["max"]["x"], 40)
        self.assertAlmostEqual(report["walkable_area"], 79**2, delta=100)
        self.assertTrue(ElementTree.parse(self.folder / "plan.svg").getroot().tag.endswith("svg"))

    def test_query_gives_the_way_of_a_sound_and_bake_lists_the_rooms(self):
        def heard(*settings):
            line = "sound -17 1.5 -12 -20 1.5 -8\n"
            return json.loads(self.enfilade("query", "breach", *settings, stdin=line).stdout)

        shut, opened = heard(), heard("--set=doors.kitchen.open=true")
        self.assertAlmostEqual(shut["distance"], opened["distance"] + 10, delta=0.5)
        self.assertAlmostEqual(shut["heard_from"]["x"], -18.6, delta=0.8)
        baked = json.loads(self.enfilade("bake", "breach", "--json").stdout)
        doorway = min(
            baked["openings"], key=lambda one: math.dist(one["at"].values(), (-18.6, 0, -10))
        )
        self.assertTrue(all(baked["regions"][side]["indoors"] for side in doorway["regions"]))

    def test_query_answers_every_line(self):
        lines = "path 0 0 0 3 0 4\npath 0 0 0 90 0 0\nsight 0 1 0 0 -1 1\nsight nan 0 0 0 0 0\n"
        result = self.enfilade("query", "floor.obj", stdin=lines)
        near, far, sight, bad = (json.loads(line) for line in result.stdout.splitlines())
        self.assertEqual((near["status"], far["status"]), ("COMPLETE", "OFF_MESH"))
        self.assertAlmostEqual(near["length"], 5, places=3)
        self.assertFalse(sight["clear"])
        self.assertIn("line 4", bad["error"])
        self.assertEqual(result.returncode, 2)

    def test_every_built_in_scenario_is_valid(self):
        for scenario in (Path(__file__).parents[2] / "content/scenarios").glob("*.yaml"):
            result = self.enfilade("check", scenario.stem)
            self.assertEqual((result.returncode, result.stderr), (0, ""), scenario)

    def test_bad_input_is_named(self):
        self.assert_refused(["run", "gone.yaml"], "gone.yaml: no such file")
        self.assert_refused(["bake", "gone.glb"], "gone.glb: no such file")
        self.assert_refused(["run", "dual"], "did you mean 'duel'")
        self.assert_refused(["run", "duel", "--sead=2"], "did you mean '--seed'")
        self.assert_refused(["run", "duel", "--seconds=nan"], "--seconds", "not a number")
        self.assert_refused(["run", "duel", "--soldiers=4"], "bare level")
        for old, new, causes in [
            ("radius", "raduis", ["bad.yaml:5", "did you mean 'radius'"]),
            ("[0, 0, 10]", "[0, 0, 30]", ["bad.yaml:5", "alpha", "off the navmesh"]),
            ("[0, 0, 10]", "[0, .nan, 10]", ["bad.yaml:5", "finite"]),
        ]:
            (self.folder / "bad.yaml").write_text(SCENARIO.replace(old, new))
            self.assert_refused(["check", "bad.yaml"], *causes)

    def test_a_failed_run_damages_no_file(self):
        (self.folder / "e.jsonl").write_text("precious")
        before = set(self.folder.iterdir())
        self.assert_refused(["run", "fight.yaml", "--events=e.jsonl", "--trace=no/t.csv"], "no/t")
        self.assertEqual((self.folder / "e.jsonl").read_text(), "precious")
        self.assertEqual(set(self.folder.iterdir()), before)
        self.assert_refused(["run", "fight.yaml", "--trace=floor.obj"], "will not be overwritten")

    def test_compare_tells_two_tunings_apart(self):
        tougher = "--set-b=spawns.red.health=2000"
        report = self.report("compare", "duel", "--seeds=12", tougher)
        self.assertTrue(report["a"]["sides_swapped"])
        self.assertEqual(report["b"]["factions"]["red"]["wins"], 12)
        self.assertGreater(report["win_rate_changes"]["red"]["value"], 0)


if __name__ == "__main__":
    unittest.main()
