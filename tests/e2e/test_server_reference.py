"""Keeps the server's manuals true."""
import json
import re

from harness import ROOT
from operating import ServerTest, fetch
from server_reference import REFERENCE, generated_files


class Reference(ServerTest):
    def assert_documented(self, names):
        self.assertGreater(len(names), 5)
        text = REFERENCE.read_text()
        self.assertEqual([name for name in names if f"`{name}`" not in text], [])

    def test_the_generated_parts_are_current(self):
        for path, text in generated_files().items():
            self.assertEqual(path.read_text(), text, "run tests/e2e/server_reference.py")

    def test_every_metric_and_status_field_is_documented(self):
        server = self.serve_with_http("--bots", 1)
        text = fetch(server.http_port, "/metrics")[1]
        self.assert_documented(re.findall(r"# TYPE (\w+)", text))
        self.assert_documented(re.findall(r'reason="(\w+)"', text))
        self.assert_documented([*json.loads(fetch(server.http_port, "/status")[1]),
                                *self.status(server.address),
                                *self.admin(server, "players")["players"][0]])

    def test_every_log_event_is_documented(self):
        source = "".join(path.read_text() for path in (ROOT / "server").rglob("*.c"))
        self.assert_documented(re.findall(r'(?:LOG_[A-Z]+|log_presence\(log, event),\s+"(\w+)"',
                                          source))

    def test_the_fleet_gives_only_settings_that_the_server_takes(self):
        fleet = (ROOT / "docker/agones/fleet.yaml").read_text()
        env = dict(re.findall(r'name: (RINGOUT_\w+)\s+value: "?([^"\n]+)', fleet))
        self.assertIn("RINGOUT_IDENTITY_FILE", env)
        result = self.run_program("ringout-server", "--print-config", env=env)
        self.assertEqual(result.returncode, 0, result.stderr)
