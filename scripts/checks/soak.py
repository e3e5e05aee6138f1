#!/usr/bin/env python3
"""128 bots play among 1,000 AI for five minutes. The pace must hold and memory stay flat."""

import statistics
import subprocess
import sys
import time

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


def memory_while(bots: subprocess.Popen[str], server: Server) -> list[float]:
    samples = []
    while bots.poll() is None:
        samples.append(server.megabytes())
        time.sleep(1)
    return samples


def judge_bots(report: Report, bots: int) -> Checks:
    age, latency = report["snapshot_age_ms"], report["input_latency_ms"]
    kilobytes = report["bytes_per_bot_per_second"] / 1000
    print(f"bots connected, errors  {report['connected']}, {report['errors']}")
    print(f"ticks a second          {report['ticks_per_second']}")
    print(f"snapshots delivered     {report['delivered_share']:.2%}")
    print(f"snapshot age            {age['p50']} ms median, {age['p99']} ms p99")
    print(f"input latency           {latency['p50']} ms median, {latency['p99']} ms p99")
    print(f"received                {kilobytes:.1f} KB a second for each bot")
    print(f"kills, deaths           {report['kills']}, {report['deaths']}")
    return {
        "every bot plays, with no error": played_well(report, bots),
        "bots kill and are killed": report["kills"] > 0 and report["deaths"] > 0,
        "the tick rate holds": report["ticks_per_second"] >= 0.99 * report["tick_rate"],
        "p99 snapshot age is under two ticks": age["p99"] < 2000 / report["tick_rate"],
        "a bot receives under 32 KB a second": kilobytes < 32,
    }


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


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("--bots", type=int, default=128)
    parser.add_argument("--soldiers", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--threads", type=int, default=2, help="the server's")
    options = parser.parse_args()

    with serving_the_town(options.bin, options.soldiers, f"--threads={options.threads}") as server:
        before, began = server.metrics(), time.monotonic()
        flags = [f"--bots={options.bots}", f"--seconds={options.seconds}"]
        with start_bots([options.bin / "enfilade-bots"], server, *flags) as bots:
            memory = memory_while(bots, server)
            checks = judge_bots(report_of(bots), options.bots)
        spent = {name: value - before.get(name, 0) for name, value in server.metrics().items()}
        checks |= judge_server(spent, time.monotonic() - began, memory)
        checks["the server stops cleanly"] = server.stops_cleanly()
    return conclude(checks)


if __name__ == "__main__":
    sys.exit(main())
