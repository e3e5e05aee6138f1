"""`--record`, `--save` and `enfilade replay`, as a user runs them."""

import json
import os
import resource
import subprocess
import time
import unittest

from programs import BIN, serving
from workbench import Workbench

SCENARIO = """\
level: demo
script: mission.lua
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
archetypes: {rifleman: {health: 100}}
spawns:
  - {name: red, faction: red, at: [-14, 0, 6], radius: 3, count: 4, squad_size: 4,
     advance_to: [9, 0, 6], respawn_seconds: 1}
player_spawns:
  - {faction: red, at: [-16, 0, 0], radius: 4, respawn_seconds: 1}
  - {faction: blue, at: [8, 0, 7], radius: 4, respawn_seconds: 1}
"""
SCRIPT = """\
function on.player_joined(who) after(math.random(), "greet", { who = who }) end
function timer.greet(data)
  state.greeted = (state.greeted or 0) + 1
  say("red", "Hello, " .. data.who)
end
"""


class ReplayTest(Workbench):
    def tick_after(self, server, least):
        while (tick := server.call("ListMatches")["matches"][0]["tick"]) < least:
            time.sleep(0.05)
        return tick

    def test_a_live_match_with_bots_scripts_commands_and_edits_verifies(self):
        (self.folder / "mission.lua").write_text(SCRIPT)
        (self.folder / "live.yaml").write_text(SCENARIO)
        flags = ("--record=live.rec", "--watch", "--threads=2")
        with serving("serve", "live.yaml", *flags, cwd=self.folder) as server:
            bots = [BIN / "enfilade-bots", "--target", server.grpc, "--bots=8"]
            with subprocess.Popen([*bots, "--seconds=4"], stdout=subprocess.DEVNULL):
                server.log_until("joined")
                subprocess.run([*bots, "--seconds=1"], stdout=subprocess.DEVNULL, check=True)
                (self.folder / "live.yaml").write_text(SCENARIO.replace("100", "60"))
                server.log_until("applied to the running match")
                spawn = {"name": "x", "faction": "blue", "archetype": "brute", "at": {"z": 9}}
                patch = {"sets": ["weapons.assault-rifle-b.magazine=5"]}
                reply = server.call("SendCommands", commands=[{"spawn": spawn}, {"patch": patch}])
                self.tick_after(server, reply["tick"] + 15)
                server.call("StartRound")
            server.call("SetPace", paused=True)
            state = server.call("GetState", query={"hash": True})["state"]
            server.process.terminate()
            self.assertEqual(server.process.wait(60), 0)

        for threads in (1, 5):
            report = self.report("replay", "live.rec", "--verify", f"--threads={threads}")
            rounds = report["timeline"]["rounds"]
            self.assertEqual((len(rounds), report["timeline"]["damage"]), (2, ""))
            self.assertEqual(report["verification"]["ticks"], sum(r["last_tick"] for r in rounds))
            self.assertEqual(report["verification"]["hash"], state["hash"])
        with serving("replay", "live.rec", "--serve", cwd=self.folder) as server:
            marks = server.call("GetTimeline")["timeline"]["rounds"][0]["marks"]
            self.assertEqual(sum("player_joined" in mark for mark in marks), 16)
            self.assertGreaterEqual(sum("player_left" in mark for mark in marks), 8)
            self.assertTrue(any("said" in mark for mark in marks))

    def test_recording_changes_no_hash_and_verifies_with_sse2_alone(self):
        plain = self.report("run", "courtyard", "--seconds=70")
        recorded = self.report("run", "courtyard", "--seconds=70", "--record=a.rec")
        environment = {**os.environ, "ENFILADE_SIMD": "sse2"}
        verified = self.report("replay", "a.rec", "--verify", env=environment)["verification"]
        self.assertEqual({recorded["hash"], verified["hash"]}, {plain["hash"]})

    def test_a_save_goes_on_bit_for_bit_and_branches(self):
        whole = self.report("run", "companion", "--seconds=40", "--record=a.rec")
        self.enfilade("run", "companion", "--seconds=15", "--save=a.save")
        saved = self.report("replay", "a.rec", "--tick=450", "--save=b.save")
        self.assertEqual(saved["save"], "b.save")
        for save in ("a.save", "b.save"):
            rest = self.report("run", save, "--seconds=25", "--record=rest.rec", "--overwrite")
            self.assertEqual(rest["hash"], whole["hash"])
        self.enfilade("replay", "rest.rec", "--verify")
        branch = self.report("run", "a.save", "--seconds=25", "--set=archetypes.light.health=1")
        self.assertNotEqual(branch["hash"], whole["hash"])

    def test_after_a_kill_at_most_two_seconds_are_lost(self):
        with serving("serve", "--record=a.rec", cwd=self.folder) as server:
            tick = self.tick_after(server, 100)
            server.process.kill()
        result = self.enfilade("replay", "a.rec", "--verify", "--json")
        self.assertIn("cut short", result.stderr)
        self.assertGreaterEqual(json.loads(result.stdout)["verification"]["ticks"], tick - 60)

    def test_on_a_full_disk_the_match_goes_on_and_the_recording_opens(self):
        self.enfilade("run", "demo", "--seconds=3", "--record=a.rec")
        room = (self.folder / "a.rec").stat().st_size

        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        with serving("serve", "--record=a.rec", cwd=self.folder, preexec_fn=limit) as server:
            server.call("SetPace", speed=4)
            self.assertIn("the match goes on", server.log_until("a.2.rec: cannot write it"))
            self.tick_after(server, self.tick_after(server, 0) + 30)
            self.assertIn(
                "cannot write", server.call("ListMatches")["matches"][0]["record_failure"]
            )
            self.assertEqual(server.metrics()["enfilade_recording_failures_total"], 1)
            server.process.terminate()
            self.assertEqual(server.process.wait(60), 2)
        self.assertGreaterEqual(
            self.report("replay", "a.2.rec", "--verify")["verification"]["ticks"], 89
        )
        full = self.enfilade(
            "run", "demo", "--seconds=20", "--record=b.rec", code=2, preexec_fn=limit
        )
        self.assertIn("600 ticks", full.stdout)

    def test_nothing_else_is_overwritten(self):
        (self.folder / "notes.txt").write_text("mine")
        for flag in ("--record", "--save"):
            self.assertIn(
                "not be overwritten", self.enfilade("run", "duel", flag, "notes.txt", code=2).stderr
            )
        self.assertEqual((self.folder / "notes.txt").read_text(), "mine")
        self.assertIn(
            "not an Enfilade recording", self.enfilade("replay", "notes.txt", code=2).stderr
        )
        with serving("serve", "--record=a.rec", cwd=self.folder) as server:
            self.assertIn("end in .save", server.call("SaveMatch", file="../a.save")["message"])
            refusal = self.enfilade("run", "duel", "--record=a.rec", "--overwrite", code=2)
            self.assertIn("another match is writing it", refusal.stderr)


if __name__ == "__main__":
    unittest.main()
