"""Watching and playing: two-way streams that join parts and acknowledge for their reader."""

import queue
import weakref
from collections.abc import Iterator
from typing import Any, Self

from enfilade._channel import Channel, Error, Replies
from enfilade._messages import build
from enfilade._state import State
from enfilade.v1.commands_pb2 import PlayerInput
from enfilade.v1.match_service_pb2 import (
    PlayRequest,
    PlayResponse,
    WatchAcknowledgedRequest,
    WatchAcknowledgedResponse,
)
from enfilade.v1.snapshots_pb2 import Character, Snapshot

Request = PlayRequest | WatchAcknowledgedRequest


class Stream:
    """Yields a `State` a tick, from round to round. A slow reader gets fewer, and fresh ones.

    The server drops a reader that leaves a state waiting for ten seconds.
    """

    def __init__(self, channel: Channel, opening: Request) -> None:
        self._request_type = type(opening)
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._requests.put(opening)
        self._rows: dict[int, Character] = {}
        self._replies: Replies[PlayResponse] | Replies[WatchAcknowledgedResponse]
        if isinstance(opening, PlayRequest):
            self._replies = channel.exchange(
                "MatchService/Play", _drain(self._requests), PlayResponse
            )
        else:
            self._replies = channel.exchange(
                "MatchService/WatchAcknowledged", _drain(self._requests), WatchAcknowledgedResponse
            )
        # Also if it is forgotten: a call that is still open can hang the interpreter's exit.
        self._hang_up = weakref.finalize(self, _hang_up, self._requests, self._replies)
        self._read()  # The match's information, or the reason for a refusal.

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
            return self._replies.__next__().snapshot
        except Error:
            if not self._hang_up.alive:
                raise StopIteration from None
            self._requests.put(None)
            raise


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


def _hang_up(requests: queue.SimpleQueue[Request | None], replies: Replies[Any]) -> None:
    requests.put(None)
    replies.cancel()


def _drain(requests: queue.SimpleQueue[Request | None]) -> Iterator[Request]:
    while (request := requests.get()) is not None:
        yield request
