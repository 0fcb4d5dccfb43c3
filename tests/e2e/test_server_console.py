"""--console, as game panels drive it, and the command to stop."""

import subprocess

from operating import ServerTest, events, linux_only, wait_for_events


def send(server, text):
    server.popen.stdin.write(text.encode())
    server.popen.stdin.flush()


class Console(ServerTest):
    def start_piped(self, *args):
        server = self.start_server(*args, stdin=subprocess.PIPE)
        self.addCleanup(server.popen.stdin.close)
        return server

    def test_lines_are_commands_and_the_log_stays_json(self):
        server = self.start_piped("--console", "--log-format", "json")
        swarm = self.join(server, 1, "--name", "Big Bob")
        send(server, "say it's -5, back soon\r\n\r\nbna\r\n" + "x" * 5000 + "\nki")
        send(server, 'ck "Big Bob 1" --reason "too good"\r\n')
        replies = [event["reply"] for event in wait_for_events(server, "console", 4)]
        self.assertEqual(replies[0]["text"], "it's -5, back soon")
        self.assertIn("did you mean ban?", replies[1]["error"])
        self.assertIn("over 4095 bytes", replies[2]["error"])
        swarm.wait_for_output("too good")
        send(server, "stop\r\n")
        self.assertEqual(server.wait(), 0)
        self.assertTrue(events(server, "stopped"))

    def test_people_get_tables_and_a_last_line_needs_no_end(self):
        server = self.start_piped("--console", "--bots", 2)
        send(server, "help\nplayers\nstop")
        server.popen.stdin.close()
        self.assertEqual(server.wait(), 0)
        self.assertIn("\n  promote PLAYER", server.output())
        self.assertIn("\nSLOT  ADDRESS", server.output())

    def test_without_the_flag_the_input_is_not_read(self):
        server = self.start_piped()
        send(server, "bots 3\n")
        self.assertEqual(self.admin(server, "stop")["message"], "the server is stopping")
        self.assertEqual(server.wait(), 0)
        self.assertNotIn("bots", server.output())

    @linux_only
    def test_an_input_that_has_ended_costs_no_thread_and_no_warning(self):
        def threads(server):
            with open(f"/proc/{server.popen.pid}/status") as status:
                return next(line for line in status if line.startswith("Threads:"))
        plain, server = self.serve(), self.serve("--console")
        server.wait_until(lambda: threads(server) == threads(plain), "the reader's end")
        self.admin(server, "players")
        self.assertEqual(server.output().count("warning"), plain.output().count("warning"))
