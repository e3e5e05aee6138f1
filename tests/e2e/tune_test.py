"""`enfilade tune`: its answers, the scenario that it writes, and what it refuses."""

import json
import unittest

from geometry import obj, yard
from workbench import TWO_SIDES, Workbench

# Fights of a few seconds, between soldiers who stand in the open.
SHOOTOUT = f"""\
level: {{file: yard.obj}}
{TWO_SIDES}archetypes:
  gunman: {{extends: rifleman, skills: [idle, open_combat]}}
weapon_skills:
  keen: {{extends: assault_rifle}}
spawns:
  - {{name: red, faction: red, archetype: gunman, at: [-8, 0, 9], facing: 90, count: 2,
     weapon_skill: keen}}
  - {{name: blue, faction: blue, archetype: gunman, at: [8, 0, 9], facing: 270, count: 2}}
"""
HEALTH = "--vary=spawns.red.health=20..400"
BRIEFLY = ("--goal=wins.red=max", "--fights=100", "--seconds=2")


class TuneTest(Workbench):
    def setUp(self):
        super().setUp()
        self.write("in/yard.obj", obj(yard()))
        self.scenario = self.write("in/shootout.yaml", SHOOTOUT)

    def tune(self, *flags, code=0):
        return json.loads(self.enfilade("tune", self.scenario, *flags, "--json", code=code).stdout)

    def hash_of(self, *arguments):
        return self.report("run", *arguments, "--seconds=5")["hash"]

    def test_it_reaches_a_win_rate_on_seeds_that_it_never_saw(self):
        aim = "--vary=weapon_skills.keen.master_accuracy_multiplier=0.2..2"
        report = self.tune(aim, "--vary=spawns.red.count=1..3", "--goal=wins.red=0.75")
        self.assertTrue(report["reached"])
        self.assertLessEqual(report["fights"], 4000)
        self.assertRegex(" ".join(report["settings"]), r"^\S+multiplier=[\d.]+ \S+count=[123]$")
        sets = [f"--set={setting}" for setting in report["settings"]]
        others = self.report("compare", self.scenario, *sets, "--seed=900001", "--seeds=2000")["a"]
        self.assertAlmostEqual(others["factions"]["red"]["win_rate"]["value"], 0.75, delta=0.06)

        seeds = (f"--seed={report['first_confirming_seed']}", "--seeds=800")
        again = self.report("compare", self.scenario, *sets, *seeds)["a"]
        self.assertEqual(report["confirmation"], again)

    def test_it_says_when_a_goal_is_out_of_reach(self):
        flags = ("--vary=spawns.red.health=10..40", "--goal=wins.red=0.9", "--fights=200")
        result = self.enfilade("tune", self.scenario, *flags, code=1)
        self.assertRegex(result.stdout, r"wins.red=0.9: [\d.]+% \(.* to .*\), out of reach")
        self.assertIn("of 200 fights", result.stderr)

    def test_the_answer_is_the_same_on_any_number_of_threads(self):
        flags = (HEALTH, "--vary=weapons.assault-rifle-b.reload_time=1..3", "--fights=300")
        flags += ("--goal=deaths.red=min", "--goal=seconds=max")
        reports = [self.tune(*flags, f"--threads={threads}") for threads in (1, 2, 19)]
        self.assertEqual(reports[0], reports[1])
        self.assertEqual(reports[0], reports[2])
        self.assertLess(reports[0]["goals"][0]["figure"]["value"], 0.5)

    def test_the_scenario_that_it_writes_plays_as_the_settings_do(self):
        self.write("in/hard.csv", "class,assault-rifle-b\nlight-class,50\n")
        (self.folder / "out").mkdir()
        mine = ("--set=damage_table=in/hard.csv", "--set=archetypes.gunman.grenades=[]")
        for number, (given, varied) in enumerate(
            [
                ((self.scenario, *mine), "archetypes.gunman.skill_params.idle.look_time=1..2"),
                ((self.scenario, "--cell-size=0.2"), "spawns.0.at.x=-9..-7"),
                (("in/yard.obj",), "spawns.red.count=1..3"),
                (("duel",), "spawns.red.health=50..300"),
                (("ambush",), "archetypes.rifleman.health=50..300"),
            ]
        ):
            with self.subTest(given):
                out = f"out/{number}.yaml"
                report = self.report("tune", *given, f"--vary={varied}", *BRIEFLY, f"--out={out}")
                tuned = self.hash_of(*given, f"--set={report['settings'][0]}")
                self.assertEqual(self.hash_of(out), tuned)
        self.assertIn("\ninclude: ../in/shootout.yaml\n", (self.folder / "out/0.yaml").read_text())
        self.assertIn("\ninclude: duel\n", (self.folder / "out/3.yaml").read_text())

    def test_it_replaces_only_its_own_file_and_only_when_told(self):
        tune = ("tune", self.scenario, HEALTH, *BRIEFLY)
        self.enfilade(*tune, "--out=tuned.yaml")
        self.assertIn("without --overwrite", self.error(*tune, "--out=tuned.yaml"))
        self.enfilade(*tune, "--out=tuned.yaml", "--overwrite")
        self.write("mine.yaml", SHOOTOUT)
        self.assertIn("not written by `tune`", self.error(*tune, "--out=mine.yaml", "--overwrite"))
        again = ("tune", "tuned.yaml", HEALTH, *BRIEFLY, "--out=tuned.yaml", "--overwrite")
        self.assertIn("is read by this command", self.error(*again))
        self.assertEqual((self.folder / "mine.yaml").read_text(), SHOOTOUT)

    def test_values_that_do_not_load_are_passed_over(self):
        # The far ends of this line are ground, and its middle is outside the level.
        self.write("in/yard.obj", obj(yard()) + obj([[(x + 60, y, z) for x, y, z in yard()[0]]]))
        flags = ("--vary=spawns.red.at.x=0..60", *BRIEFLY)
        result = self.enfilade("tune", self.scenario, *flags)
        self.assertRegex(result.stderr, "passed over: .* off the navmesh")
        self.enfilade("check", self.scenario, f"--set={result.stdout.split()[0]}")

    def test_bad_keys_ranges_and_goals_are_refused(self):
        goal = "--goal=wins.red=0.5"
        for flags, cause in {
            (goal,): "--vary is required",
            (HEALTH,): "--goal is required",
            ("--vary=spawns.red.health=50", goal): "LOW..HIGH",
            ("--vary=spawns.red.health=1...5", goal): "LOW..HIGH",
            ("--vary=spawns.red.health=a..5", goal): "'a' is not a number",
            ("--vary=spawns.red.health=1..nan", goal): "'nan' is not a number",
            ("--vary=spawns.red.health=9..5", goal): "less than HIGH",
            ("--vary=spawns.red.helth=5..9", goal): "did you mean 'health'",
            ("--vary=spawns.red.count=1.5..9", goal): "whole number",
            ("--vary=spawns.red.count=0..9", goal): "low end",
            ("--vary=tick_rate=20..500", goal): "high end",
            ("--vary=find_links=0..1", goal): "true or false",
            ("--vary=spawns.red.name=0..1", goal): "not a number",
            (HEALTH, HEALTH, goal): "varied twice",
            (HEALTH, "--goal=wins.red"): "expected FIGURE=VALUE",
            (HEALTH, "--goal=kills.red=3"): "not wins.FACTION",
            (HEALTH, "--goal=wins.red=70"): "from 0 to 1",
            (HEALTH, "--goal=seconds=-1"): "from 0",
            (HEALTH, "--goal=wins.red=most"): "max or min",
            (HEALTH, "--goal=wins.green=max"): "has blue, red",
            (HEALTH, goal, "--goal=wins.red=max"): "the same figure",
            (HEALTH, goal, "--fights=99"): "from 100",
            (HEALTH, goal, "--overwrite"): "needs --out",
            (HEALTH, goal, "--out=nowhere/t.yaml"): "nowhere/t.yaml",
        }.items():
            with self.subTest(flags):
                self.assertIn(cause, self.error("tune", self.scenario, *flags))


if __name__ == "__main__":
    unittest.main()
