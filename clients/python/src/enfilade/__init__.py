"""The Python client of the Enfilade combat simulation server. Start with `connect` or `local`."""

from enfilade._channel import Error
from enfilade._match import Match
from enfilade._messages import Point, command, xyz
from enfilade._server import Server, connect, local
from enfilade._state import State
from enfilade._streams import Player, Puppeteer, Stream

__all__ = [
    "Error",
    "Match",
    "Player",
    "Point",
    "Puppeteer",
    "Server",
    "State",
    "Stream",
    "command",
    "connect",
    "local",
    "xyz",
]
