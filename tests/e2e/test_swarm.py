"""ringout-swarm against a real server, over UDP."""
import json
import socket

from harness import ProgramTest, free_port

# Released: scripts read these.
FIELDS = {
    "players", "players_in_game", "snapshots_per_s", "fewest_snapshots_per_s",
    "snapshot_loss_percent", "down_bytes_per_client_s", "up_bytes_per_client_s", "round_trip_ms",
    "late_input_percent", "starved_frame_percent", "input_margin_ms", "interpolation_delay_ms",
    "contact_percent", "corrected_percent", "correction_p95_px", "correction_p99_px", "ring_outs",
    "reconnects", "malformed_packets", "correction_px_per_s", "corrections_over_18px_per_min",
    "input_delay_ticks",
}


class SwarmTest(ProgramTest):
    def assert_fails(self, code, words, *args):
        result = self.run_program("ringout-swarm", *args)
        self.assertEqual(result.returncode, code, result.stderr)
        self.assertIn(words, result.stderr)
        return result

    def test_plays_through_a_bad_link_and_reports_every_field(self):
        server = self.start_server("--password", "sesame", "--snapshot-rate", 60)
        result = self.run_program("ringout-swarm", server.address, "--players", 4, "--seconds", 3,
                                  "--password", "sesame", "--behaviour", "fight", "--rtt", 100,
                                  "--jitter", 20, "--loss", 10, "--json")
        self.assertEqual(result.returncode, 0, result.stderr)
        report = json.loads(result.stdout)
        self.assertLessEqual(FIELDS, set(report))
        self.assertEqual(report["players_in_game"], 4)
        self.assertEqual(report["malformed_packets"], 0)
        self.assertGreater(report["round_trip_ms"], 50)
        self.assertGreater(report["snapshot_loss_percent"], 0)

    def test_says_why_players_were_refused(self):
        server = self.start_server("--password", "sesame", "--max-players", 2)
        self.assert_fails(1, "That password is wrong.", server.address, "--password", "open")
        result = self.assert_fails(1, "1 of 3 players: The server is full.", server.address,
                                   "--password", "sesame", "--players", 3, "--seconds", 1, "--json")
        self.assertEqual(json.loads(result.stdout)["players_in_game"], 2)

    def test_hears_why_the_server_stops(self):
        server = self.start_server()
        swarm = self.start("ringout-swarm", server.address, "--players", 2, "--seconds", 600)
        swarm.wait_until(lambda: self.status(server.address)["players"] == 2, "both joined")
        self.assertEqual(server.stop(), 0)
        self.assertEqual(swarm.wait(), 1)
        self.assertIn("2 of 2 players: The server is shutting down", swarm.output())

    def test_says_that_a_server_does_not_answer(self):
        port = free_port()
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as deaf:
            deaf.bind(("127.0.0.1", port))
            self.assert_fails(1, f"No answer from 127.0.0.1:{port}", f"127.0.0.1:{port}")

    def test_refuses_a_wrong_call(self):
        self.assert_fails(2, "HOST")
        self.assert_fails(2, "--loss", "127.0.0.1:9", "--loss", 101)
        self.assert_fails(2, "fight", "127.0.0.1:9", "--behaviour", "figth")
        self.assert_fails(2, "closing bracket", "[::1:7420")
