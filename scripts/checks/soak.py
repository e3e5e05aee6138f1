#!/usr/bin/env python3
"""Bots play in the crowded town for five minutes, at each of two sizes, and must be served well."""

import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from harness import (
    Checks,
    Report,
    Server,
    argument_parser,
    conclude,
    played_well,
    report_of,
    start_bots,
)
from town import serving_the_town

MOST_GROWTH = 1.05


@dataclass
class Load:
    bots: int
    soldiers: int
    least_delivered: float
    most_age_ms: float
    most_kilobytes: float | None = None


LOADS = {
    "128": Load(128, 1000, least_delivered=0.99, most_age_ms=40, most_kilobytes=16),
    "256": Load(256, 2000, least_delivered=0.97, most_age_ms=67),
}


def memory_while(bots: subprocess.Popen[str], server: Server) -> list[float]:
    samples = []
    while bots.poll() is None:
        samples.append(server.megabytes())
        time.sleep(1)
    return samples


def judge_bots(report: Report, load: Load) -> Checks:
    age, latency = report["snapshot_age_ms"], report["input_latency_ms"]
    kilobytes = report["bytes_per_bot_per_second"] / 1000
    print(f"bots connected, errors  {report['connected']}, {report['errors']}")
    print(f"ticks a second          {report['ticks_per_second']}")
    print(f"snapshots delivered     {report['delivered_share']:.2%}")
    print(f"snapshot age            {age['p50']} ms median, {age['p99']} ms p99")
    print(f"input latency           {latency['p50']} ms median, {latency['p99']} ms p99")
    print(f"received                {kilobytes:.1f} KB a second for each bot")
    print(f"kills, deaths           {report['kills']}, {report['deaths']}")
    checks = {
        "every bot plays, with no error": played_well(report, load.bots),
        "bots kill and are killed": report["kills"] > 0 and report["deaths"] > 0,
        "the tick rate holds": report["ticks_per_second"] >= 0.99 * report["tick_rate"],
        f"{load.least_delivered:.0%} of snapshots are delivered": (
            report["delivered_share"] >= load.least_delivered
        ),
        f"p99 snapshot age is under {load.most_age_ms} ms": age["p99"] < load.most_age_ms,
    }
    if most := load.most_kilobytes:
        checks[f"a bot receives under {most} KB a second"] = kilobytes < most
    return checks


def judge_server(spent: dict[str, float], seconds: float, memory: list[float]) -> Checks:
    ticks, overruns = spent["enfilade_ticks_total"], spent["enfilade_tick_overruns_total"]
    tick_ms = 1000 * spent["enfilade_tick_seconds_sum"] / spent["enfilade_tick_seconds_count"]
    cores = spent["process_cpu_seconds_total"] / seconds
    tick_cores = spent["enfilade_tick_thread_cpu_seconds_total"] / seconds
    # The first quarter is left for buffers to fill.
    quarter = max(len(memory) // 4, 1)
    early = statistics.median(memory[quarter : 2 * quarter] or memory)
    late = statistics.median(memory[-quarter:])
    print(f"ticks that overran      {overruns:.0f} of {ticks:.0f} ({overruns / ticks:.2%})")
    print(f"a tick                  {tick_ms:.1f} ms on average")
    print(f"the server's CPU        {cores:.2f} cores, {tick_cores:.2f} on the tick thread")
    print(f"the server's memory     {early:.1f} MB in the second quarter, {late:.1f} in the last")
    return {
        "under 1% of ticks overrun": overruns < 0.01 * ticks,
        "memory is flat, within 5%": late <= MOST_GROWTH * early,
    }


def soak(programs: Path, load: Load, seconds: float, threads: int) -> Checks:
    print(f"{load.bots} bots among {load.soldiers:,} AI")
    with serving_the_town(programs, load.soldiers, f"--threads={threads}") as server:
        before, began = server.metrics(), time.monotonic()
        flags = [f"--bots={load.bots}", f"--seconds={seconds}"]
        with start_bots([programs / "enfilade-bots"], server, *flags) as bots:
            memory = memory_while(bots, server)
            checks = judge_bots(report_of(bots), load)
        spent = {name: value - before.get(name, 0) for name, value in server.metrics().items()}
        checks |= judge_server(spent, time.monotonic() - began, memory)
        checks["the server stops cleanly"] = server.stops_cleanly()
    return {f"{load.bots} bots: {claim}": passed for claim, passed in checks.items()}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--bots", nargs="+", choices=LOADS, default=list(LOADS))
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--threads", type=int, default=2, help="the server's")
    options = parser.parse_args()

    checks: Checks = {}
    for name in options.bots:
        checks |= soak(options.bin, LOADS[name], options.seconds, options.threads)
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
