"""The structs of enfilade.h, which says what each field means, as NumPy's types."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def _struct(names: str, kind: type = np.float32) -> np.dtype[np.void]:
    return np.dtype([(name, kind) for name in names.split()])


_SELF = _struct(
    "alive health hurt suppression crouching x y z heading_x heading_z pitch "
    "speed_forward speed_sideways weapon loaded reloading grenades"
)
_SIGHTING = _struct("seen bearing elevation distance speed_away speed_sideways facing_me crouching")
_SOUND = _struct("heard bearing distance")
_OBJECTIVE = _struct("active bearing distance owner progress carried mine")

OBSERVATION = np.dtype(
    [
        ("self", _SELF),
        ("enemies", _SIGHTING, 4),
        ("friends", _SIGHTING, 4),
        ("grenade", _SIGHTING),
        ("gunfire", _SOUND),
        ("footsteps", _SOUND),
        ("shot_at", _SOUND),
        ("walls", np.float32, 9),
        ("objectives", _OBJECTIVE, 4),
    ]
)
ACTION = _struct(
    "forward sideways turn tilt fire aim sprint crouch roll reload use jump melee throw_grenade "
    "weapon grenade"
)
OUTCOME = _struct(
    "tick damage_dealt damage_taken kills deaths points enemy_points ended won", np.int32
)
AGENT = np.dtype(
    [
        ("match_id", np.uintp),
        ("name", np.uintp),
        ("faction", np.uintp),
        ("seed", np.uint32),
        ("restarts", np.bool_),
    ],
    align=True,
)

OBSERVATION_SIZE = OBSERVATION.itemsize // np.float32().itemsize
ACTION_SIZE = ACTION.itemsize // np.float32().itemsize


def fields(array: Floats) -> NDArray[Any]:
    """Observations or actions by name, in the same memory: `fields(seen)["self"]["health"]`."""
    layouts = {OBSERVATION_SIZE: OBSERVATION, ACTION_SIZE: ACTION}
    if array.dtype != np.float32 or array.ndim == 0 or array.shape[-1] not in layouts:
        raise ValueError(f"{array.dtype} of shape {array.shape} is no observation and no action")
    return array.view(layouts[array.shape[-1]])[..., 0]
