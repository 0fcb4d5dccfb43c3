"""A home behind a router that runs the real miniupnpd, and a friend outside."""
import json
import re
import time

from desktop import Game, tool
from harness import BIN, TOOLS
from machines import NetworkTest, cable

OUTSIDE, INSIDE = "198.51.100.1", "192.168.1.2"
# miniupnpd maps nothing for an address that is reserved, as OUTSIDE is. So it is told to report
# this one, to which nothing is ever sent.
REPORTED = "11.0.0.1"

FIREWALL = """
table inet filter {
    chain mapped { }
    chain mapped_in { }
    chain mapped_out { }
    chain forward {
        type filter hook forward priority 0; policy drop;
        iifname "lan" accept; ct state established,related accept; jump mapped;
    }
    chain prerouting { type nat hook prerouting priority -100; jump mapped_in; }
    chain postrouting {
        type nat hook postrouting priority 100; jump mapped_out; oifname "wan" masquerade;
    }
}
"""

DAEMON = """
ext_ifname=wan
listening_ip=lan
enable_upnp=yes
secure_mode=yes
uuid=5f0c1d52-7420-4a11-9c3e-0123456789ab
upnp_table_name=filter
upnp_nat_table_name=filter
upnp_forward_chain=mapped
upnp_nat_chain=mapped_in
upnp_nat_postrouting_chain=mapped_out
allow 7000-7999 192.168.1.0/24 7000-7999
deny 0-65535 0.0.0.0/0 0-65535
"""


class PortMapping(NetworkTest):
    def setUp(self):
        super().setUp()
        self.home, self.router, self.friend = self.machines(3)
        cable(self.router, "lan", "192.168.1.1/24", self.home, "router", f"{INSIDE}/24")
        cable(self.router, "wan", f"{OUTSIDE}/24", self.friend, "router", "198.51.100.2/24")
        self.home.run("ip", "route", "add", "default", "via", "192.168.1.1")
        self.router.set("net/ipv4/ip_forward", 1)
        (self.folder / "firewall").write_text(FIREWALL)
        self.router.run("nft", "--file", self.folder / "firewall")

    def start_daemon(self, extra=f"ext_ip={REPORTED}\n"):
        config = self.folder / "miniupnpd.conf"
        config.write_text(extra + DAEMON)
        daemon = self.start(*self.router.enter, tool("miniupnpd"), "-d", "-f", config,
                            "-P", self.folder / f"miniupnpd-{self.started}.pid")
        daemon.wait_until(lambda: ":1900 " in self.router.output_of("ss", "-lun"), "miniupnpd")
        return daemon

    def mappings(self):
        rules = self.router.output_of("nft", "-nn", "list", "chain", "inet", "filter", "mapped_in")
        return sorted(re.findall(r"dnat ip to (\S+)", rules))

    def mapping_event(self, server):
        def first():
            events = map(json.loads, server.output().split("\n")[:-1])
            return next((event for event in events if event["event"].startswith("port_")), None)
        return server.wait_until(first, "word from the router")

    def serve(self, *args):
        return self.home.serve("--port-mapping", "--log-format", "json", *args)

    def test_a_friend_joins_through_the_servers_mapping_which_ends_with_it(self):
        self.start_daemon()
        server = self.serve("--web", 7420)
        event = self.mapping_event(server)
        self.assertEqual((event["event"], event["address"], event["link"]),
                         ("port_mapped", f"{REPORTED}:7420", f"http://{REPORTED}:7420/"))
        self.assertEqual(self.mappings(), [f"{INSIDE}:7420"] * 2)
        self.friend.plays_on(OUTSIDE)
        self.assertEqual(self.friend.fetch(f"http://{OUTSIDE}:7420/"), 200)
        self.assertEqual(server.stop(), 0)
        server.wait_until(lambda: not self.mappings(), "the removal")

        self.home.serve()
        self.assertIsNone(self.friend.status(OUTSIDE), "without a mapping, the NAT is shut")

    def test_a_room_that_is_made_at_home_has_a_link_with_the_routers_address(self):
        self.start_daemon()
        self.mapping_event(self.serve("--max-rooms", 1))
        link = self.home.output_of(TOOLS / "ask_for_room", INSIDE, "make")
        self.assertRegex(link, rf"^{REPORTED}/[A-Z]+\d+$")

    def test_a_mapping_outlasts_its_lease_and_a_restart_of_the_router(self):
        daemon = self.start_daemon()
        lease_s, both = 3, [f"{INSIDE}:7420", f"{INSIDE}:7421"]
        holder = self.start(*self.home.enter, TOOLS / "map_ports", 7420, 7421, lease_s)
        holder.wait_for_output("open")
        time.sleep(lease_s + 1)
        holder.wait_until(lambda: self.mappings() == both, "the renewed mappings")

        daemon.stop()
        self.router.run("nft", "flush chain inet filter mapped_in; flush chain inet filter mapped")
        self.start_daemon()
        holder.wait_until(lambda: self.mappings() == both, "the mappings after the restart")
        self.assertEqual(holder.stop(), 0)
        self.assertEqual(self.mappings(), [])

    def assert_explains(self, server, words):
        event = self.mapping_event(server)
        self.assertEqual(event["event"], "port_mapping_failed")
        self.assertIn(words, event["message"])
        return event["message"]

    def test_without_such_a_router_it_says_so_and_serves_the_home(self):
        message = self.assert_explains(self.serve(), "no router offers")
        self.assertIn(f"forward UDP port 7420 to {INSIDE}", message)
        self.router.plays_on(INSIDE)

    def test_behind_a_carriers_nat_it_says_so_and_offers_ipv6(self):
        self.router.run("ip", "address", "flush", "dev", "wan")
        self.router.plug("wan", "100.64.0.7/10")
        self.home.plug("router", "2001:db8::7/64")
        self.start_daemon(extra="")
        message = self.assert_explains(self.serve(), "provider's NAT")
        self.assertIn("[2001:db8::7]:7420", message)
        self.assertNotIn("forward UDP", message)
        self.assertEqual(self.mappings(), [])

    def test_a_port_that_is_refused_or_taken_is_named_and_left_alone(self):
        self.start_daemon()
        self.home.plug("router", "192.168.1.3/24")
        self.assertEqual(self.mapping_event(self.serve("--bind", INSIDE))["event"], "port_mapped")
        refused, second = self.serve("--port", 8000), self.serve("--bind", "192.168.1.3")
        self.assert_explains(refused, "UDP port 8000")
        self.assert_explains(second, "keeps UDP port 7420 for something else")
        self.assertEqual(second.stop(), 0)
        self.assertEqual(self.mappings(), [f"{INSIDE}:7420"])

    def host_a_game(self):
        # The display is in the home too, as a display without a socket file stays in its namespace.
        display = self.start(*self.home.enter, tool("Xvfb"), "-displayfd", 1, "-nolisten", "unix",
                             "-noreset", "-screen", 0, "640x480x24")
        number = display.wait_until(lambda: re.search(r"^(\d+)\n", display.output(), re.M), "Xvfb")
        env = {**self.env, "DISPLAY": f":{number[1]}"}
        process = self.start(*self.home.enter, BIN / "ringout", "--window", "640x480", env=env)
        game = Game(process, env, through=self.home.enter)
        game.press("Down", "Down", "Return", to_reach="Host a game")
        return game

    def test_a_hosted_game_is_mapped_while_it_lasts_unless_that_is_turned_off(self):
        daemon = self.start_daemon()
        game = self.host_a_game()
        game.press("Return", to_reach="Invite friends")
        game.process.wait_until(self.mappings, "the mapping")
        self.friend.plays_on(OUTSIDE)
        game.press("Escape", to_reach="Match")
        game.press("Escape", to_reach="Menu")
        game.press("Up", "Return", to_reach="Host a game")
        game.process.wait_until(lambda: not self.mappings(), "the removal")

        searches = daemon.output().count("M-SEARCH")
        self.assertGreater(searches, 0)
        game.press("Up", "Return", "Down", "Return", to_reach="Invite friends")
        self.router.plays_on(INSIDE)
        self.assertEqual(game.process.stop(), 0)
        self.assertEqual(daemon.output().count("M-SEARCH"), searches)
        self.assertIn("port-mapping = no", (self.files / "settings.txt").read_text())
