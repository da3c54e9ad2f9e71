"""Runs the example plug-in EXAMPLE, and those in the folder PLUGINS."""

import os
import re
import shutil
from pathlib import Path
from unittest import mock

import test_cli

EXAMPLE = os.environ["EXAMPLE"]
FLOAT = (Path(__file__).resolve().parents[2] / "tools/plugin/float_on_waves.macro").read_text(encoding="utf-8")
METHODS = "EXPLICIT", "ADAPTIVE"
SI = "SET UNITS (m_kg_s)\n"


def library(name):
    return os.path.join(os.environ["PLUGINS"], name + ".so")


class PluginTest(test_cli.PawlTest):
    plugin = ""

    def play(self, macro, *options, status=0):
        return self.run_macro(macro, "--overwrite", "--strict", "--plugin", self.plugin, *options, status=status)

    def refused(self, macro, message, *options, status=2):
        with self.subTest(message):
            self.assertRegex(self.play(macro, *options, status=status).stderr, message)

    def log(self):
        return (self.out / "run.log").read_text(encoding="utf-8")

    def fingerprint(self):
        return re.search(r"State fingerprint (\w+)", self.log())[1]


class Example(PluginTest):
    plugin = EXAMPLE

    def test_meets_the_closed_form(self):
        for method in "ADAPTIVE", "EXPLICIT, STEP = 2e-4":
            for harmonics in 1, 5:
                with self.subTest(method=method, harmonics=harmonics):
                    self.play(FLOAT.replace("AUTO", method), "--set", f"harmonics={harmonics}")
                    self.assertIn("2 of 2 expectations held", self.log())
        self.assertRegex(self.log(), r"Plug-in: float_on_waves, from .*; it adds WAVE\n")
        self.assertIn("float_on_waves: the float has risen", self.log())

    def test_recording_and_threads_change_no_bit(self):
        crowd = "CREATE CLUSTER (c)\nFOR n = 1 TO 900\nADD PARTICLE (c, n, 0, 0, 0.1)\nEND FOR\n"
        model = FLOAT[: FLOAT.index("RUN (")]
        for method, more in ("ADAPTIVE", ""), ("EXPLICIT", crowd):
            self.play(f"{model}{more}RUN (0.3, METHOD = {method})", "--threads", "1")
            first = self.fingerprint()
            more += "RECORD (a, ACCELERATION(float))\n"
            self.play(f"{model}{more}RUN (0.3, METHOD = {method}, RECORD_EVERY = 7e-5)", "--threads", "2")
            self.assertEqual(self.fingerprint(), first)

    def test_refuses_its_parameters_at_the_run(self):
        self.refused(FLOAT, r"model.macro:22:1: error: plug-in float_on_waves: there are no such", "--set", "g=-1")
        self.assertFalse(self.out.exists())

    def test_check(self):
        self.write(FLOAT)
        self.assertIn("Plug-in: float_on_waves", self.pawl("check", "model.macro", "--plugin", EXAMPLE).stdout)
        self.write(FLOAT.replace("PARAMETER roll_damping", "PARAMETER roll_dampign").replace(" roll_damping,", " 8,"))
        done = self.pawl("check", "model.macro", "--plugin", EXAMPLE, status=2)
        self.assertIn("no roll_damping; did you mean roll_dampign?", done.stderr)


class Loading(PluginTest):
    plugin = library("functions")

    def test_refusals(self):
        for file, message in [
            ("libm.so.6", "there is no file libm.so.6"),
            (".", "there is no file"),
            ("model.macro", "cannot be loaded .* -shared"),
            (library("no_version"), "has no pawlPluginVersion"),
            (library("no_entry"), "has no pawlPluginLoad"),
            (library("next_minor"), r"version 1\.\d+ of the plug-in interface, and this pawl has .*; rebuild"),
            (library("next_major"), r"version 2\.\d+ of the plug-in interface"),
            (self.plugin, "is given twice"),
        ]:
            self.refused(SI, message, "--plugin", file)

    def test_a_bare_name_is_in_the_current_folder(self):
        shutil.copy(EXAMPLE, self.folder / "sea.so")
        self.play(SI + "EXPECT (WAVE(1, 1), sine(1), 0)", "--plugin", "sea.so")

    def test_bad_functions(self):
        for extra, message in [
            ({"EXTRA": "2x"}, "cannot name a function"),
            ({"EXTRA": ""}, "cannot name a function"),
            ({"EXTRA": "time"}, "TIME is a reserved word"),
            ({"EXTRA": "SINE"}, "already added a function SINE"),
            ({"EXTRA": "f", "ARGUMENTS": "7"}, "give it 0 to 6"),
            ({"EXTRA": "f", "ARGUMENTS": "-1"}, "give it 0 to 6"),
        ]:
            with mock.patch.dict(os.environ, extra):
                self.refused(SI, "plug-in functions.so: addFunction: .*" + message)


class Functions(PluginTest):
    plugin = library("functions")

    def test_values_and_slopes(self):
        self.play(SI + """
            EXPECT (digits(1, 2, 3, 4, 5, 6) + Answer(), 123498, 0)
            EXPECT (DERIVATIVE(sine, 1), COS(1), 1e-11)
            EXPECT (DERIVATIVE(root, 1e-4), 50, 1e-4)
            EXPECT (DERIVATIVE(sloped, 1), 7, 0)
            EXPECT (INTEGRAL(sine, 0, PI), 2, 1e-9)
            CREATE OBJECT (b, POINT_MASS, 0, 0, 0, 1)
            SET MOTION (b, POSITION = (sine(3 * TIME), 0, 0))
            RECORD (undefined, root(-1 - TIME))
            RUN (1)
            EXPECT (VELOCITY.X(b), 3 * COS(3), 1e-10)
            EXPECT (ACCELERATION.X(b), -9 * SIN(3), 1e-7)
            EXPECT (root(POSITION.X(b)), SQRT(SIN(3)), 1e-12)""")

    def test_hiding(self):
        with mock.patch.dict(os.environ, {"EXTRA": "COS"}):
            self.play(SI + """
                FUNCTION sine(x) = 2 * x
                EXPECT (COS(0) + DERIVATIVE(COS, 1), 42, 0)
                EXPECT (sine(1) + DERIVATIVE(sine, 1), 4, 0)""")

    def test_refusals(self):
        self.refused(SI + "PRINT (sine(1, 2))", "2:8: error: expected the plug-in's sine with 1, found 2")
        self.refused(SI + "PRINT (digit(1, 2))", "did you mean digits")
        self.refused(SI + "PRINT (sine((1, 2, 3)))", "2:13: error: expected a number")
        self.refused(SI + "PRINT (root(-1))", r"2:8: error: the plug-in's root\(-1\) is not a finite")
        for argument in "0.5 - TIME", "-1":
            macro = f"CREATE OBJECT (b, POINT_MASS, 0, 0, 0, 1)\nCREATE FORCE (f, b, 0, 0, 0, FORCE = (root({argument}), 0, 0))"
            self.refused(SI + macro + "\nRUN (1)", "3:39: .*not a finite number", status=3)


def scene(act, rest, who="b"):
    """The text `rest` starts on line 8."""
    return f"""{SI}LET act = "{act}"
LET who = "{who}"
LET load = (2, 0, 0)
STATE memory = 0
CREATE OBJECT (b, RIGID, 0, 0, 0, MASS = 1, INERTIA = (1, 2, 2.5))
CREATE OBJECT (other, POINT_MASS, 9, 9, 9, 1)
{rest}"""


class Runs(PluginTest):
    plugin = library("actor")

    def holds(self, act, rest, who="b"):
        for method in METHODS:
            with self.subTest(act=act, who=who, method=method):
                self.play(scene(act, rest.replace("RUN (1", f"RUN (1, METHOD = {method}"), who))

    def test_loads_are_those_of_a_force_element(self):
        for act, who, element in [
            ("push", "b", "0, 0, 0, FORCE = load"),
            ("push", "tip", "0, 1, 0, FORCE = load"),
            ("thrust", "tip", "0, 1, 0, FORCE = load, FRAME = BODY"),
            ("lever", "b", "0, 1, 0, FORCE = load"),
            ("twist", "b", "0, 0, 0, MOMENT = load, FRAME = BODY"),
        ]:
            self.holds(act, f"""{"LET is_marker = TRUE" if who == "tip" else ""}
                CREATE OBJECT (twin, RIGID, 0, 0, 0, MASS = 1, INERTIA = (1, 2, 2.5), ANGULAR_VELOCITY = (1, 2, 3))
                SET PROPERTY (b, ANGULAR_VELOCITY, 1, 2, 3)
                CREATE MARKER (tip, b, 0, 1, 0)
                CREATE FORCE (f, twin, {element})
                RUN (1)
                EXPECT (POSITION(b), POSITION(twin), 1e-9)
                EXPECT (ANGULAR_VELOCITY(b), ANGULAR_VELOCITY(twin), 1e-9)
                EXPECT (memory, {"VELOCITY.X(tip)" if act == "lever" else 0}, 1e-12)""", who)

    def test_full_names(self):
        parts = """CREATE CLUSTER (ball)
            ADD PARTICLE (ball, 0, 5, 0, 0.1)
            ADD PARTICLE (ball, 0, 7, 0, 0.1)
            BEGIN SUBSYSTEM bogie[-1]
              CREATE OBJECT (frame, POINT_MASS, 0, 0, 0, 4)
            END SUBSYSTEM
            RUN (1)
            """
        for who in "ball[2]", "BOGIE[-1].frame":
            self.holds("push", parts + f"EXPECT (VELOCITY.X({who}) * MASS({who}), 2, 1e-9)", who)
        for who, message in [
            ("ball[3]", "ball has 2 particles"),
            ("bogie[-1].fram", "did you mean frame"),
            ("frame", r"did you mean bogie\[-1\].frame"),
            ("ball", "ball is a cluster; expected"),
            ("load", "load is a vector; expected"),
            ("b +", "is no name"),
            ("ball[b]", "is no name"),
        ]:
            self.refused(scene("push", parts, who), "14:13: error: plug-in actor: findBody: .*" + message)

    def test_acceleration_between_runs(self):
        self.holds("push", """EXPECT (ACCELERATION.X(b), 0, 0)
            RUN (1)
            SET PROPERTY (b, MASS, 4)
            EXPECT (ACCELERATION.X(b), 0.5, 1e-12)
            LET load = (-8, 0, 0)
            RUN (1)
            EXPECT (VELOCITY.X(b), 0, 1e-9)""")

    def test_a_state_acts_from_the_instant_at_which_it_is_set(self):
        self.holds("latch", """STATE seen = 0
            WHEN memory > 0
              SET VALUE (seen = TIME)
            END WHEN
            RUN (1)
            EXPECT (memory, 0.5, 0.01)
            EXPECT (seen, memory, 0)
            EXPECT (VELOCITY.X(b), memory * (1 - memory), 1e-12)
            EXPECT (POSITION.X(b), memory * (1 - memory)^2 / 2, 1e-12)""")

    def test_until_sees_a_state(self):
        self.holds("latch", "RUN (1, UNTIL = memory > 0)\nEXPECT (REACHED())\nEXPECT (TIME, memory, 1e-12)")

    def test_each_step_ends_once_and_an_integrated_state_may_be_set(self):
        self.holds("count", "SET RATE (memory, 0.5)\nRUN (1, STEP = 1 / 64, CALM = 0.25)\nEXPECT (memory, 64.5, 1e-9)")

    def test_stop(self):
        self.holds("stop", "RUN (1)\nEXPECT (TIME, 0.5, 0.01)")
        self.assertRegex(self.log(), r"(?s)actor: m_kg_s\n.*actor stops the run\n.*halted.*actor: finished\n")
        self.assertIn(",halt,", (self.out / "events.csv").read_text(encoding="utf-8"))

    def test_deleted_body(self):
        rest = "WHEN TIME >= 0.5\nDELETE OBJECT (b)\nEND WHEN\nRUN (1)"
        self.holds("push if there", rest)
        self.refused(scene("push", rest), "b has been deleted; .*exists", status=3)

    def test_check_says_so(self):
        self.play(scene("refuse check", "RUN (1)"))
        self.assertIn("only checked", self.pawl("check", "model.macro", "--plugin", self.plugin, status=2).stderr)

    def test_failures(self):
        for method in METHODS:
            for act, message in [
                ("blow up", r"0\.5\d* s: plug-in actor: addForce: the force on b is \(nan, 0, 0\), which is not finite"),
                ("fail", "plug-in actor: the valve has stuck"),
                ("bad handle", "999 is no handle"),
                ("wrong handle", "memory is a state"),
                ("bad axes", "2 names no axes"),
                ("bad component", "memory has no component 1"),
                ("set in forces", "cannot be done in forces; call it in start, stepEnd or finish"),
                ("keep handles", "a handle of an earlier RUN"),
            ]:
                macro = scene(act, f"RUN (1, METHOD = {method})\n" * 2)
                self.refused(macro, "model.macro:[89]:1: error: at time .*" + message, status=3)
