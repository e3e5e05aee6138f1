"""Typed calls, whose failures are `Error`s, and all use of gRPC."""

import contextlib
from collections.abc import Iterator
from typing import Generic, Protocol, TypeVar

import grpc
from google.protobuf.message import Message

Response = TypeVar("Response", bound=Message)


class Error(Exception):
    """The server refused a call, ended a stream, or could not be reached."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        """The name of a gRPC status, such as "NOT_FOUND"."""
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} ({self.code})"


def status_name(number: int) -> str:
    return str(next(code.name for code in grpc.StatusCode if code.value[0] == number))


@contextlib.contextmanager
def _translating_errors() -> Iterator[None]:
    try:
        yield
    except grpc.RpcError as failure:
        raise Error(failure.code().name, failure.details()) from None


class Replies(Generic[Response]):
    """The messages of a streaming call."""

    def __init__(self, call: grpc.Call) -> None:
        self._call = call

    def __iter__(self) -> Iterator[Response]:
        return self

    def __next__(self) -> Response:
        with _translating_errors():
            reply: Response = next(self._call)
        return reply

    def cancel(self) -> None:
        self._call.cancel()


class Channel(Protocol):
    """The way to a server. A method is named as in "MatchService/Play"."""

    def call(self, method: str, request: Message, response: type[Response]) -> Response: ...

    def read(
        self, method: str, request: Message, response: type[Response]
    ) -> Iterator[Response]: ...

    def exchange(
        self, method: str, requests: Iterator[Message], response: type[Response]
    ) -> Replies[Response]: ...

    def close(self) -> None: ...


class GrpcChannel:
    def __init__(self, address: str, token: str | None = None, ca: bytes | None = None) -> None:
        options = {
            # A proxy that is set for the web would be asked for 127.0.0.1 too.
            "grpc.enable_http_proxy": 0,
            # The state of a very large match is over the default of 4 MB.
            "grpc.max_receive_message_length": -1,
            "grpc.initial_reconnect_backoff_ms": 100,
            "grpc.max_reconnect_backoff_ms": 1000,
        }
        self._address = address
        self._metadata = [("authorization", f"Bearer {token}")] if token else []
        if ca is None:
            self._channel = grpc.insecure_channel(address, list(options.items()))
        else:
            credentials = grpc.ssl_channel_credentials(ca)
            self._channel = grpc.secure_channel(address, credentials, list(options.items()))

    def wait_until_ready(self, seconds: float) -> None:
        check = self._channel.unary_unary("/grpc.health.v1.Health/Check")
        try:
            check(b"", timeout=seconds, wait_for_ready=True)
        except grpc.RpcError:
            message = (
                f"no server answered at {self._address}; is `enfilade serve` running? "
                "If it uses TLS, `ca` must vouch for its certificate under that name"
            )
            raise Error("UNAVAILABLE", message) from None

    def call(self, method: str, request: Message, response: type[Response]) -> Response:
        start = self._channel.unary_unary(f"/enfilade.v1.{method}", _encode, response.FromString)
        with _translating_errors():
            reply: Response = start(request, metadata=self._metadata)
        return reply

    def read(self, method: str, request: Message, response: type[Response]) -> Replies[Response]:
        start = self._channel.unary_stream(f"/enfilade.v1.{method}", _encode, response.FromString)
        return Replies(start(request, metadata=self._metadata))

    def exchange(
        self, method: str, requests: Iterator[Message], response: type[Response]
    ) -> Replies[Response]:
        start = self._channel.stream_stream(f"/enfilade.v1.{method}", _encode, response.FromString)
        return Replies(start(requests, metadata=self._metadata))

    def close(self) -> None:
        self._channel.close()


def _encode(message: Message) -> bytes:
    return message.SerializeToString()
