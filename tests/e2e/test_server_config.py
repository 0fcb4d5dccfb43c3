"""Flags, variables, and files as people write them."""
from operating import ServerTest, wait_for_events

CLEAN = "name = Zoë's arena\nmax-players = 8\nmode = hill\nmap = ice, ring\n"


class Config(ServerTest):
    def settings(self, *args, env=None):
        result = self.run_program("ringout-server", "--print-config", *args, env=env)
        self.assertEqual(result.returncode, 0, result.stderr)
        return [line.split("# from")[0].strip() for line in result.stdout.splitlines()]

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def test_every_command_has_help_and_a_version(self):
        for command in ([], ["status"], ["admin"], ["admin", "ban"], ["check-map"], ["keygen"]):
            result = self.run_program("ringout-server", *command, "--help")
            self.assertEqual(result.returncode, 0)
            self.assertIn(" ".join(["Usage: ringout-server", *command]), result.stdout)
            result = self.run_program("ringout-server", *command, "--version")
            self.assertRegex(result.stdout, r"^ringout-server \d+\.\d+\.\d+\n$")

    def test_a_file_reads_the_same_whatever_saved_it(self):
        expected = self.settings("--config", self.write("a.conf", CLEAN))
        self.assertIn("name = \"Zoë's arena\"", expected)
        windows = CLEAN.replace("\n", "\r\n")
        for variant in (windows.encode("utf-8-sig"), windows.encode("utf-16"), CLEAN.strip(),
                        CLEAN.replace("max-players = 8", "\n  MAX_PLAYERS='8'  "),
                        CLEAN.replace("hill", "Hill # for now")):
            self.assertEqual(self.settings("--config", self.write("a.conf", variant)), expected)

    def test_a_printed_config_gives_the_same_server(self):
        expected = self.settings("--bots=3", "--drain=90", env={"RINGOUT_MAP": "ice,hill"})
        self.assertEqual(self.settings("--config", self.write("a.conf", "\n".join(expected))),
                         expected)

    def test_a_printed_config_names_the_same_files_wherever_it_is_saved(self):
        (self.folder / "conf").mkdir()
        self.write("conf/a.conf", "data-dir = state\ntuning =\n")
        printed = self.run_program("ringout-server", "--config=conf/a.conf", "--identity-file=key",
                                   "--print-config", cwd=self.folder).stdout
        settings = self.settings("--config", self.write("conf/b.conf", printed))
        self.assertIn(f'data-dir = "{self.folder.resolve()}/conf/state"', settings)
        self.assertIn(f'identity-file = "{self.folder.resolve()}/key"', settings)

    def test_a_tilde_is_the_home_where_no_shell_expands_it(self):
        self.write("a.conf", "data-dir = ~/state\n")
        settings = self.settings("--config=~/a.conf", env={"RINGOUT_IDENTITY_FILE": "~/key"})
        self.assertIn(f'data-dir = "{self.folder}/state"', settings)
        self.assertIn(f'identity-file = "{self.folder}/key"', settings)
        self.assert_fails(1, f"{self.folder}/state/admin", "admin", "--config=~/a.conf", "bans")
        self.assert_fails(2, "no home", "--print-config", "--data-dir=~", env={"HOME": ""})

    def test_a_flag_beats_a_variable_and_that_the_file(self):
        config = self.write("a.conf", "bots = 1\nseed = 1\nscore-limit = 1\n")
        settings = self.settings("--bots=3", env={"RINGOUT_BOTS": "2", "RINGOUT_SEED": "2",
                                                  "RINGOUT_CONFIG": str(config)})
        self.assertLessEqual({"bots = 3", "seed = 2", "score-limit = 1"}, set(settings))

    def test_the_variables_of_a_kubernetes_service_change_nothing(self):
        injected = {"RINGOUT_SERVICE_HOST": "192.0.2.1", "RINGOUT_PORT": "udp://192.0.2.1:9",
                    "RINGOUT_PORT_9_UDP_PORT": "9", "RINGOUT_HTTP_PORT": "tcp://192.0.2.1:80"}
        self.assertEqual(self.settings(env=injected), self.settings())

    def test_a_mistake_is_named_with_its_place_and_the_nearest_right_name(self):
        check = "--print-config"
        self.assert_fails(2, "did you mean --max-players?", check, "--max-player", 4)
        self.assert_fails(2, "did you mean RINGOUT_BOTS?", check, env={"RINGOUT_BOT": "4"})
        self.assert_fails(2, "a.conf:2: mode: \"brawll\"", check,
                          "--config", self.write("a.conf", "\nmode = brawll"))
        self.assert_fails(2, "did you mean status?", "staus")
        self.assert_fails(2, "ringout-server admin ...", check, "--data-dir", "x", "admin", "bans")
        self.assertIn('name = "admin"', self.settings("--name", "admin"))
        self.assert_fails(1, "missing.conf", check, "--config", self.folder / "missing.conf")
        self.assert_fails(1, "a.conf:1: map: ", check,
                          "--config", self.write("a.conf", "map = ring, missing.txt"))

    def test_a_misplaced_password_is_not_repeated(self):
        for words in (["--password", "open", "s3same"], ["--password s3same"],
                      ["password=s3same"], ["--bots=1", "password=s3same"]):
            result = self.run_program("ringout-server", *words, "--print-config")
            self.assertEqual(result.returncode, 2)
            self.assertIn("password", result.stderr)
            self.assertNotIn("s3same", result.stderr)

    def test_check_map_prints_a_map_that_a_config_can_name_by_a_relative_path(self):
        matrix = self.write("ledge.csv", "0,0,0,0,0,0\n" * 4 + "0,1,1,1,1,0\n")
        native = self.run_program("ringout-server", "check-map", matrix).stdout
        self.assertIn(".####.", native)
        self.write("ledge.txt", native)
        server = self.serve("--config", self.write("a.conf", "map = ledge.txt"))
        self.assertEqual(self.status(server.address)["map"], "ledge")
        self.assert_fails(1, "bad.csv:2", "check-map", self.write("bad.csv", "0,0,0\n1,1\n"))

    def test_a_password_file_from_windows_admits_players_and_is_never_shown(self):
        secret = self.write("secret", "s3same\r\n".encode("utf-8-sig"))
        self.assertNotIn("s3same", "".join(self.settings("--password-file", secret)))
        server = self.serve("--password-file", secret)
        self.swarm(server, 1, "--password", "wrong")
        wait_for_events(server, "refused")
        self.join(server, 1, "--password", "s3same")
        self.assertNotIn("s3same", server.output())
        self.assert_fails(1, "empty", "--print-config", "--password-file", self.write("none", "\n"))
