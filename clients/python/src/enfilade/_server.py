"""A server: in another process, or in this one."""

import os
import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from enfilade._channel import Channel, GrpcChannel
from enfilade._library import Host
from enfilade._match import Match
from enfilade._messages import settings
from enfilade.v1 import control_service_pb2 as control
from enfilade.v1 import match_service_pb2 as service


class Server:
    """From `connect` or `local`. Threads may share it."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def create_match(
        self,
        input: str | None = None,
        *,
        yaml: str | None = None,
        id: str = "",
        seed: int | None = None,
        sets: Mapping[str, object] | None = None,
        mode: str = "",
        soldiers: int | None = None,
        island: int | None = None,
        stepped: bool = False,
        paused: bool = False,
        speed: float | None = None,
        record: str = "",
    ) -> Match:
        """Starts a match of `input` or of the scenario text `yaml`.

        `input` is a built-in name, or a scenario, level, save or recording under the server's
        content folder. `sets` changes values of the scenario, as `--set` does:
        `{"spawns.red.count": 20}`. `mode` is a built-in kind or a Lua file, as for `--mode`.
        `record` names a file in the content folder, NAME.rec, to record it in.
        """
        if (input is None) == (yaml is None):
            raise ValueError("give either an input or yaml")
        request = control.CreateMatchRequest(
            match_id=id,
            input=input,
            scenario_yaml=yaml,
            seed=seed,
            sets=settings(sets),
            mode=mode,
            soldiers=soldiers,
            island=island,
            stepped=stepped,
            paused=paused,
            speed=speed,
            record=record,
        )
        reply = self._channel.call(
            "ControlService/CreateMatch", request, control.CreateMatchResponse
        )
        for warning in reply.warnings:
            warnings.warn(warning, stacklevel=2)
        return Match(self._channel, reply.summary.id, owned=True)

    def match(self, id: str = "") -> Match:
        """A match that exists: by default, the one that the server began with, or the ticket's."""
        request = service.GetMatchRequest(match_id=id)
        reply = self._channel.call("MatchService/GetMatch", request, service.GetMatchResponse)
        return Match(self._channel, reply.match.id, owned=False)

    def matches(self) -> dict[str, control.MatchSummary]:
        """Where each match stands, by id."""
        request = control.ListMatchesRequest()
        reply = self._channel.call(
            "ControlService/ListMatches", request, control.ListMatchesResponse
        )
        return {summary.id: summary for summary in reply.matches}

    def close(self) -> None:
        """Drops the connection and its streams. Remote matches go on, and local ones end."""
        self._channel.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    address: str = "127.0.0.1:50051",
    timeout: float = 5,
    *,
    token: str | None = None,
    ca: str | os.PathLike[str] | None = None,
) -> Server:
    """Connects to a server's gRPC address, and waits up to `timeout` seconds for it to be ready.

    `token` gives the client its role, and may be a player's ticket. With `ca`, a PEM file of the
    certificates to trust, the connection uses TLS.
    """
    if token and not re.fullmatch(r"[A-Za-z0-9._~+/=-]+", token):
        raise ValueError("a token has only letters, digits, and any of -._~+/=")
    channel = GrpcChannel(address, token, None if ca is None else Path(ca).read_bytes())
    try:
        channel.wait_until_ready(timeout)
    except BaseException:
        channel.close()
        raise
    return Server(channel)


def local(*, threads: int = 1, content: str | os.PathLike[str] | None = None) -> Server:
    """A server in this process, over libenfilade. It has no default match, and no streams.

    `threads` share each tick's work, and 0 is one for each core. With `content`, a folder, it reads
    and writes only there. Otherwise it reads any path, and writes to the working directory.
    """
    return Server(Host(threads, content))
