"""Configuration, logs, probes, metrics and shutdown."""

import concurrent.futures
import csv
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import wire
from programs import BIN, run, serving, until

PLAYERS = 'enfilade_clients{kind="player"}'


def environment(**variables):
    return {**os.environ, **{f"ENFILADE_{name}": str(text) for name, text in variables.items()}}


class OperationsTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.scenario = wire.write_quiet_range(self.folder)
        self.config = self.folder / "server.yaml"

    def test_a_flag_overrides_a_variable_which_overrides_the_file(self):
        self.config.write_text(f"input: {self.scenario}\nmax-matches: 3\nset: [tick_rate=20]\n")
        variables = environment(CONFIG=self.config, MAX_MATCHES=4, SET="tick_rate=40")
        for flags, env, expected in (
            (["--config", self.config], None, (3, 20)),
            ([], variables, (4, 40)),
            (["--max-matches=5", "--set=tick_rate=50"], variables, (5, 50)),
        ):
            with serving("serve", *flags, env=env) as server:
                listing = server.call("ListMatches")
                rate = server.call("GetMatch", "MatchService")["match"]["tick_rate"]
            self.assertEqual((listing["max_matches"], rate), expected)
            self.assertEqual(listing["matches"][0]["input"], str(self.scenario))

    def test_bad_settings_name_their_source(self):
        # With no such scenario, nothing would be served even if a setting got through.
        command = [
            "enfilade",
            "serve",
            "missing.yaml",
            "--listen=127.0.0.1:0",
            "--http=127.0.0.1:0",
        ]
        for text, error in {
            "seed: 1\nmax-match: 3": "yaml:2: unknown key 'max-match'; did you mean 'max-matches'?",
            "max-matches: 0": "max-matches: '0' is not a number from 1 to 4096",
            "insecure: perhaps": "is not true or false",
            "seed: [1, 2]": "it takes one value",
            "seed: 1\nseed: 2": "given twice",
            "seed: [": "server.yaml:1: ",
            "log-level: loud": "'loud' is not info, warning or error",
        }.items():
            self.config.write_text(text)
            result = run(*command, "--config", self.config)
            self.assertEqual(result.returncode, 2)
            self.assertIn(error, result.stderr)
        result = run(*command, env=environment(THREADS="many"))
        self.assertIn("ENFILADE_THREADS: 'many' is not a whole number", result.stderr)

    def test_names_stay_text_in_json_logs_metrics_and_csv(self):
        name = '=1+1", "level": "x\\'
        with serving("serve", self.scenario, "--log-format=json") as server:
            with wire.web_socket(server, "/v1/play") as player:
                wire.join(player, name)
                self.assertNotIn("1+1", server.ask("/metrics")[1])
                server.call("SaveMatch", file="a.save")
            with wire.channel_to(server) as channel:
                wire.first_answer(channel, wire.PLAY, request=b"\x0a\x03\x0a\x01\xff")  # Not UTF-8.
            server.process.terminate()
            lines = [json.loads(line) for line in server.process.stderr]
        self.assertEqual({tuple(line) for line in lines}, {("time", "level", "message")})
        joined = next(line for line in lines if "joined" in line["message"])
        self.assertEqual(joined["level"], "info")
        self.assertIn(name, joined["message"])

        trace = self.folder / "trace.csv"
        run("enfilade", "run", self.folder / "a.save", "--seconds=5", "--trace", trace)
        names = {row["name"] for row in csv.DictReader(trace.read_text().splitlines())}
        self.assertEqual(names, {"post", "'" + name})

    def test_the_log_level_hides_what_is_below_it(self):
        variables = environment(LOG_LEVEL="warning")
        server = self.enterContext(serving("serve", self.scenario, env=variables))
        with wire.web_socket(server, "/v1/play") as player:
            player.send("{")
            log = server.log_until("was dropped")
        self.assertNotIn("serving", log)

    def test_metrics_follow_the_match_and_its_clients(self):
        with serving("serve", self.scenario) as server:
            with wire.web_socket(server, "/v1/play") as player:
                wire.join(player)
                # It acknowledges nothing until its window is long full.
                first = server.metrics()["enfilade_ticks_total"]
                until(lambda: server.metrics()["enfilade_ticks_total"] > first + 15)
                player.send(json.dumps({"ack": 1}))
                until(lambda: server.metrics()["enfilade_snapshots_skipped_total"] > 0)
                metrics = server.metrics()
            until(lambda: server.metrics()[PLAYERS] == 0)
        self.assertEqual((metrics[PLAYERS], metrics["enfilade_soldiers"]), (1, 2))
        self.assertEqual(metrics["enfilade_tick_seconds_count"], metrics["enfilade_ticks_total"])
        self.assertIn("enfilade_tick_overruns_total", metrics)
        for name in (
            'enfilade_tick_phase_seconds_total{phase="sense"}',
            "enfilade_tick_thread_cpu_seconds_total",
            "enfilade_step_cpu_seconds_total",
            "enfilade_sent_bytes_total",
            "enfilade_received_bytes_total",
            "process_resident_memory_bytes",
        ):
            self.assertGreater(metrics[name], 0, name)
        self.assertGreater(
            metrics["process_cpu_seconds_total"], metrics["enfilade_tick_thread_cpu_seconds_total"]
        )

    def test_health_follows_readiness(self):
        with serving("serve", self.scenario) as server:
            self.config.write_text(f"http: {server.http}\nmax-matches: 3\n")
            server.call("SetPace", paused=True)
            for variables in ({"HTTP": server.http}, {"CONFIG": self.config}):
                self.assertEqual(
                    run("enfilade", "health", env=environment(**variables)).returncode, 0
                )
            server.call("EndMatch")
            self.assertEqual((server.ask("/healthz")[0], server.ask("/readyz")[0]), (200, 503))
            unready = run("enfilade", "health", "--http", server.http)
            self.assertEqual(unready.returncode, 1)
            self.assertIn("no match to serve", unready.stdout)

    def test_sigterm_under_load_and_in_a_bake_leaves_a_whole_recording(self):
        recording = self.folder / "a.rec"
        threads = self.enterContext(concurrent.futures.ThreadPoolExecutor())
        server = self.enterContext(serving("serve", "demo", "--record", recording))
        command = [BIN / "enfilade-bots", "--target", server.grpc, "--bots=8", "--seconds=50"]
        bots = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        )
        self.addCleanup(bots.kill)
        until(lambda: server.metrics()[PLAYERS] == 8 or bots.poll() is not None)
        if bots.poll() is not None:
            self.fail(f"the bots did not all join: {bots.stderr.read()}")
        slow = {"match_id": "slow", "input": "town", "sets": ["level.cell_size=0.02"]}
        bake = threads.submit(server.call, "CreateMatch", **slow)
        with wire.web_socket(server, "/v1/play") as player:
            tick = wire.join(player)["tick"]
            until(lambda: server.call("ListMatches")["matches"][0]["tick"] > tick + 5)
            self.assertFalse(bake.done())
            server.process.terminate()
            self.assertEqual(wire.closing(player), (4014, "the server is shutting down on SIGTERM"))
        self.assertEqual(server.process.wait(5), 0)
        server.log_until("without waiting for a bake")
        self.assertIn("shutting down on SIGTERM", bots.communicate()[1])

        replay = run("enfilade", "replay", recording, "--verify", "--json")
        self.assertEqual((replay.returncode, replay.stderr), (0, ""))
        self.assertGreater(
            json.loads(replay.stdout)["timeline"]["rounds"][0]["last_tick"], tick + 5
        )


if __name__ == "__main__":
    unittest.main()
