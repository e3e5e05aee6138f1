"""What an agent is to play, and the match that this makes."""

import dataclasses
import math
import warnings
from collections.abc import Mapping

from enfilade._match import Match
from enfilade._messages import xyz
from enfilade._server import Server

REWARDED = ("damage_dealt", "damage_taken", "kills", "deaths", "points", "enemy_points", "won")
USUAL_REWARD = {
    "damage_dealt": 0.01,
    "damage_taken": -0.01,
    "points": 0.1,
    "enemy_points": -0.1,
    "won": 1.0,
}
# Opponents of the league who are not standard archetypes.
LEAGUE = {"camper": {"extends": "loner", "combat_behavior": "defender"}}


@dataclasses.dataclass(frozen=True, kw_only=True)
class Task:
    """Its fields are the keywords of `Env` and `VectorEnv`. The first five are `create_match`'s."""

    input: str | None = None
    yaml: str | None = None
    mode: str = ""
    soldiers: int | None = None
    sets: Mapping[str, object] = dataclasses.field(default_factory=dict)
    faction: str = ""
    """The agent's side. By default the first that has a player spawn, or else the first of all."""
    opponents: str = ""
    """An archetype for every spawn of its enemies, such as "loner", "charger" or "camper"."""
    difficulty: str = ""
    """A difficulty for them, such as "recruit"."""
    ticks_per_step: int = 3
    max_seconds: float = math.inf
    """An episode is truncated after this much simulated time."""
    until_death: bool = False
    """An episode ends with the agent's first death, and not only with the round."""
    reward: Mapping[str, float] = dataclasses.field(default_factory=USUAL_REWARD.copy)
    """The weights of the outcome's fields."""

    def __post_init__(self) -> None:
        if unknown := sorted(set(self.reward) - set(REWARDED)):
            raise ValueError(f"the reward names {unknown}; it can weigh {', '.join(REWARDED)}")
        if self.ticks_per_step < 1 or not self.max_seconds > 0:
            raise ValueError("ticks_per_step and max_seconds must be above 0")

    def create_match(self, server: Server, record: str = "") -> tuple[Match, str]:
        """Gives a stepped match that the agent can join, and the agent's side."""
        with warnings.catch_warnings(action="ignore"), self._create(server, self.sets) as first:
            faction = self._choose_faction(first)
            sets = {**self.sets, **self._settings_for(first, faction)}
        return self._create(server, sets, record), faction

    def _create(self, server: Server, sets: Mapping[str, object], record: str = "") -> Match:
        return server.create_match(
            self.input,
            yaml=self.yaml,
            mode=self.mode,
            soldiers=self.soldiers,
            sets=sets,
            stepped=True,
            record=record,
        )

    def _choose_faction(self, match: Match) -> str:
        names = [side.name for side in sorted(match.info.factions, key=lambda s: not s.playable)]
        if self.faction and self.faction not in names:
            raise ValueError(f"there is no faction '{self.faction}'; there are {', '.join(names)}")
        return self.faction or names[0]

    def _settings_for(self, match: Match, faction: str) -> dict[str, object]:
        """What seats the agent and changes its enemies."""
        side = next(side for side in match.info.factions if side.name == faction)
        spawns = [spawn for spawn in match.level().spawns if spawn.count > 0]
        sets: dict[str, object] = {}
        if not side.playable:
            home = next((spawn for spawn in spawns if spawn.faction == faction), None)
            if home is None:
                raise ValueError(f"the faction '{faction}' has no spawn at which to join it")
            place = {"at": xyz(home.at), "radius": max(home.radius, 2)}
            sets["player_spawns"] = [{"faction": faction, "lives": 1, **place}]

        enemies = [spawn.name for spawn in spawns if spawn.faction in side.hostile_to]
        if (self.opponents or self.difficulty) and not enemies:
            raise ValueError(f"the faction '{faction}' has no enemy spawn to change")
        known = {archetype.name for archetype in match.info.archetypes}
        if self.opponents in LEAGUE and self.opponents not in known:
            sets[f"archetypes.{self.opponents}"] = LEAGUE[self.opponents]
        for name in enemies:
            if self.opponents:
                sets[f"spawns.{name}.archetype"] = self.opponents
            if self.opponents in ("loner", "camper"):  # As in the league, they have no squad.
                sets[f"spawns.{name}.squad_size"] = 1
            if self.difficulty:
                sets[f"spawns.{name}.difficulty"] = self.difficulty
        return sets
