"""Levels as game engines export them: hidden nodes, physics shapes and meaningful names."""

import unittest
from typing import Any

from geometry import Faces, Gltf, box, flipped, floor, obj
from workbench import Workbench

GROUND = floor(-6, 6, -6, 6)
SCREEN = box(-0.2, 0.2, -6, 6, 0, 3)
POST = box(-0.2, 0.2, -0.5, 0.5, 0, 3)
HIDDEN = {"KHR_node_visibility": {"visible": False}}
WALL_SHAPE = {"type": "box", "box": {"size": [0.4, 6, 12]}}

# Whether one can walk across, and see across.
OPEN, SOLID, FENCE = (True, True), (False, False), (False, True)


def on_ground() -> Gltf:
    gltf = Gltf()
    gltf.node("Ground", mesh=gltf.mesh(GROUND))
    return gltf


def omi(role: str) -> dict[str, Any]:
    return {"OMI_physics_body": {role: {"shape": 0}}}


class EngineLevel(Workbench):
    def said(self, level: str) -> str:
        return "\n".join(self.report("bake", level, "--dry-run")["warnings"])


class ExtensionTest(EngineLevel):
    def with_shape(self, gltf: Gltf, shape: dict[str, Any]) -> str:
        return self.write(
            "a.gltf", gltf.text(extensions={"OMI_physics_shape": {"shapes": [shape]}})
        )

    def test_a_hidden_node_and_all_under_it_are_left_out(self) -> None:
        gltf = on_ground()
        shown = {"KHR_node_visibility": {"visible": True}}
        wall = gltf.node("Wall", mesh=gltf.mesh(SCREEN), extensions=shown)
        gltf.node("Old", children=[wall], extensions=HIDDEN)
        self.write("a.gltf", gltf.text(extensionsRequired=["KHR_node_visibility"]))
        self.assertEqual(self.effects("a.gltf"), OPEN)
        self.assertIn("'Wall': left out, as the file hides it", self.said("a.gltf"))
        self.assertEqual(self.effects("a.gltf", "--set=level.block_movement_only=Wall"), FENCE)
        self.assertIn("hides it", self.enfilade("check", "a.gltf", "--strict").stderr)

    def test_a_required_extension_is_refused_unless_it_is_read_or_for_looks(self) -> None:
        for name in ("CESIUM_RTC", "KHR_gaussian_splatting", "ACME_displaced_geometry"):
            self.write("a.gltf", on_ground().text(extensionsRequired=[name]))
            self.assertIn(f"needs the extension {name}", self.error("bake", "a.gltf"))
        looks = ["KHR_materials_unlit", "KHR_texture_basisu", "KHR_lights_punctual"]
        self.assertEqual(
            self.said(self.write("a.gltf", on_ground().text(extensionsRequired=looks))), ""
        )

    def test_each_physics_shape_has_its_size(self) -> None:
        for kind, fields, half_width, half_height in (
            ("box", {"size": [2, 4, 2]}, 1, 2),
            ("sphere", {"radius": 2}, 2, 2),
            ("cylinder", {"radius": 1, "height": 6}, 1, 3),
            ("capsule", {"radius": 1, "height": 6}, 1, 3),
            ("capsule", {"radiusTop": 1, "radiusBottom": 1, "height": 6}, 1, 4),
        ):
            for shape in ({"type": kind, kind: fields}, {"type": kind, **fields}):
                gltf = Gltf()
                gltf.node("Shape", translation=(0, 10, 0), extensions=omi("collider"))
                most = self.report("bake", self.with_shape(gltf, shape), "--dry-run")["bounds"][
                    "max"
                ]
                self.assertAlmostEqual(most["x"], half_width, 2, shape)
                self.assertAlmostEqual(most["y"], 10 + half_height, 2, shape)

    def test_colliders_are_solid_even_when_hidden_and_triggers_are_not(self) -> None:
        early = {"OMI_physics_shape": {"shape": 0}}
        for extensions, body, expected in (
            (omi("collider"), {}, SOLID),
            (omi("collider"), HIDDEN, SOLID),
            (omi("trigger"), {}, OPEN),
            (early, {"OMI_physics_body": {"type": "static"}}, SOLID),
            (early, {"OMI_physics_body": {"type": "trigger"}}, OPEN),
        ):
            gltf = on_ground()
            gltf.node("Body", children=[gltf.node("Shape", extensions=extensions)], extensions=body)
            self.assertEqual(self.effects(self.with_shape(gltf, WALL_SHAPE)), expected, extensions)

    def test_a_convex_shape_fills_the_gaps_of_its_mesh_and_a_trimesh_does_not(self) -> None:
        posts = flipped(box(-0.2, 0.2, -6, -5, 0, 3) + box(-0.2, 0.2, 5, 6, 0, 3))
        for kind, expected in (("convex", SOLID), ("trimesh", OPEN)):
            gltf = on_ground()
            gltf.node("Shape", extensions=omi("collider"))
            shape = {"type": kind, kind: {"mesh": gltf.mesh(posts)}}
            self.assertEqual(self.effects(self.with_shape(gltf, shape)), expected, kind)

    def test_a_collider_can_be_the_floor(self) -> None:
        gltf = Gltf()
        gltf.node("Floor", translation=(0, -0.5, 0), scale=(-12, 1, 12), extensions=omi("collider"))
        self.assertEqual(self.effects(self.with_shape(gltf, {"type": "box"})), OPEN)

    def test_khronos_colliders_are_solid_too(self) -> None:
        gltf = on_ground()
        body = {"KHR_physics_rigid_bodies": {"collider": {"geometry": {"shape": 0}}}}
        gltf.node("Wall", extensions=body)
        self.write(
            "a.gltf", gltf.text(extensions={"KHR_implicit_shapes": {"shapes": [WALL_SHAPE]}})
        )
        self.assertEqual(self.effects("a.gltf"), SOLID)

    def test_a_shape_that_cannot_be_read_is_named(self) -> None:
        gltf = on_ground()
        gltf.node("Hill", extensions=omi("collider"))
        self.with_shape(gltf, {"type": "heightmap"})
        self.assertRegex(self.error("bake", "a.gltf"), "'Hill'.*'heightmap'")
        self.assertEqual(self.effects("a.gltf", "--set=level.ignore=Hill"), OPEN)
        self.write("a.gltf", gltf.text())
        self.assertRegex(self.error("bake", "a.gltf"), "'Hill'.*no physics shape 0")


class NameTest(EngineLevel):
    def levels(self, objects: dict[str, Faces]) -> list[str]:
        """The ground and those objects, in each format."""
        gltf = on_ground()
        text = obj(GROUND, "o Ground")
        for name, faces in objects.items():
            gltf.node(name, mesh=gltf.mesh(faces))
            text += obj(faces, f"o {name}")
        return [self.write("a.gltf", gltf.text()), self.write("a.obj", text)]

    def test_a_name_does_what_its_engine_means_and_is_told_of(self) -> None:
        for name, expected in (
            ("Wall-noimp", OPEN),
            ("Wall_NoImp.002", OPEN),
            ("Wall-occonly", OPEN),
            ("trigger.001", OPEN),
            ("Trigger (2)", OPEN),
            ("clip_01", FENCE),
            ("Wall-colonly", SOLID),
            ("UCX_Wall", SOLID),
        ):
            for level in self.levels({name: SCREEN}):
                self.assertEqual(self.effects(level), expected, name)
                self.assertIn(f"'{name}'", self.said(level))

    def test_other_names_are_solid_with_no_word(self) -> None:
        for name in ("Origin", "Wall-col", "Trigger room", "Eclipse", "Wall_LOD1"):
            for level in self.levels({name: SCREEN}):
                self.assertEqual((self.effects(level), self.said(level)), (SOLID, ""), name)

    def test_a_hull_stops_feet_and_its_mesh_stops_sight(self) -> None:
        high = box(-0.2, 0.2, -6, 6, 2.5, 3)
        for level in self.levels({"UCX_Fence_01": SCREEN, "Fence": high}):
            self.assertEqual(self.effects(level), FENCE)
        for level in self.levels({"Tree": SCREEN, "UBX_Tree": POST}):
            self.assertEqual(self.effects(level), (True, False))

    def test_only_the_finest_level_of_detail_counts(self) -> None:
        for level in self.levels({"Arch_LOD1": SCREEN, "Arch_LOD0": box(-1, 1, 5, 6, 0, 3)}):
            self.assertEqual(self.effects(level), OPEN)
            self.assertIn("'Arch_LOD1': left out", self.said(level))

    def test_godots_navmesh_is_the_navmesh(self) -> None:
        for level in self.levels({"Path-navmesh": floor(-5, 5, -1, 1, 0.2)}):
            self.assertEqual(self.report("bake", level)["walkable_area"], 20)
            baked = self.report("bake", level, "--set=level.ignore=Path*")
            self.assertGreater(baked["walkable_area"], 100)

    def test_a_rule_that_names_the_object_comes_first(self) -> None:
        for level in self.levels({"Wall-noimp": SCREEN}):
            self.assertEqual(self.effects(level), OPEN)
            self.assertEqual(self.effects(level, "--set=level.block_movement_only=Wall*"), FENCE)

    def test_a_suffix_holds_for_the_children(self) -> None:
        gltf = on_ground()
        gltf.node("Guides-noimp", children=[gltf.node("Cube", mesh=gltf.mesh(SCREEN))])
        self.assertEqual(self.effects(self.write("a.gltf", gltf.text())), OPEN)

    def test_helper_textures_do_what_they_do_in_quake(self) -> None:
        for material, expected in (("common/trigger", OPEN), ("TOOLS/TOOLSCLIP", FENCE)):
            self.write("q.obj", obj(GROUND) + obj(SCREEN, f"usemtl {material}"))
            self.assertEqual(self.effects("q.obj"), expected, material)


if __name__ == "__main__":
    unittest.main()
