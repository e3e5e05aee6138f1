"""What standard clients expect of HTTP, HTTP/2, WebSockets and gRPC's health service."""

import contextlib
import http.client
import json
import socket
import struct
import tempfile
import unittest

import websocket
import wire
from programs import serving
from wire import GET_MATCH

JSON = "Content-Type: application/json"


def request(*lines, body=""):
    return ("".join(line + "\r\n" for line in lines) + "\r\n" + body).encode()


class Http2:
    """Just enough of a client to send pings, and to see the server's."""

    SETTINGS, PING, GOAWAY, ACK = 4, 6, 7, 1

    def __init__(self, connection):
        self.connection = connection
        connection.sendall(b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n")
        self.send(self.SETTINGS)

    def send(self, kind, flags=0, payload=b""):
        head = len(payload).to_bytes(3) + struct.pack("!BBI", kind, flags, 0)
        self.connection.sendall(head + payload)

    def next_ping(self):
        """Gives whether it is the answer to one of ours. The server's own is answered."""
        while True:
            head = self.connection.recv(9, socket.MSG_WAITALL)
            size, kind, flags = int.from_bytes(head[:3]), head[3], head[4]
            payload = self.connection.recv(size, socket.MSG_WAITALL) if size else b""
            assert kind != self.GOAWAY, payload
            if kind in (self.SETTINGS, self.PING) and not flags:
                self.send(kind, self.ACK, payload if kind == self.PING else b"")
            if kind == self.PING:
                return flags == self.ACK


class TransportTest(unittest.TestCase):
    def setUp(self):
        scenario = wire.write_quiet_range(self.enterContext(tempfile.TemporaryDirectory()))
        self.server = self.enterContext(serving("serve", scenario))

    def send(self, data):
        connection = self.enterContext(wire.connect(self.server.http))
        connection.sendall(data)
        return connection

    def reply_on(self, connection):
        reply = http.client.HTTPResponse(connection)
        self.addCleanup(reply.close)
        reply.begin()
        return reply

    def test_http_1_0_gets_no_chunks_and_needs_no_host(self):
        line = "POST /enfilade.v1.MatchService/GetLevel HTTP/1.0"
        reply = self.reply_on(self.send(request(line, JSON, "Content-Length: 2", body="{}")))
        self.assertEqual((reply.status, reply.getheader("Transfer-Encoding")), (200, None))
        chunked = self.server.ask("/enfilade.v1.MatchService/GetLevel", "{}")[1]
        self.assertEqual(reply.read().decode(), chunked)

    def test_a_client_that_expects_100_continue_is_answered_before_its_body(self):
        head = [f"POST {GET_MATCH} HTTP/1.1", "Host: localhost", JSON, "Expect: 100-Continue"]
        connection = self.send(request(*head, "Content-Length: 2"))
        self.assertEqual(connection.recv(100), b"HTTP/1.1 100 Continue\r\n\r\n")
        connection.sendall(b"{}")
        self.assertIn("match", json.load(self.reply_on(connection)))
        too_large = self.send(request(*head, "Content-Length: 9000000"))
        self.assertTrue(too_large.recv(100).startswith(b"HTTP/1.1 429"))

    def test_a_request_that_cannot_be_taken_gets_its_status(self):
        line, host = "GET /healthz HTTP/1.1", "Host: localhost"
        for lines, status in (
            ([line, host, "Cookie: " + "x" * 7000], 200),
            ([line, host, "Cookie: " + "x" * 9000], 431),
            ([line, host, *(f"X-{n}: {'x' * 90}" for n in range(1000))], 431),
            ([line, host, "Expect: miracles"], 417),
            ([line, host, "no colon"], 400),
            ([line], 400),
        ):
            self.assertEqual(self.reply_on(self.send(request(*lines))).status, status)

    def test_a_client_may_ping_while_nothing_is_sent(self):
        # A server that objects sends GOAWAY, on which `next_ping` fails.
        client = Http2(self.enterContext(wire.connect(self.server.grpc)))
        for _ in range(6):
            client.send(Http2.PING, payload=bytes(8))
            while not client.next_ping():
                pass
            client.connection.settimeout(1)
            with contextlib.suppress(TimeoutError):
                while True:
                    client.next_ping()
            client.connection.settimeout(60)

    def test_the_server_pings_silent_clients_on_both_ports(self):
        self.server.call("SetPace", paused=True)
        client = Http2(self.enterContext(wire.connect(self.server.grpc)))
        with wire.web_socket(self.server, "/v1/watch") as stream:
            stream.send(json.dumps({"watch": {}}))
            while (frame := stream.recv_frame()).opcode != websocket.ABNF.OPCODE_PING:
                if snapshot := json.loads(frame.data).get("snapshot"):
                    stream.send(json.dumps({"ack": snapshot["sequence"]}))
        self.assertFalse(client.next_ping())

    def test_grpc_health_agrees_with_readyz(self):
        channel = self.enterContext(wire.channel_to(self.server))
        watch = channel.unary_stream("/grpc.health.v1.Health/Watch")(b"", 60)
        self.addCleanup(watch.cancel)

        def expect(status, health):
            self.assertEqual(next(watch), health)
            self.assertEqual(self.server.ask("/readyz")[0], status)
            for service in ("", "enfilade.v1.MatchService", "enfilade.v1.ControlService"):
                self.assertEqual(wire.health(channel, service), health)

        expect(200, wire.SERVING)
        self.server.call("EndMatch")
        expect(503, wire.NOT_SERVING)
        self.server.call("CreateMatch", input="range")
        self.assertEqual(wire.health(channel), wire.SERVING)
        expect(200, wire.SERVING)


if __name__ == "__main__":
    unittest.main()
