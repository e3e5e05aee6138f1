"""A player who walks to the nearest enemy, and shoots once the line is clear."""

import argparse
import math

import enfilade

EYES, CHEST = 1.6, 1.1  # Metres above the feet.
RANGE = 25


def decide(match: enfilade.Match, state: enfilade.State) -> dict[str, float]:
    """The input for one tick."""
    me = state.player.character
    hostile = next(side.hostile_to for side in match.info.factions if side.name == me.faction)
    enemies = [enfilade.xyz(row.position) for row in state.living() if row.faction in hostile]
    if me.health == 0 or not enemies:
        return {}
    x, y, z = here = enfilade.xyz(me.position)
    tx, ty, tz = target = min(enemies, key=lambda enemy: math.dist(here, enemy))

    if math.dist(here, target) < RANGE and match.is_clear((x, y + EYES, z), (tx, ty + CHEST, tz)):
        return {
            "facing": math.degrees(math.atan2(tx - x, tz - z)),
            "pitch": math.degrees(math.atan2(ty + CHEST - y - EYES, math.hypot(tx - x, tz - z))),
            "aim": True,
            "fire": True,
            "reload": state.player.ammunition[0].loaded == 0,
            "shown_tick": state.tick,
        }
    path = match.find_path(here, target) or []
    wx, _, wz = next((point for point in path if math.dist(here, point) > 0.5), target)
    heading = math.atan2(wx - x, wz - z)
    return {
        "move_x": math.sin(heading),
        "move_z": math.cos(heading),
        "facing": math.degrees(heading),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address", nargs="?", default="127.0.0.1:50051")
    parser.add_argument("--match", default="", help="the id of the match to join")
    parser.add_argument("--kills", type=int, default=3, help="leave after this many")
    options = parser.parse_args()

    kills = 0
    with enfilade.connect(options.address) as server:
        match = server.match(options.match)
        with match.play() as player:
            for state in player:
                player.send(**decide(match, state))
                for event in state.events_of("killed"):
                    if event.killed.by == state.player.character.name:
                        print(f"{event.killed.by} killed {event.actor}")
                        kills += 1
                if kills >= options.kills:
                    break


if __name__ == "__main__":
    main()
