"""docker/compose.yaml, run by Docker's Compose against a podman service of the test's own."""
import json
import os
import re
import shlex
import subprocess
import unittest
import uuid

from engine import RUN_OPTIONS, podman
from harness import PATIENCE_S, ROOT, Process, wait_for
from serving import ALICE, IMAGE, ContainerTest, fetch_page, wait_for_free_port

COMPOSE = os.environ["TEST_COMPOSE"]
PODMAN_SETTINGS = """[containers]
default_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]
"""


@unittest.skipUnless(COMPOSE, "it needs Docker's Compose plug-in, or micromamba to fetch it")
class Compose(ContainerTest):
    def setUp(self):
        super().setUp()
        self.project = f"ringout-test-{uuid.uuid4().hex[:8]}"
        socket, settings = self.folder / "podman.sock", self.folder / "containers.conf"
        settings.write_text(PODMAN_SETTINGS)
        service = Process(["podman", "--runtime", "runc", "system", "service", "--time", "0",
                           f"unix://{socket}"], self.folder / "podman.log",
                          {**self.env, "CONTAINERS_CONF": str(settings)})
        self.addCleanup(service.stop)
        service.wait_until(socket.exists, "podman's socket")
        self.env = {name: value for name, value in self.env.items() if "DOCKER" not in name}
        self.env["DOCKER_HOST"] = f"unix://{socket}"
        # The image is built already, as this network reaches no package.
        (self.folder / "image.yaml").write_text(json.dumps(
            {"services": {"server": {"image": IMAGE, "pull_policy": "never"}}}))
        self.addCleanup(self.compose, "down", "--volumes")

    def compose_command(self):
        return [COMPOSE, "--project-name", self.project, "--file", ROOT / "docker/compose.yaml",
                "--file", self.folder / "image.yaml"]

    def compose(self, *words):
        result = subprocess.run(
            [*self.compose_command(), *words], env=self.env, text=True,
            stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_S, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
        if words[0] in ("down", "stop"):
            wait_for_free_port()
        return result.stdout

    def up(self):
        self.compose("up", "--detach", "--no-build")
        self.name = self.compose("ps", "--quiet").strip()

    def test_it_builds_the_dockerfile_from_the_root(self):
        server = json.loads(self.compose("config", "--format", "json"))["services"]["server"]
        self.assertEqual(server["build"], {"context": str(ROOT), "dockerfile": "docker/Dockerfile"})

    def test_up_gives_a_server_with_bots_whose_data_outlasts_down(self):
        self.up()
        player = self.start("ringout-swarm", ALICE, "--seconds", 600)
        player.wait_until(lambda: (status := self.status(ALICE)) and
                          (status["players"], status["bots"]) == (1, 3), "a match with bots")
        self.assert_can_play(ALICE)
        self.assertTrue(self.is_healthy())
        self.assertIn("made the identity key", podman("logs", self.name).stdout)

        self.compose("down")
        self.up()
        self.assert_can_play(ALICE)
        self.assertNotIn("made the identity key", podman("logs", self.name).stdout)

    def test_up_prints_a_link_that_gives_the_page(self):
        for variables, host in ({}, "localhost"), ({"PUBLIC_ADDRESS": ALICE}, ALICE):
            self.env.update(variables)
            self.up()
            link = wait_for(lambda: re.search(r"open (\S+)", podman("logs", self.name).stdout),
                            "the link")[1]
            self.assertEqual(link, f"http://{host}:7420/")
            self.assertIn(b"<canvas", fetch_page(link))

    def test_a_mounted_config_file_counts_and_can_be_reloaded(self):
        conf = self.folder / "conf"
        conf.mkdir(mode=0o755)
        (conf / "server.conf").write_text("name = Mine\nbots = 0\n")
        (self.folder / "image.yaml").write_text(json.dumps({"services": {"server": {
            "image": IMAGE, "pull_policy": "never", "volumes": [f"{conf}:/conf:ro"]}}}))
        self.up()
        self.assertEqual(wait_for(lambda: self.status(ALICE), "an answer")["name"], "Mine")
        (conf / "server.conf").write_text("name = Renamed\n")
        self.assertEqual(self.admin("reload")["warnings"], [])
        wait_for(lambda: self.status(ALICE)["name"] == "Renamed", "the new name")

    def run_from_manual(self, sign):
        """Runs Compose's part of the block in docs/hosting.md that holds `sign`, as it stands."""
        blocks = re.findall(r"```sh\n# Compose\n(.*?)\n\n", (ROOT / "docs/hosting.md").read_text(),
                            re.DOTALL)
        block, = (block for block in blocks if sign in block)
        docker = f"""docker() {{
            case $1 in
            compose) shift; {shlex.join(map(str, self.compose_command()))} "$@" ;;
            run) shift; podman --runtime runc run {" ".join(RUN_OPTIONS)} "$@" ;;
            *) false ;;
            esac
        }}"""
        result = subprocess.run(["bash", "-ec", f"{docker}\n{block}"], env=self.env, text=True,
                                capture_output=True, timeout=PATIENCE_S, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_the_manuals_backup_can_be_repeated_and_its_restore_gives_the_newest(self):
        self.up()
        wait_for(lambda: self.status(ALICE), "an answer")
        for address in "198.51.100.1", "198.51.100.2":
            self.admin("ban", address)
            self.run_from_manual("compose cp")
        key = re.search(r"public key (\w+)", podman("logs", self.name).stdout)[1]

        self.compose("down", "--volumes")
        self.up()
        wait_for(lambda: self.status(ALICE), "an answer")
        self.compose("stop")
        self.run_from_manual("--volumes-from")
        self.up()
        wait_for(lambda: self.status(ALICE), "an answer")
        self.assertEqual([ban["address"] for ban in self.admin("bans")["bans"]],
                         ["198.51.100.1", "198.51.100.2"])
        self.assertIn(key, podman("logs", self.name).stdout)
