"""A stepped loop, one call a step: a bandit learns how high to aim in a duel with a rifleman."""

import argparse
import math
import random
from statistics import fmean

import enfilade

DUEL = """
level: range
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: rival, faction: red, at: [0, 0, 20], facing: 180}]
player_spawns: [{faction: blue, at: [0, 0, 0]}]
"""
PITCHES = [-20, -10, -1.5, 5, 10]  # The actions, in degrees above the horizon.
TICKS_A_STEP, MOST_STEPS = 3, 100


def episode(match: enfilade.Match, seed: int, pitch: float) -> int:
    """Returns the reward: the damage dealt, less the damage taken."""
    match.start_round(seed)
    state = match.step(1, [enfilade.command("join_player", name="agent", faction="blue")])
    reward = 0
    for _ in range(MOST_STEPS):
        me, rival = state.characters["agent"], state.characters["rival"]
        if me.health == 0 or state.ended:
            break
        dx, dz = rival.position.x - me.position.x, rival.position.z - me.position.z
        action = {
            "facing": math.degrees(math.atan2(dx, dz)),
            "pitch": pitch,
            "aim": True,
            "fire": True,
        }
        state = match.step(
            TICKS_A_STEP, [enfilade.command("set_input", player="agent", input=action)]
        )
        for event in state.events_of("damaged"):
            reward += event.damaged.amount if event.actor == "rival" else -event.damaged.amount
    return reward


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", nargs="?", default="127.0.0.1:50051")
    parser.add_argument("--episodes", type=int, default=30)
    options = parser.parse_args()

    chance = random.Random(1)
    rewards: dict[float, list[int]] = {pitch: [] for pitch in PITCHES}

    def best() -> float:  # An action that is untried comes first.
        return max(PITCHES, key=lambda pitch: fmean(rewards[pitch] or [math.inf]))

    with (
        enfilade.connect(options.address) as server,
        server.create_match(yaml=DUEL, stepped=True) as match,
    ):
        for seed in range(options.episodes):
            pitch = chance.choice(PITCHES) if chance.random() < 0.2 else best()
            rewards[pitch].append(episode(match, seed, pitch))
            print(f"episode {seed}: pitch {pitch}, reward {rewards[pitch][-1]}")
    print(f"best pitch: {best()}")


if __name__ == "__main__":
    main()
