"""Checks `enfilade.local`. package_test.py runs it, with the address of a server to compare."""

import contextlib
import os
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import enfilade

ADDRESS = sys.argv.pop(1)


def play(server: enfilade.Server) -> tuple[object, ...]:
    with server.create_match("duel", seed=3, stepped=True) as match:
        match.command("set_health", who="blue.1", health=10)
        state = match.step(300, hash=True)
        why = match.explain(state.living("red")[0].name)
        path = match.find_path((-50, 0, 0), (50, 0, 0))
        return state.hash, state.characters, state.events, why, path, match.level()


class LocalTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def assert_refused(self, code: str, words: str) -> contextlib.AbstractContextManager[object]:
        return self.assertRaisesRegex(enfilade.Error, rf"{words}.*\({code}\)")

    def test_it_answers_as_a_server_does_to_any_number_of_threads(self) -> None:
        with enfilade.connect(ADDRESS) as remote, enfilade.local(threads=2) as local:
            expected = play(remote)
            with ThreadPoolExecutor() as pool:
                for played in pool.map(play, [local] * 3):
                    self.assertEqual(played, expected)

    def test_a_match_runs_in_real_time(self) -> None:
        with enfilade.local() as server, server.create_match("duel", speed=16) as match:
            while match.state().tick < 10:
                pass
            match.pause()
            self.assertEqual(match.state().tick + 1, match.step().tick)

    def test_refusals(self) -> None:
        with enfilade.local(content=self.folder) as server:
            with self.assert_refused("NOT_FOUND", "no default match"):
                server.match()
            with self.assert_refused("PERMISSION_DENIED", "content folder"):
                server.create_match("../outside.yaml")
            with self.assert_refused("UNIMPLEMENTED", "needs `connect`"):
                server.create_match("duel", stepped=True).watch()
        with self.assert_refused("UNAVAILABLE", "closed"):
            server.matches()
        with self.assert_refused("INVALID_ARGUMENT", "not a folder"):
            enfilade.local(content=self.folder / "missing")

    def test_a_recording_is_finished_when_the_script_ends(self) -> None:
        script = "import enfilade; m = enfilade.local().create_match('duel', stepped=True, "
        script += "record='a.rec'); print(m.step(40, hash=True).hash)"
        printed = subprocess.check_output(
            [sys.executable, "-c", script], cwd=self.folder, text=True
        )
        with enfilade.local(content=self.folder) as server:
            replay = server.create_match("a.rec", stepped=True)
            self.assertEqual(replay.branch(tick=40).state(hash=True).hash, printed.strip())

    def test_a_missing_library_is_named(self) -> None:
        command = [sys.executable, "-c", "import enfilade; enfilade.local()"]
        missing = os.environ | {"ENFILADE_LIBRARY": str(self.folder / "none.so")}
        failed = subprocess.run(command, env=missing, capture_output=True, text=True)
        self.assertRegex(failed.stderr, "none.so.*set ENFILADE_LIBRARY")

    def test_other_messages_still_mix_afterwards(self) -> None:
        with enfilade.local():
            from enfilade.v1.definitions_pb2 import PlayerSpawn
            from enfilade.v1.geometry_pb2 import Vec3

            self.assertEqual(PlayerSpawn(at=Vec3(x=1)).at.x, 1)


if __name__ == "__main__":
    unittest.main()
