"""`expect` clauses and `enfilade test`."""

import json
import shlex
import unittest
from xml.etree import ElementTree

from workbench import Workbench

# The guard shoots two dummies within a few seconds, while a neutral walks out of the yard.
SCENARIO = """\
level: range
factions: {red: {hostile_to: [blue]}, blue: {}, green: {}}
zones: {yard: {at: [20, 0, 0], radius: 3}, field: {at: [0, 0, 0], radius: 45}}
spawns:
  - {name: guard, faction: red, at: [0, 0, 0], grenades: []}
  - {name: targets, faction: blue, archetype: dummy, at: [0, 0, 12], count: 2, radius: 2}
  - {name: walker, faction: green, archetype: dummy, at: [20, 0, 0], advance_to: [20, 0, -20]}
"""

SCRIPT = """\
function on.start() after(2, "late") end
function timer.late()
  spawn("ghost", "red", "dummy", { -20, 0, 0 })
  define_zone("crypt", { -20, 0, 0 }, 3)
end
"""

TRUE = (
    "winner: red",
    "winner: blue, in_seeds: 0",
    "ends_within: 60",
    "alive: guard",
    "alive: targets, at_most: 0",
    "happens: shot",
    "happens: {event: killed, actor: targets}, at_least: 2, at_most: 2",
    "happens: {event: killed, actor: targets.2, where: {by: red}}",
    "happens: {event: damaged, actor: blue, where: {amount: {at_least: 1}}}",
    "happens: {event: group_wiped_out, where: {group: targets}}",
    "never: {event: killed, actor: guard}",
    "never: killed, before_seconds: 0.2",
    "never: spawned, after_seconds: 1",
    "stays_in: {actor: green, zone: field}",
    "stays_in: {actor: walker, zone: yard}, before_seconds: 0.3",
    "stays_in: {actor: walker, zone: yard, margin: 30}",
)

FALSE = (
    "winner: blue",
    "winner: red, in_seeds: [0.4, 0.6]",
    "winner: red, before_seconds: 0.2",
    "ends_within: 0.2",
    "alive: blue",
    "alive: red, at_least: 2",
    "happens: grenade_thrown",
    "happens: killed, at_least: 3",
    "happens: killed, at_most: 1",
    "happens: {event: killed, where: {by: walker}}",
    "happens: {event: damaged, where: {amount: 9999}}",
    "happens: killed, before_seconds: 0.2",
    "never: {event: identified, actor: guard}, before_seconds: 20",
    "stays_in: {actor: walker, zone: yard}",
)

FAULTS = {
    "never: kiled": "did you mean 'killed'",
    "never: {event: killed, actor: gaurd}": "did you mean 'guard'",
    "never: {event: killed, actor: targets.3}": "unknown actor 'targets.3'",
    "never: {event: killed, actor: players}": "stand_in",
    "never: {event: killed, where: {by: gaurd}}": "did you mean 'guard'",
    "never: {event: damaged, where: {amont: 3}}": "did you mean 'amount'",
    "never: {event: damaged, where: {amount: lots}}": "expected a finite number",
    "never: {event: threatened, where: {hit: guard}}": "expected true or false",
    "never: {event: shot, where: {from: 3}}": "can be matched",
    "never: {event: skill_changed, where: {to: covr}}": "did you mean 'cover'",
    "never: {event: group_wiped_out, where: {group: blue}}": "unknown group 'blue'",
    "never: {event: match_ended, actor: guard}": "has no actor",
    "never: {actor: guard}": "'event' is missing",
    "winner: bleu": "did you mean 'blue'",
    "stays_in: {actor: guard, zone: yrad}": "did you mean 'yard'",
    "": "exactly one of",
    "winner: red, never: shot": "exactly one of",
    "never: shot, at_least: 2": "go with happens or alive",
    "happens: shot, at_least: 3, at_most: 2": "greater than",
    "happens: shot, at_least: 0": "always true",
    "never: shot, after_seconds: 5, before_seconds: 5": "no time is left",
    "alive: guard, before_seconds: 5": "do not go with",
    "winner: red, in_seeds: [0.6, 0.4]": "greater than",
    "winner: red, in_seeds: [40, 60]": "too large",
    "never: shot, after_seconds: 300": "raise --seconds",
}


class ExpectTest(Workbench):
    def write_clauses(self, *clauses, extra=""):
        lines = "".join(f"  - {{{clause}}}\n" for clause in clauses)
        (self.folder / "s.yaml").write_text(f"{SCENARIO}expect:\n{lines}{extra}")

    def test_each_kind_of_clause_passes_and_fails(self):
        self.write_clauses(*TRUE, *FALSE)
        printed = self.enfilade("test", "s.yaml", "--seeds", "3", "--seed", "5", "--json", code=1)
        results = json.loads(printed.stdout)["scenarios"][0]["clauses"]
        for clause, result in zip(TRUE + FALSE, results, strict=True):
            with self.subTest(clause):
                self.assertEqual(result["passed"], clause in TRUE)
                self.assertEqual(result["failing_seeds"], [] if clause in TRUE else [5, 6, 7])

    def test_the_failing_seeds_are_those_that_run_loses(self):
        arguments = ("test", "duel", "--seeds", "6", "--set", "expect=[{winner: red}]")
        printed = self.enfilade(*arguments, code=1).stdout
        self.assertEqual(self.enfilade(*arguments, "--threads", "1", code=1).stdout, printed)

        def winner(*flags):
            return json.loads(self.enfilade(*flags, "--json").stdout)["winner"]

        lost = [seed for seed in "123456" if winner("run", "duel", "--seed", seed) != "red"]
        self.assertIn(f"failing seeds: {', '.join(lost)}\n", printed)
        _, *command, flag, _ = shlex.split(printed.splitlines()[-2])
        self.assertEqual(flag, "--record")
        self.assertNotEqual(winner(*command), "red")

    def test_junit_has_a_case_for_each_clause(self):
        self.write_clauses("""name: "<a> & 'b'", winner: red""", "winner: blue")
        self.enfilade("test", "s.yaml", "ambush", "--seeds", "2", "--junit", "out.xml", code=1)
        ours, ambush = ElementTree.parse(self.folder / "out.xml").getroot()
        self.assertEqual((ours.get("tests"), ours.get("failures")), ("2", "1"))
        self.assertEqual(ours[0].get("name"), "<a> & 'b'")
        self.assertIn("failing seeds: 1, 2", ours[1].find("failure").text)
        self.assertEqual(ambush.get("name"), "ambush")

    def test_a_wrong_clause_is_named_with_its_line(self):
        for clause, cause in FAULTS.items():
            with self.subTest(clause):
                self.write_clauses(clause)
                error = self.enfilade("test", "s.yaml", "--seeds", "1", code=2).stderr
                self.assertIn("s.yaml:9: ", error)
                self.assertIn(cause, error)

    def test_a_scenario_without_clauses_is_bad_input(self):
        self.write_clauses()
        self.assertIn("no `expect` clauses", self.enfilade("test", "s.yaml", code=2).stderr)

    def test_names_that_a_script_makes_must_appear(self):
        (self.folder / "m.lua").write_text(SCRIPT)
        for clause, code, printed in (
            ("never: {event: shot, actor: ghost}, before_seconds: 1", 0, "1 passed"),
            ("stays_in: {actor: ghost, zone: crypt}", 0, "1 passed"),
            ("never: {event: shot, actor: gohst}", 2, "did you mean 'ghost'"),
            ("stays_in: {actor: ghost, zone: cript}", 2, "did you mean 'crypt'"),
        ):
            with self.subTest(clause):
                self.write_clauses(clause, extra="script: m.lua\nend_when: script\n")
                result = self.enfilade("test", "s.yaml", "--seeds=2", "--seconds=5", code=code)
                self.assertIn(printed, result.stdout + result.stderr)

    def test_clauses_do_not_change_a_match(self):
        def final_hash(*flags):
            return json.loads(self.enfilade("run", "ambush", "--json", *flags).stdout)["hash"]

        self.assertEqual(final_hash(), final_hash("--set", "expect=[]"))


if __name__ == "__main__":
    unittest.main()
