"""The server as a process: signals, streams, its log and its data folder."""
import fcntl
import json
import os
import pty
import resource
import shutil
import signal
import socket
import subprocess
import time

from harness import BIN, PATIENCE_S, free_port, wait_for
from operating import QUICK_MATCH, ServerTest, events, linux_only, wait_for_events, wake_ups

NOBODY = 65534


class ProcessTest(ServerTest):
    def spawn(self, *args, program=BIN / "ringout-server", **options):
        """Starts a server with the streams that a test chooses."""
        port = free_port()
        process = subprocess.Popen(
            [program, "--bind=127.0.0.1", f"--port={port}", "--log-format=json", *map(str, args)],
            env=self.env, **{"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **options})
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        process.address = f"127.0.0.1:{port}"
        process.data_dir = self.folder / f".local/state/ringout/{port}"
        process.wait_until = wait_for
        wait_for(lambda: process.poll() is not None or self.status(process.address), "an answer")
        self.assertIsNone(process.poll())
        return process

    def assert_stops_cleanly(self, process):
        process.terminate()
        self.assertEqual(process.wait(PATIENCE_S), 0)


class Stopping(ProcessTest):
    def test_a_signal_tells_the_players_finishes_the_recording_and_exits_0(self):
        for number in (signal.SIGTERM, signal.SIGINT):
            server = self.serve("--record", "--bots", 2)
            swarm = self.join(server, 1)
            self.assert_ticks_on(server)
            server.popen.send_signal(number)
            self.assertEqual(server.wait(), 0)
            swarm.wait_for_output("shutting down")
            self.assertTrue(events(server, "stopped"))
            [recording] = (server.data_dir / "recordings").iterdir()
            self.assertGreater(recording.stat().st_size, 100)
            self.assertFalse((server.data_dir / "admin.sock").exists())

    def test_a_signal_during_a_slow_start_also_exits_0(self):
        config = self.folder / "server.conf"
        os.mkfifo(config)
        server = self.start("ringout-server", "--bind=127.0.0.1", "--config", config)
        self.hold_reader_of(config)
        self.assertEqual(server.stop(), 0)

    def start_draining(self, *args):
        server = self.serve("--drain", "1h", *QUICK_MATCH, *args)
        self.join(server, 2)
        self.wait_for_status(server, phase="play")
        self.admin(server, "pause")
        server.popen.terminate()
        wait_for_events(server, "draining")
        return server

    def test_a_drain_refuses_newcomers_and_lets_the_match_end(self):
        server = self.start_draining("--time-limit", 3, "--result-time", 1)
        self.swarm(server, 1)
        wait_for_events(server, "refused")
        self.admin(server, "resume")
        self.assertEqual(server.wait(), 0)
        self.assertTrue(events(server, "result"))

    def test_a_second_signal_ends_a_drain(self):
        self.assertEqual(self.start_draining().stop(), 0)

    def test_a_drain_ends_at_its_limit_and_at_once_when_empty(self):
        self.assertEqual(self.start_draining("--drain", 1).wait(), 0)
        self.assertEqual(self.serve("--drain", "1h").stop(), 0)

    @linux_only
    def test_closing_its_terminal_stops_it(self):
        master, terminal = pty.openpty()
        server = self.spawn(stdout=terminal)
        os.close(terminal)
        os.close(master)
        server.send_signal(signal.SIGHUP)
        self.assertEqual(server.wait(PATIENCE_S), 0)


class Streams(ProcessTest):
    @linux_only
    def test_an_empty_server_sleeps_whatever_its_stdin_is(self):
        def is_still(server):
            before = wake_ups(server.pid)
            time.sleep(0.3)
            with open(f"/proc/{server.pid}/stat") as stat:
                return wake_ups(server.pid) == before and stat.read().split()[2] == "S"

        for options in ({}, {"preexec_fn": lambda: os.close(0)}, {"stdin": subprocess.PIPE}):
            server = self.spawn("--bots", 8, **options)
            if server.stdin:
                server.stdin.close()
            wait_for(lambda: is_still(server), "sleep")
            self.assert_stops_cleanly(server)
            self.assertEqual({json.loads(line)["level"] for line in server.stdout}, {"info"})

    def test_it_serves_with_every_stream_closed_and_logs_into_no_file(self):
        server = self.spawn(preexec_fn=lambda: [os.close(stream) for stream in range(3)])
        self.admin(server, "say", "hello")
        self.assert_stops_cleanly(server)
        self.assertEqual((server.data_dir / "lock").read_bytes(), b"")

    def test_each_line_reaches_a_pipe_at_once_and_a_lost_reader_costs_nothing(self):
        server = self.spawn()
        self.swarm(server, 1)
        joined = next(line for line in map(json.loads, server.stdout) if line["event"] == "joined")
        [player] = self.admin(server, "players")["players"]
        self.assertEqual((joined["address"], joined["port"]), ("127.0.0.1", player["port"]))
        self.assertRegex(joined["time"], r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$")
        server.stdout.close()
        self.admin(server, "say", "hello")
        self.assert_ticks_on(server)
        self.assert_stops_cleanly(server)

    def test_a_stalled_reader_stalls_neither_the_tick_nor_the_exit(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        fcntl.fcntl(writer, fcntl.F_SETFL, os.O_NONBLOCK)
        with self.assertRaises(BlockingIOError):
            while True:
                os.write(writer, b"x")
        fcntl.fcntl(writer, fcntl.F_SETFL, 0)
        server = self.spawn(stdout=writer)
        os.close(writer)
        self.swarm(server, 1)
        self.wait_for_status(server, players=1)
        self.assert_ticks_on(server)
        self.assert_stops_cleanly(server)


class Logging(ServerTest):
    def test_a_match_is_logged_from_join_to_the_next_map(self):
        server = self.serve("--map", "ice,ring", "--bots", 16, "--seed", 1,
                            "--score-limit", 1, "--result-time", 1, *QUICK_MATCH)
        swarm = self.join(server, 1)
        result = wait_for_events(server, "result")[0]
        winner = max(result["scores"], key=lambda player: player["score"])
        self.assertEqual(len(result["scores"]), 16)
        self.assertIn(result["winner"], (winner["name"], None))
        self.assertIn(winner["name"], [record["by"] for record in events(server, "ring_out")])
        self.assertIn("play", [record["phase"] for record in events(server, "phase")])
        first, second = wait_for_events(server, "match_began", 2)[:2]
        self.assertNotEqual(first["map"], second["map"])
        swarm.stop()
        [left] = wait_for_events(server, "left")
        self.assertEqual(left["name"], events(server, "joined")[0]["name"])
        self.assertRegex(left["message"], r"\) left$")
        self.wait_for_status(server, asleep=True, players=0)

    def test_a_name_cannot_forge_a_line_or_steer_a_terminal(self):
        name = 'x"}\n{"a":\x1b[2J\u202e%n\\'
        for log_format in ("text", "json"):
            server = self.start_server("--log-format", log_format)
            self.swarm(server, 1, "--name", name)
            self.wait_for_status(server, players=1)
            [player] = self.admin(server, "players")["players"]
            self.assertRegex(player["name"], r'^x"\} \{"a":\[2J%n')
            self.assertEqual(server.stop(), 0)
            for line in server.output().splitlines():
                self.assertRegex(line, r'^(\{"time":")?\d{4}-[ -~]+$')
        self.assertEqual(events(server, "joined")[0]["name"], player["name"])


class Recording(ServerTest):
    def test_the_oldest_recordings_make_room_and_other_files_stay(self):
        server = self.serve("--record", "--record-limit", "4K", "--map", "ring")
        folder = server.data_dir / "recordings"
        self.join(server, 1)
        [first] = wait_for(lambda: list(folder.glob("*.ringout")), "a recording")
        kept = folder / "the final.ringout"
        kept.write_bytes(bytes(10000))
        wait_for(lambda: self.admin(server, "map", "ice") and not first.exists(), "its deletion")
        self.assertEqual(server.stop(), 0)
        sizes = [path.stat().st_size for path in folder.iterdir() if path != kept]
        self.assertTrue(0 < sum(sizes) <= 4096, sizes)
        self.assertTrue(kept.exists())

    def test_a_recording_that_cannot_be_written_stops_and_the_match_goes_on(self):
        server = self.serve("--record")
        folder = server.data_dir / "recordings"
        shutil.rmtree(folder, ignore_errors=True)
        folder.write_text("in the way")
        self.join(server, 1)
        self.assertIn("recordings", wait_for_events(server, "recording_failed")[0]["message"])
        self.assert_ticks_on(server)


class DataFolder(ProcessTest):
    def test_the_key_is_private_and_outlives_a_crash(self):
        first = self.serve()
        key = wait_for_events(first, "started")[0]["key"]
        first.kill()
        second = self.serve(port=first.port)
        self.assertEqual(wait_for_events(second, "started")[0]["key"], key)
        for name in ("identity.key", "admin.sock"):
            self.assertEqual((second.data_dir / name).stat().st_mode & 0o077, 0)

    def test_servers_can_share_a_key(self):
        path = self.folder / "shared.key"
        key = self.run_program("ringout-server", "keygen", path).stdout.strip()
        self.assert_fails(1, "exists", "keygen", path)
        for _ in range(2):
            server = self.serve("--identity-file", path)
            self.assertEqual(wait_for_events(server, "started")[0]["key"], key)

    def test_servers_that_start_together_agree_on_a_new_shared_key(self):
        ports = set()
        while len(ports) < 4:
            ports.add(free_port())
        servers = [self.start("ringout-server", "--bind=127.0.0.1", "--port", port,
                              "--log-format=json", "--identity-file", self.folder / "shared.key")
                   for port in ports]
        [key] = {wait_for_events(server, "started")[0]["key"] for server in servers}
        self.assertIn(key, (self.folder / "shared.key").read_text())
        self.assertEqual(list(self.folder.glob("shared.key.*")), [])

    def test_a_damaged_file_stops_the_start_and_is_left_alone(self):
        for name in ("identity.key", "bans.txt"):
            path = self.folder / f"with-{name}" / name
            path.parent.mkdir()
            path.write_text("rubbish\n")
            self.assert_fails(1, f"{name}:1:", "--bind=127.0.0.1", "--port", free_port(),
                              "--data-dir", path.parent)
            self.assertEqual(path.read_text(), "rubbish\n")

    def test_a_port_or_folder_in_use_is_refused_and_its_server_unharmed(self):
        server = self.serve()
        self.assert_fails(1, f"UDP port {server.port} is already in use", "--bind=127.0.0.1",
                          "--port", server.port)
        self.assert_fails(1, "another server", "--bind=127.0.0.1", "--port", free_port(),
                          "--data-dir", server.data_dir)
        self.admin(server, "players")

    def test_an_unwritable_folder_is_explained_and_the_server_still_serves(self):
        locked = self.folder / "locked"
        locked.mkdir(0o555)
        options = {}
        if os.getuid() == 0:  # who can write anywhere
            self.folder.chmod(0o755)
            options = {"user": NOBODY, "program": shutil.copy(BIN / "ringout-server", self.folder)}
        server = self.spawn("--data-dir", locked, "--record", **options)
        self.swarm(server, 1)
        self.wait_for_status(server, players=1)
        self.assert_stops_cleanly(server)
        log = {record["event"]: record["message"] for record in map(json.loads, server.stdout)}
        self.assertIn("cannot save new bans", log["data_dir_unwritable"])
        self.assertIn("no admin commands", log["admin_unavailable"])
        self.assertIn("players", log["identity_temporary"])

    @linux_only
    def test_a_lock_or_known_players_that_cannot_be_read_stop_the_start(self):
        options = {"program": shutil.copy(BIN / "ringout-server", self.folder)}
        if os.getuid() == 0:  # who can read anything
            self.folder.chmod(0o755)
            options["user"] = NOBODY
        for name in ("roles.txt", "known-players.txt"):
            for cause, make in (("may not read", lambda path: path.touch(0)),
                                ("is a link", lambda path: path.symlink_to("unmounted/file"))):
                data = self.folder / f"{name} {cause}"
                data.mkdir()
                data.chmod(0o777)
                make(data / name)
                result = subprocess.run(
                    [options["program"], "--bind=127.0.0.1", f"--port={free_port()}",
                     f"--data-dir={data}"], user=options.get("user"), capture_output=True,
                    text=True, timeout=PATIENCE_S)
                self.assertEqual(result.returncode, 1)
                self.assertIn(cause, result.stderr.replace(str(data), ""))
                self.assertIn(f"{data}/{name}", result.stderr)
                self.assertEqual((data / name).is_symlink(), cause == "is a link")

    @linux_only
    def test_a_full_disk_at_the_start_leaves_the_admin_commands(self):
        def limit_files(pid, size):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        server = self.spawn(preexec_fn=lambda: limit_files(0, 0))
        self.assertIn("cannot write", self.admin(server, "ban", "192.0.2.1", ok=False)["error"])
        limit_files(server.pid, resource.RLIM_INFINITY)
        self.admin(server, "ban", "192.0.2.1")

    def test_it_serves_for_a_user_without_a_home(self):
        del self.env["HOME"]
        self.assert_stops_cleanly(self.spawn())

    def test_the_admin_socket_works_in_a_folder_with_a_long_path(self):
        folder = self.folder / ("long" * 50) / ("path" * 50)
        server = self.spawn("--data-dir", folder)
        server.data_dir = folder
        self.admin(server, "ban", "192.0.2.1")
        self.assertIn("192.0.2.1", (folder / "bans.txt").read_text())


class Status(ServerTest):
    def test_it_finds_the_local_server_as_a_health_check_would(self):
        config = self.folder / "server.conf"
        config.write_text(f"name = Found\nbind = 127.0.0.1\nport = {free_port()}\n")
        env = {"RINGOUT_CONFIG": str(config)}
        server = self.start("ringout-server", env=env)
        server.wait_for_output("listening")
        config.write_text("a spoilt line\n" + config.read_text())
        self.assertIn("Found", self.run_program("ringout-server", "status", env=env).stdout)
        self.assertEqual(self.run_program("ringout-server", "admin", "bans", env=env).returncode, 0)

    def test_it_finds_a_server_whose_port_was_a_flag(self):
        server = self.serve()
        result = self.run_program("ringout-server", "status", "--json", env={
            "RINGOUT_DATA_DIR": str(server.data_dir), "RINGOUT_PORT": str(free_port())})
        self.assertEqual(json.loads(result.stdout)["address"], server.address)

    def test_it_fails_for_a_hung_server(self):
        server = self.serve()
        server.popen.send_signal(signal.SIGSTOP)
        self.assert_fails(1, server.address, "status", "--data-dir", server.data_dir)
        server.popen.send_signal(signal.SIGCONT)
        self.wait_for_status(server, asleep=True)

    def test_it_shows_a_pause_that_outlasts_the_players(self):
        server = self.serve()
        self.admin(server, "pause")
        self.assertIn("asleep and paused",
                      self.run_program("ringout-server", "status", server.address).stdout)

    def test_it_explains_an_address_that_cannot_work(self):
        self.assert_fails(2, "closing bracket", "status", "[::1:7420")

    def test_rubbish_does_not_disturb_a_server(self):
        server = self.serve()
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sender:
            for size in (0, 1, 50, 1400, 9000):
                sender.sendto(b"\xAB" * size, ("127.0.0.1", server.port))
        self.wait_for_status(server, asleep=True)
