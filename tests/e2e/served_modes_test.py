"""Modes on a server: creating, editing, recording and reviewing them, and the bots in them."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

import wire
from programs import BIN, run, serving, until

SIDES = """
level: range
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns:
  - {faction: red, at: [0, 0, 0], radius: 1}
  - {faction: blue, at: [0, 0, 30], radius: 1}
"""
SHORT_DOMINATION = f"""{SIDES}
mode: {{kind: domination, team_size: 3, warm_up: 1, score_limit: 20, half_time: true}}
objectives:
  a: {{kind: hold, at: [-10, 0, 5], seconds: 2}}
  b: {{kind: hold, at: [10, 0, 25], seconds: 2}}
"""
PAYING = 'function on.signal() add_score("red", {points}) end\n'


class ServedModesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def serve(self, scenario, *flags):
        (self.folder / "game.yaml").write_text(scenario)
        return serving("serve", "game.yaml", *flags, cwd=self.folder)

    def test_a_whole_match_records_verifies_saves_and_branches(self):
        server = self.enterContext(self.serve(SIDES))
        everything = {"snapshot": True, "hash": True}

        def step(match, ticks):
            return server.call("StepMatch", match_id=match, ticks=ticks, query=everything)["state"]

        def shown(state):
            fields = ("mode", "objectives", "scoreboard", "scores", "start_tick")
            return [state["snapshot"][field] for field in fields]

        def play_to_the_end(match):
            while not (state := step(match, 100_000))["summary"]["ended"]:
                pass
            return state

        game = {"scenario_yaml": SHORT_DOMINATION, "stepped": True}
        server.call("CreateMatch", match_id="live", record="game.rec", **game)
        with wire.web_socket(server, "/v1/play") as ada:
            join = {"match_id": "live", "name": "ada", "faction": "red"}
            walk = {"sequence": 1, "move_x": -1}
            ada.send(json.dumps({"join": join, "inputs": [walk], "ask": {"request": "follow"}}))
            ada.recv()
            with_ada = step("live", 100)
            ada.send(json.dumps({"leave": True}))
            wire.closing(ada)
        self.assertIn("ada", [line["name"] for line in with_ada["snapshot"]["scoreboard"]["lines"]])
        middle = step("live", 207)
        at = {"tick": middle["summary"]["tick"]}
        why = server.call("Explain", match_id="live", name="red")
        self.assertTrue(why["explanation"]["commander"]["orders"])
        server.call("SaveMatch", match_id="live", file="middle.save")
        end = play_to_the_end("live")
        self.assertGreaterEqual(max(score["score"] for score in end["snapshot"]["scores"]), 20)
        server.call("EndMatch", match_id="live")

        verified = run("enfilade", "replay", "game.rec", "--verify", "--json", cwd=self.folder)
        self.assertEqual(json.loads(verified.stdout)["verification"]["hash"], end["hash"])

        server.call("CreateMatch", match_id="replay", input="game.rec", stepped=True)
        for state in (with_ada, middle, end):
            to = {"tick": state["summary"]["tick"]}
            sought = server.call("SeekMatch", match_id="replay", to=to, query={"snapshot": True})
            self.assertEqual(shown(sought["state"]), shown(state))
        self.assertEqual(server.call("Explain", match_id="replay", name="red", at=at), why)
        marks = server.call("GetTimeline", match_id="replay")["timeline"]["rounds"][0]["marks"]
        kinds = {kind for mark in marks for kind in mark}
        self.assertLess({"objective_changed", "round_began", "player_joined", "player_left"}, kinds)

        server.call("CreateMatch", match_id="loaded", input="middle.save", stepped=True)
        server.call("BranchMatch", match_id="replay", at=at, branch_id="same", stepped=True)
        for match in ("loaded", "same"):
            self.assertEqual(play_to_the_end(match)["hash"], end["hash"])
        sets = ["mode.score_limit=9"]
        branch = {"match_id": "replay", "at": at, "sets": sets, "stepped": True}
        summary = server.call("BranchMatch", branch_id="short", **branch)["summary"]
        self.assertEqual(summary["settings"], sets)
        self.assertLess(play_to_the_end("short")["summary"]["tick"], end["summary"]["tick"])

    def test_a_client_s_mode_is_a_kind_or_a_script_in_the_content_folder(self):
        (self.folder / "content").mkdir()
        for path in ("outside.lua", "content/inside.lua"):
            (self.folder / path).write_text(PAYING.format(points=1))
        server = self.enterContext(self.serve(SIDES, "--content=content"))
        for mode, kind in {"capture_the_flag": "capture_the_flag", "inside.lua": "inside"}.items():
            made = server.call("CreateMatch", input="range", mode=mode, stepped=True)["summary"]
            patch = {"patch": {"sets": ["mode.score_limit=7"]}}
            step = {"match_id": made["id"], "commands": [patch], "query": {"snapshot": True}}
            state = server.call("StepMatch", **step)["state"]
            self.assertEqual(state["snapshot"]["mode"]["kind"], kind)
            self.assertEqual(state["summary"]["settings"], ["mode.score_limit=7"])
        for mode in ("../outside.lua", str(self.folder / "outside.lua")):
            refusal = server.call("CreateMatch", input="range", mode=mode)
            self.assertEqual(refusal["code"], "PERMISSION_DENIED", refusal)

    def test_an_edit_of_the_mode_s_script_reaches_the_running_match(self):
        script = self.folder / "paying.lua"
        script.write_text(PAYING.format(points=1))
        flags = ["--mode=paying.lua", "--set=mode.warm_up=0", "--watch"]
        server = self.enterContext(self.serve(SIDES, *flags))
        server.call("SetPace", paused=True)

        def score_after_a_signal():
            step = {"commands": [{"signal": {"name": "pay"}}], "query": {"snapshot": True}}
            return server.call("StepMatch", ticks=3, **step)["state"]["snapshot"]["scores"][1][
                "score"
            ]

        server.call("StepMatch", ticks=3)
        self.assertEqual(score_after_a_signal(), 1)
        script.write_text(PAYING.format(points=10))
        server.log_until("the changes were applied to the running match")
        self.assertEqual(score_after_a_signal(), 11)

    def test_the_load_test_bots_play_each_kind_of_objective(self):
        idle_enemy = "spawns: [{name: post, faction: blue, archetype: dummy, at: [0, 0, 48]}]\n"
        crate = "props: {crate: {at: [5, 0, -12], size: [1, 1, 1], health: 40}}\n"
        (self.folder / "any.lua").write_text(
            'function on.objective_changed() add_score("red", 1) end'
        )
        games = {
            "kind: domination": "a: {kind: hold, at: [8, 0, -6], radius: 2, seconds: 0.5}",
            "kind: capture_the_flag": "ours: {kind: carry, at: [-3, 0, 0], owner: red},"
            " theirs: {kind: carry, at: [4, 0, -3], owner: blue}",
            "kind: demolition, params: {plant_time: 0.5, fuse_time: 0.5}": (
                "site: {kind: use, at: [5, 0, -5], owner: blue}"
            ),
            "script: any.lua": "it: {kind: destroy, at: [5, 0, -12], subject: crate, owner: blue}",
        }
        for mode, objectives in games.items():
            rules = f"mode: {{{mode}, warm_up: 0}}\nobjectives: {{{objectives}}}"
            with self.subTest(mode), self.serve(SIDES + idle_enemy + crate + rules) as server:
                self.score_with_a_bot(server)

    def score_with_a_bot(self, server):
        def has_scored():
            snapshot = server.call("GetState", query={"snapshot": True})["state"]["snapshot"]
            return snapshot["scores"][1]["score"] > 0

        server.call("SetPace", speed=3)
        flags = [f"--target={server.grpc}", "--bots=1", "--faction=red", "--seconds=90", "--json"]
        command = [BIN / "enfilade-bots", *flags]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as bots:
            try:
                until(has_scored)
            finally:
                server.call("EndMatch")  # With no stream left, the bots report and exit.
            report = json.load(bots.stdout)
        self.assertGreaterEqual(report["objectives"], 1)
        self.assertEqual(report["kills"], 0)


if __name__ == "__main__":
    unittest.main()
