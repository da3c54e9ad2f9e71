"""Drawing files, and the refusal of faulty outlines."""

import math
import struct

import test_cli

MM = "SET UNITS (mm_kg_s)\n"


def record(kind, *tags):
    return [(0, kind), *zip(tags[::2], tags[1::2])]


def section(name, *records):
    return [(0, "SECTION"), (2, name), *(tag for one in records for tag in one), (0, "ENDSEC")]


def drawing(*entities, blocks=(), layers=(), unit=4):
    return [*section("HEADER", [(9, "$INSUNITS"), (70, unit)]), *section("TABLES", *layers),
            *section("BLOCKS", *blocks), *section("ENTITIES", *entities), (0, "EOF")]


def as_text(tags):
    return "".join(f"{code:3}\r\n{value}\r\n" for code, value in tags).encode()


def as_binary(tags, code_format):
    def value_of(code, value):
        return value.encode() + b"\0" if isinstance(value, str) else struct.pack("<h" if 60 <= code < 80 else "<d", value)

    return b"AutoCAD Binary DXF\r\n\x1a\0" + b"".join(struct.pack(code_format, c) + value_of(c, v) for c, v in tags)


def circle(radius, *tags):
    return record("CIRCLE", 10, 0, 20, 0, 40, radius, *tags)


class Drawings(test_cli.PawlTest):
    def macro(self, text, status=0):
        (self.folder / "main.macro").write_text(MM + text)
        return self.pawl("run", "main.macro", "--strict", "--overwrite", status=status)

    def check(self, content, area, centre=None, options="", reader="DXF", within=1e-9):
        (self.folder / "part").write_bytes(content if isinstance(content, bytes) else as_text(content))
        self.macro(f'IMPORT {reader} (e, FILENAME, "part"{options})\nCREATE OBJECT (p, PRISM, e, 1)\n'
                   f"EXPECT (VOLUME(p) / {area}, 1, {within})\n"
                   + (f"EXPECT (POSITION(p), {(*centre, 0.5)}, 1e-4)\n" if centre else ""))

    def test_bulges_units_and_binary_forms(self):
        tags = drawing(record("LWPOLYLINE", 70, 1, 10, 0, 20, 0, 10, 4, 20, 0, 42, 1, 10, 4, 20, 2, 10, 0, 20, 2), unit=1)
        for content in (tags, as_binary(tags, "<B"), as_binary(tags, "<H")):
            self.check(content, (8 + math.pi / 2) * 25.4**2)

    def test_mirrored_arc(self):
        arc = record("ARC", 10, 5, 20, 0, 40, 3, 230, -1, 50, 270, 51, 90)
        self.check(drawing(arc, record("LINE", 10, -5, 20, 3, 11, -5, 21, -3)), 4.5 * math.pi, (-5 - 4 / math.pi, 0))

    def test_nested_blocks_with_a_stretched_array(self):
        blocks = [record("BLOCK", 2, "dot", 10, -1, 20, 0), circle(1), record("ENDBLK"),
                  record("BLOCK", 2, "row"), record("INSERT", 2, "DOT", 41, 2, 70, 3, 44, 10), record("ENDBLK")]
        self.check(drawing(record("INSERT", 2, "row", 10, 100, 20, 0, 50, 90), blocks=blocks), 6 * math.pi, (100, 12),
                   within=2e-5)

    def test_ellipse_and_splines(self):
        half = record("ELLIPSE", 10, 0, 20, 0, 11, 6, 21, 0, 40, 0.5, 41, 0, 42, math.pi)
        base = record("LINE", 10, -6, 20, 0, 11, 6, 21, 0)
        self.check(drawing(half, base), 9 * math.pi, (0, 4 / math.pi), within=2e-5)
        knots = [40, 0] * 3 + [40, 1] * 3
        self.check(drawing(record("SPLINE", 71, 2, *knots, 10, -6, 20, 0, 10, 0, 20, 6, 10, 6, 20, 0), base), 24, within=2e-5)
        arc = record("SPLINE", 71, 2, *knots, 41, 1, 41, 0.5**0.5, 41, 1, 10, -6, 20, 0, 10, 0, 20, 6, 10, 6, 20, 0)
        self.check(drawing(arc, base), 18 * math.pi - 36, within=1e-6)
        self.check(drawing(record("SPLINE", 11, -6, 21, 0, 11, 0, 21, 4, 11, 6, 21, 0), base), 30, within=2e-5)

    def test_layers(self):
        tags = drawing(circle(5), circle(4, 8, "Cold"), circle(3, 8, "Off"), circle(2, 67, 1), record("TEXT", 1, "A"),
                       layers=[record("LAYER", 2, "Cold", 70, 1), record("LAYER", 2, "Off", 62, -7)])
        self.check(tags, 25 * math.pi)
        self.check(tags, 7 * math.pi, options=', LAYER = "cold, off"')

    def test_text_files(self):
        for text in ("ARC\n0,0\n1.5,0\n-1.5,0\nLINE\n-1.5, 0\n1.5, 0\n", "Lid\r\narc;\r\n0;0\r\n1,5;0\r\n-1,5;0\r\nline\r\n-1,5\t0\r\n1,5\t0"):
            self.check(text.encode(), 1.125 * math.pi, reader="COLLECTION_LINE_ARC")
        self.check(b"x [cm],y [cm],z [cm]\n0,0,0\n4,0,0\n0,3,0\n0,0,0\n", 600, reader="POLYLINE")

    def test_export_reads_back_the_same(self):
        self.macro('CREATE ELEMENT (g, GEAR, 11, 2)\nEXPORT DXF (g, FILENAME, "g.dxf")\n')
        first = (self.folder / "main.out/drawings/g.dxf").read_bytes()
        (self.folder / "g.dxf").write_bytes(first)
        self.macro('IMPORT DXF (g, FILENAME, "g.dxf")\nEXPORT DXF (g, FILENAME, "g.dxf")\n')
        self.assertEqual((self.folder / "main.out/drawings/g.dxf").read_bytes(), first)

    def test_a_merged_file_has_its_own_elements_and_units(self):
        (self.folder / "inch.macro").write_text(
            "SET UNITS (in_lbf_s)\nFUNCTION f(a) = 0.5 * (1 - COS(a))\nCREATE ELEMENT (e, CAM, f, 1, FLAT)\n"
            "CREATE OBJECT (p, PRISM, ALL, 1)\nEXPECT (VOLUME(p), PI * 1.5^2, 1e-6)\nEXPECT (MIN_CURVATURE_RADIUS(e), 1.5, 1e-9)\n")
        self.macro('CREATE ELEMENT (stray, LINE, 0, 0, 0, 1, 0, 0)\nMERGE MODEL ("inch.macro", NAME = m)\n'
                   "EXPECT (MIN_CURVATURE_RADIUS(m.e), 38.1, 1e-9)\n")

    def test_refusals(self):
        (self.folder / "bare").write_bytes(as_text(drawing(circle(1), unit=0)))
        (self.folder / "cut").write_bytes(as_text(drawing(circle(1))[:-2]))
        endless = [record("BLOCK", 2, "a"), record("INSERT", 2, "a"), record("ENDBLK")]
        (self.folder / "endless").write_bytes(as_text(drawing(record("INSERT", 2, "a"), blocks=endless)))
        disc, prism = "CREATE ELEMENT (e, CIRCLE, 0, 0, 0, 0, 0, 1, 5)\n", "CREATE OBJECT (p, PRISM, ALL, 1)"
        for text, part in [
            ("CREATE ELEMENT (e, POLYLINE, 4)\nDATA (0,0,0, 4,0,0, 0,4,0, 0,0.5,0)\n" + prism, "gap of 0.5 between the loose ends at (0, 0) and (0, 0.5)"),
            ("CREATE ELEMENT (e, POLYGON, 4)\nDATA (0,0,0, 4,4,0, 4,0,0, 0,4,0)\n" + prism, "itself at (2, 2)"),
            ("CREATE ELEMENT (e, POLYGON, 4)\nDATA (0,0,0)\n" + prism, "1 of its 4 points"),
            (disc + "CREATE ELEMENT (f, CIRCLE, 0, 8, 0, 0, 0, 1, 5)\n" + prism, "touches another at ("),
            (disc + "CREATE ELEMENT (f, CIRCLE, 0, 20, 0, 0, 0, 1, 5)\nCREATE OBJECT (p, PRISM, e, 1, HOLES = f)", "not all of these holes"),
            (disc + "CREATE OBJECT (p, REVOLVED, e)", "below the axis at (0, -5)"),
            (disc + "OFFSET ELEMENT (e, -6)", "nothing is left"),
            (disc + 'EXPORT DXF (e, FILENAME, "../e.dxf")', "without a folder"),
            ('IMPORT DXF (e, FILENAME, "bare")', "UNIT = 1[mm]"),
            ('IMPORT DXF (e, FILENAME, "bare", UNIT = 1, LAYER = "x")', "layer X; expected 0"),
            ('IMPORT DXF (e, FILENAME, "cut")', "ends before"),
            ('IMPORT DXF (e, FILENAME, "endless")', "holds itself"),
            ("CREATE ELEMENT (e, GEAR, 8, 1, SHIFT = 1)", "flanks meet"),
            ("FUNCTION f(a) = 1 - COS(6 * a)\nCREATE ELEMENT (e, CAM, f, 10, FLAT)", "undercut at"),
            ("FUNCTION f(a) = a\nCREATE ELEMENT (e, CAM, f, 10, KNIFE)", "lift jumps"),
            ("FUNCTION f(a) = PI - ABS(a - PI)\nCREATE ELEMENT (e, CAM, f, 10, ROLLER, ROLLER_RADIUS = 1)", "slope jumps"),
        ]:
            with self.subTest(part):
                self.assertIn(part, self.macro(text, status=2).stderr)
