"""What a release's server and simulator wrote or read, opened by today's."""
import csv
import json
import random
import re

from builds import NEW, OLD, RELEASE, CompatibilityTest, entries

FIXTURES = RELEASE / "tests/maps/fixtures"
INPUT_WORDS = ["left", "right", "left:2", "right:3", "left jump", "right jump", "jump", "dash",
               "backstep", "down"]
TICKS = 300


def random_play(places, seed):
    """The lines of a scenario in which a body starts at each place and presses keys at random."""
    choose = random.Random(seed)
    lines = []
    for number, (x, y) in enumerate(places):
        lines.append(f"body B{number} {x} {y}")
        lines += [f"input B{number} {tick}-{tick + 9} {choose.choice(INPUT_WORDS)}"
                  for tick in range(1, TICKS, 10)]
    return "\n".join([*lines, f"ticks {TICKS}", ""])


def map_with_scenery(count):
    """A small Tiled map in JSON, with `count` objects that are only decoration."""
    size = dict(width=8, height=8)
    objects = [dict(id=number + 1, name="", type="", x=number % 160, y=20, width=20, height=20,
                    rotation=0, visible=True) for number in range(count)]
    layers = [dict(size, type="tilelayer", name="solid", data=[0] * 56 + [1] * 8),
              dict(type="objectgroup", name="decoration", objects=objects)]
    return json.dumps(dict(size, tilewidth=20, tileheight=20, layers=layers))


class ServerFilesTest(CompatibilityTest):
    def test_the_key_and_the_bans_in_a_data_folder(self):
        old = self.serve(OLD)
        self.admin(old, "ban", "192.0.2.7")
        self.admin(old, "ban", "198.51.100.0/24", "--for", "7d", "--reason", 'Zoë\'s "spam" # 2')
        bans = self.admin(old, "bans")["bans"]
        self.assertEqual((len(bans), old.stop()), (2, 0))

        new = self.serve(NEW, data_dir=old.data_dir)
        self.assertEqual(new.key, old.key)
        for kept, ban in zip(self.admin(new, "bans")["bans"], bans, strict=True):
            self.assert_includes(kept, ban)

    def test_a_key_from_keygen(self):
        path = self.folder / "shared.key"
        printed = self.output_of(OLD.server, "keygen", path)
        self.assertIn(self.serve(NEW, "--identity-file", path).key, printed.split())

    def test_printed_configs(self):
        path = self.folder / "printed.conf"
        for args in ((), ("--config", RELEASE / "tests/ops/fixtures/server-1.conf"),
                     ("--config", RELEASE / "scripts/packaging/server.conf")):
            with self.subTest(args):
                path.write_text(self.output_of(OLD.server, "--print-config", *args))
                old = entries(path.read_text())
                del old["version"]
                self.assert_includes(
                    entries(self.output_of(NEW.server, "--print-config", "--config", path)), old)

    def check_map(self, build, *args, **options):
        return self.output_of(build.server, "check-map", "--tuning", "classic", *args, **options)

    def test_maps_in_every_format_and_as_check_map_printed_them(self):
        sources = [path for folder in ("common/maps", "docs/tiled", "tests/import/fixtures",
                                       "tests/maps/fixtures")
                   for path in sorted((RELEASE / folder).iterdir())
                   if path.suffix in (".map", ".tmx", ".tmj") or path.name == "ledges.csv"]
        self.assertEqual({path.suffix for path in sources}, {".map", ".tmx", ".tmj", ".csv"})
        for source in sources:
            with self.subTest(source.name):
                printed = self.check_map(OLD, source)
                self.assertEqual(self.check_map(NEW, source), printed)
                self.assertEqual(self.check_map(NEW, "-", input=printed), printed)

    def test_a_map_past_the_limit_on_memory_converts_to_what_the_release_read(self):
        source, converted = self.folder / "crowded.tmj", self.folder / "crowded.map"
        source.write_text(map_with_scenery(60000))
        refusal = self.run_program(NEW.server, "check-map", source)
        self.assertEqual(refusal.returncode, 1)
        self.assertIn("check-map --memory", refusal.stderr)

        converted.write_text(self.check_map(NEW, "--memory", 4000, source))
        self.assertEqual(converted.read_text(), self.check_map(OLD, source))
        self.assertEqual(self.ask_status(NEW, self.serve(NEW, "--map", converted))["map"],
                         "crowded")

    def assert_same_motion(self, scenario):
        old, new = (list(csv.DictReader(self.output_of(build.sim, "-", input=scenario).split("\n")))
                    for build in (OLD, NEW))
        self.assertTrue(old)
        for new_row, old_row in zip(new, old, strict=True):
            self.assert_includes(new_row, old_row)

    def test_scenarios(self):
        self.assert_same_motion((FIXTURES / "version-1.scenario").read_text())

    def test_random_play_on_each_built_in_map_under_classic(self):
        tile_px = 20
        for name in self.built_in_maps(OLD):
            with self.subTest(name):
                text = self.check_map(OLD, name)
                rows = re.search(r"^map\n(.*)^end", text, re.MULTILINE | re.DOTALL)[1].split()
                spawns = [(x * tile_px, (y - 1) * tile_px) for y, row in enumerate(rows)
                          for x, glyph in enumerate(row) if glyph in "SRB"]
                self.assert_same_motion(f"{text}tuning classic\n{random_play(spawns[:6], name)}")

    def test_a_tuning(self):
        path = FIXTURES / "version-1.tuning"
        self.serve(NEW, "--tuning", path)
        rows = ["." * 24] * 6 + ["....====........===.....", "." * 24, "." * 24, "#" * 24]
        self.assert_same_motion("\n".join([path.read_text(), "sides walls", "map", *rows, "end",
                                           random_play([(x, 0) for x in range(40, 340, 50)], 1)]))
