"""What was released stays as it was, and the simulation's version says when it has changed."""

import hashlib
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from programs import serving
from workbench import Workbench

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"
LEDGER = "tests/fixtures/simulation-hashes.txt"
# Between them they have squads, grenades, scripts, props, turrets and stand-ins.
MATCHES = [
    "demo",
    "grenades",
    "courtyard",
    "stealth",
    "ambush",
    FIXTURES / "skirmish.yaml",
    "breach",
]
RELEASED = {
    "format-1.rec": "bfd3eabee504109a",
    "format-1.save": "0b61de6b7a6bdd70",
    "older-simulation.rec": "88167659c1118763",
    "present.rec": "8ae12d98e505ebf4",
    "skirmish.lua": "6334662c9a35048f",
    "skirmish.yaml": "b17a1e8850021ab3",
    "yard.obj": "22828ced06b0cbec",
}


def git(*arguments):
    return subprocess.check_output(["git", "-C", ROOT, *arguments], text=True)


def hashes_in(ledger):
    return re.findall(r"^(\d+) ([0-9a-f]+)$", ledger, re.MULTILINE)


class ReleasesTest(Workbench):
    def test_no_released_fixture_has_changed(self):
        for name, digest in RELEASED.items():
            found = hashlib.sha256((FIXTURES / name).read_bytes()).hexdigest()
            self.assertEqual(found[:16], digest, name)

    def test_the_fixture_of_each_format_opens_whole(self):
        for name in ("format-1.rec", "present.rec"):
            timeline = self.report("replay", FIXTURES / name)["timeline"]
            self.assertEqual(timeline["damage"], "")
            self.assertGreaterEqual(timeline["rounds"][0]["last_tick"], 360)
            self.assertIn("simulation version 1", self.error("replay", FIXTURES / name, "--verify"))
            with serving("replay", FIXTURES / name, "--serve") as server:
                server.call("SetPace", paused=True)
                reply = server.call("SeekMatch", to={"tick": 200}, query={"snapshot": True})
                characters = reply["state"]["snapshot"]["characters"]
                self.assertIn("mara", [one["name"] for one in characters])
        later = self.report("run", FIXTURES / "format-1.save", "--seconds=60")
        self.assertEqual(later["winner"], "blue")

    def test_the_simulation_gives_the_hash_of_its_version(self):
        hashes = [self.report("run", match, "--seconds=60")["hash"] for match in MATCHES]
        digest = hashlib.sha256(" ".join(hashes).encode()).hexdigest()[:16]
        self.enfilade("run", "duel", "--seconds=0", "--record=a.rec")
        version = self.report("replay", "a.rec")["timeline"]["simulation_version"]
        ledger = hashes_in((ROOT / LEDGER).read_text())
        versions = [int(number) for number, _ in ledger]
        self.assertEqual(versions, sorted(set(versions)))
        advice = f"raise kSimulationVersion, and add the line `VERSION {digest}` to {LEDGER}"
        self.assertEqual(ledger[-1], (str(version), digest), advice)

    @unittest.skipUnless((ROOT / ".git").exists() and shutil.which("git"), "it needs git's history")
    def test_a_version_keeps_the_hash_that_was_first_committed_for_it(self):
        present = set(hashes_in((ROOT / LEDGER).read_text()))
        changes = git("log", "--patch", "--format=", "--no-color", "--", LEDGER)
        committed = set(hashes_in(re.sub(r"^[-+ ]", "", changes, flags=re.MULTILINE)))
        self.assertLessEqual(committed, present, "a line was changed; add a version instead")


if __name__ == "__main__":
    unittest.main()
