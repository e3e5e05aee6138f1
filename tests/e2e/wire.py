"""Bare clients of both ports, which send whatever a test tells them to."""

import contextlib
import json
import queue
import socket as sockets
import struct
import subprocess
import tempfile
from pathlib import Path

import grpc
import websocket
from google.protobuf import descriptor_pb2, message_factory

PROTO = Path(__file__).resolve().parents[2] / "proto"
GET_MATCH = "/enfilade.v1.MatchService/GetMatch"
PLAY = "/enfilade.v1.MatchService/Play"
SERVING, NOT_SERVING = b"\x08\x01", b"\x08\x02"  # Each a HealthCheckResponse.

QUIET_RANGE = """
level: range
end_when: script
factions: {red: {}}
spawns: [{name: post, faction: red, archetype: dummy, at: [0, 0, 9]}]
player_spawns: [{faction: red, at: [0, 0, 0], radius: 5}]
"""


def _read_schema():
    with tempfile.NamedTemporaryFile() as output:
        command = ["protoc", "-I", PROTO, "--include_imports", "-o", output.name]
        subprocess.run([*command, *PROTO.glob("enfilade/v1/*.proto")], check=True)
        return descriptor_pb2.FileDescriptorSet.FromString(output.read()).file


_FILES = _read_schema()
_MESSAGES = message_factory.GetMessages(_FILES)
PlayRequest = _MESSAGES["enfilade.v1.PlayRequest"]
PlayResponse = _MESSAGES["enfilade.v1.PlayResponse"]

# Every call of the schema, by path.
METHODS = {
    f"/{file.package}.{service.name}/{method.name}": method
    for file in _FILES
    for service in file.service
    for method in service.method
}


def write_quiet_range(folder):
    path = Path(folder, "range.yaml")
    path.write_text(QUIET_RANGE)
    return path


def bearer(token):
    return {"authorization": f"Bearer {token}"} if token else {}


def connect(address, source="127.0.0.1"):
    host, port = address.split(":")
    return sockets.create_connection((host, int(port)), 60, (source, 0))


def health(channel, service=""):
    request = bytes([0x0A, len(service)]) + service.encode()
    return channel.unary_unary("/grpc.health.v1.Health/Check")(request, 60)


def channel_to(server, certificate=None):
    options = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]
    if certificate is None:
        return grpc.insecure_channel(server.grpc, options)
    credentials = grpc.ssl_channel_credentials(certificate.read_bytes())
    return grpc.secure_channel(server.grpc, credentials, options)


def first_answer(channel, path, token=None, request=b""):
    """Sends one message to a call of any kind. Gives the status's name, or OK for a reply."""
    call = channel.stream_stream(path)(iter([request]), 60, list(bearer(token).items()))
    try:
        next(call, None)
    except grpc.RpcError as error:
        return error.code().name
    call.cancel()
    return "OK"


class GrpcPlayer:
    def __init__(self, channel, name="", token=None, metadata=(), **join):
        self.requests = queue.SimpleQueue()
        self.send(join={"name": name, **join})
        start = channel.stream_stream(PLAY, response_deserializer=PlayResponse.FromString)
        self.replies = start(iter(self.requests.get, None), 60, [*bearer(token).items(), *metadata])
        next(self.replies)

    def send(self, **fields):
        self.requests.put(PlayRequest(**fields).SerializeToString())

    def answer_snapshot(self, **fields):
        snapshot = next(self.replies).snapshot
        self.send(ack=snapshot.sequence, **fields)
        return snapshot

    def ending(self):
        """Reads to the end of the stream, and gives the name of its status."""
        with contextlib.suppress(grpc.RpcError):
            for _ in self.replies:
                pass
        self.leave()
        return self.replies.code().name

    def leave(self):
        self.requests.put(None)


@contextlib.contextmanager
def web_socket(server, path, certificate=None, **options):
    socket = websocket.create_connection(
        f"{'wss' if certificate else 'ws'}://{server.http}{path}",
        timeout=60,
        http_no_proxy=["127.0.0.1"],
        sslopt={"ca_certs": str(certificate)},
        **options,
    )
    try:
        yield socket
    finally:
        socket.shutdown()


def upgrade_status(server, path, **options):
    """The HTTP status of a WebSocket's handshake: 101 if it opens."""
    try:
        with web_socket(server, path, **options):
            return 101
    except websocket.WebSocketBadStatusException as refusal:
        return refusal.status_code


def join(socket, name=""):
    """Gives the first snapshot."""
    socket.send(json.dumps({"join": {"name": name}}))
    socket.recv()
    return json.loads(socket.recv())["snapshot"]


def closing(socket):
    """Reads to the end, and gives the close code and the reason."""
    while (frame := socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    return struct.unpack("!H", frame.data[:2])[0], frame.data[2:].decode()
