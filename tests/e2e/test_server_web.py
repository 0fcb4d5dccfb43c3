"""ringout-server --web: its page, and players who come as browsers do."""
import gzip
import http.client
import json
import socket
import time

from harness import BIN, PATIENCE_S, TOOLS, free_port, wait_for
from operating import QUICK_MATCH, ServerTest, events, linux_only, wait_for_events, wake_ups

PAGE = BIN.parent / "page"
UNKNOWN_VISITOR = "192.0.0.8"


class WebTest(ServerTest):
    def serve_page(self, *args, **options):
        port = free_port(socket.SOCK_STREAM)
        server = self.serve("--web", port, *QUICK_MATCH, *args, **options)
        server.web_port = port
        server.link = wait_for_events(server, "page_started")[0]["link"]
        return server

    def get(self, server, path, method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", server.web_port, timeout=PATIENCE_S)
        self.addCleanup(connection.close)
        connection.request(method, path, headers={
            name.replace("_", "-"): value for name, value in headers.items()})
        reply = connection.getresponse()
        reply.body = reply.read()
        return reply

    def dial(self, server):
        return json.loads(self.get(server, "/dial.json").body)

    def connect(self, server, source="127.0.0.1"):
        connection = socket.create_connection(("127.0.0.1", server.web_port), PATIENCE_S,
                                              (source, 0))
        self.addCleanup(connection.close)
        return connection

    def browse(self, server, route, *args):
        port = server.web_port if route == "websocket" else server.port
        return self.start(TOOLS / "web-players", port, "--route", route, "--seconds", PATIENCE_S,
                          "--user", self.dial(server)["user"], *args)

    def addresses(self, server, count):
        wait_for_events(server, "joined", count)
        return sorted(player["address"] for player in self.admin(server, "players")["players"])


class Page(WebTest):
    def test_every_file_is_served_whole_in_both_forms_and_then_cached(self):
        server = self.serve_page()
        self.assertEqual(server.link, f"http://127.0.0.1:{server.web_port}/?udp={server.port}")
        tags = set()
        for file in PAGE.iterdir():
            packed = self.get(server, f"/{file.name}?x=1", Accept_Encoding="br, gzip")
            self.assertEqual(gzip.decompress(packed.body), file.read_bytes())
            self.assertEqual(self.get(server, f"/{file.name}", Accept_Encoding="gzip;q=0").body,
                             file.read_bytes())
            self.assertNotEqual(packed.headers["Content-Type"], "application/octet-stream", file)
            self.assertEqual(packed.headers["Cache-Control"], "no-cache")
            self.assertIn("default-src 'none'", packed.headers["Content-Security-Policy"])
            again = self.get(server, f"/{file.name}", If_None_Match=packed.headers["ETag"])
            self.assertEqual((again.status, again.body), (304, b""))
            stale = self.get(server, f"/{file.name}", "HEAD", If_None_Match='W/"old"')
            self.assertEqual((stale.status, stale.body), (200, b""))
            tags.add(packed.headers["ETag"])
        self.assertEqual(len(tags), len(list(PAGE.iterdir())))

    def test_nothing_else_is_served(self):
        server = self.serve_page()
        for path in "/metrics", "/status", "/healthz", "/../identity.key", "/identity.key":
            self.assertEqual(self.get(server, path).status, 404)
        self.assertEqual(self.get(server, "/", "POST").status, 405)
        self.assertEqual(self.get(server, "/play").status, 426)
        for request, status in ((b"nonsense\r\n\r\n", b"400"), (b"\x16\x03\x01", b"400"),
                                (b"GET / HTTP/1.1\r\nA: b\nC: d\r\n\r\n", b"400"),
                                (b"GET / HTTP/1.1\r\nA: ".ljust(16384, b"a"), b"431")):
            connection = self.connect(server)
            connection.sendall(request)
            self.assertEqual(connection.recv(12), b"HTTP/1.1 " + status)

    @linux_only
    def test_silent_and_slow_clients_keep_nobody_out_and_do_not_stay(self):
        server = self.serve_page()
        waiting = self.connect(server)
        silent = [self.connect(server, f"127.0.0.{2 + number % 3}") for number in range(400)]
        waiting.sendall(b"GET /dial.json HTTP/1.1\r\n\r\n")
        self.assertEqual(waiting.recv(12), b"HTTP/1.1 200")
        self.assertEqual(silent[0].recv(1), b"")

        def is_cut_off():
            try:
                silent[-1].send(b"a")
            except ConnectionError:
                return True
            return False
        wait_for(is_cut_off, "the end of a request that trickles")

    def test_the_link_and_the_dial_follow_the_public_address(self):
        for given, link, udp_port in (("127.0.0.9:9000", "http://127.0.0.9:{0}/?udp=9000", 9000),
                                      ("[::1]", "http://[::1]:{0}/?udp={1}", None),
                                      ("https://localhost/", "https://localhost/?udp={1}", None),
                                      ("http://[::1]:81", "http://[::1]:81/?udp={1}", None)):
            server = self.serve_page("--public-address", given)
            self.assertEqual(server.link, link.format(server.web_port, server.port))
            self.assertEqual(self.dial(server)["ports"], [udp_port or server.port, server.port])

    def test_wrong_settings_are_named(self):
        for flag, value, cause in (("--web", "example.org:80", "[ADDRESS:]PORT"),
                                   ("--web", "70000", "[ADDRESS:]PORT"),
                                   ("--web", "127.0.0.1", "[ADDRESS:]PORT"),
                                   ("--public-address", "https://a.test/game", "more than a host"),
                                   ("--public-address", "0.0.0.0", "nobody can reach"),
                                   ("--web-proxy", "caddy", "caddy")):
            self.assert_fails(2, cause, flag, value, "--print-config")
        taken = self.serve_page().web_port
        self.assert_fails(1, f"cannot serve the page on 127.0.0.1:{taken}/tcp", "--web", taken,
                          "--bind", "127.0.0.1", "--port", free_port())

    def test_the_certificate_lies_beside_the_key_and_a_damaged_one_is_left_alone(self):
        key = self.folder / "shared.key"
        certificate = self.folder / "shared.key.webrtc.pem"
        first, second = (self.dial(self.serve_page("--identity-file", key)) for _ in range(2))
        self.assertEqual(first["fingerprint"], second["fingerprint"])
        self.assertEqual(certificate.stat().st_mode & 0o077, 0)

        certificate.write_text("damaged")
        server = self.serve_page("--identity-file", key)
        self.assertIn(certificate.name, events(server, "certificate_temporary")[0]["message"])
        self.assertEqual(certificate.read_text(), "damaged")
        self.browse(server, "data-channel")
        wait_for_events(server, "joined")

    def test_it_serves_without_a_data_folder(self):
        (self.folder / "file").touch()
        server = self.serve_page("--data-dir", self.folder / "file/data")
        self.browse(server, "data-channel")
        wait_for_events(server, "joined")


@linux_only
class Players(WebTest):
    def test_all_three_kinds_play_in_one_match_and_the_server_sleeps_again(self):
        server = self.serve_page("--password", "sesame")
        players = [self.browse(server, route, "--password", "sesame", "--from", "127.0.0.5")
                   for route in ("websocket", "data-channel", "desktop")]
        self.assertEqual(self.addresses(server, 3), ["127.0.0.1", "127.0.0.5", UNKNOWN_VISITOR])
        self.assert_ticks_on(server)
        for player in players:
            player.stop()
        self.wait_for_status(server, players=0, asleep=True)

        def is_still():
            before = wake_ups(server.popen.pid)
            time.sleep(1)
            return wake_ups(server.popen.pid) == before
        wait_for(is_still, "a second without a wake-up")

    def test_a_websocket_wakes_a_sleeping_server(self):
        server = self.serve_page()
        self.start(TOOLS / "web-players", server.web_port, "--route", "websocket")
        wait_for_events(server, "joined")

    def test_only_a_named_proxy_is_believed_and_only_for_its_own_entry(self):
        server = self.serve_page("--web-proxy", "127.0.0.7")
        for source, header in (("127.0.0.7", "203.0.113.1, 198.51.100.2"),
                               ("127.0.0.7", "127.0.0.1"), ("127.0.0.8", "203.0.113.3")):
            self.browse(server, "websocket", "--from", source, "--forwarded-for", header)
        self.assertEqual(self.addresses(server, 3), [UNKNOWN_VISITOR] * 2 + ["198.51.100.2"])

        self.admin(server, "ban", "198.51.100.2", "--reason", "rude")
        self.browse(server, "websocket", "--from", "127.0.0.7", "--forwarded-for",
                    "198.51.100.2").wait_for_output("rude")

    def test_websockets_from_loopback_are_not_exempt_from_the_limit_of_an_address(self):
        server = self.serve_page("--max-per-address", 1)
        players = self.browse(server, "websocket", "--players", 2)
        self.assertEqual(players.wait(), 1)
        self.assertIn("address", players.output())

    def test_players_stay_and_newcomers_join_in_a_flood(self):
        server = self.serve_page("--max-players", 32, "--web-proxy", "127.0.0.1")
        routes = "data-channel", "websocket"
        players = [self.browse(server, route) for route in routes]
        wait_for_events(server, "joined", 2)
        flood = self.start(TOOLS / "flood", server.port, "--rate", 2000, "--seconds", PATIENCE_S,
                           "--web-port", server.web_port, "--user", self.dial(server)["user"])
        wait_for_events(server, "left")
        players += [self.browse(server, route) for route in routes]
        server.wait_until(lambda: 4 <= sum(record["name"].startswith("Web")
                                           for record in events(server, "joined")), "newcomers")
        self.assertEqual([record for record in events(server, "dropped")
                          if record["name"].startswith("Web")], [])
        self.assertEqual(flood.stop(), 0, flood.output())
        self.assertEqual(server.stop(), 0, server.output())
