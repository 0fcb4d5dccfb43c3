"""IPv4 and IPv6, and paths that are not as they should be, between machines."""
import time

from desktop import HEADLESS
from harness import BIN, TOOLS
from machines import NetworkTest, cable
from operating import events

V4, V6 = "192.0.2.1", "2001:db8::1"


class Families(NetworkTest):
    def pair(self, home_addresses=f"{V4}/24 {V6}/64"):
        home, guest = self.machines(2)
        cable(home, "guest", home_addresses, guest, "home", "192.0.2.2/24 2001:db8::2/64")
        return home, guest

    def admin(self, server, *args):
        result = self.run_program("ringout-server", "admin", "--data-dir", server.data_dir, *args)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_an_ipv4_and_an_ipv6_client_are_in_one_match_until_a_64_is_banned(self):
        home, four, six = self.machines(3)
        cable(home, "four", f"{V4}/24", four, "home", "192.0.2.2/24")
        cable(home, "six", f"{V6}/64", six, "home", "2001:db8::2/64")
        server = home.serve("--http", "[::]:9420")
        four.start("ringout-swarm", V4, "--name", "Four", "--seconds", 600)
        desktop = self.start(*six.enter, BIN / "ringout", f"http://[{V6}]:7420/", "--name", "Six",
                             "--window", "640x480", "--seconds", 600, env=HEADLESS)
        server.wait_until(lambda: six.status(V6)["players"] == 2, "both players")
        server.wait_until(lambda: four.status(V4)["phase"] == "play", "their match")
        self.assertIn("(192.0.2.2:", server.output())
        self.assertIn("([2001:db8::2]:", server.output())
        self.assertEqual(four.fetch(f"http://{V4}:9420/healthz"), 200)
        self.assertEqual(six.fetch(f"http://[{V6}]:9420/healthz"), 200)

        self.assertIn("banned 2001:db8::/64", self.admin(server, "ban", "Six"))
        desktop.wait_for_output("banned")
        six.run("ip", "address", "delete", "2001:db8::2/64", "dev", "home")
        six.plug("home", "2001:db8::3/64")
        neighbour = six.call("ringout-swarm", V6)
        self.assertIn("banned", neighbour.stdout + neighbour.stderr)
        self.assertEqual(four.status(V4)["players"], 1)
        self.assertIn("unbanned 2001:db8::/64", self.admin(server, "unban", "[2001:db8::9]:5"))

    def test_a_server_that_has_only_ipv6(self):
        home, guest = self.pair(f"{V6}/64")
        home.run("ip", "address", "delete", "127.0.0.1/8", "dev", "lo")
        guest.know_hosts(f"{V6} six.test\n")
        for bind in (), ("--bind", f"[{V6}]"):
            server = home.serve(*bind)
            guest.plays_on("six.test")
            self.assertIsNotNone(home.status("--data-dir", server.data_dir), "the health check")
            self.assertEqual(server.stop(), 0)

    def test_where_ipv6_is_off_all_is_as_before(self):
        home, guest = self.pair(f"{V4}/24")
        home.set("net/ipv6/conf/all/disable_ipv6", 1)
        for through in (), (TOOLS / "without_ipv6",):
            server = home.serve("--http", ":9420", through=through)
            guest.plays_on(V4)
            self.assertEqual(guest.fetch(f"http://{V4}:9420/healthz"), 200)
            self.assertIsNotNone(home.status("--data-dir", server.data_dir), "the health check")
            self.assertEqual(server.stop(), 0)
        self.assertIn("listening on 0.0.0.0:7420/udp", server.output())
        self.assertNotIn("IPv6 too", server.output())

        without = [*home.enter, TOOLS / "without_ipv6", BIN / "ringout-server"]
        self.assertIn("IPv6 is off", self.run_program(*without, "--bind", "::1").stderr)
        self.assertIn("no IPv6 route", self.run_program(*without, "status", V6).stderr)

    def test_the_log_names_all_addresses_as_1_0_did_so_that_a_colon_joins_the_port(self):
        home, = self.machines(1)
        server = home.serve("--log-format", "json", "--http", ":9420")
        started, = events(server, "started")
        self.assertEqual((started["address"], started["ipv6"], started["http"]),
                         ("0.0.0.0", True, "0.0.0.0:9420"))
        self.assertIsNotNone(home.status("{address}:{port}".format(**started)))

    def test_a_dead_address_of_a_name_costs_under_half_a_second(self):
        home, guest = self.pair()
        guest.know_hosts(f"{V6} both.test\n{V4} both.test\n")

        def quickest_status(host):
            times = []
            for _ in range(3):
                start = time.monotonic()
                address = guest.status(host)["address"]
                times.append(time.monotonic() - start)
            return min(times), address

        home.serve()
        for dead, alive in ("ipv6", V4), ("ipv4", f"[{V6}]"):
            home.run("nft", "flush ruleset; add table inet t; add chain inet t c "
                     "{ type filter hook input priority 0; }; "
                     f"add rule inet t c meta nfproto {dead} udp dport 7420 drop")
            by_name, address = quickest_status("both.test")
            self.assertEqual(address, f"{alive}:7420")
            self.assertLess(by_name - quickest_status(alive)[0], 0.5)
            guest.plays_on("both.test")
            desktop = self.run_program(*guest.enter, BIN / "ringout", "both.test", "--seconds", 1,
                                       "--window", "640x480", env=HEADLESS)
            self.assertEqual(desktop.returncode, 0, desktop.stderr)

    def test_a_second_address_answers_as_itself(self):
        home, guest = self.pair(f"{V4}/24 192.0.2.7/24 {V6}/64 2001:db8::7/64")
        home.serve()
        players = [guest.start("ringout-swarm", address, "--seconds", 1)
                   for address in (V4, "192.0.2.7", V6, "2001:db8::7")]
        for player in players:
            self.assertEqual(player.wait(), 0, player.output())

    def test_a_path_that_drops_packets_over_1000_bytes_is_played_on(self):
        home, guest = self.pair()
        guest.run("nft", "add table inet t; add chain inet t c "
                  "{ type filter hook input priority 0; }; "
                  "add rule inet t c meta length gt 1000 counter drop")
        home.serve("--map", "colosseum", "--max-players", 200, "--bots", 200)
        for address in V4, V6:
            guest.plays_on(address)
        self.assertNotIn("packets 0 ", guest.output_of("nft", "list", "ruleset"))
