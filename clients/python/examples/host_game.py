"""A game that keeps its own physics, and uses Enfilade for the AI: `host_game.py [ADDRESS]`.

Its one character is a drone that circles above a squad, far off the navmesh, and shoots back.
"""

import math
import sys

import enfilade

SCENARIO = """
level: range
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: guards, faction: red, at: [0, 0, 0], count: 3, radius: 3}]
"""
RADIUS = 12.0
HEIGHT = 3.0
SPEED = 3.0
TICKS_BETWEEN_SHOTS = 20


def main(address: str = "127.0.0.1:50051") -> None:
    hull = 300
    with (
        enfilade.connect(address) as server,
        server.create_match(yaml=SCENARIO, speed=4) as match,
        match.puppeteer() as host,
    ):
        next_shot = 0
        for state in host:
            hull -= sum(
                hit.damaged.amount for hit in state.events_of("damaged") if hit.actor == "drone"
            )
            guards = state.living("red")
            if hull <= 0 or not guards:
                break

            angle = SPEED / RADIUS * state.tick / match.info.tick_rate
            shot = {}
            if state.tick >= next_shot:
                next_shot = state.tick + TICKS_BETWEEN_SHOTS
                x, y, z = enfilade.xyz(guards[0].position)
                shot = {"fire_at": (x, y + 1, z)}
            host.set(
                "drone",
                faction="blue",
                at=(RADIUS * math.sin(angle), HEIGHT, RADIUS * math.cos(angle)),
                velocity=(SPEED * math.cos(angle), 0, -SPEED * math.sin(angle)),
                facing=math.degrees(angle) + 180,
                health=hull,
                **shot,
            )
    print(f"The drone has {max(hull, 0)} of 300 left, and {len(guards)} guards stand.")


if __name__ == "__main__":
    main(*sys.argv[1:])
