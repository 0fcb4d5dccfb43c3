"""The flood check without its figures: tests/bench/flood.py measures those."""
import json
import re

from harness import PATIENCE_S, TOOLS, Process
from operating import QUICK_MATCH, ServerTest, events, fetch, linux_only, wait_for_events

REJECTED = re.compile(r'^ringout_rejected_packets_total\{reason="(\w+)"\} (\d+)', re.M)
EXPECTED_REJECTS = {"malformed": 200, "oversized": 50, "bad_cookie": 200, "handshake": 200,
                    "rate_limited": 2}


class FloodTest(ServerTest):
    def has_rejected_every_kind(self, server: Process) -> bool:
        counts = dict(REJECTED.findall(fetch(server.http_port, "/metrics")[1]))
        return all(int(counts[reason]) >= least for reason, least in EXPECTED_REJECTS.items())

    @linux_only
    def test_players_stay_and_a_newcomer_joins_while_offenders_are_dropped(self) -> None:
        server = self.serve_with_http("--bots", 0, "--max-players", 32, *QUICK_MATCH)
        players = self.join(server, 4, "--json")
        flood = self.start(TOOLS / "flood", server.port, "--rate", 2000, "--seconds", PATIENCE_S)
        flood.wait_until(lambda: self.has_rejected_every_kind(server), "every kind of reject")

        newcomer = self.run_program("ringout-swarm", server.address, "--seconds", 1)
        self.assertEqual(newcomer.returncode, 0, newcomer.stderr)
        wait_for_events(server, "dropped")
        self.assertIsNone(flood.popen.poll())

        self.assertEqual(players.stop(), 0, players.output())
        self.assertEqual(json.loads(players.output())["malformed_packets"], 0)
        self.assertEqual({record["name"].split()[0] for record in events(server, "dropped")},
                         {"Deaf"})
        flood.wait_until(lambda: {"Unreliable", "Reliable"} <= {
            record["name"].split()[0] for record in events(server, "left")}, "both floods' end")
        self.assertEqual(flood.stop(), 0, flood.output())
        self.assertEqual(server.stop(), 0, server.output())
