"""A skill in Lua, from the files to a served match, a save and a recording."""

import unittest

from programs import serving
from workbench import Workbench

SCENARIO = """
level: range
end_when: script
factions: {red: {}}
skills: {count: {script: skills/count.lua, think_interval: 0, params: {step: 1}}}
spawns: [{name: a, faction: red, skills: [idle, count], at: [0, 0, 0]}]
"""
SKILL = """
function skill.wants(me, memory) return 1, "WORD " .. (memory.count or 0) end
function skill.update(me, memory, params) memory.count = (memory.count or 0) + params.step end
"""


class LuaSkillsTest(Workbench):
    def setUp(self):
        super().setUp()
        self.write("a.yaml", SCENARIO)
        self.write("skills/count.lua", SKILL)

    def test_watch_reloads_it_and_keeps_its_memory(self):
        with serving("serve", "a.yaml", "--watch", cwd=self.folder) as server:
            server.call("SetPace", paused=True)

            def look():
                reply = server.call("StepMatch", ticks=5, query={"snapshot": True})
                self.assertEqual(reply["state"]["snapshot"]["characters"][0]["skill"], "count")
                bid = server.call("Explain", name="a")["explanation"]["bids"][0]
                word, count = bid["reason"].split()
                return word, int(count)

            _, count = look()
            self.write("skills/count.lua", SKILL.replace("WORD", "new"))
            server.log_until("applied to the running match")
            self.assertEqual(look(), ("new", count + 5))
            self.write("skills/count.lua", SKILL.replace("params.step", "health('a')"))
            self.assertIn("count.lua:3", server.log_until("the old definitions stay"))
            self.assertEqual(look(), ("new", count + 10))

    def test_a_save_and_a_recording_hold_the_script(self):
        whole = self.report("run", "a.yaml", "--seconds=4", "--record=a.rec")
        self.enfilade("run", "a.yaml", "--seconds=2", "--save=a.save")
        (self.folder / "skills/count.lua").unlink()
        self.assertEqual(self.report("run", "a.save", "--seconds=2")["hash"], whole["hash"])
        self.assertEqual(self.report("replay", "a.rec", "--verify")["verification"]["ticks"], 120)
        self.assertIn("skills.count.script", self.error("run", "a.yaml"))

    def test_check_and_compare_report_its_errors(self):
        self.write("skills/count.lua", SKILL.replace("params.step", "params.stepp"))
        for command in (("check",), ("compare", "--seeds=1", "--seconds=1")):
            result = self.enfilade(command[0], "a.yaml", *command[1:], code=1)
            self.assertIn("count.lua:3", result.stdout + result.stderr)


if __name__ == "__main__":
    unittest.main()
