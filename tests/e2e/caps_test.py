"""A client that goes over a cap, or sends nonsense, harms only itself."""

import contextlib
import http.client
import json
import tempfile
import unittest

import grpc
import wire
from programs import serving, until
from wire import GET_MATCH, connect


def refusals(server, reason):
    return server.metrics()[f'enfilade_refusals_total{{reason="{reason}"}}']


class CapsTest(unittest.TestCase):
    def serve(self, *flags):
        scenario = wire.write_quiet_range(self.enterContext(tempfile.TemporaryDirectory()))
        return self.enterContext(serving("serve", scenario, *flags))

    @contextlib.contextmanager
    def beside_a_player(self, server):
        """Gives the channel of a player, whose stream must outlast whatever else is done on it."""
        with wire.channel_to(server) as channel:
            player = wire.GrpcPlayer(channel)
            self.addCleanup(player.leave)
            yield channel
            player.send(inputs=[{"sequence": 7}])
            until(lambda: player.answer_snapshot().player.last_input == 7)

    def test_an_oversized_message_ends_only_its_stream(self):
        server = self.serve("--max-message-bytes=2000")
        with self.beside_a_player(server) as channel:
            player = wire.GrpcPlayer(channel)
            player.send(signals=["x" * 2000])
            self.assertEqual(player.ending(), "RESOURCE_EXHAUSTED")
            answer = wire.first_answer(channel, GET_MATCH, request=bytes(2001))
            self.assertEqual(answer, "RESOURCE_EXHAUSTED")
            with wire.web_socket(server, "/v1/play") as stream:
                stream.send(" " * 2001)
                self.assertEqual(wire.closing(stream)[0], 1009)
            self.assertEqual(server.ask(GET_MATCH, "{}".ljust(2000))[0], 200)
            self.assertEqual(server.ask(GET_MATCH, "{}".ljust(2001))[0], 429)
        self.assertEqual(refusals(server, "message_size"), 2)

    def test_a_malformed_message_ends_only_its_stream(self):
        server = self.serve()
        with self.beside_a_player(server) as channel:
            player = wire.GrpcPlayer(channel)
            player.requests.put(b"\xff\xff")
            self.assertEqual(player.ending(), "INVALID_ARGUMENT")
            self.assertEqual(wire.first_answer(channel, GET_MATCH, request=b"\xff"), "INTERNAL")
            with wire.web_socket(server, "/v1/play") as stream:
                stream.send_binary(b"\xff\xff")
                self.assertEqual(wire.closing(stream), (4003, "not a binary PlayRequest"))
            self.assertEqual(server.ask(GET_MATCH, "{")[0], 400)
            for address in (server.grpc, server.http):
                with connect(address) as stranger, contextlib.suppress(ConnectionResetError):
                    stranger.sendall(b"this is no protocol at all\r\n\r\n")
                    until(lambda stranger=stranger: stranger.recv(4096) == b"")
        self.assertEqual(refusals(server, "bad_message"), 2)

    def test_a_flood_ends_only_its_stream(self):
        server = self.serve("--max-input-rate=100")
        with self.beside_a_player(server) as channel:
            player = wire.GrpcPlayer(channel)
            player.send(inputs=[{"sequence": number} for number in range(1, 300)])
            self.assertEqual(player.ending(), "RESOURCE_EXHAUSTED")
            with wire.web_socket(server, "/v1/watch") as stream:
                stream.send(json.dumps({"watch": {}}))
                for _ in range(1000):
                    stream.send("{}")
                code, reason = wire.closing(stream)
            self.assertEqual(code, 4008)
            self.assertIn("more than 100 inputs", reason)
        self.assertEqual(refusals(server, "input_rate"), 2)

    def test_ten_inputs_a_tick_at_the_highest_rate_are_no_flood(self):
        server = self.serve("--set=tick_rate=128")
        player = wire.GrpcPlayer(self.enterContext(wire.channel_to(server)))
        self.addCleanup(player.leave)
        # More in all than the burst that is allowed at once.
        for first in range(1, 4400, 10):
            inputs = [{"sequence": first + index} for index in range(10)]
            snapshot = player.answer_snapshot(inputs=inputs)
        self.assertGreater(snapshot.player.last_input, 3000)

    def test_silent_connections_to_both_ports_share_one_cap(self):
        server = self.serve("--max-connections=3")
        scraper = http.client.HTTPConnection(server.http, timeout=60)
        self.addCleanup(scraper.close)

        def shows(line):
            scraper.request("GET", "/metrics")
            return line in scraper.getresponse().read().decode().splitlines()

        with connect(server.grpc), connect(server.http):
            until(lambda: shows("enfilade_connections 3"))
            for address in (server.grpc, server.http):
                with connect(address) as extra:
                    self.assertEqual(extra.recv(1), b"")
            self.assertTrue(shows('enfilade_refusals_total{reason="connections"} 2'))
        until(lambda: shows("enfilade_connections 1"))
        with wire.channel_to(server) as channel:
            self.assertEqual(wire.first_answer(channel, GET_MATCH), "OK")

    def test_one_address_cannot_take_every_connection(self):
        server = self.serve()
        with contextlib.ExitStack() as held:
            for address in (server.grpc, server.http) * 64:
                for source in ("127.0.0.2", "127.0.0.1", "127.0.0.1"):
                    held.enter_context(connect(address, source))
            until(lambda: server.metrics()["enfilade_connections"] > 3 * 128)
            for address in (server.grpc, server.http):
                with connect(address, "127.0.0.2") as extra:
                    self.assertEqual(extra.recv(1), b"")
            for client, status in (("127.0.0.2", 429), ("127.0.0.3", 200)):
                self.assertEqual(
                    server.ask("/readyz", None, {"X-Forwarded-For": client})[0], status
                )
            self.assertEqual(refusals(server, "address_connections"), 3)
        until(lambda: server.ask("/readyz", None, {"X-Forwarded-For": "127.0.0.2"})[0] == 200)

    def test_both_ports_share_the_caps_on_an_address_s_players_and_joins(self):
        server = self.serve("--max-players-per-address=2", "--max-joins-per-address=2")
        channel = self.enterContext(wire.channel_to(server))
        forwarded = [("x-forwarded-for", "127.0.0.2")]

        def refusal():
            client = connect(server.http, "127.0.0.2")
            with wire.web_socket(server, "/v1/play", socket=client) as stream:
                stream.send('{"join": {}}')
                return wire.closing(stream)[1]

        for _ in range(3):
            self.addCleanup(wire.GrpcPlayer(channel).leave)
        first = wire.GrpcPlayer(channel, metadata=forwarded)
        with wire.web_socket(
            server, "/v1/play", socket=connect(server.http, "127.0.0.2")
        ) as second:
            wire.join(second)
            self.assertIn("2 players at once", refusal())
            with self.assertRaisesRegex(grpc.RpcError, "2 players at once"):
                wire.GrpcPlayer(channel, metadata=forwarded)
        first.leave()
        until(lambda: "2 times a minute" in refusal())
        self.assertEqual(refusals(server, "address_joins"), 1)

    def test_matches_are_capped(self):
        server = self.serve("--max-matches=1")
        self.assertEqual(server.call("CreateMatch", input="range")["code"], "RESOURCE_EXHAUSTED")
        self.assertEqual(refusals(server, "matches"), 1)


if __name__ == "__main__":
    unittest.main()
