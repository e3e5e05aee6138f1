"""Roles, tokens and TLS, on both ports."""

import http.client
import json
import os
import ssl
import tempfile
import unittest
import urllib.parse
from pathlib import Path

import wire
from programs import make_certificate, run, serving

TOKENS = {
    "player": "the+player/token==",
    "spectator": "the-spectator-token",
    "director": "the-director-token",
}
QUERIES = {"GetMatch", "GetLevel", "FindPath", "CheckSight"}
# A call that is not here is for directors alone.
ALLOWED = {
    "player": QUERIES | {"Play", "play"},
    "spectator": QUERIES | {"Watch", "WatchAcknowledged", "watch"},
}
STRANGERS = {"no token": None, "a wrong token": "the-director-toke"}
CALLERS = {**TOKENS, **STRANGERS}


def refusal_for(caller, path):
    if caller in STRANGERS:
        return "UNAUTHENTICATED"
    allowed = caller == "director" or path.rpartition("/")[2] in ALLOWED[caller]
    return None if allowed else "PERMISSION_DENIED"


class RolesTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        content = self.folder / "content"
        content.mkdir()
        tokens = self.folder / "tokens"
        tokens.write_text(
            f"# Two roles\nplayer {TOKENS['player']}\n\nspectator\t{TOKENS['spectator']}\r\n"
        )
        environment = {**os.environ, "ENFILADE_DIRECTOR_TOKEN": TOKENS["director"]}
        scenario = wire.write_quiet_range(content)
        self.server = self.enterContext(
            serving("serve", scenario, "--tokens", tokens, env=environment)
        )

    def test_every_role_against_every_grpc_call(self):
        self.assertGreaterEqual(len(wire.METHODS), 20)
        channel = self.enterContext(wire.channel_to(self.server))
        for caller, token in CALLERS.items():
            for path in wire.METHODS:
                with self.subTest(caller=caller, path=path):
                    answer = wire.first_answer(channel, path, token)
                    refused = answer in ("UNAUTHENTICATED", "PERMISSION_DENIED")
                    self.assertEqual(answer if refused else None, refusal_for(caller, path))
                    self.assertNotIn(answer, ("UNIMPLEMENTED", "UNAVAILABLE"))

    def test_every_role_against_every_http_call(self):
        refusals = {401: "UNAUTHENTICATED", 403: "PERMISSION_DENIED"}
        for caller, token in CALLERS.items():
            for path in wire.METHODS:
                with self.subTest(caller=caller, path=path):
                    status, _ = self.server.ask(path, "{}", wire.bearer(token))
                    self.assertEqual(refusals.get(status), refusal_for(caller, path))

    def test_every_role_against_every_web_socket(self):
        statuses = {None: 101, "UNAUTHENTICATED": 401, "PERMISSION_DENIED": 403}
        # Each two-way call has one, named after the first word of the call.
        paths = [
            "/v1/" + method.name.removesuffix("Acknowledged").lower()
            for method in wire.METHODS.values()
            if method.client_streaming
        ]
        self.assertIn("/v1/watch", paths)
        for caller, token in CALLERS.items():
            offer = ["enfilade", "bearer." + urllib.parse.quote(token or "", safe="")]
            for path in paths:
                for way in ({"header": wire.bearer(token)}, {"subprotocols": offer}):
                    with self.subTest(caller=caller, path=path, way=list(way)):
                        status = wire.upgrade_status(self.server, path, **way)
                        self.assertEqual(status, statuses[refusal_for(caller, path)])

    def test_only_the_viewer_the_probes_and_the_metrics_need_no_token(self):
        for path in ("/", "/viewer.js", "/healthz", "/readyz", "/metrics"):
            self.assertEqual(self.server.ask(path)[0], 200, path)
        self.assertEqual(self.server.ask("/elsewhere")[0], 401)
        for caller, token in CALLERS.items():
            role = json.loads(self.server.ask("/v1/role", None, wire.bearer(token))[1])["role"]
            self.assertEqual(role, caller if caller in TOKENS else "none")
        channel = self.enterContext(wire.channel_to(self.server))
        self.assertEqual(wire.first_answer(channel, "/grpc.health.v1.Health/Check"), "OK")
        reflection = "/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo"
        self.assertEqual(wire.first_answer(channel, reflection), "UNAUTHENTICATED")
        self.assertEqual(wire.first_answer(channel, reflection, TOKENS["player"]), "OK")
        self.assertEqual(self.server.metrics()['enfilade_refusals_total{reason="token"}'], 2)

    def test_a_token_does_not_excuse_a_foreign_page(self):
        director = wire.bearer(TOKENS["director"])
        path = "/enfilade.v1.ControlService/ListMatches"
        for header in ({"Origin": "http://other.example"}, {"Host": "other.example"}):
            self.assertEqual(self.server.ask(path, "{}", director | header)[0], 403)
        status = wire.upgrade_status(
            self.server, "/v1/watch", header=director, origin="http://other.example"
        )
        self.assertEqual(status, 403)

    def test_a_director_cannot_leave_the_content_folder(self):
        outside = wire.write_quiet_range(self.folder)
        (self.folder / "content/link.yaml").symlink_to(outside)
        requests = [{"input": name} for name in ("../range.yaml", str(outside), "link.yaml")]
        for request in [*requests, {"scenario_yaml": "include: [../range.yaml]"}]:
            status, text = self.server.ask(
                "/enfilade.v1.ControlService/CreateMatch",
                json.dumps(request),
                wire.bearer(TOKENS["director"]),
            )
            self.assertEqual(status, 403, text)

    def test_no_token_reaches_the_log(self):
        channel = self.enterContext(wire.channel_to(self.server))
        for token in CALLERS.values():
            wire.first_answer(channel, wire.PLAY, token, b"\xff")
            wire.upgrade_status(self.server, "/v1/play", header=wire.bearer(token))
        self.server.process.terminate()
        log = self.server.log_until("stopping on")
        for token in filter(None, CALLERS.values()):
            self.assertNotIn(token, log)


class SetUpTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def error_of(self, *flags):
        # With no such scenario, nothing would be served even if the flags got through.
        result = run("enfilade", "serve", "missing.yaml", "--http=127.0.0.1:0", *flags)
        self.assertEqual(result.returncode, 2)
        return result.stderr

    def test_a_bad_token_file_is_refused_without_quoting_it(self):
        tokens = self.folder / "tokens"
        for text, error in {
            "# secret\n": "has no tokens",
            "secret player\n": "tokens:1: a line must be",
            "\nplayer secret!\n": "tokens:2: a token has",
            "player secret\ndirector secret\n": "is also a player token",
        }.items():
            tokens.write_text(text)
            message = self.error_of("--tokens", tokens)
            self.assertIn(error, message)
            self.assertNotIn("secret", message)
        self.assertIn("cannot read", self.error_of("--tokens", self.folder / "none"))

    def test_bad_certificates_are_refused(self):
        certificate, key = make_certificate(self.folder)
        _, other_key = make_certificate(self.folder, "other")
        self.assertIn("go together", self.error_of("--tls-cert", certificate))
        self.assertIn("PEM certificate", self.error_of("--tls-cert", key, "--tls-key", key))
        mismatch = self.error_of("--tls-cert", certificate, "--tls-key", other_key)
        self.assertIn("not the certificate's key", mismatch)

    def test_tls_on_both_ports(self):
        certificate, key = make_certificate(self.folder)
        flags = [wire.write_quiet_range(self.folder), "--tls-cert", certificate, "--tls-key", key]
        token = TOKENS["player"]
        environment = {**os.environ, "ENFILADE_PLAYER_TOKEN": token}
        server = self.enterContext(serving("serve", *flags, env=environment))

        channel = self.enterContext(wire.channel_to(server, certificate))
        player = wire.GrpcPlayer(channel, "ada", token)
        self.addCleanup(player.leave)
        self.assertEqual(player.answer_snapshot().player.character.name, "ada")
        self.assertEqual(wire.first_answer(channel, wire.PLAY), "UNAUTHENTICATED")
        with wire.channel_to(server) as plain:
            self.assertEqual(wire.first_answer(plain, wire.PLAY, token), "UNAVAILABLE")

        secure = {"certificate": certificate, "header": wire.bearer(token)}
        with wire.web_socket(server, "/v1/play", **secure) as socket:
            self.assertEqual(wire.join(socket, "bo")["player"]["character"]["name"], "bo")
            socket.send("{")
            self.assertEqual(wire.closing(socket)[0], 4003)
        foreign = wire.upgrade_status(server, "/v1/play", origin="https://other.example", **secure)
        self.assertEqual(foreign, 403)
        trust = ssl.create_default_context(cafile=certificate)
        https = http.client.HTTPSConnection(server.http, context=trust, timeout=60)
        self.addCleanup(https.close)
        https.request("GET", "/viewer.js")
        self.assertGreater(len(https.getresponse().read()), 100_000)
        self.assertRaises((OSError, http.client.HTTPException), server.ask, "/healthz")
        self.assertEqual(run("enfilade", "health", "--http", server.http).returncode, 0)


if __name__ == "__main__":
    unittest.main()
