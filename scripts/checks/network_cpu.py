#!/usr/bin/env python3
"""The server's CPU for a player must be at most 1.5 times that of a bare gRPC stream.

The same thin players (tests/bench/stream_bench.cc) play on the server and on a bare one, in turn.
The bare server sends messages of the same mean size at the same rate. The real one keeps ticking
meanwhile, so that both share the machine with the same work. Its CPU for players is all but the
simulation's step: fog of war, choosing what to tell, encoding, sending, and reading inputs.
"""

import argparse
import json
import statistics
import subprocess
import sys

from harness import Report, Server, argument_parser, conclude, cpu_seconds, output_of
from town import serving_the_town

HERTZ = 30
MOST_RATIO = 1.5


def play(options: argparse.Namespace, target: str) -> Report:
    command = [options.bin / "stream_bench", "play", target, str(options.players)]
    return dict(json.loads(output_of([*command, str(options.seconds)])))


def network_seconds(server: Server) -> float:
    metrics = server.metrics()
    return metrics["process_cpu_seconds_total"] - metrics["enfilade_step_cpu_seconds_total"]


def measure_real(options: argparse.Namespace, server: Server) -> tuple[float, int]:
    """Microseconds for a snapshot and its input, and the bytes of a snapshot."""
    before = network_seconds(server)
    received = play(options, server.grpc)
    spent = network_seconds(server) - before
    return 1e6 * spent / received["snapshots"], received["bytes"] // received["snapshots"]


def measure_bare(options: argparse.Namespace, size: int) -> float:
    command = [options.bin / "stream_bench", "serve", str(size), str(HERTZ)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as bare:
        assert bare.stdout is not None
        address = bare.stdout.readline().strip()
        before = cpu_seconds(bare.pid)
        snapshots: int = play(options, address)["snapshots"]
        return 1e6 * (cpu_seconds(bare.pid) - before) / snapshots


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--players", type=int, default=128)
    parser.add_argument("--soldiers", type=int, default=1000)
    parser.add_argument("--seconds", type=int, default=15, help="on each server, in each turn")
    parser.add_argument("--turns", type=int, default=3)
    options = parser.parse_args()

    ratios = []
    with serving_the_town(options.bin, options.soldiers, "--threads=1") as server:
        for _ in range(options.turns):
            real, size = measure_real(options, server)
            bare = measure_bare(options, size)
            ratios.append(real / bare)
            print(f"{size} bytes a snapshot: {real:.0f} us of CPU against {bare:.0f} us bare")
    ratio = statistics.median(ratios)
    print(f"the median ratio is {ratio:.2f}")
    return conclude(
        {f"CPU for a player is at most {MOST_RATIO} times bare gRPC": ratio <= MOST_RATIO}
    )


if __name__ == "__main__":
    sys.exit(main())
