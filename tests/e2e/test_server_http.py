"""/metrics, /healthz and /status."""
import json
import re
import shutil
import socket
import subprocess
import sys

from harness import PATIENCE_S, ROOT, free_port, wait_for
from operating import ServerTest, fetch, linux_only, main_loop_hung

NAME = 'A "name" \\ {x="1"} <b>'


def metrics(server):
    lines = fetch(server.http_port, "/metrics")[1].splitlines()
    pairs = [line.rsplit(" ", 1) for line in lines if not line.startswith("#")]
    return {name: float(value) for name, value in pairs}


def dashboard_queries():
    dashboard = json.loads((ROOT / "docker/grafana/dashboard.json").read_text())
    return [target["expr"] for panel in dashboard["panels"] for target in panel["targets"]]


class Http(ServerTest):
    def connect(self, server):
        connection = socket.create_connection(("127.0.0.1", server.http_port), PATIENCE_S)
        self.addCleanup(connection.close)
        return connection

    def test_the_dashboard_asks_only_for_what_the_server_has(self):
        metrics = fetch(self.serve_with_http().http_port, "/metrics")[1]
        names = set(re.findall(r"^\w+", metrics, re.MULTILINE))
        if sys.platform != "linux":
            names.add("process_resident_memory_bytes")
        for query in dashboard_queries():
            asked = set(re.findall(r"\w+(?=\{)|\b(?:ringout|process)_\w+", query))
            self.assertTrue(asked and asked <= names, query)

    def test_promtool_accepts_the_dashboards_queries(self):
        promtool = shutil.which("promtool")
        if not promtool:
            self.skipTest("promtool is not installed; scripts/test installs it")
        rules = [{"record": f"query{number}", "expr": query.replace("$__rate_interval", "1m")}
                 for number, query in enumerate(dashboard_queries())]
        path = self.folder / "rules.json"
        path.write_text(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))
        result = subprocess.run([promtool, "check", "rules", path], text=True, capture_output=True)
        self.assertIn(f"SUCCESS: {len(rules)} rules", result.stdout, result.stderr)

    def test_promtool_accepts_the_metrics(self):
        promtool = shutil.which("promtool")
        if not promtool:
            self.skipTest("promtool is not installed; scripts/test installs it")
        server = self.serve_with_http("--name", NAME)
        result = subprocess.run([promtool, "check", "metrics"], text=True, capture_output=True,
                                input=fetch(server.http_port, "/metrics")[1], timeout=PATIENCE_S)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, ""))

    def test_metrics_and_status_follow_the_match(self):
        server = self.serve_with_http("--name", NAME, "--bots", 3)
        self.assertEqual(fetch(server.http_port, "/healthz"), (200, "ok\n"))
        self.assertEqual(metrics(server)["ringout_asleep"], 1)
        self.join(server, 2, "--rtt", 60, "--loss", 10)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
            sender.sendto(b"\xAB" * 9000, ("127.0.0.1", server.port))

        def all_have_moved():
            now = metrics(server)
            rejected = sum(value for name, value in now.items() if "rejected_packets" in name)
            return (rejected and now["ringout_snapshots_lost_total"]
                    and now["ringout_round_trip_mean_seconds"] >= 0.05 and now)

        now = wait_for(all_have_moved, "the metrics")
        self.assertEqual((now["ringout_players"], now["ringout_bots"]), (2, 1))
        self.assertEqual(now["ringout_tick_duration_seconds_count"], now["ringout_ticks_total"])
        for name in ("ticks", "inputs", "sent_bytes", "received_bytes"):
            self.assertGreater(now[f"ringout_{name}_total"], 0)

        text = fetch(server.http_port, "/status")[1]
        status = json.loads(text)
        self.assertEqual((status["name"], status["players"], len(status["roster"])), (NAME, 2, 3))
        self.assertNotIn("127.0.0.1", text)

    def test_it_is_read_only_and_bounds_what_it_reads(self):
        server = self.serve_with_http()
        self.assertEqual(fetch(server.http_port, "/healthz?x=1", "HEAD"), (200, ""))
        self.assertEqual(fetch(server.http_port, "/")[0], 404)
        for method in ("POST", "PUT", "DELETE"):
            self.assertEqual(fetch(server.http_port, "/status", method)[0], 405)
        connection = self.connect(server)
        connection.sendall(b"GET /healthz HTTP/1.1\r\nX: " + b"x" * 9000)
        self.assertRegex(connection.recv(100), rb"^HTTP/1.1 4")

    def test_slow_clients_hold_up_nothing(self):
        server = self.serve_with_http()
        self.join(server, 1)
        for _ in range(40):
            self.connect(server).sendall(b"GET /metr")
        self.connect(server).sendall(b"GET /metrics HTTP/1.1\r\n\r\n" * 1000)
        self.assert_ticks_on(server)
        self.assertEqual(fetch(server.http_port, "/healthz")[0], 200)
        self.assertEqual(server.stop(), 0)

    @linux_only
    def test_no_check_passes_while_the_main_loop_hangs(self):
        server = self.serve_with_http()
        with main_loop_hung(server):
            self.assertEqual(fetch(server.http_port, "/healthz")[0], 503)
            self.assertIsNone(self.status(server.address))
        wait_for(lambda: fetch(server.http_port, "/healthz")[0] == 200, "health")

    def test_a_port_in_use_is_refused(self):
        taken = self.serve_with_http().http_port
        self.assert_fails(1, f"127.0.0.1:{taken}/tcp", "--bind=127.0.0.1", "--port", free_port(),
                          "--http", f"127.0.0.1:{taken}")
