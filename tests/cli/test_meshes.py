"""Mesh and grid files, and the refusal of faulty ones and of faulty sweeps."""

import itertools
import math
import struct

import test_cli

MM = "SET UNITS (mm_kg_s)\n"
QUADS = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


def box(low=(0, 0, 0), high=(2, 3, 4)):
    corners = list(itertools.product(*zip(low, high)))
    return [[corners[k] for k in three] for a, b, c, d in QUADS for three in ((a, b, c), (a, c, d))]


def as_text(triangles):
    facets = ("facet normal 0 0 0\nouter loop\n" + "".join("vertex %r %r %r\n" % p for p in corners) + "endloop\nendfacet\n"
              for corners in triangles)
    return f"solid part\n{''.join(facets)}endsolid part\n".encode()


def as_binary(triangles, header=b""):
    return header.ljust(80) + struct.pack("<I", len(triangles)) + b"".join(
        struct.pack("<12fH", 0, 0, 0, *itertools.chain(*corners), 0) for corners in triangles)


def prism_as_obj(outline):
    """Of height 1, with one face for each end."""
    n = len(outline)
    faces = [range(n, 0, -1), range(n + 1, 2 * n + 1)]
    faces += [(k + 1, (k + 1) % n + 1, (k + 1) % n + 1 + n, k + 1 + n) for k in range(n)]
    return ("".join(f"v {x} {y} {z}\n" for z in (0, 1) for x, y in outline)
            + "".join("f " + " ".join(f"{k - 2 * n - 1}//1" for k in face) + "\n" for face in faces)).encode()


class Meshes(test_cli.PawlTest):
    def load(self, content, then="", options="", shape="MESH", status=0):
        (self.folder / "part").write_bytes(content)
        macro = f'{MM}CREATE OBJECT (p, {shape}, "part"{options})\n{then}\n'
        return self.run_macro(macro, "--strict", "--overwrite", status=status).stderr

    def check(self, content, volume, centre=(1, 1.5, 2), options="", within=1e-9):
        self.load(content, f"EXPECT (VOLUME(p), {volume}, {within})\nEXPECT (POSITION(p), {centre}, {within})", options)

    def refuse(self, content, *words, **how):
        message = self.load(content, status=2, **how)
        for word in words:
            self.assertIn(word, message)

    def test_forms_of_stl(self):
        text = as_text(box())
        for content in (text, b"\xef\xbb\xbf" + text.upper().replace(b"\n", b"\r\n"), as_binary(box()),
                        as_binary(box(), b"solid part")):
            self.check(content, 24)
        self.check(text, 24000, (10, 15, 20), ", UNIT = 1[cm]")

    def test_concave_faces_of_obj(self):
        comb = [(0, 0), (2.5, 0), (5, 0), (5, 3), (4, 3), (4, 1), (3, 1), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
        for angle in (0, 0.3, math.pi / 2, 2, 4):
            c, s = math.cos(angle), math.sin(angle)
            turned = [(c * x - s * y, s * x + c * y) for x, y in [*comb, (2.5, 14.5 / 11)]]
            self.check(prism_as_obj(turned[:-1]), 11, (*turned[-1], 0.5))

    def test_winding_doubles_and_flat_triangles(self):
        mixed = [corners[::-1] if k % 3 else corners for k, corners in enumerate(box())]
        self.check(as_text([*mixed, mixed[0], [(0, 0, 0), (1, 0, 0), (2, 0, 0)]]), 24)

    def test_cavities_and_solids_that_touch(self):
        self.check(as_text(box() + box((0.5, 1, 1.5), (1.5, 2, 2.5))), 23)
        self.check(as_text(box() + box((2, 0, 0), (4, 3, 4))), 48, (2, 1.5, 2))
        self.check(as_text(box() + box((2, 3, 0), (4, 6, 4))), 48, (2, 3, 2))
        self.assertIn("overlap", self.load(as_text(box() + box((1, 1, 1), (5, 5, 5))), status=1))

    def test_gaps_and_t_junctions(self):
        (a, b, c), *rest = box()
        self.check(as_text([[(1e-5, 0, 0), b, c], *rest]), 24, within=1e-4)
        gaping = as_text([[(0.01, 0, 0), b, c], *rest])
        self.refuse(gaping, "FIXED", "open at 4 edges")
        self.check(gaping, 24, options=", TOLERANCE = 0.02", within=0.1)
        split = as_text([[a, (0, 0, 1), c], [(0, 0, 1), b, c], *rest])
        self.refuse(split, "FIXED", "T-junctions")
        self.check(split, 24, options=", TOLERANCE = 1e-6")

    def test_faulty_files(self):
        text = as_text(box())
        self.refuse(text.replace(b"vertex 0 0 4", b"vertex 0 x 4", 1), "part:5:10")
        self.refuse(text[: text.rindex(b"endloop")], "ends within a facet")
        self.refuse(as_binary(box(), b"solid")[:-60], "states 12 triangles but holds 10")
        self.refuse(as_binary([[(0, 0, math.nan)] * 3]), "triangle 1")
        self.refuse(b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n", "part:4:7", "no vertex 4")
        self.refuse(b"v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n", "has an area")
        self.refuse(b"", "no faces")

    def throw(self, start, speed, ends_at):
        return (f"SET CONTACT (RESTITUTION = 1, FRICTION = 0)\n"
                f"CREATE OBJECT (ball, SPHERE, {start}, 0.1, VELOCITY = (0, 0, {speed}))\nRUN (1)\n"
                f"EXPECT (POSITION.Z(ball), {ends_at}, 0.02)")

    def test_sides_of_a_sheet(self):
        sheet = b"v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nf 1 2 3 4\n"
        for options, from_above, from_below in (("", 0.6, -0.6), (", ONE_SIDED = TRUE", 0.6, 0.4),
                                                (", ONE_SIDED = TRUE, FLIP = TRUE", -0.4, -0.6)):
            self.load(sheet, self.throw((1, 1, 0.6), -1, from_above), ", FIXED = TRUE" + options)
            self.load(sheet, self.throw((1, 1, -0.6), 1, from_below), ", FIXED = TRUE" + options)
        self.load(as_text(box()), self.throw((1, 1, 0.6), -1, 0.6), ", FIXED = TRUE, SHEET = TRUE")

    def test_grids(self):
        """Each has a level cell at z = 3 round (2.5, 2.5)."""
        points = b"2\t3\n2\t2\n3\t3\n2\t3\n3\t3\n3\t3\n"
        heights = b"0,1,2,3\n1,2,1,1\n2,6,3,3\n3,6,3,3\n"
        sections = b"0\t1\t2\t3\n1\t2\t1\t1\n2\t6\t\t\n3\t6\t\t\n"
        for content, kind in ((points, 1), (heights, 2), (sections, 2), (sections.replace(b"\t\t", b"\t0\t0"), 2)):
            self.load(content, self.throw((2.7, 2.5, 3.6), -1, 3.6), f", {kind}", "GRID")
        self.refuse(points + b"1\t1\n", "part:7", "threes", options=", 1", shape="GRID")
        self.refuse(heights.replace(b"3,6", b"1,6"), "part:4:1", "only rise", options=", 2", shape="GRID")
        self.refuse(heights.replace(b"2,6", b"2,"), "part:3", "missing", options=", 2", shape="GRID")

    def test_faulty_sweeps(self):
        for path, options, words in (("0, 0, 0, 9, 0, 0, 9, 3, 0, 0, 3, 0", "", "between (9, 0, 0) and (9, 3, 0)"),
                                     ("0, 0, 0, 0, 9, 0, 9, 9, 0, 5, 9, 0", "", "straight back at (9, 9, 0)"),
                                     ("0, 0, 0, 9, 0, 0, 9, 9, 0, 0, 9, 0", ", UP = (1, 0, 0)", "UP"),
                                     ("0, 0, 0, 9, 0, 0, 9, 9, 0, 0, 9, 0", ", TOLERANCE = 1e-11", "triangles")):
            done = self.run_macro(f"{MM}CREATE ELEMENT (c, CIRCLE, 0, 0, 0, 0, 0, 1, 2)\nCREATE ELEMENT (way, POLYLINE, 4)\n"
                                  f"DATA ({path})\nCREATE OBJECT (p, SWEPT, c, way{options})\n", status=2)
            self.assertIn(words, done.stderr)
