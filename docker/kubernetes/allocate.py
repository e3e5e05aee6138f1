#!/usr/bin/env python3
"""The smallest matchmaker: takes a server of fleet.yaml, and signs a ticket for each player.

    ENFILADE_TICKET_KEY=... allocate.py ada:red bob:blue

It prints the match, its addresses and the tickets as JSON. It needs kubectl and PyJWT.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import jwt

# A ticket is also what a player comes back with, so it must outlast the match.
TICKET_SECONDS = 3600


def name_and_faction(text):
    name, _, faction = text.rpartition(":")
    if not name or not faction:
        raise argparse.ArgumentTypeError(f"'{text}' is not NAME:FACTION")
    return name, faction


def allocate():
    """Gives the status of a GameServerAllocation."""
    manifest = Path(__file__).with_name("allocation.yaml")
    command = ["kubectl", "create", "-f", manifest, "-o", "json"]
    reply = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if reply.returncode != 0:
        sys.exit(reply.returncode)
    status = json.loads(reply.stdout)["status"]
    if status["state"] != "Allocated":
        sys.exit(f"no server was allocated: the state is {status['state']}")
    return status


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("players", nargs="+", type=name_and_faction, metavar="NAME:FACTION")
    players = parser.parse_args().players
    key = os.environ.get("ENFILADE_TICKET_KEY", "").strip()
    if not key:
        parser.error("set ENFILADE_TICKET_KEY to the fleet's key")
    if len(dict(players)) < len(players):
        parser.error("two players have one name")

    server = allocate()
    # The fleet names each server's match after its pod, so a ticket is good for this server alone.
    claims = {"match": server["gameServerName"], "exp": int(time.time()) + TICKET_SECONDS}
    tickets = {
        name: jwt.encode({"name": name, "faction": faction, **claims}, key, "HS256")
        for name, faction in players
    }
    addresses = {port["name"]: f"{server['address']}:{port['port']}" for port in server["ports"]}
    print(json.dumps({"match": claims["match"], **addresses, "tickets": tickets}, indent=2))


if __name__ == "__main__":
    main()
