"""Gymnasium environments, in which the agent is a player. They run over libenfilade."""

import gymnasium

from enfilade.gym._envs import Env, VectorEnv
from enfilade.gym._layout import ACTION, OBSERVATION, OUTCOME, fields
from enfilade.gym._task import Task

__all__ = ["ACTION", "OBSERVATION", "OUTCOME", "Env", "Task", "VectorEnv", "fields"]

gymnasium.register(
    "Enfilade-v0", entry_point="enfilade.gym:Env", vector_entry_point="enfilade.gym:VectorEnv"
)
