"""What `enfilade-bots` can do to a server. ENFILADE_BIN names the programs' folder."""

import contextlib
import json
import os
import tempfile
import unittest
from pathlib import Path

from programs import make_certificate, run, serving

QUIET = """
level: range
end_when: script
factions: {red: {}}
player_spawns: [{faction: red, at: [0, 0, 0], radius: 5}]
"""


@contextlib.contextmanager
def serving_a_quiet_match(*flags, **options):
    with tempfile.TemporaryDirectory() as folder:
        scenario = Path(folder) / "quiet.yaml"
        scenario.write_text(QUIET)
        with serving("serve", scenario, *flags, **options) as server:
            yield server.grpc


class BotsTest(unittest.TestCase):
    def play(self, address, *flags, **options):
        bots = run("enfilade-bots", f"--target={address}", "--json", *flags, **options)
        self.assertEqual(bots.returncode, 0, bots.stderr)
        return json.loads(bots.stdout)

    def test_misbehaving_bots_are_reported_apart(self) -> None:
        with serving_a_quiet_match("--max-input-rate=50") as address:
            flags = ["--stalled=1", "--flooding=1", "--churning=2"]
            report = self.play(address, "--bots=2", "--seconds=3.5", *flags)
        self.assertEqual((report["connected"], report["errors"]), (2, 0))
        self.assertLessEqual(report["inputs"], report["snapshots"])
        self.assertEqual(report["stalled"]["recoveries"], 1)
        self.assertGreater(report["stalled"]["slowest_recovery_ms"], 0)
        self.assertIn("RESOURCE_EXHAUSTED", report["flooding"]["reasons"][0])
        self.assertGreater(report["churning"]["joins"], report["churning"]["bots"])

    def test_latency_is_added_in_both_directions(self) -> None:
        with serving_a_quiet_match() as address:
            report = self.play(address, "--bots=2", "--seconds=1.2", "--latency=100", "--jitter=20")
        self.assertGreaterEqual(report["snapshot_age_ms"]["p50"], 50)
        self.assertGreaterEqual(report["input_latency_ms"]["p50"], 100)

    def test_a_token_and_tls_reach_the_server(self) -> None:
        token = "a-token-that-is-long-enough"
        folder = self.enterContext(tempfile.TemporaryDirectory())
        certificate, key = make_certificate(folder)
        other, _ = make_certificate(folder, "other")
        secure = [f"--tls-cert={certificate}", f"--tls-key={key}"]
        guarded = {**os.environ, "ENFILADE_PLAYER_TOKEN": token}
        address = self.enterContext(serving_a_quiet_match(*secure, env=guarded))

        flags = ["--bots=1", "--seconds=1", f"--tls-ca={certificate}"]
        trusted = {**os.environ, "ENFILADE_TOKEN": token}
        self.play(address, *flags, "--latency=2", env=trusted)
        stranger = run("enfilade-bots", f"--target={address}", *flags, "--token=no", env=trusted)
        self.assertEqual(stranger.returncode, 1)
        self.assertIn("wants a player's token", stranger.stderr)
        wary = run("enfilade-bots", f"--target={address}", f"--token={token}", f"--tls-ca={other}")
        self.assertEqual(wary.returncode, 1)
        self.assertIn("no Enfilade server answers", wary.stderr)

    def test_a_ramp_stops_at_its_bound(self) -> None:
        with serving_a_quiet_match() as address:
            flags = ["--ramp", "--bots=1", "--max-bots=2", "--seconds=0.5", "--json"]
            ramp = json.loads(run("enfilade-bots", f"--target={address}", *flags).stdout)["ramp"]
        # Whether a step holds depends on the machine.
        held = [step["bots"] for step in ramp["steps"] if not step["failure"]]
        self.assertEqual([step["bots"] for step in ramp["steps"]], [1, 2] if held else [1])
        self.assertEqual(ramp["most_bots"], max(held, default=0))
        self.assertEqual(ramp["limit"] == "LIMIT_MAX_BOTS", 2 in held)

    def test_a_ramp_says_when_errors_stop_it(self) -> None:
        with serving_a_quiet_match() as address:
            bots = run("enfilade-bots", f"--target={address}", "--ramp", "--faction=green")
        self.assertEqual(bots.returncode, 1)
        self.assertIn("most bots      0; with more some were refused", bots.stdout)

    def test_bad_flags_are_named(self) -> None:
        for flag, complaint in {
            "--latency=nan": "--latency",
            "--jitter=-1": "--jitter",
            "--stalled=-1": "--stalled",
            "--max-bots=8": "requires --ramp",
            "--tls-ca=missing.pem": "missing.pem",
            f"--tls-ca={os.path.abspath(__file__)}": "not in PEM format",
            "--token=two\nlines": "printable ASCII",
        }.items():
            with self.subTest(flag):
                bots = run("enfilade-bots", flag)
                self.assertEqual(bots.returncode, 2)
                self.assertIn(complaint, bots.stderr)


if __name__ == "__main__":
    unittest.main()
