# Blender runs this with "-- FOLDER", and saves there the scenes of test_import_blender.c.
import math
import os
import random
import sys

import bpy
from mathutils import Vector

folder = sys.argv[-1]
random.seed(1)


def save(name, compress=False):
    bpy.ops.wm.save_as_mainfile(filepath=os.path.join(folder, name), compress=compress)


def named(name, x):
    thing = bpy.context.object
    thing.name = name
    thing.location = (x, 0.3 * x, 0.5)
    return thing


def monkey(name, x, angle=None):
    bpy.ops.mesh.primitive_monkey_add()
    thing = named(name, x)
    for face in thing.data.polygons:
        face.use_smooth = face.index % 11 != 0
    for edge in thing.data.edges:
        edge.use_edge_sharp = edge.index % 7 == 0
    if angle and hasattr(thing.data, "use_auto_smooth"):
        thing.data.use_auto_smooth = True
        thing.data.auto_smooth_angle = angle
    return thing


def cube(name, x):
    bpy.ops.mesh.primitive_cube_add(size=1)
    return named(name, x)


def image(name, color, packed):
    made = bpy.data.images.new(name, 4, 4, alpha=True)
    made.pixels = color * 16
    made.filepath_raw = os.path.join(folder, name + ".png")
    made.file_format = "PNG"
    made.save()
    if packed:
        made.pack()
        os.remove(made.filepath_raw)
    return made


class Material:
    def __init__(self, thing, name):
        self.data = bpy.data.materials.new(name)
        self.data.use_nodes = True
        self.inputs = self.data.node_tree.nodes["Principled BSDF"].inputs
        self.link = self.data.node_tree.links.new
        thing.data.materials.append(self.data)

    def node(self, kind, **settings):
        made = self.data.node_tree.nodes.new(kind if kind.startswith("Node") else "ShaderNode" + kind)
        for name, value in settings.items():
            setattr(made, name, value)
        return made


def shading():
    monkey("Smooth", 0)
    monkey("Auto", 3, 0.6)
    monkey("Split", 6).modifiers.new("Split", "EDGE_SPLIT").split_angle = 0.7
    mesh = monkey("Custom", 9, 1).data
    mesh.normals_split_custom_set_from_vertices(
        [(point.normal + Vector([random.uniform(-0.4, 0.4) for _ in "xyz"])).normalized()
         for point in mesh.vertices])


def materials():
    thing = cube("Painted", -3)
    thing.data.uv_layers.new(name="Second").data[0].uv = (0.3, 0.9)
    wood = Material(thing, "Wood")
    wood.data["drift_sway"] = 0.25
    wood.data.use_backface_culling = True
    wood.data.blend_method, wood.data.alpha_threshold = "CLIP", 0.3
    color = wood.node("TexImage", image=image("color", [1, 0.5, 0, 0.6], False), extension="EXTEND")
    mapping = wood.node("Mapping")
    for name, value in (("Location", (0.1, 0.2, 0)), ("Rotation", (0, 0, 0.5)), ("Scale", (2, 3, 1))):
        mapping.inputs[name].default_value = value
    wood.link(wood.node("UVMap", uv_map="Second").outputs[0], mapping.inputs[0])
    wood.link(mapping.outputs[0], color.inputs[0])
    reroute = wood.node("NodeReroute")
    wood.link(color.outputs[0], reroute.inputs[0])
    wood.link(reroute.outputs[0], wood.inputs["Base Color"])
    wood.link(color.outputs[1], wood.inputs["Alpha"])
    normal = wood.node("NormalMap")
    normal.inputs["Strength"].default_value = 0.7
    bumps = wood.node("TexImage", image=image("normal", [0.5, 0.6, 1, 1], True))
    wood.link(bumps.outputs[0], normal.inputs["Color"])
    wood.link(normal.outputs[0], wood.inputs["Normal"])
    parts = wood.node("SeparateColor")
    wood.link(wood.node("TexImage", image=image("parts", [0.2, 0.4, 0.8, 1], True)).outputs[0],
              parts.inputs[0])
    wood.link(parts.outputs[0], wood.inputs["Roughness"])
    wood.link(parts.outputs[2], wood.inputs["Metallic"])
    glow = Material(thing, "Glow")
    glow.data.blend_method = "BLEND"
    for name, value in (("Base Color", (0.1, 0.2, 0.3, 1)), ("Alpha", 0.4), ("Metallic", 0.25),
                        ("Roughness", 0.75), ("Emission Strength", 4)):
        glow.inputs[name].default_value = value
    (glow.inputs.get("Emission") or glow.inputs["Emission Color"]).default_value = (1, 0.5, 0, 1)
    thing.data.polygons[2].material_index = 1

    thing = cube("Tinted", -5)
    # On points, since the exporter of 3.4 muddles those on corners.
    for index, point in enumerate(thing.data.color_attributes.new("Col", "BYTE_COLOR", "POINT").data):
        point.color = (index / 8, 0.5, 0.1, 1)
    tint = Material(thing, "Tint")
    tint.link(tint.node("VertexColor", layer_name="Col").outputs[0], tint.inputs["Base Color"])
    cube("Plain", -7).data.materials.append(bpy.data.materials.new("Plain"))


def motion():
    parent = cube("Parent", 12)
    parent.rotation_mode, parent.rotation_euler = "ZXY", (0.3, 0.6, 0.9)
    parent.scale, parent.delta_location = (2, 2, 2), (0, 1, 0)
    parent["health"], parent["tag"], parent["path"] = 3, "caf\u00e9", [1.5, 2.5]
    parent["door"] = {"speed": 0.25}
    bpy.context.view_layer.update()
    child = cube("Child", 15)
    child.parent, child.matrix_parent_inverse = parent, parent.matrix_world.inverted()
    for frame, height, turn in ((1, 0.5, 0), (9, 3, 4), (25, 1, 5)):
        child.location.z, child.rotation_euler.y = height, turn
        child.keyframe_insert("location", frame=frame)
        child.keyframe_insert("rotation_euler", frame=frame)
    face = cube("Face", 18)
    face.rotation_mode, face.rotation_axis_angle = "AXIS_ANGLE", (1, 0, 1, 1)
    face.shape_key_add(name="Basis")
    smile = face.shape_key_add(name="Smile")
    for point in smile.data[:4]:
        point.co.x -= 1
    for frame, smile.value in ((1, 0.25), (25, 1)):
        smile.keyframe_insert("value", frame=frame)


def collection(name, thing):
    made = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(made)
    thing.users_collection[0].objects.unlink(thing)
    made.objects.link(thing)
    return made


def arrangement():
    props = collection("Props", cube("Prop", 21))
    props.instance_offset = (21, 6, 0)
    bpy.context.view_layer.layer_collection.children["Props"].exclude = True
    for index in range(2):
        bpy.ops.object.collection_instance_add(collection="Props", rotation=(0, 0, index))
        named("Copy%d" % index, -10 - 2 * index)
    hidden = cube("Hidden", 30)
    hidden.hide_render = True
    hidden.modifiers.new("Bevel", "BEVEL")
    cube("Carried", 2).parent = hidden
    collection("Unseen", cube("Unseen", 33)).hide_render = True
    for kind in ("SUN", "POINT", "SPOT"):
        bpy.ops.object.light_add(type=kind, rotation=(0.4, 0.2, 0))
        named(kind, 1).data.color = (1, 0.5, 0.25)
    bpy.ops.object.camera_add(rotation=(math.pi / 3, 0, 1))
    named("Camera", 2).data.lens = 35


bpy.ops.wm.read_factory_settings(use_empty=True)
shading()
materials()
motion()
arrangement()
bpy.context.scene.frame_set(1)
bpy.context.scene.unit_settings.scale_length = 0.5
save("all.blend", compress=True)

bpy.ops.wm.read_factory_settings(use_empty=True)
row = cube("Row", 0)
row.modifiers.new("Three", "ARRAY").count = 3
paint = Material(row, "Paint")
moved = image("moved", [0, 1, 0, 1], False)
moved.source, moved.filepath = "FILE", "C:\\Users\\Artist\\Moved.PNG"
paint.link(paint.node("TexImage", image=moved).outputs[0], paint.inputs["Base Color"])
script = bpy.data.texts.new("run.py")
script.write("open(%r, 'w')" % os.path.join(folder, "ran"))
script.use_module = True
save("it's a \"row\" $(x).blend")

bpy.ops.wm.read_factory_settings(use_empty=True)
paint = Material(cube("Scan", 0), "Paint")
bpy.context.scene.render.image_settings.file_format = "TIFF"
bpy.context.scene.view_settings.view_transform = "Standard"
scan = os.path.join(folder, "scan.TIF")
image("blue", [0, 0, 1, 1], True).save_render(scan)
paint.link(paint.node("TexImage", image=bpy.data.images.load(scan)).outputs[0],
           paint.inputs["Base Color"])
save("scan.blend")
