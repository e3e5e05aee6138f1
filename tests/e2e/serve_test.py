"""`enfilade serve` and `enfilade-bots` as a user runs them. ENFILADE_BIN names their folder."""

import contextlib
import json
import signal
import subprocess
import tempfile
import unittest

from programs import BIN, run, serving

# Everyone dies of one bullet, and the sides start out of the bots' range.
ARENA = """
level: range
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
archetypes: {player: {health: 10}}
player_spawns:
  - {faction: red, at: [-25, 0, 0], radius: 3, respawn_seconds: 0.5}
  - {faction: blue, at: [25, 0, 0], radius: 3, respawn_seconds: 0.5}
"""


@contextlib.contextmanager
def serving_the_arena():
    """Gives the server's process and its address."""
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as file:
        file.write(ARENA)
        file.flush()
        with serving("serve", file.name) as server:
            yield server.process, server.grpc


class ServeTest(unittest.TestCase):
    def test_bots_close_in_kill_and_die(self) -> None:
        with serving_the_arena() as (_, address):
            bots = run("enfilade-bots", "--target", address, "--bots=6", "--seconds=6", "--json")
        self.assertEqual(bots.returncode, 0, bots.stderr)
        report = json.loads(bots.stdout)
        self.assertEqual((report["connected"], report["errors"]), (6, 0))
        for key in ("snapshots", "inputs", "kills", "deaths", "bytes_per_bot_per_second"):
            self.assertGreater(report[key], 0, key)
        self.assertGreater(report["input_latency_ms"]["p50"], report["snapshot_age_ms"]["p50"])

    def test_a_signal_tells_clients_why_and_exits_with_0(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            with self.subTest(number.name), serving_the_arena() as (server, address):
                command = [str(BIN / "enfilade-bots"), "--target", address, "--bots=1", "--plain"]
                with subprocess.Popen(
                    command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
                ) as bots:
                    assert server.stderr is not None
                    next(line for line in server.stderr if "joined" in line)
                    server.send_signal(number)
                    self.assertEqual(server.wait(30), 0)
                    self.assertIn(f"shutting down on {number.name}", bots.communicate()[1])
                    self.assertEqual(bots.returncode, 1)

    def test_a_port_in_use_is_bad_input(self) -> None:
        with serving_the_arena() as (_, address):
            second = run("enfilade", "serve", "--listen", address, "--http", "127.0.0.1:0")
        self.assertEqual(second.returncode, 2)
        self.assertIn(f"cannot listen on {address}: the port is already in use", second.stderr)

    def test_an_open_address_needs_insecure(self) -> None:
        # With no such scenario, nothing would be served even if the address got through.
        refused = run("enfilade", "serve", "missing.yaml", "--listen", "0.0.0.0:0")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("--insecure", refused.stderr)

    def test_bots_report_a_refusal(self) -> None:
        with serving_the_arena() as (_, address):
            bots = run("enfilade-bots", "--target", address, "--bots=2", "--faction=rde", "--json")
        self.assertEqual(bots.returncode, 1)
        self.assertEqual(json.loads(bots.stdout)["errors"], 2)
        self.assertIn("did you mean 'red'?", bots.stderr)

    def test_bots_refuse_bad_flags(self) -> None:
        self.assertEqual(run("enfilade-bots", "--seconds=nan").returncode, 2)
        self.assertEqual(run("enfilade-bots", "--bots=0").returncode, 2)


if __name__ == "__main__":
    unittest.main()
