"""Watching and playing: two-way streams that join parts and acknowledge for their reader."""

import queue
import weakref
from collections.abc import Iterator
from typing import Any, Self

from enfilade._channel import Channel, Error, Replies
from enfilade._messages import Point, build
from enfilade._state import State
from enfilade.v1.commands_pb2 import PlayerInput, Puppet
from enfilade.v1.match_info_pb2 import MatchInfo
from enfilade.v1.match_service_pb2 import (
    PlayRequest,
    PlayResponse,
    PuppeteerRequest,
    PuppeteerResponse,
    WatchAcknowledgedRequest,
    WatchAcknowledgedResponse,
)
from enfilade.v1.snapshots_pb2 import Character, Snapshot

Request = PlayRequest | PuppeteerRequest | WatchAcknowledgedRequest

_METHODS: dict[type[Request], tuple[str, Any]] = {
    PlayRequest: ("Play", PlayResponse),
    PuppeteerRequest: ("Puppeteer", PuppeteerResponse),
    WatchAcknowledgedRequest: ("WatchAcknowledged", WatchAcknowledgedResponse),
}


class Stream:
    """Yields a `State` a tick, from round to round. A slow reader gets fewer, and fresh ones.

    The server drops a reader that leaves a state waiting for ten seconds.
    """

    def __init__(self, channel: Channel, opening: Request) -> None:
        self._request_type = type(opening)
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._requests.put(opening)
        self._rows: dict[int, Character] = {}
        method, response_type = _METHODS[self._request_type]
        self._replies: Replies[Any] = channel.exchange(
            f"MatchService/{method}", _drain(self._requests), response_type
        )
        # Also if it is forgotten: a call that is still open can hang the interpreter's exit.
        self._hang_up = weakref.finalize(self, _hang_up, self._requests, self._replies)
        self._info: MatchInfo = self._replies.__next__().match  # Or the reason for a refusal.

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> State:
        snapshot = self._read()
        more = snapshot.more
        while more:
            part = self._read()
            snapshot.MergeFrom(part)
            more = part.more
        self._requests.put(self._request_type(ack=snapshot.sequence))
        snapshot.characters.extend(self._rows[held] for held in snapshot.held_ids)
        self._rows = {row.id: row for row in snapshot.characters}
        return State.from_snapshot(snapshot)

    def close(self) -> None:
        """Leaves. Another thread may call it to end the iteration."""
        self._hang_up()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _read(self) -> Snapshot:
        try:
            snapshot: Snapshot = self._replies.__next__().snapshot
        except Error:
            if not self._hang_up.alive:
                raise StopIteration from None
            self._requests.put(None)
            raise
        return snapshot


class Player(Stream):
    """A stream with a body in the match. Answer each state with one `send`."""

    _sequence = 0

    def send(self, **fields: Any) -> int:
        """Sends a PlayerInput of commands.proto, such as `move_x=1, facing=90, fire=True`.

        Returns its sequence, which `State.player.last_input` reaches once it has been applied.
        """
        player_input = build(PlayerInput, sequence=self._sequence + 1, **fields)
        self._sequence += 1
        self._requests.put(PlayRequest(inputs=[player_input]))
        return self._sequence

    def signal(self, name: str) -> None:
        """Sends the script one of the scenario's `player_signals`."""
        self._requests.put(PlayRequest(signals=[name]))

    def ask(self, request: str, to: Point | None = None) -> None:
        """Asks the bots nearby to "follow", "hold" or "go_to" a point, or lets them go: "dismiss".

        If it is refused, a later state has a `command_rejected` event.
        """
        self._requests.put(build(PlayRequest, ask={"request": request, "to": to}))

    def choose_archetype(self, archetype: str) -> None:
        """Picks one of `State.mode.offered_archetypes` for the next life. Refused as `ask` is."""
        self._requests.put(PlayRequest(archetype=archetype))

    @property
    def resume_token(self) -> str:
        """Of a resumable player: what `Match.play` takes the body back with."""
        return self._info.resume_token

    def leave(self) -> None:
        """Closes, and gives up even a resumable body at once."""
        self._requests.put(PlayRequest(leave=True))
        for _ in self:
            pass
        self.close()


class Puppeteer(Stream):
    """A stream that watches everything, and moves characters of its own."""

    def set(self, name: str, **fields: Any) -> None:
        """Adds or moves one. The keywords are those of Puppet, in commands.proto."""
        self._requests.put(PuppeteerRequest(puppets=[build(Puppet, name=name, **fields)]))

    def damage(self, who: str, amount: int, **fields: Any) -> None:
        """Reports a hit of the game's own. The keywords are those of Damage, such as `by`."""
        self._report(damage=[{"who": who, "amount": amount, **fields}])

    def show_grenade(self, name: str, grenade: str, at: Point, **fields: Any) -> None:
        """Shows the AI a grenade that the game flies. The keywords are those of ShowGrenade."""
        self._report(grenades=[{"name": name, "grenade": grenade, "at": at, **fields}])

    def burst(self, at: Point, grenade: str, **fields: Any) -> None:
        """Bursts a grenade, with its blast or its smoke. The keywords are those of Burst."""
        self._report(bursts=[{"at": at, "grenade": grenade, **fields}])

    def remove(self, name: str) -> None:
        """Takes one out of the match."""
        self._requests.put(PuppeteerRequest(removed=[name]))

    def _report(self, **lists: Any) -> None:
        self._requests.put(build(PuppeteerRequest, **lists))


def _hang_up(requests: queue.SimpleQueue[Request | None], replies: Replies[Any]) -> None:
    requests.put(None)
    replies.cancel()


def _drain(requests: queue.SimpleQueue[Request | None]) -> Iterator[Request]:
    while (request := requests.get()) is not None:
        yield request
