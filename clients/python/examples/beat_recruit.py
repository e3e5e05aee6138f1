"""Learns to win a duel with a recruit, by the cross-entropy method. It needs no server.

The policy is linear, and begins knowing nothing: not even that turning to an enemy helps.
"""

import argparse
import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from enfilade import gym

# The rival begins somewhere ahead, and each has one life.
DUEL = """
level: range
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: rival, faction: red, at: [0, 0, 22], radius: 12, facing: 180}]
player_spawns: [{faction: blue, at: [0, 0, 0], radius: 3, lives: 1}]
"""
CONTROLS = ["forward", "sideways", "turn", "tilt", "fire", "aim", "crouch"]
FEATURES = 5
POPULATION, ELITE = 128, 16

Floats = NDArray[np.float32]


def act(weights: Floats, observations: Floats) -> Floats:
    """`weights` has a matrix for each agent, from features of the nearest enemy to controls."""
    enemy = gym.fields(observations)["enemies"][:, 0]
    features = [np.ones(len(enemy)), enemy["seen"], enemy["distance"]]
    features += [20 * enemy["bearing"], 40 * enemy["elevation"]]
    controls = np.tanh(np.einsum("acf,fa->ca", weights, np.array(features)))
    actions = np.zeros(len(enemy), gym.ACTION)
    for name, values in zip(CONTROLS, controls, strict=True):
        actions[name] = values
    return actions.view(np.float32).reshape(len(enemy), -1)


def aim_bonus(observations: Floats) -> Floats:
    """Hits are too rare at first to learn from, so looking at the enemy earns a little."""
    enemy = gym.fields(observations)["enemies"][:, 0]
    degrees_off = np.hypot(180 * enemy["bearing"], 90 * enemy["elevation"])
    return np.asarray(0.03 * enemy["seen"] / (1 + degrees_off / 2))


def play(envs: gym.VectorEnv, policy: Callable[[Floats], Floats], seed: int) -> tuple[Floats, int]:
    """One episode each. Gives their returns, and how many were won."""
    observations, _ = envs.reset(seed=seed)
    returns, wins = np.zeros(envs.num_envs, np.float32), 0
    playing = np.ones(envs.num_envs, bool)
    while playing.any():
        observations, rewards, terminated, truncated, info = envs.step(policy(observations))
        returns += (rewards + aim_bonus(observations)) * playing
        wins += int(np.sum(playing & (info["won"] == 1)))
        playing &= ~(terminated | truncated)
    return returns, wins


def learn(envs: gym.VectorEnv, generations: int, seed: int) -> Floats:
    chance = np.random.default_rng(seed)
    mean = np.zeros((len(CONTROLS), FEATURES), np.float32)
    spread = np.full_like(mean, 0.2)
    for generation in range(generations):
        tried = chance.normal(mean, spread, (POPULATION, *mean.shape)).astype(np.float32)
        returns, wins = play(envs, functools.partial(act, tried), int(chance.integers(10**6)))
        elite = tried[np.argsort(returns)[-ELITE:]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + 0.05 / (1 + generation / 3)
        print(f"generation {generation}: mean return {returns.mean():.2f}, {wins} wins", flush=True)
    return mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    reward = {"damage_dealt": 0.01, "won": 1}
    envs = gym.VectorEnv(POPULATION, yaml=DUEL, difficulty="recruit", max_seconds=15, reward=reward)
    learnt = np.repeat([learn(envs, options.generations, options.seed)], POPULATION, axis=0)
    envs.action_space.seed(options.seed)
    players: dict[str, Callable[[Floats], Floats]] = {
        "random": lambda _: envs.action_space.sample(),
        "learnt": functools.partial(act, learnt),
    }
    seeds = range(10**7, 10**7 + 4 * POPULATION, POPULATION)  # None of them was learnt from.
    for name, policy in players.items():
        wins = sum(play(envs, policy, seed)[1] for seed in seeds)
        print(f"the {name} player wins {wins} of {len(seeds) * POPULATION} duels")
    envs.close()


if __name__ == "__main__":
    main()
