"""Checks `enfilade.gym`. `scripts/verify gym` runs it, with an interpreter that has Gymnasium."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env

import enfilade
from enfilade import gym
from enfilade.gym._layout import AGENT

ROOT = Path(__file__).resolve().parents[3]
ENFILADE = Path(os.environ["ENFILADE_BIN"]) / "enfilade"
FIVES: dict[str, Any] = {"input": "compound", "mode": "domination", "soldiers": 10}
DUEL = """
level: range
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: rival, faction: red, at: [0, 0, 12], facing: 180}]
player_spawns: [{faction: blue, at: [0, 0, 0]}]
"""
IDLE = np.zeros(1, gym.ACTION).view(np.float32)


def random_actions(*shape: int) -> Any:
    return np.random.default_rng(1).uniform(-1, 1, (*shape, len(IDLE))).astype(np.float32)


def members(layout: np.dtype[Any], path: str = "", start: int = 0) -> dict[str, int]:
    """The offset of each member, and of its members, by its path in C."""
    offsets = {}
    for name, (kind, offset, *_) in (layout.fields or {}).items():
        offsets[path + name] = start + offset
        inner = f"{path}{name}[0]." if kind.shape else f"{path}{name}."
        offsets |= members(kind.base, inner, start + offset)
    return offsets


class GymTest(unittest.TestCase):
    def setUp(self) -> None:
        self.enterContext(contextlib.chdir(self.enterContext(tempfile.TemporaryDirectory())))

    def env(self, **task: Any) -> gym.Env:
        env = gym.Env(**task)
        self.addCleanup(env.close)
        return env

    def test_it_passes_gymnasiums_checker_without_a_warning(self) -> None:
        for task in (FIVES, {"yaml": DUEL}):
            with (
                gymnasium.make("Enfilade-v0", **task) as env,
                warnings.catch_warnings(action="error"),
            ):
                check_env(env.unwrapped)

    def test_the_layouts_are_the_headers(self) -> None:
        layouts = {"observation": gym.OBSERVATION, "action": gym.ACTION, "outcome": gym.OUTCOME}
        lines = ['#include "enfilade.h"']
        for name, layout in (layouts | {"agent": AGENT}).items():
            lines.append(f'_Static_assert(sizeof(enfilade_{name}) == {layout.itemsize}, "size");')
            for member, at in members(layout).items():
                lines.append(f'_Static_assert(offsetof(enfilade_{name}, {member}) == {at}, "");')
        command = ["cc", "-fsyntax-only", f"-I{ROOT}/server/library", "-xc", "-"]
        subprocess.run(command, input="\n".join(lines), text=True, check=True)

    def test_a_seed_repeats_an_episode_exactly(self) -> None:
        def episode(env: gym.Env, seed: int) -> tuple[object, ...]:
            steps: list[Any] = [env.reset(seed=seed)]
            steps += [env.step(action) for action in random_actions(600)]
            for step in steps:
                self.assertIn(step[0], env.observation_space)
            played = [(step[0].tobytes(), *step[1:]) for step in steps]
            return env.match.state(hash=True).hash, *played

        env = self.env(**FIVES)
        first = episode(env, 5)
        self.assertNotEqual(episode(env, 6)[0], first[0])
        self.assertEqual(episode(env, 5), first)
        self.assertEqual(episode(self.env(**FIVES), 5), first)

    def test_the_vector_environment_is_many_single_ones(self) -> None:
        task: dict[str, Any] = {"yaml": DUEL, "until_death": True, "max_seconds": 5}
        ours = gymnasium.make_vec("Enfilade-v0", 3, threads=2, **task)
        singles = gymnasium.make_vec("Enfilade-v0", 3, vectorization_mode="sync", **task)
        self.assertIsInstance(ours, gym.VectorEnv)
        np.testing.assert_equal(ours.reset(seed=4), singles.reset(seed=4))
        ends = np.zeros(2, int)
        for actions in random_actions(400, 3):
            step = ours.step(actions)
            np.testing.assert_equal(step, singles.step(actions))
            ends += step[2].sum(), step[3].sum()
        self.assertTrue(ends.all(), "some episodes end, and some are cut short")

    def test_the_reward_weighs_the_outcome(self) -> None:
        env = self.env(yaml=DUEL, opponents="dummy", reward={"damage_dealt": 2, "won": 7})
        observation, _ = env.reset(seed=1)
        self.assertEqual(gym.fields(observation)["enemies"][0]["seen"], 1)
        action = IDLE.copy()
        gym.fields(action)[["fire", "aim"]] = (1, 1)
        total, dealt, terminated = 0.0, 0, False
        while not terminated:
            _, reward, terminated, _, info = env.step(action)
            total, dealt = total + reward, dealt + info["damage_dealt"]
        self.assertGreater(dealt, 0)
        self.assertEqual(total, 2 * dealt + 7)

    def test_any_scenario_or_mode_is_a_task(self) -> None:
        scenarios = [{"input": file.stem} for file in ROOT.glob("content/scenarios/*.yaml")]
        modes = [FIVES | {"mode": file.stem} for file in ROOT.glob("content/modes/*.lua")]
        for task in scenarios + modes:
            with self.subTest(**task), gym.Env(**task) as env:
                env.reset(seed=1)
                self.assertEqual(gym.fields(env.step(IDLE)[0])["self"]["alive"], 1)

    def test_the_league_as_opponents(self) -> None:
        for task in (FIVES, {"input": "duel"}):
            for opponents in ("loner", "charger", "camper"):
                env = self.env(**task, faction="red", opponents=opponents, difficulty="elite")
                env.reset(seed=1)
                state = env.match.state()
                self.assertEqual({one.archetype for one in state.living("blue")}, {opponents})
                self.assertNotIn(opponents, {one.archetype for one in state.living("red")})
                self.assertEqual(env.match.explain("blue.1").difficulty, "elite")

    def test_an_episode_is_recorded_and_explained(self) -> None:
        with gym.Env(yaml=DUEL, record="duel.rec") as env:
            env.reset(seed=1)
            for action in random_actions(10):
                env.step(action)
            state, live = env.match.state(hash=True), env.match.explain("rival")
        verified = subprocess.check_output([ENFILADE, "replay", "duel.rec", "--verify"], text=True)
        self.assertIn(f"hash {state.hash}", verified)
        with enfilade.local() as server, server.create_match("duel.rec", stepped=True) as replay:
            self.assertEqual(replay.explain("rival", round=2, tick=state.tick), live)

    def test_mistakes_are_named(self) -> None:
        with self.assertRaisesRegex(ValueError, "no faction 'green'; there are blue, red"):
            gym.Env(yaml=DUEL, faction="green")
        with self.assertRaisesRegex(ValueError, "can weigh damage_dealt"):
            gym.Env(yaml=DUEL, reward={"frags": 1})
        with self.assertRaisesRegex(enfilade.Error, "did you mean 'recruit'"):
            gym.Env(yaml=DUEL, difficulty="recruti")
        env = self.env(yaml=DUEL)
        with self.assertRaises(gymnasium.error.ResetNeeded):
            env.step(IDLE)
        env.reset()
        with self.assertRaisesRegex(ValueError, "needs 16 numbers"):
            env.step(IDLE[:3])
        with self.assertRaisesRegex(enfilade.Error, "not a finite number"):
            env.step(IDLE + np.nan)

    def test_the_pages_examples(self) -> None:
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/gym.md").read_text(), re.DOTALL)
        printed = subprocess.check_output([sys.executable, "-c", "\n".join(blocks)], text=True)
        self.assertRegex(printed, r"return -?\d")


if __name__ == "__main__":
    unittest.main()
