"""Builds the Python package offline, installs it outside the checkout, and uses it on a server.

ENFILADE_BIN names the folder of `enfilade`.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
ENFILADE = Path(os.environ["ENFILADE_BIN"]) / "enfilade"

# The target is out of the bot's range at first, and does not shoot back.
GALLERY = """
level: range
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: target, faction: red, archetype: dummy, at: [0, 0, 15], respawn_seconds: 1}]
player_spawns: [{faction: blue, at: [0, 0, -15]}]
"""

PLAYING_WITH_A_TOKEN = """
import sys, enfilade
match = enfilade.connect(sys.argv[1], 60, token="the-players-token", ca="server.crt").match()
next(match.play())
print("played")
try:
    next(match.watch())
except enfilade.Error as error:
    print(error.code)
"""


class PackageTest(unittest.TestCase):
    folder: Path
    python: Path
    address: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.install()
        content = cls.folder / "content"
        content.mkdir()
        (content / "gallery.yaml").write_text(GALLERY)
        (cls.folder / "outside.yaml").write_text(GALLERY)
        addresses = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
        command: list[str | Path] = [
            ENFILADE,
            "serve",
            content / "gallery.yaml",
            "--json",
            *addresses,
        ]
        server = cls.enterClassContext(subprocess.Popen(command, stdout=subprocess.PIPE))
        cls.addClassCleanup(server.terminate)
        assert server.stdout is not None
        cls.address = json.loads(server.stdout.readline())["grpc"]

    @classmethod
    def install(cls) -> None:
        """The wheel is built from the sdist, in a folder that has no .proto file near it."""
        checkout = cls.folder / "checkout"
        products = shutil.ignore_patterns("build", "dist", "*.egg-info", "*_pb2.py*")
        for part in ("proto", "clients/python"):
            shutil.copytree(ROOT / part, checkout / part, ignore=products)
        package = checkout / "clients/python"
        cls.call(sys.executable, "-m", "build", "--no-isolation", "--outdir", "dist", package)
        shutil.move(package / "examples", cls.folder)
        shutil.rmtree(checkout)
        cls.call(sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", "venv")
        cls.python = cls.folder / "venv/bin/python"
        wheel = next(cls.folder.glob("dist/*.whl"))
        cls.call(
            cls.python,
            "-m",
            "pip",
            "install",
            "--no-index",
            "--ignore-installed",
            "--no-deps",
            wheel,
        )

    @classmethod
    def call(cls, *command: str | Path, cwd: Path | None = None) -> str:
        # The page's bare example leaves gRPC to obey a proxy, if the machine has one.
        environment = os.environ | {"MPLBACKEND": "agg", "no_grpc_proxy": "127.0.0.1"}
        environment["ENFILADE_LIBRARY"] = str(ENFILADE.parents[1] / "lib/libenfilade.so")
        done = subprocess.run(
            command,
            cwd=cwd or cls.folder,
            env=environment,
            capture_output=True,
            text=True,
            timeout=300,
        )
        if done.returncode != 0:
            raise AssertionError(f"{command} failed:\n{done.stdout}{done.stderr}")
        return done.stdout

    def block_of(self, page: str, language: str, marker: str) -> str:
        """The page's one block of code that holds the marker, aimed at our server."""
        blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        (block,) = (block for block in blocks if marker in block)
        return str(block).replace("127.0.0.1:50051", self.address)

    def test_the_package_is_typed(self) -> None:
        installed = next(self.folder.glob("venv/lib/*/site-packages/enfilade"))
        self.assertTrue((installed / "py.typed").exists())
        self.assertTrue((installed / "v1/snapshots_pb2.pyi").exists())

    def test_the_api(self) -> None:
        self.call(self.python, HERE / "api_checks.py", self.address)

    @unittest.skipIf(os.environ.get("ENFILADE_SANITIZE"), "Python cannot load a sanitized library")
    def test_a_local_server(self) -> None:
        self.call(self.python, HERE / "local_checks.py", self.address)
        example = self.block_of("docs/python.md", "python", "enfilade.local(")
        self.assertRegex(self.call(self.python, "-c", example), r"[0-9a-f]{16}")

    def test_a_script_exits_with_a_stream_left_open(self) -> None:
        script = (
            f"import enfilade; p = enfilade.connect('{self.address}', 60).match().watch(); next(p)"
        )
        self.call(self.python, "-c", script)

    def test_a_token_and_tls(self) -> None:
        self.call("sh", "-ec", self.block_of("docs/operations.md", "sh", "openssl req"))
        command = [str(ENFILADE), "serve", "content/gallery.yaml", "--json"]
        command += ["--listen=127.0.0.1:0", "--http=127.0.0.1:0"]
        command += ["--tls-cert=server.crt", "--tls-key=server.key"]
        tokens = {**os.environ, "ENFILADE_PLAYER_TOKEN": "the-players-token"}
        server = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, cwd=self.folder, env=tokens)
        )
        self.addCleanup(server.terminate)
        assert server.stdout is not None
        address = json.loads(server.stdout.readline())["grpc"]
        output = self.call(self.python, "-c", PLAYING_WITH_A_TOKEN, address)
        self.assertEqual(output.split(), ["played", "PERMISSION_DENIED"])

    def test_the_bot_kills(self) -> None:
        output = self.call(self.python, "examples/bot.py", self.address, "--kills=1")
        self.assertIn("killed target", output)

    def test_the_plot_shows_a_battle(self) -> None:
        output = self.call(self.python, "examples/plot_battle.py", self.address)
        self.assertRegex(output, r"[1-9]\d* deaths in 30 s")
        self.assertTrue((self.folder / "battle.png").read_bytes().startswith(b"\x89PNG"))

    def test_the_learner_finds_the_aim_that_hits(self) -> None:
        output = self.call(self.python, "examples/learn.py", self.address, "--episodes=8")
        self.assertIn("best pitch: -1.5", output)

    def test_the_host_games_drone_is_fought(self) -> None:
        output = self.call(self.python, "examples/host_game.py", self.address)
        self.assertRegex(output, r"has \d{1,3} of 1000 left, and [1-3] kills")
        self.assertRegex(output, r"its fire [1-9]\d* times, and ran from its grenade [1-9]")

    def test_the_manuals_first_example(self) -> None:
        example = self.block_of("docs/python.md", "python", "match.explain(")
        self.assertRegex(self.call(self.python, "-c", example), r"hash [0-9a-f]{16}")

    def test_the_protocol_pages_example_needs_only_generated_stubs(self) -> None:
        bare = self.folder / "bare"
        shutil.copytree(ROOT / "proto", bare / "proto")
        self.call("sh", "-ec", self.block_of("docs/protocol.md", "sh", "--python_out"), cwd=bare)
        example = self.block_of("docs/protocol.md", "python", "_pb2_grpc")
        self.assertLessEqual(len(example.splitlines()), 20)
        positions = [
            float(line.split()[-1])
            for line in self.call(sys.executable, "-c", example, cwd=bare).splitlines()
        ]
        self.assertGreater(positions[-1], positions[0] + 1)


if __name__ == "__main__":
    unittest.main()
