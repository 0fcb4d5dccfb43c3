"""What goes wrong around a running server: lost folders, shared files, and disks that hang."""
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from operating import ServerTest, events, linux_only, thread_hung, wait_for_events


class Bans(ServerTest):
    def banned(self, server):
        return sorted(ban["address"] for ban in self.admin(server, "bans")["bans"])

    def share_bans(self):
        """The first holds the file, and the second links to it."""
        first, second = self.serve(), self.serve()
        (first.data_dir / "bans.txt").write_text("ringout-bans 1\n")
        (second.data_dir / "bans.txt").symlink_to(first.data_dir / "bans.txt")
        return first, second

    def test_they_outlast_their_folder(self):
        server = self.serve()
        self.admin(server, "ban", "127.0.0.1")
        shutil.rmtree(server.data_dir)
        server.popen.send_signal(signal.SIGHUP)
        self.assertIn("the bans in force stay",
                      wait_for_events(server, "admin_warning", 2)[1]["message"])
        self.swarm(server, 1)
        self.assertIn("banned", wait_for_events(server, "refused")[0]["message"])

    def test_a_lost_file_is_written_again_whole_by_the_next_ban(self):
        server = self.serve()
        self.admin(server, "ban", "192.0.2.1")
        (server.data_dir / "bans.txt").unlink()
        self.admin(server, "ban", "192.0.2.2")
        self.assertEqual(self.banned(server), ["192.0.2.1", "192.0.2.2"])

    def test_deleting_the_file_and_reloading_lifts_them_with_a_word(self):
        server = self.serve()
        self.admin(server, "ban", "192.0.2.1")
        (server.data_dir / "bans.txt").unlink()
        self.assertEqual(self.banned(server), ["192.0.2.1"])
        self.assertIn("all bans are lifted", self.admin(server, "reload")["warnings"][0])
        self.assertEqual(self.banned(server), [])

    def test_servers_that_share_the_file_lose_none(self):
        servers = self.share_bans()
        addresses = [f"192.0.2.{100 + i}" for i in range(40)]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda i: self.admin(servers[i % 2], "ban", addresses[i]), range(40)))
        for server in servers:
            self.assertEqual(self.banned(server), addresses)

    def test_a_ban_on_one_server_reaches_the_players_of_the_other(self):
        for banning, playing in (self.share_bans(), self.share_bans()[::-1]):
            self.join(playing, 1)
            self.admin(banning, "ban", "127.0.0.1")
            self.assertIn("banned", wait_for_events(playing, "left")[0]["message"])


class Commands(ServerTest):
    def test_a_mode_that_fails_does_not_take_effect_later(self):
        low, tuning = self.folder / "low.map", self.folder / "tall.tuning"
        low.write_text("sides walls\nmap\n#####\n.....\n..S..\n#####\nend\n")
        tuning.write_text("set body_height 30\n")
        server = self.serve("--tuning", tuning, "--map", "ring")
        self.join(server, 1)
        self.admin(server, "map", low)
        tuning.write_text("set body_height 45\n")
        self.admin(server, "reload")
        self.assertIn("nothing has changed", self.admin(server, "mode", "hill", ok=False)["error"])
        self.admin(server, "map", "ring")
        self.assertEqual(events(server, "match_began")[-1]["mode"], "brawl")

    def test_help_needs_no_server(self):
        for words, expected in ((["help"], "kick PLAYER"), (["help", "ban"], "--for TIME")):
            result = self.run_program("ringout-server", "admin", *words)
            self.assertEqual(result.returncode, 0)
            self.assertIn(expected, result.stdout)

    def test_text_may_begin_with_dashes_but_a_mistyped_flag_is_still_refused(self):
        server = self.serve()
        for text in ("--- in 5 ---", "-_-", "-- soon --"):
            self.assertEqual(self.admin(server, "say", text)["text"], text)
        self.assert_fails(2, "unknown option --jsno", "admin", "say", "--jsno", "hello")


class Settings(ServerTest):
    def test_those_in_force_are_listed_with_their_sources(self):
        config = self.folder / "server.conf"
        config.write_text("name = Filed\nbots = 2\npassword = hunter2\n")
        server = self.serve("--config", config, env={"RINGOUT_WARMUP": "7"})
        self.admin(server, "bots", 5)
        listed = {row["name"]: (row["value"], row["source"])
                  for row in self.admin(server, "settings")["settings"]}
        self.assertEqual(listed["name"], ("Filed", f"{config}:1"))
        self.assertEqual(listed["bots"], ("5", "admin"))
        self.assertEqual(listed["warmup"], ("7s", "RINGOUT_WARMUP"))
        self.assertEqual(listed["log-format"], ("json", "--log-format"))
        self.assertEqual(listed["mode"], ("brawl", "default"))
        self.assertEqual(listed["password"][0], "(hidden)")

    def test_one_that_is_overridden_is_named_at_the_start_and_on_a_reload(self):
        config = self.folder / "server.conf"
        config.write_text("# Ours\nbots = 2\n")
        server = self.serve("--config", config, env={"RINGOUT_BOTS": "4"})
        expected = f"bots from {config}:2 has no effect, because RINGOUT_BOTS overrides it"
        self.assertEqual(wait_for_events(server, "setting_doubtful")[0]["message"], expected)
        self.assertEqual(self.admin(server, "reload")["warnings"], [expected])

    def test_quotes_in_a_variable_draw_a_warning_and_keep_their_meaning(self):
        server = self.serve(env={"RINGOUT_PASSWORD": '""'})
        self.assertIn("RINGOUT_PASSWORD is in quotes",
                      wait_for_events(server, "setting_doubtful")[0]["message"])
        self.join(server, 1, "--password", '""')

    def test_a_map_may_have_a_comma_in_its_name_and_a_quoted_list_is_still_a_list(self):
        (self.folder / "pit, v2.map").write_text("map\n.....\n.....\n..S..\n#####\nend\n")
        config = self.folder / "server.conf"
        config.write_text('map = "pit, v2.map", "ring,ice"\n')
        for _ in range(2):  # the second time from what the first one printed
            result = self.run_program("ringout-server", "--config", config, "--print-config")
            self.assertIn(f'map = "{self.folder}/pit, v2.map", "ring", "ice"', result.stdout)
            config.write_text(result.stdout)


class Disk(ServerTest):
    @linux_only
    def test_one_that_hangs_under_the_recorder_does_not_hold_up_the_exit(self):
        server = self.serve("--record")
        self.join(server, 1)
        # Threads are numbered as they start: the main one, the log's, and then the recorder's.
        threads = sorted(map(int, os.listdir(f"/proc/{server.popen.pid}/task")))
        with thread_hung(threads[2]):
            server.popen.terminate()
            self.assertIn("known players", wait_for_events(server, "disk_hung")[0]["message"])
            stat = Path(f"/proc/{server.popen.pid}/stat")
            server.wait_until(lambda: stat.read_text().split()[2] == "Z", "the exit")
        self.assertEqual(server.wait(), 0)
