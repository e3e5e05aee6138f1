"""A game that keeps its own physics, and uses Enfilade for the AI: `host_game.py [ADDRESS]`.

Its one character is a drone that circles above a squad, far off the navmesh. The game keeps the
drone's health, decides what its shots hit, and flies the grenade that it drops.
"""

import math
import random
import sys
from collections import Counter
from dataclasses import dataclass

import enfilade

SCENARIO = """
level: range
end_when: script
factions: {red: {hostile_to: [blue]}, blue: {}}
spawns: [{name: guards, faction: red, at: [0, 0, 0], count: 3, radius: 3}]
"""
HULL = 1000
RADIUS = 12.0
HEIGHT = 3.0
SPEED = 3.0
SECONDS_BETWEEN_SHOTS = 0.6
FUSE_SECONDS = 2.5

Point = tuple[float, float, float]


@dataclass
class Grenade:
    """It falls straight down, and lies where it lands."""

    start: Point
    dropped_at: float

    def position(self, now: float) -> Point:
        x, y, z = self.start
        return x, max(y - 4.9 * (now - self.dropped_at) ** 2, 0), z

    def velocity(self, now: float) -> Point:
        return 0, -9.8 * (now - self.dropped_at) if self.position(now)[1] > 0 else 0, 0


class Drone:
    def __init__(self, host: enfilade.Puppeteer) -> None:
        self.host = host
        self.hull = HULL
        self.dice = random.Random(1)
        self.next_shot = 0.0
        self.grenade: Grenade | None = None
        self.has_grenade = True

    def fly(self, now: float, guard: str, feet: Point) -> None:
        angle = SPEED / RADIUS * now
        fires = now >= self.next_shot
        self.host.set(
            "drone",
            faction="blue",
            at=(RADIUS * math.sin(angle), HEIGHT, RADIUS * math.cos(angle)),
            velocity=(SPEED * math.cos(angle), 0, -SPEED * math.sin(angle)),
            facing=math.degrees(angle) + 180,
            health=self.hull,
            # The AI hears a harmless shot and feels it pass. What it hits is for the game to say.
            fire_at=(feet[0], feet[1] + 1, feet[2]) if fires else None,
            harmless=True,
        )
        if not fires:
            return
        self.next_shot = now + SECONDS_BETWEEN_SHOTS
        if self.dice.random() < 0.7:
            self.host.damage(guard, 25, by="drone", zone="torso")

    def bomb(self, now: float, feet: Point) -> None:
        if self.has_grenade and now > 1:
            self.has_grenade = False
            self.grenade = Grenade((feet[0], HEIGHT, feet[2] + 1), now)
        if self.grenade is None:
            return
        at = self.grenade.position(now)
        if now < self.grenade.dropped_at + FUSE_SECONDS:
            velocity = self.grenade.velocity(now)
            self.host.show_grenade("bomb", "frag", at, velocity=velocity, by="drone")
        else:
            self.host.burst(at, "frag", by="drone", name="bomb")
            self.grenade = None


def main(address: str = "127.0.0.1:50051") -> None:
    seen: Counter[str] = Counter()
    with (
        enfilade.connect(address) as server,
        server.create_match(yaml=SCENARIO, speed=4) as match,
        match.puppeteer() as host,
    ):
        drone = Drone(host)
        for state in host:
            for hit in state.events_of("damaged"):
                drone.hull -= hit.damaged.amount if hit.actor == "drone" else 0
            seen.update(event.skill_changed.to for event in state.events_of("skill_changed"))
            seen.update(event.killed.by for event in state.events_of("killed"))
            guards = state.living("red")
            if drone.hull <= 0 or not guards:
                break
            now = state.tick / match.info.tick_rate
            drone.fly(now, guards[0].name, enfilade.xyz(guards[0].position))
            drone.bomb(now, enfilade.xyz(guards[-1].position))
    print(f"The drone has {max(drone.hull, 0)} of {HULL} left, and {seen['drone']} kills.")
    print(f"Guards reacted to its fire {seen['react'] + seen['startle']} times,", end=" ")
    print(f"and ran from its grenade {seen['grenade_avoidance']} times.")


if __name__ == "__main__":
    main(*sys.argv[1:])
