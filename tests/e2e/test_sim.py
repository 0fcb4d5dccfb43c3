"""ringout-sim on stored scenarios, on the manual's, and on bad ones."""
import csv
import os
import re
import subprocess
import unittest

from harness import PATIENCE_S, ROOT, ProgramTest

SCENARIO = ROOT / "tests/maps/fixtures/version-1.scenario"
PRINTED = SCENARIO.with_suffix(".csv").read_text()


class SimTest(ProgramTest):
    def run_sim(self, source, **options) -> str:
        result = self.run_program("ringout-sim", source, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_a_scenario_of_version_1_prints_what_it_always_did(self) -> None:
        self.assertEqual(self.run_sim(SCENARIO), PRINTED)

    def test_a_classic_jump_from_a_pipe_rises_90_px_in_9_ticks(self) -> None:
        text = "tuning classic\nmap\n.\n.\n#\nend\nbody A 0 0\ninput A 1 jump\nticks 9"
        rows = list(csv.reader(self.run_sim("-", input=text).splitlines()))
        self.assertEqual(rows[0][:7], ["tick", "body", "x", "y", "vx", "vy", "grounded"])
        self.assertEqual(rows[1][:7], ["0", "A", "0", "0", "0", "0", "1"])
        self.assertEqual(rows[-1][:7], ["9", "A", "0", "-90", "0", "-2", "0"])

    def test_files_from_windows_read_like_clean_ones(self) -> None:
        text = SCENARIO.read_text().rstrip().replace("\n", " \r\n\r\n")
        path = self.folder / "Spaß.txt"
        for encoding in "utf-8-sig", "utf-16", "utf-16-be":
            with self.subTest(encoding):
                path.write_bytes(text.encode(encoding))
                self.assertEqual(self.run_sim(path), PRINTED)

    def test_the_manuals_example_prints_what_the_manual_shows(self) -> None:
        blocks = dict(re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs/rules.md").read_text(), re.S))
        self.assertEqual(self.run_sim("-", input=blocks["scenario"]), blocks["csv"])
        self.run_sim("-", input=blocks["tuning"] + "map\n.\nend\nticks 0\n")

    def test_a_bad_file_gives_one_line_and_no_output(self) -> None:
        path = self.folder / "bad.txt"
        for content, message in ((None, "cannot read .*bad.txt: No such file"),
                                 (b"map\n..\n.\nend\n", ".*bad.txt:3: this row is 1 tiles wide"),
                                 (b"\nname Spa\xdf\n", ".*bad.txt:2: this is not UTF-8")):
            with self.subTest(message):
                if content:
                    path.write_bytes(content)
                result = self.run_program("ringout-sim", path)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertRegex(result.stderr, rf"\Aringout-sim: {message}.*\n\Z")

    def test_a_wrong_call_exits_with_2(self) -> None:
        for args in [], [SCENARIO, SCENARIO], ["--fast", SCENARIO]:
            self.assertEqual(self.run_program("ringout-sim", *args).returncode, 2)
        self.assertIn("Usage: ringout-sim", self.run_sim("--help"))
        self.assertRegex(self.run_sim("--version"), r"\d+\.\d+\.\d+")

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_a_failure(self) -> None:
        with open("/dev/full", "w") as full:
            result = subprocess.run(self.command("ringout-sim", [SCENARIO]), stdout=full,
                                    stderr=subprocess.PIPE, text=True, timeout=PATIENCE_S)
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot write the output", result.stderr)
