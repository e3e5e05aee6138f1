"""No command loses a file, gives away a secret, or goes wrong in silence."""

import json
import signal
import subprocess
import unittest

import wire
from programs import BIN, serving, until
from workbench import TWO_SIDES, Workbench

SCENARIO = "game/scenario.yaml"
REPORTERS = [
    ("run", SCENARIO, "--seconds=1", "--trace"),
    ("run", SCENARIO, "--seconds=1", "--events"),
    ("bake", SCENARIO, "--svg"),
    ("compare", SCENARIO, "--seeds=1", "--seconds=1", "--html"),
    ("test", "checked.yaml", "--seeds=1", "--seconds=1", "--junit"),
]


class OutputsTest(Workbench):
    def setUp(self):
        super().setUp()
        self.enfilade("new", "game")
        self.write("checked.yaml", "level: range\nexpect: [{never: script_error}]\n")

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def test_a_report_replaces_only_a_report(self):
        self.enfilade("run", "duel", "--seconds=1", "--record=a.rec", "--save=save.xml")
        (self.folder / "link.svg").symlink_to("game/mission.lua")
        before = self.files()
        for command in REPORTERS:
            for path in ("game/damage.csv", "game/mission.lua", "a.rec", "save.xml", "link.svg"):
                self.assertIn("will not be overwritten", self.error(*command, path))
        self.assertEqual(self.files(), before)
        for command in REPORTERS + REPORTERS[:1]:
            self.enfilade(*command, "report")

    def test_an_extension_does_not_make_a_save_or_a_recording(self):
        for flag, name in (("--save", "notes.save"), ("--record", "notes.rec")):
            self.write(name, "my notes")
            error = self.error("run", "duel", "--seconds=1", flag, name, "--overwrite")
            self.assertIn("will not be overwritten", error)
            self.assertEqual((self.folder / name).read_text(), "my notes")

    def test_nothing_that_is_read_is_replaced_whatever_it_is_called(self):
        self.write("empty.html", "")
        error = self.error("run", "duel", "--set=script=empty.html", "--events=./empty.html")
        self.assertIn("read by this command", error)

    def test_a_recording_or_a_save_is_replaced_only_when_asked(self):
        self.enfilade("run", "duel", "--seconds=1", "--record=a.rec", "--save=a.save")
        before = self.files()
        for command in (
            ("run", "duel", "--record=a.rec"),
            ("run", "duel", "--save=a.save"),
            ("replay", "a.rec", "--save=a.save"),
        ):
            self.assertIn("without --overwrite", self.error(*command))
        self.assertIn("not a save", self.error("run", "duel", "--save=a.rec", "--overwrite"))
        self.assertEqual(self.files(), before)
        self.enfilade("run", "a.save", "--seconds=1", "--save=a.save", "--overwrite")
        self.assertEqual(self.report("run", "a.save", "--seconds=0")["ticks"], 60)

    def test_outputs_are_checked_before_the_match(self):
        endless = ("run", "demo", "--seconds=1e7")
        self.assertIn("share a file", self.error(*endless, "--record=a.rec", "--events=./a.rec"))
        self.assertIn("cannot write", self.error(*endless, "--save=missing/a.save"))
        self.assertIn("cannot write", self.error(*endless, "--save=game"))
        self.assertFalse((self.folder / "a.rec").exists())

    def test_a_server_takes_the_next_free_name(self):
        self.enfilade("run", "duel", "--seconds=1", "--record=a.rec", "--save=a.save")
        before = self.files()
        with serving("serve", "--record=a.rec", cwd=self.folder) as server:
            self.assertEqual(server.call("ListMatches")["matches"][0]["record"], "a.2.rec")
            created = server.call("CreateMatch", input="duel", record="a.rec")
            self.assertEqual(created["summary"]["record"], "a.3.rec")
            self.assertEqual(server.call("SaveMatch", file="a.save")["file"], "a.2.save")
            again = server.call("SaveMatch", file="a.2.save", overwrite=True)
            self.assertEqual(again["file"], "a.2.save")
        self.assertLessEqual(before.items(), self.files().items())

    def test_output_that_cannot_be_written_is_an_error(self):
        for command in (
            ("run", "duel", "--seconds=1", "--json"),
            ("run", "duel", "--seconds=1"),
            ("compare", "duel", "--seeds=2", "--seconds=1", "--shard=1/2", "--json"),
            ("list",),
            ("--help",),
        ):
            with open("/dev/full", "w") as full:
                result = subprocess.run(
                    [BIN / "enfilade", *command], stdout=full, stderr=subprocess.PIPE, check=False
                )
            self.assertEqual(result.returncode, 2, command)
            self.assertIn(b"standard output: No space left", result.stderr)

    def test_an_interrupted_run_finishes_its_files(self):
        command = [BIN / "enfilade", "run", "demo", "--seconds=1e7", "--json", "--save=a.save"]
        command += ["--record=a.rec", "--trace=trace.csv"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE) as process:
            try:
                until((self.folder / "a.rec").exists)
                until(lambda: any(part.stat().st_size for part in self.folder.glob("trace*.part")))
            finally:
                process.send_signal(signal.SIGINT)
            report = json.load(process.stdout)
        self.assertEqual((process.returncode, list(self.folder.glob("*.part"))), (130, []))
        self.assertEqual(self.report("run", "a.save", "--seconds=0")["hash"], report["hash"])
        self.assertEqual(self.report("replay", "a.rec")["timeline"]["damage"], "")
        last_row = (self.folder / "trace.csv").read_text().splitlines()[-1]
        self.assertTrue(last_row.startswith(f"{report['ticks']},"))


class SecretsTest(Workbench):
    def test_a_scenario_from_the_network_cannot_quote_the_servers_secrets(self):
        secret = "the-director-token"
        for name in ("tokens", "tokens.yaml"):
            self.write(name, f"director {secret}\n")
        self.write("server.key", secret)
        self.write("a.yaml", "level: range\n")
        with serving("serve", "a.yaml", "--tokens=tokens.yaml", cwd=self.folder) as server:
            for line in ("include: [tokens]", "include: [tokens.yaml]", "script: server.key"):
                request = json.dumps({"scenario_yaml": f"level: range\n{line}"})
                path = "/enfilade.v1.ControlService/CreateMatch"
                status, text = server.ask(path, request, wire.bearer(secret))
                self.assertEqual(status, 403, text)
                self.assertNotIn(secret, text)

    def test_a_players_token_shows_no_ambush_on_either_port(self):
        self.write("tokens", "player the-player-token\nspectator the-spectator-token\n")
        ambush = "{name: ambush, faction: red, archetype: dummy, at: [0, 0, 9], active: false}"
        self.write("a.yaml", f"level: range\nfactions: {{red: {{}}}}\nspawns: [{ambush}]")
        path = "/enfilade.v1.MatchService/GetLevel"
        with (
            serving("serve", "a.yaml", "--tokens=tokens", cwd=self.folder) as server,
            wire.channel_to(server) as channel,
        ):
            for role, shown in (("player", False), ("spectator", True)):
                bearer = wire.bearer(f"the-{role}-token")
                parts = channel.unary_stream(path)(b"", 60, list(bearer.items()))
                self.assertEqual(b"ambush" in b"".join(parts), shown)
                self.assertEqual("ambush" in server.ask(path, "{}", bearer)[1], shown)


class WrongInSilenceTest(Workbench):
    def test_a_comparison_with_script_errors_fails_and_names_them(self):
        self.write("bad.lua", "function on.start() state.missing.count = 1 end")
        command = ("compare", "duel", "--set=script=bad.lua", "--seeds=2", "--seconds=1")
        result = self.enfilade(*command, "--json", "--html=report.html", code=1)
        (error,) = json.loads(result.stdout)["a"]["script_errors"]
        self.assertEqual((error["matches"], error["first_seed"]), (2, 1))
        for text in (error["message"], result.stderr, (self.folder / "report.html").read_text()):
            self.assertIn("bad.lua:1", text)
        self.write("shard", self.enfilade(*command, "--json", "--shard=1/1", code=1).stdout)
        self.assertIn("bad.lua:1", self.enfilade("merge", "shard", code=1).stdout)

    def test_watch_refuses_a_script_that_check_rejects(self):
        self.write("mission.lua", "function on.start() end")
        self.write("a.yaml", "level: range\nscript: mission.lua\n")
        with serving("serve", "a.yaml", "--watch", cwd=self.folder) as server:
            for fault in ("count = 1", "state.missing.count = 1"):
                self.write("mission.lua", f"function on.start() {fault} end")
                self.enfilade("check", "a.yaml", code=1)
                self.assertIn("were not applied", server.log_until("the changes were"))

    def test_query_obeys_the_blockers_that_stand(self):
        wall = "{at: [0, 0, 0], size: [20, 3, 1]}"
        level = self.write("a.yaml", f"level: range\nblockers: {{wall: {wall}}}")
        for flags, stands in (((), True), (("--set=blockers.wall.enabled=false",), False)):
            path = self.ask(level, "path", (0, 0, -3), (0, 0, 3), *flags)
            self.assertEqual(path["length"] > 20, stands)
            sight = self.ask(level, "sight", (0, 1, -3), (0, 1, 3), *flags)
            self.assertEqual(sight["clear"], not stands)

    def test_spawns_that_cannot_fit_are_refused(self):
        self.write("room.obj", "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n")
        self.write("a.lua", "")
        spawn = "{name: mob, faction: red, archetype: dummy, at: [0, 0, 0], count: 40}"
        self.write("a.yaml", f"level: room.obj\nscript: a.lua\n{TWO_SIDES}spawns: [{spawn}]\n")
        self.enfilade("run", "a.yaml", "--seconds=1")
        for flags in ((), ("--set=spawns.mob.active=false",)):
            error = self.error("run", "a.yaml", "--set=spawns.mob.count=8000", *flags)
            self.assertIn("8000 soldiers of 'mob' cannot fit", error)
        spawning = 'for i = 1, 8000 do spawn("x" .. i, "red", "dummy", { 0, 0, 0 }) end'
        self.write("a.lua", f"function on.start() {spawning} end")
        report = self.report("run", "a.yaml", "--seconds=0.1")
        self.assertIn("cannot fit", report["script_errors"][0])
        self.assertLess(report["factions"]["red"]["alive"], 200)


if __name__ == "__main__":
    unittest.main()
