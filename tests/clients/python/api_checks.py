"""The installed package against the server of package_test.py, whose address is the argument."""

import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

import enfilade

ADDRESS = sys.argv.pop(1)


class ApiTest(unittest.TestCase):
    def setUp(self) -> None:
        self.server = self.enterContext(enfilade.connect(ADDRESS, timeout=60))

    def gallery(self) -> enfilade.Match:
        return self.enterContext(self.server.create_match("gallery.yaml", stepped=True))

    def test_watched_and_explained_steps_give_the_hash_of_run(self) -> None:
        program = Path(os.environ["ENFILADE_BIN"]) / "enfilade"
        flags = ["--seed=7", "--seconds=20", "--set=spawns.red.count=9", "--json"]
        report = json.loads(subprocess.check_output([program, "run", "demo", *flags]))
        sets = {"spawns.red.count": 9}
        with self.server.create_match("demo", seed=7, sets=sets, stepped=True) as match:
            for _ in range(10):
                with match.watch(faction="red") as stream:
                    state = match.step(60, hash=True)
                    next(seen for seen in stream if seen.tick == state.tick)
                self.assertEqual(match.explain(state.living()[0].name).tick, state.tick)
        self.assertEqual((state.tick, state.hash), (int(report["ticks"]), report["hash"]))

    def test_a_skirmish_runs_to_the_end_that_run_gives(self) -> None:
        program = Path(os.environ["ENFILADE_BIN"]) / "enfilade"
        run = subprocess.check_output([program, "run", "range", "--soldiers=6", "--json"])
        with self.server.create_match("range", soldiers=6, stepped=True) as match:
            state = match.step(600 * 30, hash=True)
        self.assertTrue(state.ended)
        self.assertEqual(state.hash, json.loads(run)["hash"])

    def test_a_long_step_loses_no_event(self) -> None:
        endless = {"mode.score_limit": 100_000}
        with self.server.create_match("demo", sets=endless, stepped=True) as match:
            state = match.step(15_000)
        self.assertEqual(state.tick, 15_000)
        self.assertGreater(sum(event.ByteSize() for event in state.events), 1 << 20)
        deaths = sum(score.deaths for score in state.scores.values())
        self.assertEqual(len(state.events_of("killed")), deaths)

    def test_commands_take_keywords_and_tuples(self) -> None:
        match = self.gallery()
        tick = match.command("spawn", name="new", faction="red", archetype="dummy", at=(5, 0, 5))
        state = match.step(1, [enfilade.command("set_health", who="new", health=3)])
        self.assertEqual((state.tick, state.characters["new"].health), (tick, 3))
        self.assertAlmostEqual(state.characters["new"].position.x, 5, delta=0.1)

    def test_mistakes_are_named(self) -> None:
        match = self.gallery()
        with self.assertRaisesRegex(TypeError, "did you mean 'teleport'"):
            match.command("telport", who="target")
        with self.assertRaisesRegex(ValueError, "three numbers"):
            match.command("teleport", who="target", to=(1, 2))
        with self.assertRaisesRegex(enfilade.Error, "did you mean 'target'"):
            match.command("remove", who="tagret")
        with self.assertRaisesRegex(enfilade.Error, "did you mean 'blue'"):
            match.play(faction="bleu")
        with self.assertRaisesRegex(enfilade.Error, "scenario_yaml:2"):
            self.server.create_match(yaml="level: range\nspwans: []")
        with self.assertRaisesRegex(enfilade.Error, "soldiers is 1"):
            self.server.create_match("range", soldiers=1)
        with self.assertRaises(enfilade.Error) as refusal:
            self.server.create_match("../outside.yaml")
        self.assertEqual(refusal.exception.code, "PERMISSION_DENIED")

    def test_a_real_time_match_pauses_steps_and_resumes(self) -> None:
        with self.server.create_match("duel", id="paced", paused=True) as match:
            self.assertEqual(match.step(5).tick, 5)
            match.set_speed(4)
            match.resume()
            with match.watch() as stream:
                next(state for state in stream if state.tick > 10)
            match.pause()
            summary = self.server.matches()["paced"]
            self.assertEqual((summary.paused, summary.speed), (True, 4))
            self.assertEqual(match.state().tick, summary.tick)
        self.assertNotIn("paced", self.server.matches())

    def test_a_player_keeps_the_rows_of_far_characters(self) -> None:
        crowd = {"spawns.target.count": 200, "spawns.target.radius": 20}
        with self.server.create_match("gallery.yaml", sets=crowd) as match, match.play() as player:
            self.assertEqual([len(next(player).characters) for _ in range(4)], [201] * 4)

    def test_grenades_are_in_the_state(self) -> None:
        with self.server.create_match("grenades", stepped=True) as match:
            states = (match.step(15) for _ in range(80))
            state = next(state for state in states if state.grenades)
            self.assertGreater(state.grenades[0].burst_tick, state.tick)

    def test_a_mission_is_directed_and_signalled(self) -> None:
        with self.server.create_match("courtyard") as match, match.play("me") as player:
            next(state for state in player if "coming" in state.captions.get("wave", ""))
            player.signal("ready")
            next(state for state in player if "4 left" in state.captions["wave"])
            steps = [{"move_to": (0, 0, 7)}, {"say": "Here I am."}]
            match.command("sequence", who="mara", steps=steps, break_on="killed")
            match.command("emit", name="bell", data={"rings": 2})
            events = (event for state in player for event in state.events)
            self.assertEqual(
                next(e for e in events if e.emitted.name == "bell").emitted.data["rings"], 2
            )
            self.assertEqual(next(e for e in events if e.said.text == "Here I am.").actor, "mara")

    def test_a_step_stops_at_the_end_of_an_unfinished_recording(self) -> None:
        with self.server.create_match("duel", stepped=True, record="short.rec") as match:
            match.step(30)
        with self.server.create_match("short.rec", stepped=True) as replay:
            self.assertEqual(replay.step(100).tick, 30)

    def test_a_match_is_recorded_saved_reviewed_and_branched(self) -> None:
        with self.server.create_match("duel", stepped=True, record="duel.rec") as match:
            middle = match.step(450, hash=True)
            why = match.explain(middle.living()[0].name)
            match.save("duel.save")
            end = match.step(600, hash=True)
        with self.server.create_match("duel.save", stepped=True) as loaded:
            self.assertEqual(loaded.step(600, hash=True).hash, end.hash)
        with self.server.create_match("duel.rec", stepped=True) as replay:
            self.assertEqual(replay.timeline().rounds[0].last_tick, end.tick)
            self.assertEqual(replay.seek(end.tick).scores, end.scores)
            self.assertEqual(replay.explain(why.name, tick=450), why)
            with replay.branch(tick=450) as same:
                self.assertEqual(same.step(600, hash=True).hash, end.hash)
            with replay.branch({"archetypes.rifleman.health": 9}, tick=450) as frail:
                self.assertEqual({one.health for one in frail.state().living()}, {9})
            with self.assertRaisesRegex(enfilade.Error, "needs a live match"):
                replay.command("remove", who="red")

    def test_a_dropped_player_resumes_its_body(self) -> None:
        with self.server.create_match("gallery.yaml") as match:
            with match.play("me", resumable=True) as dropped:
                body = next(dropped).player.character.id
            with match.play(resume_token=dropped.resume_token) as resumed:
                self.assertEqual(next(resumed).player.character.id, body)
                resumed.leave()
            with self.assertRaisesRegex(enfilade.Error, "no body is waiting"):
                match.play(resume_token=dropped.resume_token)

    def test_a_mode_is_seen_asked_in_and_reported(self) -> None:
        sets = {"mode.warm_up": 0}
        with self.server.create_match("range", mode="domination", sets=sets) as match:
            with match.play("me", "red") as player:
                state = next(seen for seen in player if seen.start_tick is not None)
                self.assertEqual(state.mode and state.mode.kind, "domination")
                self.assertEqual({one.kind for one in state.objectives.values()}, {"hold"})
                self.assertEqual([line.name for line in state.scoreboard if line.is_player], ["me"])
                player.ask("go_to", (0, 900, 0))
                player.choose_archetype("dummy")
                refusals = (
                    event for seen in player for event in seen.events_of("command_rejected")
                )
                self.assertIn("no ground", next(refusals).command_rejected.reason)
                self.assertIn("not on offer", next(refusals).command_rejected.reason)
                match.kick("me", "enough")
                with self.assertRaisesRegex(enfilade.Error, "kicked this player: enough"):
                    list(player)
            match.pause()
            match.step(1, [enfilade.command("end_match", winner="blue")])
            self.assertEqual([results.winner for results in match.results()], ["blue"])

    def test_ending_a_match_tells_its_spectators(self) -> None:
        match = self.gallery()
        with match.watch(region=((-1, -1, 14), (1, 1, 16))) as stream:
            self.assertEqual(list(next(stream).characters), ["target"])
            match.end()
            with self.assertRaisesRegex(enfilade.Error, "was ended"):
                next(stream)


if __name__ == "__main__":
    unittest.main()
