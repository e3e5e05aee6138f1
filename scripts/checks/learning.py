#!/usr/bin/env python3
"""Holds the vector environment to its speed, and the learning example to beating a random player.

The speed is for five against five on one thread, in CPU time. It is held against bare Step, in the
same task and with a player who does the same: runs in circles, and fires.
"""

import re
import sys
import time
from pathlib import Path
from statistics import median

from harness import ROOT, Checks, argument_parser, conclude, output_of

LEVEL, MODE = "compound", "team_deathmatch"
MATCHES, STEPS, TICKS_IN_STEP = 16, 1000, 3
STEPPING = f"""
import time, numpy
from enfilade import gym
envs = gym.VectorEnv({MATCHES}, threads=1, input="{LEVEL}", mode="{MODE}", soldiers=10)
actions = numpy.zeros(envs.action_space.shape, numpy.float32)
gym.fields(actions)[["forward", "turn", "fire"]] = (1, 0.1, 1)
began = time.process_time()
envs.reset(seed=0)
for _ in range({STEPS}):
    envs.step(actions)
print({MATCHES * STEPS} / (time.process_time() - began))
assert len(envs.matches[0].state().scoreboard) == 10
"""


def check_speed(python: str, bench: Path) -> Checks:
    bare_command = [str(bench), LEVEL, MODE, str(MATCHES), str(STEPS * TICKS_IN_STEP)]
    pairs = [
        (float(output_of([python, "-c", STEPPING])), float(output_of(bare_command)) / TICKS_IN_STEP)
        for _ in range(5)
    ]
    steps = median(ours for ours, _ in pairs)
    share = median(ours / bare for ours, bare in pairs)
    name = f"{steps:,.0f} agent steps a second, {share:.0%} of what bare Step allows"
    return {f"{name} (target 20,000, or 50%)": steps >= 20_000 or share >= 0.5}


def check_learning(python: str) -> Checks:
    began = time.monotonic()
    printed = output_of([python, ROOT / "clients/python/examples/beat_recruit.py"])
    random, learnt = map(int, re.findall(r"player wins (\d+) of 512", printed))
    name = f"of 512 duels with a recruit, a random player wins {random}, and the example {learnt}"
    # The margin is over five standard errors of the difference, whatever the rates are.
    return {f"{name}, after {time.monotonic() - began:.0f} s": learnt > random + 80}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--python", default=sys.executable, help="one that imports enfilade.gym")
    options = parser.parse_args()
    checks = check_speed(options.python, options.bin / "library_bench")
    return conclude(checks | check_learning(options.python))


if __name__ == "__main__":
    sys.exit(main())
