"""Tickets, kicks and results, on both ports. PyJWT stands in for a matchmaker."""

import json
import os
import tempfile
import time
import unittest
from pathlib import Path

import grpc
import jwt
import wire
from programs import run, serving, until

KEY = "a-key-for-tests-that-is-long-enough"
DIRECTOR = wire.bearer("the-director-token")
ENVIRONMENT = {**os.environ, "ENFILADE_DIRECTOR_TOKEN": "the-director-token"}
QUIET_DEATHMATCH = """
level: range
mode: {kind: team_deathmatch, team_size: 2, bots: dummy, warm_up: 0}
factions: {red: {hostile_to: [blue]}, blue: {}}
player_spawns: [{faction: red, at: [0, 0, -20]}, {faction: blue, at: [0, 0, 20]}]
"""


def ticket(key=KEY, algorithm="HS256", **changes):
    """A claim that is None is left out."""
    claims = {"name": "ada", "faction": "red", "match": "cup", "exp": time.time() + 600, **changes}
    return jwt.encode({k: v for k, v in claims.items() if v is not None}, key, algorithm)


class ServerTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "key.txt").write_text(KEY + "\n")
        (self.folder / "quiet.yaml").write_text(QUIET_DEATHMATCH)
        flags = ["--ticket-key-file=key.txt", "--match-id=cup", "--results=results.jsonl"]
        self.server = self.enterContext(
            serving("serve", "quiet.yaml", *flags, env=ENVIRONMENT, cwd=self.folder)
        )
        self.channel = self.enterContext(wire.channel_to(self.server))

    def call(self, method, headers=DIRECTOR, service="ControlService", **fields):
        path = f"/enfilade.v1.{service}/{method}"
        return json.loads(self.server.ask(path, json.dumps(fields), headers)[1])

    def play(self, token, **join):
        player = wire.GrpcPlayer(self.channel, token=token, **join)
        self.addCleanup(player.leave)
        return player

    def refusal(self, token, **join):
        with self.assertRaises(grpc.RpcError) as raised:
            self.play(token, **join).answer_snapshot()
        return f"{raised.exception.code().name}: {raised.exception.details()}"

    def test_a_ticket_gives_its_name_and_side_on_both_ports(self):
        flags = ["--ticket-key-file=key.txt", "--match-id=cup"]
        made = run("enfilade", "ticket", "zoë", "blue", *flags, cwd=self.folder).stdout.strip()
        me = self.play(made).answer_snapshot().player.character
        self.assertEqual((me.name, me.faction), ("zoë", "blue"))

        offered = ["enfilade", "bearer." + ticket()]
        with wire.web_socket(self.server, "/v1/play", subprotocols=offered) as socket:
            me = wire.join(socket)["player"]["character"]
            self.assertEqual((me["name"], me["faction"]), ("ada", "red"))
        role = json.loads(self.server.ask("/v1/role", headers=wire.bearer(ticket()))[1])
        claims = {"name": "ada", "faction": "red", "match": "cup"}
        self.assertEqual(role, {"role": "player", "ticket": claims})

    def test_each_bad_ticket_is_refused_with_its_reason(self):
        header, _, signature = ticket().split(".")
        altered = ".".join([header, ticket(faction="blue").split(".")[1], signature])
        cases = [
            ("forged", ticket(key="another-key-that-is-also-long-enough")),
            ("forged", altered),
            ("forged", ticket().rpartition(".")[0] + "."),
            ("not signed with HS256", ticket(key=None, algorithm="none")),
            ("not signed with HS256", ticket(algorithm="HS512")),
            ("expired", ticket(exp=time.time() - 5)),
            ("not valid for another", ticket(nbf=time.time() + 500)),
            ("malformed: it needs the claim 'exp'", ticket(exp=None)),
            ("malformed: it needs the claim 'exp'", ticket(exp="tomorrow")),
            ("malformed: it needs the claim 'faction'", ticket(faction=None)),
            ("malformed: it needs the claim 'match'", ticket(match="")),
            ("malformed: it needs the claim 'name'", ticket(name=7)),
            ("malformed: it has over", ticket(sub="x" * 2000)),
            ("malformed", ticket()[:50]),
            ("malformed", "a.b.c"),
            ("malformed", ".."),
        ]
        for reason, token in cases:
            with self.subTest(reason):
                self.assertRegex(self.refusal(token), f"^UNAUTHENTICATED: .*{reason}")
                headers = wire.bearer(token)
                self.assertEqual(wire.upgrade_status(self.server, "/v1/play", header=headers), 401)
                role = json.loads(self.server.ask("/v1/role", headers=headers)[1])
                self.assertEqual(role["role"], "none")
                self.assertIn(reason, role["refusal"])
        self.assertIn("unknown faction 'green'", self.refusal(ticket(faction="green")))

    def test_a_ticket_reaches_only_its_own_match_as_a_player(self):
        self.call("CreateMatch", match_id="other", input="quiet.yaml")
        self.assertIn("for the match 'cup', and not", self.refusal(ticket(), match_id="other"))
        self.assertRegex(
            self.refusal(ticket(match="cap")), "'cap', which this server does not have$"
        )
        for method in ("GetMatch", "GetLevel", "FindPath", "CheckSight"):
            reply = self.call(method, wire.bearer(ticket()), "MatchService", match_id="other")
            self.assertEqual(reply["code"], "PERMISSION_DENIED")
        own = self.call("GetMatch", wire.bearer(ticket(match="other")), "MatchService")
        self.assertEqual(own["match"]["id"], "other")
        for path in ("MatchService/Watch", "ControlService/GetState", "ControlService/KickPlayer"):
            answer = wire.first_answer(self.channel, f"/enfilade.v1.{path}", ticket())
            self.assertEqual(answer, "PERMISSION_DENIED")
        second_token = list(wire.bearer(ticket(name="bob")).items())
        self.assertIn("only one", self.refusal(ticket(), metadata=second_token))

    def test_a_ticket_in_use_is_refused_and_is_good_again_after_a_drop(self):
        first = self.play(ticket())
        first.answer_snapshot()
        self.assertIn("ALREADY_EXISTS: the ticket is in use", self.refusal(ticket()))
        first.replies.cancel()
        until(lambda: self.call("ListMatches")["matches"][0]["players"] == 0)
        self.assertEqual(self.play(ticket()).answer_snapshot().player.character.name, "ada")

    def test_the_results_name_the_kicked_and_those_who_stayed(self):
        ada = self.play(ticket(sub="account-1"))
        bob = self.play(ticket(name="bob", faction="blue", sub="account-2"))
        ada.answer_snapshot()
        bob.answer_snapshot()
        self.assertEqual(self.call("KickPlayer", name="bob", reason="idling"), {})
        self.assertEqual(bob.ending(), "PERMISSION_DENIED")
        self.assertIn("idling", bob.replies.details())
        self.assertIn("is barred", self.refusal(ticket(name="bob", faction="red")))
        until(lambda: self.call("ListMatches")["matches"][0]["players"] == 1)
        self.assertEqual(self.call("GetResults"), {"results": []})

        win = {"add_score": {"faction": "red", "points": 30, "by": "ada"}}
        self.call("SendCommands", commands=[win])
        until(lambda: ada.answer_snapshot().ended)
        (results,) = self.call("GetResults")["results"]
        self.assertEqual(json.loads((self.folder / "results.jsonl").read_text()), results)
        self.assertEqual((results["match_id"], results["winner"]), ("cup", "red"))
        self.assertEqual([side["score"] for side in results["factions"]], [0, 30])
        humans = [line for line in results["scoreboard"] if line["is_player"]]
        self.assertEqual(
            [(line["name"], line["score"], line["left"]) for line in humans],
            [("ada", 30, False), ("bob", 0, True)],
        )
        self.assertEqual(
            [(one["subject"], one["kicked"]) for one in results["ticket_holders"]],
            [("account-1", False), ("account-2", True)],
        )

    def test_no_client_can_have_the_key_quoted(self):
        reply = self.call("CreateMatch", scenario_yaml="include: [key.txt]")
        self.assertEqual(reply["code"], "PERMISSION_DENIED")


class KeyTest(unittest.TestCase):
    def setUp(self):
        self.file = Path(self.enterContext(tempfile.TemporaryDirectory()), "key")

    def make(self, *flags, **variables):
        return run("enfilade", "ticket", "ada", "red", *flags, env={**os.environ, **variables})

    def test_a_key_is_read_however_it_was_saved(self):
        made = [self.make("--subject=7", ENFILADE_TICKET_KEY=KEY + "\n")]
        for encoding in ("utf-8-sig", "utf-16"):
            self.file.write_bytes(f"# For the cup\r\n\r\n {KEY} \r\n".encode(encoding))
            made.append(self.make("--subject=7", f"--ticket-key-file={self.file}"))
        for result in made:
            claims = jwt.decode(result.stdout.strip(), KEY, ["HS256"], {"require": ["exp"]})
            del claims["exp"]
            self.assertEqual(
                claims, {"name": "ada", "faction": "red", "match": "default", "sub": "7"}
            )

    def test_a_bad_key_is_named_and_not_quoted(self):
        self.assertIn("needs a key", self.make().stderr)
        for text, complaint in {
            "hunter2": "32 to 512",
            "": "one key",
            f"{KEY}\n{KEY}": "one key",
        }.items():
            self.file.write_text(text)
            result = self.make(f"--ticket-key-file={self.file}")
            self.assertEqual(result.returncode, 2)
            self.assertIn(complaint, result.stderr)
            self.assertNotRegex(result.stderr, f"hunter2|{KEY}")

    def test_a_key_alone_closes_the_server_to_everyone_else(self):
        scenario = wire.write_quiet_range(self.file.parent)
        with serving("serve", scenario, env={**os.environ, "ENFILADE_TICKET_KEY": KEY}) as server:
            self.assertEqual(server.call("ListMatches")["code"], "UNAUTHENTICATED")


if __name__ == "__main__":
    unittest.main()
