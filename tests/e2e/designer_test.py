"""A designer's day: `new`, `list`, `check`, `serve --watch`, and the tutorial."""

import json
import re
import shlex
import unittest
from pathlib import Path

from programs import run, serving
from workbench import Workbench

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
MISSIONS = ("ambush", "cat_and_mouse", "sniper_perch", "companion", "stealth", "courtyard")

SCENARIO = """\
level: range
script: mission.lua
end_when: script
factions: {red: {}}
archetypes: {rifleman: {health: 100}}
spawns: [{name: guard, faction: red, at: [0, 0, 0]}]
"""

FAULTS = {
    "while true do end": "instructions",
    "local t = {} for i = 1, 1e9 do t[i] = ('x'):rep(60000) .. i end": "memory",
    "local function f() return 1 + f() end f()": "deep",
    "os.execute('true')": "os",
    "set_health('guard', 'much')": "health",
    "set_health('gaurd', 5)": "gaurd",
}


class DesignerTest(Workbench):
    def write_mission(self, script, scenario=SCENARIO):
        (self.folder / "scenario.yaml").write_text(scenario)
        (self.folder / "mission.lua").write_text(script)

    def test_new_writes_a_playable_start_and_overwrites_nothing(self):
        self.enfilade("new", "mine")
        self.assertEqual(self.enfilade("check", "mine/scenario.yaml").stderr, "")
        report = json.loads(self.enfilade("run", "mine/scenario.yaml", "--json").stdout)
        self.assertIn(report["winner"], ("red", "blue"))
        self.assertIn("exists already", self.enfilade("new", "mine", code=2).stderr)

    def test_the_missions_are_listed_and_two_processes_play_them_alike(self):
        listing = self.enfilade("list").stdout
        for mission in MISSIONS:
            with self.subTest(mission):
                self.assertIn(f"  {mission} ", listing)
                runs = [self.enfilade("run", mission, "--json", f"--threads={n}") for n in (1, 3)]
                first, second = (json.loads(each.stdout) for each in runs)
                self.assertEqual(first["hash"], second["hash"])
                self.assertIn(first["winner"], ("red", "blue"))
                self.assertNotIn("error", runs[0].stderr)

    def test_check_reports_state_that_is_kept_elsewhere(self):
        self.write_mission("local kills = 0\nfunction on.killed()\n  kills = kills + 1\nend\n")
        self.assertRegex(
            self.enfilade("check", "scenario.yaml", code=1).stderr, r"mission.lua:3: .*kills.*state"
        )

    def test_the_server_names_each_fault_of_a_script_and_carries_on(self):
        handlers = (f"  if name == '{i}' then {code} end" for i, code in enumerate(FAULTS))
        self.write_mission("function on.signal(name)\n" + "\n".join(handlers) + "\nend\n")
        with serving("serve", "scenario.yaml", cwd=self.folder) as server:
            for i, cause in enumerate(FAULTS.values()):
                server.call("SendCommands", commands=[{"signal": {"name": str(i)}}])
                self.assertRegex(
                    server.log_until("mission.lua"), rf"mission.lua:{i + 2}: .*{cause}"
                )
            self.assertEqual(server.call("Explain", name="guard")["explanation"]["name"], "guard")

    def test_watch_applies_good_changes_and_keeps_the_old_after_bad_ones(self):
        script = (
            "function on.signal() state.n = (state.n or 0) + %d set_caption('n', state.n .. '') end"
        )
        self.write_mission(script % 1)
        scenario = self.folder / "scenario.yaml"
        with serving("serve", "scenario.yaml", "--watch", cwd=self.folder) as server:
            server.call("SetPace", paused=True)

            def look():
                signal = [{"signal": {"name": "count"}}]
                reply = server.call("StepMatch", ticks=3, commands=signal, query={"snapshot": True})
                snapshot = reply["state"]["snapshot"]
                return snapshot["characters"][0]["health"], snapshot["captions"][0]["text"]

            self.assertEqual(look(), (100, "1"))
            scenario.write_text(SCENARIO.replace("100", "40"))
            server.log_until("applied to the running match")
            self.assertEqual(look(), (40, "2"))

            (self.folder / "mission.lua").write_text(script % 10)
            server.log_until("applied to the running match")
            self.assertEqual(look(), (40, "12"))

            scenario.write_text(SCENARIO.replace("health: 100", "helth: 70"))
            self.assertIn("scenario.yaml:5", server.log_until("the old definitions stay"))
            self.assertEqual(look(), (40, "22"))

            scenario.write_text(SCENARIO.replace("[0, 0, 0]", "[5, 0, 0]"))
            server.log_until("started again")
            server.call("SetPace", paused=True)
            self.assertEqual(look(), (100, "10"))

    def test_the_tutorial_works_as_written(self):
        printed = ""
        for info, text in re.findall(r"^```(.+?)\n(.*?)^```", TUTORIAL.read_text(), re.M | re.S):
            if info == "sh":
                printed += "".join(map(self.follow, text.splitlines()))
                continue
            how, name = info.split()[1].split("=")
            with (self.folder / name).open("a" if how == "append" else "w") as file:
                file.write(text)
        self.assertTrue("Loose the hounds!" in (self.folder / "fight.jsonl").read_text())
        self.assertIn("are gone", printed)
        self.assertNotRegex(printed, "warning|error")

    def follow(self, line):
        program, *arguments = shlex.split(line)
        if program == "cd":
            self.folder /= arguments[0]
            return ""
        if "serve" in arguments or "--serve" in arguments:
            with serving(*arguments, cwd=self.folder) as server:
                return server.log_until("serving")
        if "tune" in arguments:
            # By chance its verdict is sometimes "unsure", with exit code 1.
            result = run("enfilade", *arguments, cwd=self.folder)
            self.assertRegex(result.stdout, "reached|unsure", result.stderr)
            self.enfilade("check", "tuned.yaml")
        else:
            result = self.enfilade(*arguments)
        return result.stdout + result.stderr


if __name__ == "__main__":
    unittest.main()
