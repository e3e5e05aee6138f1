"""Gymnasium's two interfaces."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from enfilade._match import Match
from enfilade.gym._agents import Agents, Step
from enfilade.gym._layout import ACTION_SIZE, OBSERVATION_SIZE, OUTCOME, Floats
from enfilade.gym._task import Task

Info = dict[str, Any]
_OUTCOME_NAMES = OUTCOME.names or ()


def _box(size: int) -> Box:
    return Box(-1, 1, (size,), np.float32)


def _refuse_options(options: Info | None) -> None:
    if options:
        raise ValueError(f"reset takes no options, and got {', '.join(options)}")


class Env(gymnasium.Env[Floats, Floats]):
    """One agent. The keywords are the fields of `Task`.

    With `record`, NAME.rec in the working directory gets each episode as a round, from round 2.
    """

    def __init__(self, *, record: str = "", **task: Any) -> None:
        self.observation_space = _box(OBSERVATION_SIZE)
        self.action_space = _box(ACTION_SIZE)
        self._agents = Agents(Task(**task), count=1, threads=1, record=record)
        self._has_begun = False
        self.match: Match = self._agents.matches[0]
        """For `explain`, `save` and commands. It shows the truth, so keep it from the policy."""

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        _refuse_options(options)
        super().reset(seed=seed)
        self._agents.restart(0, self.np_random)
        step = self._agents.step(None)
        self._has_begun = True
        return step.observations[0], self._info(step)

    def step(self, action: Floats) -> tuple[Floats, float, bool, bool, Info]:
        if not self._has_begun:
            raise gymnasium.error.ResetNeeded("call reset before step")
        step = self._agents.step(np.asarray(action)[np.newaxis])
        ends = bool(step.terminated[0]), bool(step.truncated[0])
        return step.observations[0], float(step.rewards[0]), *ends, self._info(step)

    def close(self) -> None:
        self._agents.close()

    @staticmethod
    def _info(step: Step) -> Info:
        return dict(zip(_OUTCOME_NAMES, step.outcomes[0].item(), strict=True))


class VectorEnv(gymnasium.vector.VectorEnv[Floats, Floats, NDArray[Any]]):
    """Many agents, each in a match of its own, on `threads` threads: by default one for each core.

    The other keywords are the fields of `Task`. The step after an episode's last begins the next.
    """

    def __init__(self, num_envs: int, *, threads: int = 0, **task: Any) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs is {num_envs}, and must be at least 1")
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.single_observation_space = _box(OBSERVATION_SIZE)
        self.single_action_space = _box(ACTION_SIZE)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._agents = Agents(Task(**task), num_envs, threads)
        self._chances: list[np.random.Generator] = []
        self.matches: list[Match] = self._agents.matches

    def reset(
        self, *, seed: int | list[int] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """With one seed, agent N plays as an `Env` would with that seed plus N."""
        _refuse_options(options)
        if isinstance(seed, list) and len(seed) != self.num_envs:
            raise ValueError(f"there are {len(seed)} seeds for {self.num_envs} environments")
        if seed is not None:
            seeds = seed if isinstance(seed, list) else range(seed, seed + self.num_envs)
            self._chances = [seeding.np_random(one)[0] for one in seeds]
        elif not self._chances:
            self._chances = [seeding.np_random()[0] for _ in range(self.num_envs)]
        for index, chance in enumerate(self._chances):
            self._agents.restart(index, chance)
        step = self._agents.step(None)
        return step.observations, self._info(step)

    def step(
        self, actions: Floats
    ) -> tuple[Floats, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if not self._chances:
            raise gymnasium.error.ResetNeeded("call reset before step")
        step = self._agents.step(actions)
        for index in np.flatnonzero(step.terminated | step.truncated).tolist():
            self._agents.restart(index, self._chances[index])
        return step.observations, step.rewards, step.terminated, step.truncated, self._info(step)

    def close_extras(self, **_: Any) -> None:
        self._agents.close()

    def _info(self, step: Step) -> Info:
        """Gymnasium has `_NAME` say which environments have NAME."""
        everyone = np.ones(self.num_envs, np.bool_)
        values = {name: step.outcomes[name] for name in _OUTCOME_NAMES}
        return values | {f"_{name}": everyone for name in _OUTCOME_NAMES}
