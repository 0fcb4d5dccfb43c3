"""The desktop game, played by real key presses."""

from desktop import DesktopTest, Game, leave_the_machines_network, run, tool
from harness import BIN, Process
from operating import ServerTest, wait_for_events

setUpModule = leave_the_machines_network


class Played(DesktopTest):
    def open_join_screen(self) -> Game:
        game = self.start_game("--name", "Ada")
        game.press("Down", "Return", to_reach="Join a game")
        return game

    def test_from_the_title_into_a_match_to_chat_and_leave(self) -> None:
        server = self.start_server("--bots", 2)
        game = self.open_join_screen()
        game.type(server.address)
        game.press("Return", to_reach="Match")
        game.press("t", to_reach="Chat")
        game.type("good game, all")
        game.press("Return", to_reach="Match")
        server.wait_for_output("good game, all")
        self.assertNotIn("tgood", server.output())

        game.press("Escape", to_reach="Menu")
        game.press("Up", "Return", to_reach="Join a game")
        server.wait_for_output('left: "Ada"')
        game.press("Escape", "Up", "Up", "Return")
        self.assertEqual(game.process.wait(), 0)
        self.assertIn(f'recent-1 = "{server.address}"', (self.files / "settings.txt").read_text())

    def start_server_next_door(self) -> Process:
        """On a second machine: another network namespace, at the other end of a cable."""
        server: Process = self.start(tool("unshare"), "-n", BIN / "ringout-server",
                                     "--data-dir", self.folder / "next-door")
        pid = server.popen.pid
        server.wait_until(lambda: (self.folder / "next-door").exists(), "the server's start")
        run("ip", "link", "add", "here", "type", "veth", "peer", "name", "there", "netns", pid)
        self.addCleanup(run, "ip", "link", "delete", "here")
        for prefix, device, address in (((), "here", "10.74.20.1/24"),
                                        (("nsenter", "-n", "-t", pid), "there", "10.74.20.2/24")):
            run(*prefix, "ip", "address", "add", address, "broadcast", "+", "dev", device)
            run(*prefix, "ip", "link", "set", device, "up")
        return server

    def test_a_server_on_the_lan_is_found_and_joined(self) -> None:
        server = self.start_server_next_door()
        game = self.open_join_screen()

        def pick_the_first_row() -> bool:
            # Until the list has a server, the row under the address is Back.
            game.press("Down", "Return")
            game.process.wait_until(lambda: game.screen() != "Join a game", "an answer to the key")
            if game.screen() != "Ringout":
                return True
            game.press("Return", to_reach="Join a game")
            return False
        game.process.wait_until(pick_the_first_row, "a server in the list")
        server.wait_for_output('"Ada" (10.74.20.1:')

    def test_a_hosted_game_takes_a_guest_and_tells_it_of_the_end(self) -> None:
        host = self.start_game("--name", "Ada")
        host.press("Down", "Down", "Return", "Return", to_reach="Invite friends")
        self.assertEqual(self.status("127.0.0.1")["name"], "Ada's game")
        host.process.wait_until(lambda: self.status("127.0.0.1")["paused"], "the host's pause")
        guest = self.start_game("127.0.0.1")
        guest.expect("Match")
        self.assertEqual(self.status("127.0.0.1")["players"], 2)
        host.process.wait_until(lambda: not self.status("127.0.0.1")["paused"], "play to go on")
        self.assertEqual(host.process.stop(), 0)
        guest.expect("Message")
        self.assertIn("The host has ended the game.", guest.process.output())
        guest.press("Return", to_reach="Ringout")

    def test_a_port_in_use_says_so_and_leads_back(self) -> None:
        self.start_server(port=7420)
        game = self.start_game()
        game.press("Down", "Down", "Return", "Return", to_reach="Message")
        self.assertIn("7420", game.process.output())
        game.press("Escape", to_reach="Host a game")

    def test_a_password_is_asked_for_until_it_is_right(self) -> None:
        server = self.start_server("--password", "sesame")
        game = self.start_game(server.address, "--password", "open")
        game.expect("Password")
        game.type("sesame")
        game.press("Return", to_reach="Match")

    def test_a_changed_key_is_trusted_only_when_the_player_says_so(self) -> None:
        server = self.start_server()
        pins = self.files / "known-servers.txt"
        self.files.mkdir(parents=True)
        pins.write_text(f"{server.address} = {'ab' * 32}\n")
        game = self.open_join_screen()
        game.type(server.address)
        game.press("Return", to_reach="Changed key")
        game.press("Return", to_reach="Join a game")
        self.assertNotIn("Ada", server.output())

        game.press("Return", to_reach="Changed key")
        game.press("Right", "Return", to_reach="Match")
        self.assertNotIn("abab" * 16, pins.read_text())
        self.assertIn(server.address, pins.read_text())

    def test_after_a_refusal_over_damaged_pins_the_next_try_asks(self) -> None:
        server = self.start_server()
        self.files.mkdir(parents=True)
        (self.files / "known-servers.txt").write_text(f"{server.address} = abab\n")
        game = self.open_join_screen()
        game.type(server.address)
        game.press("Return", to_reach="Message")
        game.press("Return", to_reach="Join a game")
        game.press("Return", to_reach="Changed key")
        self.assertNotIn("Ada", server.output())
        game.press("Right", "Return", to_reach="Match")

    def test_damaged_settings_are_set_aside_with_a_message(self) -> None:
        self.files.mkdir(parents=True)
        (self.files / "settings.txt").write_text("volume = loud\n")
        game = self.start_game("nowhere.test")
        game.expect("Message")
        game.press("Return")
        game.process.wait_for_output("unknown host")
        game.expect("Message")
        game.press("Return", to_reach="Ringout")
        self.assertEqual((self.files / "settings.txt.damaged-1").read_text(), "volume = loud\n")

    def test_a_window_from_a_larger_display_shrinks_to_fit(self) -> None:
        self.files.mkdir(parents=True)
        (self.files / "settings.txt").write_text("window-width = 2560\nwindow-height = 1440\n")
        env = self.start_display("800x600")
        game = Game(self.start("ringout", env=env), env)
        self.assertIn("Geometry: 800x600", game.xdotool("getwindowgeometry", game.window))


class Moderated(DesktopTest, ServerTest):
    def test_a_moderator_mutes_bans_and_changes_the_mode_from_the_menu(self) -> None:
        server = self.serve("--motd", "Be kind.", "--bots", 2)
        eve = ("--name", "Eve", "--key-file", self.folder / "eve.key")
        swarm = self.join(server, 1, *eve)
        game = self.start_game(server.address, "--name", "Ada")
        game.expect("Match")
        ada = self.admin(server, "promote", "Ada")["id"]
        first = self.status(server.address)["tick"]
        server.wait_until(lambda: self.status(server.address)["tick"] > first + 60, "the news")
        game.press("Escape", to_reach="Menu")
        game.press("Up", "Up", "Up", "Up", "Return", to_reach="Players")
        game.press("Up", "Right", "Return", to_reach="Person")
        game.press("Up", "Up", "Up", "Return")
        wait_for_events(server, "order")
        game.press("Down", "Down", "Return", to_reach="Ban")
        game.press("Right", "Return", to_reach="Players")
        orders = wait_for_events(server, "order", 2)
        self.assertEqual([(order["id"], order["order"], order["target"]) for order in orders],
                         [(ada, "mute", "Eve 1"), (ada, "ban", "Eve 1")])
        swarm.wait_for_output("A moderator has banned you")
        server.wait_until(lambda: self.admin(server, "bans")["bans"], "the ban")

        game.press("Escape", "Escape", to_reach="Match")
        game.press("Escape", "Down", "Return", to_reach="Set up")
        game.press("Right", "Up", "Right", "Right", "Return", to_reach="Match")
        self.assertEqual([order["order"] for order in wait_for_events(server, "order", 4)[2:]],
                         ["settings", "restart"])
        self.wait_for_status(server, mode="last", players=1)
        server.kill()
        self.swarm(self.serve(port=server.port), 1, *eve).wait_for_output("by a moderator")
