"""A server on loopback behind a reverse proxy: docker/nginx.conf, and the headers of others."""

import contextlib
import http.client
import os
import shutil
import socket
import ssl
import subprocess
import tempfile
import types
import unittest
from pathlib import Path

import wire
from programs import make_certificate, run, serving, until
from wire import GET_MATCH

SITE = Path(__file__).resolve().parents[2] / "docker/nginx.conf"
NGINX = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
PAGE = "https://game.example"


class ProxyTest(unittest.TestCase):
    def serve(self, *flags):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        return self.enterContext(serving("serve", wire.write_quiet_range(self.folder), *flags))

    def start_nginx(self, server):
        """Gives its address."""
        with socket.create_server(("127.0.0.1", 0)) as spare:
            address = f"127.0.0.1:{spare.getsockname()[1]}"
        site = SITE.read_text().replace("listen 443", f"listen {address}")
        site = site.replace("/etc/enfilade", str(self.folder))
        site = site.replace("127.0.0.1:8080", server.http)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{kind}_temp_path {self.folder};" for kind in kinds)
        config = self.folder / "nginx.conf"
        config.write_text(
            f"daemon off; master_process off; pid {self.folder}/pid; events {{}}\n"
            f"http {{ access_log off; {paths}\n{site}}}"
        )
        nginx = self.enterContext(subprocess.Popen([NGINX, "-e", "stderr", "-c", config]))
        self.addCleanup(nginx.kill)
        until(lambda: (self.folder / "pid").exists())
        return address

    @unittest.skipUnless(NGINX, "nginx is not installed; `scripts/verify proxy` installs it")
    def test_the_documented_nginx_serves_its_own_page_and_no_other(self):
        server = self.serve("--max-players-per-address=1")
        certificate, _ = make_certificate(self.folder)
        proxy = types.SimpleNamespace(http=self.start_nginx(server))
        context = ssl.create_default_context(cafile=certificate)

        def status_of(host, origin):
            headers = {"Host": host, "Origin": origin, "Content-Type": "application/json"}
            connection = http.client.HTTPSConnection(proxy.http, timeout=60, context=context)
            with contextlib.closing(connection):
                connection.request("POST", GET_MATCH, "{}", headers)
                return connection.getresponse().status

        self.assertEqual(status_of("game.example", PAGE), 200)
        self.assertEqual(status_of("game.example", "https://other.example"), 403)
        self.assertEqual(status_of("rebound.example", "https://rebound.example"), 421)

        def play_from(source, **options):
            plain = wire.connect(proxy.http, source)
            secure = context.wrap_socket(plain, server_hostname="127.0.0.1")
            options |= {"socket": secure, "host": "game.example", "origin": PAGE}
            return self.enterContext(wire.web_socket(proxy, "/v1/play", **options))

        # The caps count each client of the proxy, whoever it claims to be.
        for source in ("127.0.0.2", "127.0.0.3"):
            self.assertIn("player", wire.join(play_from(source)))
        second = play_from("127.0.0.2", header={"X-Forwarded-For": "127.0.0.9"})
        second.send('{"join": {}}')
        self.assertEqual(wire.closing(second)[0], 4008)

    def test_a_forwarded_host_admits_its_page_but_no_rebound_name(self):
        server = self.serve()
        headers = {"Origin": PAGE, "X-Forwarded-Host": "game.example"}
        self.assertEqual(server.ask(GET_MATCH, "{}", headers)[0], 200)
        self.assertEqual(server.ask(GET_MATCH, "{}", headers | {"Host": "game.example"})[0], 403)

    def test_a_public_origin_works_whichever_host_the_proxy_sends(self):
        server = self.serve("--public-origin=https://Game.example:443/")
        for host, origin, status in (
            ("game.example", PAGE, 200),
            (server.http, PAGE, 200),
            ("game.example", "https://other.example", 403),
            ("other.example", PAGE, 403),
        ):
            self.assertEqual(
                server.ask(GET_MATCH, "{}", {"Host": host, "Origin": origin})[0], status
            )
        error = run("enfilade", "serve", "missing.yaml", "--public-origin=game.example").stderr
        self.assertIn("--public-origin: 'game.example' is not a URL", error)


if __name__ == "__main__":
    unittest.main()
