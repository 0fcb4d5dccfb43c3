"""ringout-server check-map on each format, and a server that plays an imported map."""
import re
import shutil

from harness import ROOT, ProgramTest, free_port

FIXTURES = ROOT / "tests/import/fixtures"
ARENA = (FIXTURES / "arena.map").read_text()


class CheckMapTest(ProgramTest):
    def check(self, source, **options):
        result = self.run_program("ringout-server", "check-map", source, **options)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def refusal(self, source):
        result = self.run_program("ringout-server", "check-map", source)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        return result.stderr

    def test_each_syntax_prints_the_same_native_map(self):
        for name in "arena.map", "arena-zstd.tmx", "arena-csv.tmj":
            with self.subTest(name):
                self.assertEqual(self.check(FIXTURES / name), ARENA)

    def test_the_output_reads_back_unchanged_from_a_pipe(self):
        printed = self.check(FIXTURES / "ledges.csv")
        self.assertIn("S", printed)
        self.assertEqual(self.check("-", input=printed), printed)

    def test_files_from_windows_read_like_clean_ones(self):
        copy = shutil.copytree(FIXTURES, self.folder / "Spaß maps")
        for name in "arena.map", "arena-csv.tmx", "arena-zstd.tmj", "parts/kinds.tsx":
            text = (copy / name).read_text().rstrip().replace("\n", " \r\n\r\n")
            (copy / name).write_bytes(text.encode("utf-16"))
        for name in "arena.map", "arena-csv.tmx", "arena-zstd.tmj":
            with self.subTest(name):
                self.assertEqual(self.check(copy / name), ARENA)

    def test_a_map_without_its_tileset_says_what_to_copy(self):
        message = self.refusal(shutil.copy(FIXTURES / "arena-csv.tmx", self.folder))
        self.assertIn("arena-csv.tmx:7:", message)
        self.assertIn(f"{self.folder}/parts/kinds.tsx", message)

    def test_the_manuals_examples_are_maps(self):
        manual = (ROOT / "docs/maps.md").read_text()
        examples = re.findall(r"```(map|csv)\n(.*?)```", manual, re.DOTALL)
        self.assertEqual([kind for kind, _ in examples], ["map", "csv"])
        for kind, text in examples:
            path = self.folder / f"example.{kind}"
            path.write_text(text)
            self.assertIn("S", self.check(path))

    def test_a_server_plays_the_starter_map(self):
        server = self.start_server("--map", ROOT / "docs/tiled/starter.tmx")
        self.assertEqual(self.status(server.address)["map"], "starter")

    def test_a_bad_map_late_in_the_rotation_stops_the_start(self):
        ragged = self.folder / "ragged.csv"
        ragged.write_text("0,0,0\n1,1\n")
        result = self.run_program("ringout-server", "--bind", "127.0.0.1", "--port", free_port(),
                                  "--map", FIXTURES / "arena.map", "--map", ragged)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("ragged.csv:2:", result.stdout + result.stderr)
