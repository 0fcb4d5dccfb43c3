"""docker/compose.yaml, run by Docker's Compose against a podman service of the test's own."""
import json
import os
import subprocess
import unittest
import uuid

from engine import podman
from harness import PATIENCE_S, ROOT, Process
from serving import ALICE, IMAGE, ContainerTest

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

    def compose(self, *words):
        result = subprocess.run(
            [COMPOSE, "--project-name", self.project, "--file", ROOT / "docker/compose.yaml",
             "--file", self.folder / "image.yaml", *words], env=self.env, text=True,
            stdin=subprocess.DEVNULL, capture_output=True, timeout=PATIENCE_S, check=False)
        self.assertEqual(result.returncode, 0, result.stderr)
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
