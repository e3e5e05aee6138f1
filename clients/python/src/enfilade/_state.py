"""A match at one tick, with its rows by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Self

from enfilade.v1.events_pb2 import Event
from enfilade.v1.grenades_pb2 import LiveGrenade, SmokeCloud
from enfilade.v1.items_pb2 import Item
from enfilade.v1.modes_pb2 import ModeStatus, ObjectiveState, ScoreLine
from enfilade.v1.snapshots_pb2 import Character, FactionBelief, PlayerState, Score, Snapshot


@dataclass(frozen=True)
class State:
    """A match after one tick. snapshots.proto and events.proto describe the rows."""

    round: int
    seed: int
    tick: int
    ended: bool
    winner: str
    """Once the round has ended: a faction, or "" for a draw."""
    characters: Mapping[str, Character] = field(repr=False)
    """Those in view, by name. The dead stay for a while, with a health of 0."""
    scores: Mapping[str, Score] = field(repr=False)
    """By faction."""
    events: Sequence[Event] = field(repr=False)
    """Of the step, or since the stream's last state."""
    beliefs: Sequence[FactionBelief] = field(repr=False)
    """In a faction's view, what it believes about others."""
    player: PlayerState = field(repr=False)
    """From `Match.play`, the player's own state."""
    hash: str | None = None
    """If it was asked for."""
    grenades: Sequence[LiveGrenade] = field(default=(), repr=False)
    """Those whose fuses burn, and projectiles in flight."""
    smoke_clouds: Sequence[SmokeCloud] = field(default=(), repr=False)
    captions: Mapping[str, str] = field(default_factory=dict)
    """The text that the script wants on the screen, by name."""
    items: Sequence[Item] = field(default=(), repr=False)
    """The pickups that are there, and dropped weapons."""
    start_tick: int | None = field(default=None, repr=False)
    """When the match began, after any warm-up or wait for players."""
    mode: ModeStatus | None = field(default=None, repr=False)
    """The phase, the clock and the aim, if there is a mode."""
    objectives: Mapping[str, ObjectiveState] = field(default_factory=dict, repr=False)
    """Those in play, by name."""
    scoreboard: Sequence[ScoreLine] = field(default=(), repr=False)
    """In a mode: everyone on a side, best first."""

    def living(self, faction: str | None = None) -> list[Character]:
        """The living characters in view, of one faction or of all."""
        rows = self.characters.values()
        return [row for row in rows if row.health > 0 and faction in (None, row.faction)]

    def events_of(self, kind: str) -> list[Event]:
        """The events of one kind, such as "killed". An unknown kind is a ValueError."""
        Event().HasField(kind)
        return [event for event in self.events if event.HasField(kind)]

    @classmethod
    def from_snapshot(cls, snapshot: Snapshot, hash: str | None = None) -> Self:
        """From a whole snapshot in the plain encoding."""
        return cls(
            round=snapshot.round,
            seed=snapshot.seed,
            tick=snapshot.tick,
            ended=snapshot.ended,
            winner=snapshot.winner,
            characters={row.name: row for row in snapshot.characters},
            scores={score.faction: score for score in snapshot.scores},
            events=list(snapshot.events),
            beliefs=list(snapshot.beliefs),
            player=snapshot.player,
            hash=hash,
            grenades=list(snapshot.grenades),
            smoke_clouds=list(snapshot.smoke_clouds),
            captions={caption.name: caption.text for caption in snapshot.captions},
            items=list(snapshot.items),
            start_tick=snapshot.start_tick if snapshot.HasField("start_tick") else None,
            mode=snapshot.mode if snapshot.HasField("mode") else None,
            objectives={objective.name: objective for objective in snapshot.objectives},
            scoreboard=list(snapshot.scoreboard.lines),
        )
