"""One match on a server."""

import dataclasses
import functools
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, Self

from enfilade._channel import Channel, Error
from enfilade._messages import Point, build, command, settings, xyz
from enfilade._state import State
from enfilade._streams import Player, Puppeteer, Stream
from enfilade.v1 import control_service_pb2 as control
from enfilade.v1 import match_service_pb2 as service
from enfilade.v1.commands_pb2 import Command
from enfilade.v1.explanations_pb2 import Explanation
from enfilade.v1.level_report_pb2 import PathAnswer
from enfilade.v1.match_info_pb2 import MatchInfo
from enfilade.v1.recordings_pb2 import Moment, Timeline
from enfilade.v1.results_pb2 import Results


class Match:
    """From `Server.create_match` or `Server.match`. A `with` block ends a match that was created.

    Where a method takes `faction`, its state holds only what that faction knows.
    """

    def __init__(self, channel: Channel, match_id: str, *, owned: bool) -> None:
        self._channel = channel
        self._owned = owned
        self.id = match_id

    def __repr__(self) -> str:
        return f"Match({self.id!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        try:
            if self._owned:
                self.end()
        except Error as error:
            if error.code not in ("NOT_FOUND", "UNAVAILABLE"):  # It is gone already.
                raise

    @functools.cached_property
    def info(self) -> MatchInfo:
        """The tick rate, factions, archetypes and weapons."""
        request = service.GetMatchRequest(match_id=self.id)
        return self._channel.call("MatchService/GetMatch", request, service.GetMatchResponse).match

    def state(self, *, faction: str = "", hash: bool = False) -> State:
        """The present state, without events."""
        request = control.GetStateRequest(match_id=self.id, query=_query(faction, hash))
        reply = self._channel.call("ControlService/GetState", request, control.GetStateResponse)
        return _state(reply.state)

    def step(
        self,
        ticks: int = 1,
        commands: Iterable[Command] = (),
        *,
        faction: str = "",
        hash: bool = False,
    ) -> State:
        """Applies the commands, and runs a stepped or paused match for `ticks` or to its end.

        Returns the new state, with the events of all those ticks.
        """
        request = control.StepMatchRequest(
            match_id=self.id, ticks=ticks, commands=commands, query=_query(faction, hash)
        )
        earlier_events = []
        while True:
            reply = self._channel.call(
                "ControlService/StepMatch", request, control.StepMatchResponse
            )
            if not reply.has_more:
                break
            request.ticks -= reply.ticks
            earlier_events += list(reply.state.snapshot.events)
            request.ClearField("commands")
        state = _state(reply.state)
        return dataclasses.replace(state, events=[*earlier_events, *state.events])

    def start_round(self, seed: int | None = None, *, faction: str = "") -> State:
        """Begins a new round at tick 0, with the next seed unless one is given."""
        request = control.StartRoundRequest(match_id=self.id, seed=seed, query=_query(faction))
        reply = self._channel.call("ControlService/StartRound", request, control.StartRoundResponse)
        return _state(reply.state)

    def command(self, kind: str, /, **fields: Any) -> int:
        """Sends one command, such as `command("set_health", who="red", health=1)`. See `send`."""
        return self.send([command(kind, **fields)])

    def send(self, commands: Iterable[Command]) -> int:
        """Queues all the commands, or none if one is bad. Returns the tick in which they apply."""
        request = control.SendCommandsRequest(match_id=self.id, commands=commands)
        method = "ControlService/SendCommands"
        return self._channel.call(method, request, control.SendCommandsResponse).tick

    def explain(self, name: str, *, tick: int | None = None, round: int = 0) -> Explanation:
        """The reasons of a soldier or of a faction's commander: now, or at a recording's tick."""
        request = control.ExplainRequest(match_id=self.id, name=name, at=_moment(tick, round))
        reply = self._channel.call("ControlService/Explain", request, control.ExplainResponse)
        return reply.explanation

    def save(
        self, file: str, *, tick: int | None = None, round: int = 0, overwrite: bool = False
    ) -> str:
        """Writes NAME.save in the server's content folder, for `create_match` to go on from.

        Returns the name that it took: the next free one, unless it may `overwrite` an earlier save.
        """
        request = control.SaveMatchRequest(
            match_id=self.id, file=file, at=_moment(tick, round), overwrite=overwrite
        )
        reply = self._channel.call("ControlService/SaveMatch", request, control.SaveMatchResponse)
        if reply.file != file:
            warnings.warn(f"{file} exists already, so the save is {reply.file}", stacklevel=2)
        return reply.file

    def branch(
        self,
        sets: Mapping[str, object] | None = None,
        *,
        tick: int | None = None,
        round: int = 0,
        stepped: bool = True,
    ) -> "Match":
        """A new match that goes on from now, or from a recording's tick, with other tuning."""
        request = control.BranchMatchRequest(
            match_id=self.id, at=_moment(tick, round), sets=settings(sets), stepped=stepped
        )
        reply = self._channel.call(
            "ControlService/BranchMatch", request, control.BranchMatchResponse
        )
        return Match(self._channel, reply.summary.id, owned=True)

    def timeline(self) -> Timeline:
        """A recording's rounds, with their deaths and the mission's events."""
        request = control.GetTimelineRequest(match_id=self.id)
        method = "ControlService/GetTimeline"
        return self._channel.call(method, request, control.GetTimelineResponse).timeline

    def seek(self, tick: int, *, round: int = 0) -> State:
        """Moves a recording to a tick of the round that it is in, or of another."""
        request = control.SeekMatchRequest(
            match_id=self.id, to=_moment(tick, round), query=_query("")
        )
        reply = self._channel.call("ControlService/SeekMatch", request, control.SeekMatchResponse)
        return _state(reply.state)

    def kick(self, name: str, reason: str = "", *, bar_seconds: int | None = None) -> None:
        """Removes a player, and bars its name for that long, or else for the rest of the match."""
        request = control.KickPlayerRequest(
            match_id=self.id, name=name, reason=reason, bar_seconds=bar_seconds
        )
        self._channel.call("ControlService/KickPlayer", request, control.KickPlayerResponse)

    def results(self) -> list[Results]:
        """How the last few rounds that were played to their end came out, oldest first."""
        request = control.GetResultsRequest(match_id=self.id)
        reply = self._channel.call("ControlService/GetResults", request, control.GetResultsResponse)
        return list(reply.results)

    def pause(self) -> None:
        """Halts a real-time match, which can then be stepped."""
        self._set_pace(control.SetPaceRequest(match_id=self.id, paused=True))

    def resume(self) -> None:
        """Lets a paused match run again."""
        self._set_pace(control.SetPaceRequest(match_id=self.id, paused=False))

    def set_speed(self, speed: float) -> None:
        """Sets the simulated seconds for each real one, from 0.05 to 16."""
        self._set_pace(control.SetPaceRequest(match_id=self.id, speed=speed))

    def end(self) -> None:
        """Frees the match, and ends its streams."""
        request = control.EndMatchRequest(match_id=self.id)
        self._channel.call("ControlService/EndMatch", request, control.EndMatchResponse)
        self._owned = False

    def watch(
        self, *, faction: str | None = None, region: tuple[Point, Point] | None = None
    ) -> Stream:
        """Follows everything, one faction's knowledge, or the box between two corners."""
        if faction is not None and region is not None:
            raise ValueError("watch a faction or a region, not both")
        bounds = None if region is None else {"min": region[0], "max": region[1]}
        view = build(service.WatchRequest, match_id=self.id, faction=faction, region=bounds)
        return Stream(self._channel, service.WatchAcknowledgedRequest(watch=view))

    def play(
        self, name: str = "", faction: str = "", *, resumable: bool = False, resume_token: str = ""
    ) -> Player:
        """Joins as a player, or takes a body back. The ticket or the server fills in the rest."""
        join = service.Join(
            match_id=self.id,
            name=name,
            faction=faction,
            resumable=resumable,
            resume_token=resume_token,
        )
        return Player(self._channel, service.PlayRequest(join=join))

    def puppeteer(self) -> Puppeteer:
        """For a game that moves its own characters."""
        view = service.WatchRequest(match_id=self.id)
        return Puppeteer(self._channel, service.PuppeteerRequest(watch=view))

    def level(self) -> service.GetLevelResponse:
        """The level's triangles, navmesh and spawns."""
        request = service.GetLevelRequest(match_id=self.id)
        level = service.GetLevelResponse()
        for part in self._channel.read("MatchService/GetLevel", request, service.GetLevelResponse):
            level.MergeFrom(part)
        return level

    def find_path(self, start: Point, goal: Point) -> list[tuple[float, float, float]] | None:
        """The way from one point to another, with both ends, or None if there is none."""
        request = build(service.FindPathRequest, match_id=self.id, **{"from": start, "to": goal})
        path = self._channel.call("MatchService/FindPath", request, service.FindPathResponse).path
        return [xyz(point) for point in path.points] if path.status == PathAnswer.COMPLETE else None

    def is_clear(self, start: Point, end: Point) -> bool:
        """Whether neither the level nor a blocker stops sight between exactly these points."""
        lines = [{"from": start, "to": end}]
        request = build(service.CheckSightRequest, match_id=self.id, lines=lines)
        reply = self._channel.call("MatchService/CheckSight", request, service.CheckSightResponse)
        return reply.answers[0].clear

    def _set_pace(self, request: control.SetPaceRequest) -> None:
        self._channel.call("ControlService/SetPace", request, control.SetPaceResponse)


def _moment(tick: int | None, round: int) -> Moment | None:
    if tick is None and round:
        raise ValueError("a round needs a tick")
    return None if tick is None else Moment(round=round, tick=tick)


def _query(faction: str, hash: bool = False) -> control.StateQuery:
    return control.StateQuery(snapshot=True, faction=faction, hash=hash)


def _state(state: control.MatchState) -> State:
    return State.from_snapshot(state.snapshot, state.hash or None)
