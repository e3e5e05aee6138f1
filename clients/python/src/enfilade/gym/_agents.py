"""Agents in a match each, who are all stepped by one call of the library."""

import ctypes
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from enfilade._library import Host
from enfilade._server import Server
from enfilade.gym._layout import ACTION_SIZE, AGENT, OBSERVATION_SIZE, OUTCOME, Floats
from enfilade.gym._task import Task

NAME = "agent"


class Step(NamedTuple):
    """Each array is by agent."""

    observations: Floats
    rewards: NDArray[np.float64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    outcomes: NDArray[Any]


class Agents:
    def __init__(self, task: Task, count: int, threads: int, record: str = "") -> None:
        self._task = task
        self._host = Host(threads, content=None)
        first, faction = task.create_match(Server(self._host), record)
        self.matches = [first, *(first.branch() for _ in range(count - 1))]
        self._last_tick = task.max_seconds * first.info.tick_rate
        self._weights = np.array([task.reward.get(name, 0.0) for name in OUTCOME.names or ()])

        self._texts: list[ctypes.Array[ctypes.c_char]] = []  # What `_agents` points to.
        self._agents = np.zeros(count, AGENT)
        self._agents["match_id"] = [self._keep(match.id) for match in self.matches]
        self._agents["name"] = self._keep(NAME)
        self._agents["faction"] = self._keep(faction)

    def restart(self, index: int, chance: np.random.Generator) -> None:
        """The agent's next step begins an episode, and takes no action."""
        self._agents["seed"][index] = chance.integers(2**32)
        self._agents["restarts"][index] = True

    def step(self, actions: Floats | None) -> Step:
        count = len(self._agents)
        if actions is None:
            actions = np.zeros((count, ACTION_SIZE), np.float32)
        actions = np.ascontiguousarray(actions, np.float32)
        if actions.shape != (count, ACTION_SIZE):
            raise ValueError(
                f"each of {count} agents needs {ACTION_SIZE} numbers, and got {actions.shape}"
            )
        observations = np.empty((count, OBSERVATION_SIZE), np.float32)
        outcomes = np.empty(count, OUTCOME)
        self._host.invoke(
            "enfilade_step_agents",
            self._agents.ctypes.data,
            actions.ctypes.data,
            count,
            self._task.ticks_per_step,
            observations.ctypes.data,
            outcomes.ctypes.data,
        )
        self._agents["restarts"] = False

        rewards = outcomes.view(np.int32).reshape(count, -1) @ self._weights
        terminated = outcomes["ended"] != 0
        if self._task.until_death:
            terminated |= outcomes["deaths"] > 0
        truncated = (outcomes["tick"] >= self._last_tick) & ~terminated
        return Step(observations, rewards, terminated, truncated, outcomes)

    def close(self) -> None:
        self._host.close()

    def _keep(self, text: str) -> int:
        self._texts.append(ctypes.create_string_buffer(text.encode()))
        return ctypes.addressof(self._texts[-1])
