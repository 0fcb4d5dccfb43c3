"""The server's life under a stand-in for the Agones sidecar."""
import socket
import time

from agones_sidecar import Sidecar
from harness import free_port
from operating import ServerTest, events, linux_only, main_loop_hung, wait_for_events

PING_PERIOD_S = 2


class Agones(ServerTest):
    def setUp(self):
        super().setUp()
        self.port = free_port(socket.SOCK_STREAM)
        self.env["AGONES_SDK_HTTP_PORT"] = str(self.port)

    def start_sidecar(self, state="Scheduled", faults=None):
        sidecar = Sidecar(self.port, state, faults or {})
        self.addCleanup(lambda: self.assertEqual(sidecar.breaches, []))
        self.addCleanup(sidecar.close)
        return sidecar

    def test_a_whole_life_with_a_sidecar_that_starts_late_and_fails(self):
        server = self.serve("--bots", 4)
        wait_for_events(server, "agones_failed")
        sidecar = self.start_sidecar(faults={
            "GET /gameserver": ["fail", "garble"], "POST /ready": ["fail"],
            "POST /health": ["fail"], "GET /v1beta1/lists/players": ["garble"],
            "POST /v1beta1/lists/players:addValue": ["fail"]})
        server.wait_until(lambda: sidecar.state == "Ready", "Ready")

        sidecar.state = "Allocated"
        swarm = self.join(server, 2)
        names = sorted(record["name"] for record in events(server, "joined"))
        server.wait_until(lambda: sorted(sidecar.players["values"]) == names, "the players list")
        self.assertEqual(sidecar.players["capacity"], "16")
        self.assertNotIn("POST /shutdown", sidecar.calls)

        swarm.stop()
        server.wait_until(lambda: sidecar.state == "Shutdown", "Shutdown")
        server.wait_until(lambda: sidecar.players["values"] == [], "an empty list")
        self.assertGreater(sidecar.calls.count("POST /health"), 4)
        self.assertIsNone(server.popen.poll(), "it must wait for SIGTERM")
        self.assertEqual(server.stop(), 0)

    def test_more_seats_than_the_fleet_allows_fill_the_list_as_far_as_it_goes(self):
        sidecar = self.start_sidecar()
        sidecar.players["capacity"], sidecar.fleet_capacity = "2", 2
        server = self.serve("--max-players", 32)
        self.join(server, 3)
        server.wait_until(lambda: len(sidecar.players["values"]) == 2, "a full list")
        self.assertIn("holds 2, but the server has 32 seats",
                      wait_for_events(server, "agones_list_short")[0]["message"])

    def test_the_list_follows_where_it_cannot_be_replaced_and_the_log_has_the_reason(self):
        sidecar = self.start_sidecar()
        sidecar.in_default_namespace = True
        server = self.serve("--max-players", 4)
        self.join(server, 2)
        server.wait_until(lambda: len(sidecar.players["values"]) == 2, "the players list")
        self.assertIn("fleet-example", wait_for_events(server, "agones_failed")[0]["message"])
        sidecar.in_default_namespace = False
        server.wait_until(lambda: sidecar.players["capacity"] == "4", "a smaller capacity")
        self.assertEqual(len(sidecar.players["values"]), 2)

    def test_a_sidecar_that_hangs_stalls_nothing_and_a_lost_reply_frees_no_server(self):
        sidecar = self.start_sidecar(faults={
            "POST /ready": ["lose"], "POST /health": ["hang"] * 99})
        server = self.serve()
        self.join(server, 1)
        self.assert_ticks_on(server)
        server.wait_until(lambda: sidecar.state == "Ready", "Ready")
        sidecar.state = "Allocated"
        server.wait_until(lambda: {"/ready", "/health"} <= {
            record["path"] for record in events(server, "agones_failed")}, "giving up")
        looks = sidecar.calls.count("GET /gameserver")
        server.wait_until(lambda: sidecar.calls.count("GET /gameserver") > looks, "another look")
        self.assertEqual(sidecar.calls.count("POST /ready"), 1)
        self.assertGreater(sidecar.calls.count("POST /health"), 1)
        self.assertEqual(server.stop(), 0)

    @linux_only
    def test_health_is_sent_while_it_sleeps_and_not_while_it_hangs(self):
        server = self.serve()
        with main_loop_hung(server):
            time.sleep(0.5)  # for a round that had its answer already
            sidecar = self.start_sidecar()
            time.sleep(PING_PERIOD_S + 0.5)
            self.assertEqual(sidecar.calls, [])
        server.wait_until(lambda: "POST /health" in sidecar.calls, "a ping")

    def test_an_allocation_that_nobody_uses_is_given_up(self):
        sidecar = self.start_sidecar("Allocated")
        server = self.serve("--agones-wait", 1)
        server.wait_until(lambda: "POST /shutdown" in sidecar.calls, "a shutdown")
