"""The server's images as they are downloaded. The one for arm64 runs under qemu-user."""
import shutil

from downloads import checked_download
from engine import podman
from operating import fetch
from serving import ALICE, IMAGE, ContainerTest


class Images(ContainerTest):
    def load(self, architecture):
        """Returns the image's name."""
        name = IMAGE.replace("arm64", architecture)
        podman("rmi", "--ignore", name)
        podman("load", "--input", checked_download(f"*-image-{architecture}.tar"))
        return name

    def test_both_are_for_their_processor_and_otherwise_alike(self):
        def field(image, name):
            return podman("image", "inspect", "--format", "{{json ." + name + "}}", image).stdout

        images = {architecture: self.load(architecture) for architecture in ("amd64", "arm64")}
        for architecture, image in images.items():
            self.assertIn(architecture, field(image, "Architecture"))
            self.assertLessEqual(int(field(image, "Size")), 13_000_000)
        for name in "Config", "HealthCheck":
            self.assertEqual(field(images["amd64"], name), field(images["arm64"], name))

    def test_the_one_for_arm64_serves_real_clients(self):
        self.load("arm64")
        self.serve("--volume", f"{shutil.which('qemu-aarch64-static')}:/qemu:ro",
                   "--entrypoint", "/qemu", "--publish", "7420:7420/tcp",
                   args=["/usr/bin/ringout-server", "--web", 7420, "--bots", 3])
        self.assert_can_play(ALICE)
        self.assertEqual(fetch(7420, "/", host=ALICE)[0], 200)
        self.assert_stops_cleanly()
