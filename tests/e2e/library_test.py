"""Installs the library, and builds its C example outside the checkout, as a game would."""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from programs import BIN, run, serving

EXAMPLE = Path(__file__).resolve().parents[2] / "clients/c"
# The example's match, which `play` plays as the example does.
SCENARIO = """
level: range
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: red, faction: red, at: [0, 0, 30], facing: 180, radius: 6, count: 3}]
"""


def shell(command, folder, **variables):
    done = subprocess.run(
        command, shell=True, cwd=folder, env=os.environ | variables, capture_output=True, text=True
    )
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done


def play(server):
    """Gives the last state."""
    server.call("CreateMatch", match_id="same", scenario_yaml=SCENARIO, seed=7, stepped=True)
    x, tick, characters = 0, 0, []
    while True:
        speed = 3.75 if tick // 60 % 2 == 0 else -3.75
        x += speed / 30
        hero = {"name": "hero", "faction": "blue", "health": 100}
        hero |= {"at": {"x": x}, "velocity": {"x": speed}}
        for other in characters if tick % 15 == 0 else []:
            if not other["is_player"] and other["health"] > 0:
                hero["fire_at"] = other["position"] | {"y": other["position"]["y"] + 1}
        query = {"snapshot": True, "hash": True}
        commands = [{"set_puppet": hero}]
        state = server.call("StepMatch", match_id="same", commands=commands, query=query)["state"]
        tick, characters = state["summary"]["tick"], state["snapshot"]["characters"]
        if state["summary"]["ended"] or tick == 1800:
            return state


@unittest.skipIf(os.environ.get("ENFILADE_SANITIZE"), "a game cannot load a sanitized library")
class LibraryTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        stack = contextlib.ExitStack()
        cls.addClassCleanup(stack.close)
        cls.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        for component in ("runtime", "libraries"):
            shell(
                f"cmake --install '{BIN.parent}' --prefix first --component {component}", cls.folder
            )
        cls.prefix = (cls.folder / "first").rename(cls.folder / "moved")
        cls.library = next(cls.prefix.glob("**/libenfilade.so"))
        cls.game = shutil.copytree(EXAMPLE, cls.folder / "game")
        shell(f"cmake -GNinja -B out -DCMAKE_PREFIX_PATH='{cls.prefix}' && ninja -C out", cls.game)
        cls.played = shell("out/host_game", cls.game)
        cls.hash = re.search(r"hash (\w{16})", cls.played.stdout)[1]

    def test_the_example_is_short_and_plays_in_silence(self):
        self.assertLess(len((EXAMPLE / "host_game.c").read_text().splitlines()), 100)
        self.assertEqual(self.played.stdout.count("hero killed red."), 3)
        self.assertRegex(self.played.stdout, r"the winner is 'blue'; the hero took [1-9]")
        self.assertEqual(self.played.stderr, "")

    def test_the_server_gets_the_same_hash_for_the_same_inputs(self):
        with serving("serve") as server:
            self.assertEqual(play(server)["hash"], self.hash)

    def test_the_program_verifies_its_recording(self):
        replayed = run("enfilade", "replay", self.game / "host_game.rec", "--verify")
        self.assertEqual(replayed.returncode, 0, replayed.stderr)
        self.assertIn(f"hash {self.hash}", replayed.stdout)

    def test_it_builds_with_pkg_config(self):
        folder = self.library.parent
        command = (
            "cc -std=c99 -o plain host_game.c $(pkg-config --cflags --libs enfilade) && ./plain"
        )
        variables = {"PKG_CONFIG_PATH": str(folder / "pkgconfig"), "LD_LIBRARY_PATH": str(folder)}
        self.assertEqual(shell(command, self.game, **variables).stdout, self.played.stdout)

    def test_it_exports_what_the_header_declares_and_nothing_else(self):
        header = (self.prefix / "include/enfilade.h").read_text()
        declared = re.findall(r"^\w[\w *]* (enfilade_\w+)\(", header, re.MULTILINE)
        exported = shell(f"nm -D --defined-only -j '{self.library}'", self.folder).stdout.split()
        self.assertCountEqual(exported, declared)

    def test_it_has_no_way_to_serve_print_exit_or_touch_signals_and_pages(self):
        self.assertNotRegex(
            shell(f"ldd '{self.library}'", self.folder).stdout, "grpc|boost|ssl|curl"
        )
        imported = shell(f"nm -D -u -j '{self.library}'", self.folder).stdout.split()
        banned = {"exit", "_exit", "signal", "sigaction", "madvise", "setlocale", "socket"}
        banned |= {"stdout", "stderr", "printf", "puts", "_ZSt4cout", "_ZSt4cerr"}
        self.assertFalse(banned & {name.partition("@")[0] for name in imported})


if __name__ == "__main__":
    unittest.main()
