"""The Agones lifecycle, against a stand-in for the sidecar that starts late and fails at times."""

import collections
import http.server
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

import wire
from programs import run, serving, until

PLAYERS = "/v1beta1/lists/players"
FLEET = Path(__file__).resolve().parents[2] / "docker/kubernetes/fleet.yaml"
KEY = "a-key-for-tests-that-is-long-enough"


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status, reply = self.server.answer(self.command, self.path, json.loads(body or "null"))
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_POST = do_PUT = do_GET

    def log_message(self, *_):
        pass


class Sidecar(http.server.HTTPServer):
    """It holds its port from the first, and refuses connections until `start`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.tries = collections.Counter()
        self.calls = []
        self.mistakes = []
        self.annotations = {}
        self.players = ["default/from-an-earlier-run"]

    def start(self):
        self.server_activate()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def answer(self, method, path, body):
        """The first call of each path fails: a change to the list, after it has taken effect."""
        self.tries[path] += 1
        fails = self.tries[path] == 1
        match method, path.removeprefix(PLAYERS), body:
            case "POST", "/ready" | "/allocate" | "/health" | "/shutdown", {} if not body:
                self.calls += [] if fails else [path]
            case "POST", ":addValue", {"value": name} if name not in self.players:
                self.players.append(name)
            case "POST", ":removeValue", {"value": name} if name in self.players:
                self.players.remove(name)
            case "PUT", "/metadata/annotation", {"key": str(key), "value": str(value)}:
                self.annotations |= {} if fails else {key: value}
            case "GET", "", None:
                pass
            case _:
                self.mistakes.append((method, path, body))
        if fails:
            return 500, {"code": 2, "message": "not now"}
        listing = {"name": "players", "capacity": "100", "values": self.players}
        return 200, listing if path.startswith(PLAYERS) else {}


class AgonesTest(unittest.TestCase):
    def serve(self, *flags, scenario=None, **variables):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        scenario = scenario or wire.write_quiet_range(folder)
        sidecar = self.enterContext(Sidecar())
        environment = {**os.environ, "AGONES_SDK_HTTP_PORT": str(sidecar.server_port), **variables}
        flags = ["--agones-linger=0", *flags]
        server = self.enterContext(serving("serve", scenario, *flags, env=environment))
        server.log_until("the Agones call /ready failed")
        sidecar.start()
        self.addCleanup(sidecar.shutdown)
        until(lambda: "/health" in sidecar.calls)
        return server, sidecar

    def test_a_session_from_ready_to_shutdown(self):
        server, sidecar = self.serve()
        self.assertEqual(sidecar.calls[0], "/ready")
        self.assertNotIn("/allocate", sidecar.tries)
        with wire.web_socket(server, "/v1/play") as ada:
            wire.join(ada, "ada")
            with wire.web_socket(server, "/v1/play") as other:
                wire.join(other, 'b"o')
                until(lambda: sorted(sidecar.players) == ["default/ada", 'default/b"o'])
                other.close()
            until(lambda: sidecar.players == ["default/ada"])
            until(lambda: sidecar.calls.count("/health") >= 2)
            self.assertNotIn("/shutdown", sidecar.tries)
            self.assertEqual(sidecar.calls.count("/allocate"), 1)
            ada.close()
        server.log_until("waiting for SIGTERM")
        self.assertEqual(server.ask("/healthz")[0], 200)
        server.process.terminate()
        self.assertEqual(server.process.wait(30), 0)
        self.assertEqual((sidecar.calls.count("/ready"), sidecar.calls.count("/shutdown")), (1, 1))
        self.assertEqual((sidecar.players, sidecar.mistakes), ([], []))

    def allocate(self, status, *players):
        """Runs the example matchmaker, with a kubectl that answers as Agones does."""
        kubectl = Path(self.enterContext(tempfile.TemporaryDirectory()), "kubectl")
        kubectl.write_text(
            f"#!/bin/sh\ntest -f \"$3\" && echo '{json.dumps({'status': status})}'\n"
        )
        kubectl.chmod(0o755)
        command = [sys.executable, FLEET.with_name("allocate.py"), *players]
        environment = {"PATH": str(kubectl.parent), "ENFILADE_TICKET_KEY": KEY}
        return subprocess.run(command, env=environment, capture_output=True, text=True, check=False)

    def test_an_allocation_hands_out_tickets_and_gets_the_results_back(self):
        fleet = FLEET.read_text()
        self.assertRegex(fleet, r"ENFILADE_MATCH_ID, .*fieldPath: metadata\.name")
        scenario, *flags = re.search(r"args: \[serve, (.*)\]", fleet)[1].split(", ")
        server, sidecar = self.serve(
            *flags,
            scenario=scenario,
            ENFILADE_MATCH_ID="enfilade-x1",
            ENFILADE_TICKET_KEY=KEY,
            ENFILADE_DIRECTOR_TOKEN="the-director-token",
        )
        ports = [{"name": "grpc", "port": int(server.grpc.rpartition(":")[2])}]
        status = {"state": "Allocated", "address": "127.0.0.1", "ports": ports}
        here, elsewhere = (
            json.loads(self.allocate({**status, "gameServerName": name}, "ada:blue").stdout)
            for name in ("enfilade-x1", "enfilade-x2")
        )
        self.assertEqual(here["grpc"], server.grpc)
        self.assertIn("UnAllocated", self.allocate({"state": "UnAllocated"}, "ada:blue").stderr)

        channel = self.enterContext(wire.channel_to(server))
        answer = wire.first_answer(channel, wire.GET_MATCH, elsewhere["tickets"]["ada"])
        self.assertEqual(answer, "PERMISSION_DENIED")
        ada = wire.GrpcPlayer(channel, token=here["tickets"]["ada"])
        self.addCleanup(ada.leave)
        self.assertEqual(ada.answer_snapshot().player.character.faction, "blue")
        until(lambda: ada.answer_snapshot() and sidecar.players == ["enfilade-x1/ada"])

        ending = json.dumps({"commands": [{"end_match": {"winner": "blue"}}]})
        director = wire.bearer("the-director-token")
        server.ask("/enfilade.v1.ControlService/SendCommands", ending, director)
        until(lambda: sidecar.annotations)
        results = json.loads(sidecar.annotations["results"])
        self.assertEqual((results["match_id"], results["winner"]), ("enfilade-x1", "blue"))
        self.assertEqual([holder["name"] for holder in results["ticket_holders"]], ["ada"])
        self.assertEqual(sidecar.mistakes, [])

    def terminate_in_a_round(self, grace):
        server, sidecar = self.serve(f"--agones-grace={grace}")
        channel = self.enterContext(wire.channel_to(server))
        player = wire.GrpcPlayer(channel)
        self.addCleanup(player.leave)
        player.answer_snapshot()
        server.process.terminate()
        server.log_until("for rounds to finish")
        return server, sidecar, channel, player

    def test_sigterm_lets_the_round_finish_and_admits_nobody(self):
        server, sidecar, channel, player = self.terminate_in_a_round(grace=600)
        self.assertEqual((server.ask("/readyz")[0], wire.health(channel)), (503, wire.NOT_SERVING))
        with wire.web_socket(server, "/v1/play") as latecomer:
            latecomer.send('{"join": {}}')
            self.assertIn("takes no new players", wire.closing(latecomer)[1])
        reports = sidecar.calls.count("/health")
        while sidecar.calls.count("/health") == reports:
            player.answer_snapshot()
        self.assertNotIn("/shutdown", sidecar.tries)
        server.call("SendCommands", commands=[{"end_match": {"winner": "red"}}])
        until(lambda: player.answer_snapshot().ended)
        self.assertEqual((player.ending(), server.process.wait(30)), ("UNAVAILABLE", 0))
        self.assertIn("/shutdown", sidecar.tries)

    def test_the_grace_period_or_a_second_signal_ends_the_wait(self):
        for grace, again in ((5.5, False), (600, True)):
            server, _, _, player = self.terminate_in_a_round(grace)
            if again:
                server.process.terminate()
            self.assertEqual((player.ending(), server.process.wait(30)), ("UNAVAILABLE", 0))

    def test_the_fleet_keeps_off_the_sidecar_s_ports_and_knows_its_grace_period(self):
        fleet = FLEET.read_text()
        ports = dict(re.findall(r"name: (\w+),.* containerPort: (\d+)", fleet))
        variables = dict(re.findall(r'name: ENFILADE_(\w+), value: "(.*)"', fleet))
        self.assertFalse({"8080", "9357", "9358"} & set(ports.values()))
        self.assertEqual(variables["HTTP"], f"0.0.0.0:{ports['http']}")
        self.assertIn(f"terminationGracePeriodSeconds: {variables['AGONES_GRACE']}\n", fleet)

    def test_ending_the_last_match_ends_the_session(self):
        server, sidecar = self.serve()
        server.call("EndMatch")
        until(lambda: "/shutdown" in sidecar.calls)
        self.assertIsNone(server.process.poll())

    def test_a_bad_port_is_an_error(self):
        environment = {**os.environ, "AGONES_SDK_HTTP_PORT": "sidecar"}
        flags = ["--listen=127.0.0.1:0", "--http=127.0.0.1:0"]
        result = run("enfilade", "serve", "missing.yaml", *flags, env=environment)
        self.assertIn("AGONES_SDK_HTTP_PORT: 'sidecar' is not a port", result.stderr)


if __name__ == "__main__":
    unittest.main()
