"""`pawl test` and `pawl diff`."""

import os
import subprocess
import xml.etree.ElementTree as xml

import test_cli
from test_cli import ENDLESS, PATIENCE, PAWL, THROW

UNITS = "SET UNITS (m_kg_s)\n"
GOOD, BAD = UNITS + "EXPECT (1 < 2)\n", UNITS + "EXPECT (1 > 2)\n"


class Test(test_cli.PawlTest):
    def put(self, macros):
        for name, text in macros.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")

    def outcomes(self):
        cases = xml.parse(self.folder / "junit.xml").iter("testcase")
        kinds = ("failure", "error", "skipped")
        return {case.get("file"): "".join(part.tag for part in case if part.tag in kinds) for case in cases}

    def test_each_kind_of_ending(self):
        self.put(
            {
                "m/bad.macro": BAD,
                "m/deep/er/good.macro": GOOD,
                "m/endless.macro": ENDLESS,
                "m/silent.macro": UNITS + "IF (1 > 2)\nEXPECT (1 < 2)\nEND IF\n",
                "m/typo.macro": UNITS + "EXPCT (1)\n",
                "m/notes.txt": "",
            }
        )
        done = self.pawl("test", "m", "--junit", "junit.xml", "--timeout", "1", "--jobs", "3", status=1)
        self.assertEqual(
            list(self.outcomes().items()),
            [
                ("m/bad.macro", "failure"),
                ("m/deep/er/good.macro", ""),
                ("m/endless.macro", "error"),
                ("m/silent.macro", "failure"),
                ("m/typo.macro", "error"),
            ],
        )
        suite = xml.parse(self.folder / "junit.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")], ["5", "2", "2"])
        self.assertIn("1 of 5 passed", done.stdout)
        for message in ("m/bad.macro:2:1: error", "ran no EXPECT", "--timeout"):
            self.assertIn(message, done.stderr)

    def test_a_crash_harms_no_other(self):
        self.put({"a.macro": ENDLESS, "b.macro": GOOD})
        limited = ["sh", "-c", 'ulimit -c 0; ulimit -t 1; exec "$@"', "sh"]  # the kernel kills what takes a second
        words = [*limited, PAWL, "test", ".", "--jobs", "1", "--junit", "junit.xml"]
        self.assertEqual(subprocess.run(words, cwd=self.folder, capture_output=True, timeout=PATIENCE).returncode, 1)
        self.assertEqual(self.outcomes(), {"a.macro": "error", "b.macro": ""})

    def test_any_name_and_message_gives_valid_xml(self):
        names = ["<&>\"']]>.macro", "line\nbreak\t.macro", "é\x01\uffff.macro", os.fsdecode(b"\xff\xc3.macro")]
        self.put({name: BAD + 'PRINT ("]]> <&> é \ufffe")\n' for name in names})
        subprocess.run([PAWL, "test", ".", "--junit", "junit.xml"], cwd=self.folder, capture_output=True)
        self.assertEqual(list(self.outcomes().values()), ["failure"] * 4)
        self.assertLessEqual({*names[:2], "é\ufffd\ufffd.macro"}, set(self.outcomes()))

    def test_nothing_is_left_without_out(self):
        self.put({"a/x.macro": THROW + "RUN (1)\nEXPECT (1 < 2)", "b/x.macro": GOOD, "tmp/.hidden.macro": BAD})
        before = sorted(self.folder.rglob("*"))
        environment = {**os.environ, "TMPDIR": str(self.folder / "tmp")}
        subprocess.run([PAWL, "test", "."], cwd=self.folder, env=environment, capture_output=True, check=True)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

        self.pawl("test", "a", "b", "a/x.macro", "--out", "kept")
        self.assertEqual(sorted(path.parent.name for path in self.folder.glob("kept/*/results.h5")), ["x-2.out", "x.out"])
        self.assertIn("2 of 2", self.pawl("test", ".").stdout)

    def test_options_of_run(self):
        warns = "IF (1 > 2)\nPARAMETER unreached = 1\nEND IF\n"
        self.put({"a.macro": UNITS + "PARAMETER n = 1\nEXPECT (n > 1)\n", "b.macro": GOOD + warns, "lib/c.macro": UNITS})
        command = ("test", ".", "--exclude", "lib")
        self.pawl(*command, status=1)
        self.assertEqual(self.pawl(*command, "--set", "n=2", "--quiet").stdout, "")
        self.pawl(*command, "--set", "n=2", "--set", "unreached=2")
        self.pawl(*command, "--set", "n=2", "--set", "unreached=2", "--strict", status=1)
        self.assertIn("none of the macros", self.pawl(*command, "--set", "m=2", status=2).stderr)

    def test_wall_limit(self):
        self.put({"a.macro": ENDLESS})
        self.pawl("test", ".", "--max-wall", "0.1", "--junit", "junit.xml", status=4)
        self.assertEqual(self.outcomes(), {"a.macro": "skipped"})

    def test_bad_input(self):
        self.assertIn("no file that ends in .macro", self.pawl("test", ".", status=2).stderr)
        self.assertIn("no file or folder", self.pawl("test", "absent", status=2).stderr)
        self.put({"a.macro": GOOD})
        self.assertIn("another --junit", self.pawl("test", ".", "--junit", "a.macro/x.xml", status=2).stderr)


MODEL = (
    THROW
    + """PARAMETER kick = 0
PARAMETER duration = 1
PARAMETER offset = 0
RECORD (root, SQRT(VELOCITY.Y(ball)))
RECORD (alpha, kick * MAX(TIME - 0.65, 0))
RECORD (zeta, (0, 100 * TIME + kick * MAX(TIME - 0.25, 0), 0))
RUN (duration, RECORD_EVERY = 0.1)
RESULT (place, (1, 2, 4 + offset))
"""
)


class DiffOfRuns(test_cli.PawlTest):
    def diff(self, *options, status, macro=MODEL, setting="kick=0"):
        self.run_macro(MODEL, "--out", "a", "--overwrite")
        self.run_macro(macro, "--out", "b", "--overwrite", "--set", setting)
        return self.pawl("diff", "a", "b", *options, status=status).stdout

    def test_nan_equals_nan(self):
        self.assertIn("agree", self.diff(status=0))

    def test_nan_is_no_number(self):
        other = MODEL.replace("SQRT(VELOCITY.Y(ball))", "SQRT(ABS(VELOCITY.Y(ball)))")
        self.assertIn("nan against", self.diff("--atol", "1e9", macro=other, status=1))

    def test_the_earliest_difference_comes_first(self):
        lines = self.diff(setting="kick=1e-9", status=1).splitlines()
        self.assertIn("series zeta.y differs first at time 0.3 s", lines[0])
        self.assertIn("series alpha differs first at time 0.7 s", lines[1])

    def test_tolerances(self):
        # zeta peaks at 101, and is 0.75 apart there. alpha peaks at 0.35.
        self.assertNotIn("zeta", self.diff("--rtol", "0.0075", setting="kick=1", status=1))
        self.assertIn("zeta.y differs first at time 1 s", self.diff("--rtol", "0.007", setting="kick=1", status=1))
        self.diff("--atol", "0.76", setting="kick=1", status=0)
        self.assertIn("result place.z", self.diff("--rtol", "0.19", setting="offset=1", status=1))
        self.diff("--rtol", "0.21", setting="offset=1", status=0)

    def test_one_side_only(self):
        text = self.diff(macro=MODEL.replace("root", "stem").replace("(place", "(spot"), status=1)
        for line in ("series root is only in a", "series stem is only in b", "result spot is only in b"):
            self.assertIn(line, text)
        self.assertIn("11 samples in a and 6 in b", self.diff(setting="duration=0.5", status=1))

    def test_bad_input(self):
        self.diff(status=0)
        self.pawl("diff", "a", "b", "--rtol", "-1", status=2)
        self.pawl("diff", "a", "b", "--atol", "nan", status=2)
        self.assertIn("holds no", self.pawl("diff", "a", "absent", status=2).stderr)
        for name in ("results.h5", "summary.json"):
            (self.folder / "b" / name).write_text("{}")
            self.assertIn(name, self.pawl("diff", "a", "b", status=2).stderr)
        (self.folder / "b" / "summary.json").unlink()
        self.assertIn("pawl resume", self.pawl("diff", "a", "b", status=2).stderr)


class DiffOfSweeps(test_cli.PawlTest):
    def diff(self, *words, status, options=(), macro=MODEL):
        for out, text, vary in (("a", MODEL, ("--vary", "kick=0,1")), ("b", macro, words)):
            self.write(text)
            subprocess.run([PAWL, "sweep", "model.macro", *vary, "--out", out], cwd=self.folder, capture_output=True)
        return self.pawl("diff", "a", "b", *options, status=status).stdout

    def test_same(self):
        self.assertIn("2 cases", self.diff("--vary", "kick=0,1", "--jobs", "1", status=0))

    def test_it_names_the_case(self):
        other = MODEL.replace("kick * MAX(TIME - 0.25", "1.001 * kick * MAX(TIME - 0.25")
        text = self.diff("--vary", "kick=0,1", macro=other, status=1)
        self.assertIn("case 2: series zeta.y differs first at time 0.3 s", text)
        self.assertNotIn("case 1", text)
        self.diff("--vary", "kick=0,1", macro=other, options=("--rtol", "1e-4"), status=0)

    def test_results_and_statuses(self):
        self.assertIn("case 1: result place.z", self.diff("--vary", "kick=0,1", "--set", "offset=1", status=1))
        text = self.diff("--vary", "kick=0,1", macro=MODEL + "EXPECT (kick < 1)", status=1)
        self.assertIn("case 2: the status differs", text)

    def test_other_cases(self):
        self.assertIn("2 cases in a and 3 in b", self.diff("--vary", "kick=0,1,2", status=1))
        self.assertIn("case 2: parameter kick", self.diff("--vary", "kick=0,2", status=1))

    def test_a_sweep_is_no_run(self):
        self.diff("--vary", "kick=0,1", status=0)
        self.run_macro(MODEL)
        self.assertIn("two runs or two sweeps", self.pawl("diff", "a", "model.out", status=2).stderr)
