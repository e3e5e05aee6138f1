"""All use of libenfilade, through ctypes. enfilade.h says what each function does."""

import ctypes
import functools
import importlib
import os
import pkgutil
import threading
import weakref
from collections.abc import Iterator
from contextlib import AbstractContextManager
from ctypes import POINTER, byref, c_char_p, c_size_t, c_uint32, c_void_p
from typing import Any

from google.protobuf.message import Message

import enfilade.v1
from enfilade._channel import Error, Replies, Response, status_name

_VERSION = "0.1."  # The layout of the structs is that of one minor version.
_FILE = "libenfilade.so.0"


class _Options(ctypes.Structure):
    _fields_ = (("threads", c_uint32), ("content_folder", c_char_p))


@functools.cache
def _load() -> ctypes.CDLL:
    # Debian's Python shares libprotobuf with the library. A module that was imported afterwards
    # would get the library's descriptors, which do not mix with those of the earlier ones.
    for module in pkgutil.iter_modules(enfilade.v1.__path__, "enfilade.v1."):
        importlib.import_module(module.name)

    path = os.environ.get("ENFILADE_LIBRARY") or _FILE
    try:
        library = ctypes.CDLL(path)
        library.enfilade_version.restype = c_char_p
    except (OSError, AttributeError) as failure:
        message = f"{failure}; install libenfilade, or set ENFILADE_LIBRARY to the path of {_FILE}"
        raise Error("UNAVAILABLE", message) from None
    version = library.enfilade_version().decode()
    if not version.startswith(_VERSION):
        message = f"{path} is version {version}, and this package needs {_VERSION}x"
        raise Error("FAILED_PRECONDITION", message)

    host, array = c_void_p, c_void_p
    library.enfilade_host_create_with.argtypes = (POINTER(_Options), POINTER(host))
    library.enfilade_host_destroy.argtypes = (host,)
    library.enfilade_host_destroy.restype = None
    library.enfilade_error.argtypes = (host,)
    library.enfilade_error.restype = c_char_p
    reply = (POINTER(c_void_p), POINTER(c_size_t))
    library.enfilade_call.argtypes = (host, c_char_p, c_char_p, c_size_t, *reply)
    library.enfilade_step_agents.argtypes = (host, array, array, c_size_t, c_uint32, array, array)
    return library


def _destroy(host: c_void_p, lock: AbstractContextManager[object]) -> None:
    with lock:  # Another thread may be in a call.
        _load().enfilade_host_destroy(host)


class Host:
    """An enfilade_host, as a `Channel`. Threads take turns at it."""

    def __init__(self, threads: int, content: str | os.PathLike[str] | None) -> None:
        if threads < 0:
            raise ValueError(f"threads is {threads}, and may not be negative")
        self._library = _load()
        self._lock = threading.RLock()
        self._host = c_void_p()
        options = _Options(threads, None if content is None else os.fsencode(content))
        self._check(self._library.enfilade_host_create_with(options, byref(self._host)))
        # It also runs when the program exits, so that recordings are finished.
        self._destroy = weakref.finalize(self, _destroy, self._host, self._lock)

    def invoke(self, function: str, *arguments: object) -> None:
        """Calls a function that takes the host first, and gives a status."""
        with self._lock:
            if not self._destroy.alive:
                raise Error("UNAVAILABLE", "the local server is closed")
            self._check(getattr(self._library, function)(self._host, *arguments))

    def call(self, method: str, request: Message, response: type[Response]) -> Response:
        name, body = method.partition("/")[2].encode(), request.SerializeToString()
        reply, size = c_void_p(), c_size_t()
        with self._lock:
            self.invoke("enfilade_call", name, body, len(body), byref(reply), byref(size))
            return response.FromString(ctypes.string_at(reply, size.value))

    def read(self, method: str, request: Message, response: type[Response]) -> Iterator[Response]:
        return iter([self.call(method, request, response)])

    def exchange(self, method: str, requests: Iterator[Message], response: Any) -> Replies[Any]:
        message = f"{method} is a stream, which needs `connect`; here, give `step` commands"
        raise Error("UNIMPLEMENTED", message)

    def close(self) -> None:
        self._destroy()

    def _check(self, status: int) -> None:
        if status != 0:
            message = self._library.enfilade_error(self._host).decode(errors="replace")
            raise Error(status_name(status), message)
