"""Fights a skirmish as fast as the server can, and plots where everyone went and fell."""

import argparse
from collections import defaultdict

import matplotlib.pyplot as plt
from matplotlib.collections import PolyCollection

import enfilade

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("address", nargs="?", default="127.0.0.1:50051")
parser.add_argument("--input", default="demo", help="a scenario or a level")
parser.add_argument("--seconds", type=float, default=30)
parser.add_argument("--out", default="battle.png")
options = parser.parse_args()

with (
    enfilade.connect(options.address) as server,
    server.create_match(options.input, stepped=True) as match,
):
    rate, level = match.info.tick_rate, match.level()
    states = [match.state()]
    while not states[-1].ended and states[-1].tick < options.seconds * rate:
        states.append(match.step(rate // 5))

figure, (plan, chart) = plt.subplots(2, figsize=(10, 9), height_ratios=[4, 1], layout="constrained")
colors = {
    name: name if name in ("red", "blue") else f"C{i}" for i, name in enumerate(states[0].scores)
}
ground = [
    list(zip(p.corners[::3], p.corners[2::3], strict=True)) for p in level.polygons if p.island == 0
]
plan.add_collection(PolyCollection(ground, color="#eeebe4"))

# The places of each life of each character.
lives: dict[tuple[str, str, int], list[tuple[float, float]]] = defaultdict(list)
deaths: dict[str, int] = defaultdict(int)
for state in states:
    for row in state.living():
        lives[row.faction, row.name, deaths[row.name]].append((row.position.x, row.position.z))
    for event in state.events_of("killed"):
        row = state.characters[event.actor]
        plan.plot(
            row.position.x,
            row.position.z,
            "X",
            color=colors[row.faction],
            mec="white",
            ms=9,
            zorder=3,
        )
        deaths[row.name] += 1
for (faction, _name, _life), places in lives.items():
    plan.plot(*zip(*places, strict=True), color=colors[faction], linewidth=1, alpha=0.5)
plan.set(aspect="equal", facecolor="#8d8a84", xlabel="x (m)", ylabel="z (m)")
plan.set_title(f"{options.input}, seed {states[0].seed}: routes and deaths")
plan.margins(0.01)
plan.invert_yaxis()  # As seen from above, since Y is up.

seconds = [state.tick / rate for state in states]
for faction, color in colors.items():
    alive = [state.scores[faction].alive for state in states]
    chart.step(seconds, alive, where="post", color=color, label=faction)
chart.set(xlabel="seconds", ylabel="alive", ylim=0)
chart.legend(loc="lower left")
figure.savefig(options.out)
print(f"wrote {options.out}: {sum(deaths.values())} deaths in {seconds[-1]:.0f} s")
