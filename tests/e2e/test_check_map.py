"""ringout-server check-map on each format, and a server that plays an imported map."""
import json
import re
import shutil

from harness import ROOT, ProgramTest, free_port

FIXTURES = ROOT / "tests/import/fixtures"
ARENA = (FIXTURES / "arena.map").read_text()


def tiled_json(side, *names):
    cells = [0] * (side * side - side) + [1] * side
    layers = [dict(type="tilelayer", name=name, width=side, height=side, data=cells)
              for name in names]
    return json.dumps(dict(width=side, height=side, tilewidth=8, tileheight=8, layers=layers))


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

    def test_the_report_goes_to_standard_error_and_the_map_to_standard_output(self):
        result = self.run_program("ringout-server", "check-map", "-",
                                  input=tiled_json(4, "Sky", "Ground"))
        self.assertEqual(self.check("-", input=result.stdout), result.stdout)
        self.assertIn("note:  layer 'Sky': 4 left out", result.stderr)
        self.assertIn("guess: layer 'Ground': 4 solid", result.stderr)

    def test_a_refusal_lists_every_layer_and_doubt(self):
        path = self.folder / "unclear.tmj"
        path.write_text(tiled_json(4, "Sky", "Spkies", "Copy of solid"))
        message = self.refusal(path)
        self.assertIn("layer 'Sky': 4 left out", message)
        self.assertRegex(message, "doubt: .*'Spkies' is unclear")
        self.assertRegex(message, "doubt: .*'Copy of solid' is unclear")

    def test_the_server_logs_one_line_whenever_it_loads_a_guessed_map(self):
        guessed, certain = self.folder / "guessed.tmj", self.folder / "certain.tmj"
        guessed.write_text(tiled_json(4, "Ground", "Moss"))
        certain.write_text(tiled_json(4, "solid"))
        data = self.folder / "data"
        server = self.start_server("--data-dir", data, "--map", guessed, "--map", certain)
        server.wait_for_output("guessed.tmj needed a guess: layer 'Ground': 4 solid")
        for count, command in (2, ["reload"]), (3, ["map", guessed]):
            result = self.run_program("ringout-server", "admin", "--data-dir", data, *command)
            self.assertEqual(result.returncode, 0, result.stderr)
            server.wait_until(lambda: server.output().count("needed a guess") == count, "the line")
        self.assertNotIn("certain.tmj", server.output())

    def test_the_manual_lists_the_usual_words(self):
        source = (ROOT / "common/import/tiled_conventions.c").read_text()
        table = source.split("CONVENTIONS[] = {")[1].split("};")[0]
        manual = (ROOT / "docs/maps.md").read_text().split("| meaning | words |\n|---|---|\n")[1]
        rows = manual.split("\n\n")[0].splitlines()
        self.assertEqual(sorted(" ".join(re.findall(r'"([^"]*)"', table)).split()),
                         sorted(re.findall(r"\w+", " ".join(row.split("|")[2] for row in rows))))
