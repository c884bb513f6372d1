# Blender runs this with "-- KIND FILE FOLDER". It writes FOLDER/model.glb, and FOLDER/report with
# a word and then its text on each line. If images are not where the file says, it only reports
# them, and is run again once FOLDER/found has a line for each: its path, or nothing.
import os
import sys

import bpy

kind, source, folder = sys.argv[-3:]
source = os.path.abspath(source)
report = open(os.path.join(folder, "report"), "w", encoding="utf-8", errors="surrogateescape")
notes = []

# The last of each series can open the files of the next.
BRIDGES = ((2, 93), (3, 6), (4, 5))


class Refusal(Exception):
    pass


class Seeking(Exception):
    pass


def say(word, text):
    print(word, " ".join(str(text).splitlines()), file=report, flush=True)


def call(operator, **options):
    """Each version has its own options, and is given those that it knows."""
    known = operator.get_rna_type().properties.keys()
    operator(**{name: value for name, value in options.items() if name in known})


def reads(path):
    say("reads", os.path.relpath(path, os.path.dirname(source)))
    return os.path.exists(path)


def prepare_numpy():
    try:
        import numpy
    except ImportError:
        raise Refusal("lacks numpy, which its exporter needs. Install python3-numpy")
    if "bool" not in vars(numpy):
        numpy.bool = bool


def open_blend():
    bpy.ops.wm.open_mainfile(filepath=source, load_ui=False, use_scripts=False)
    saved, own = bpy.data.version, bpy.app.version
    if saved[0] > own[0] + (own[:2] in BRIDGES):
        raise Refusal("is too old for a file from %d.%d. Set DRIFT_BLENDER to a later one" % saved[:2])
    for library in bpy.data.libraries:
        packed = library.packed_file or getattr(library, "is_archive", False)
        if not packed and not reads(bpy.path.abspath(library.filepath)):
            if any(linked.is_missing for linked in library.users_id):
                raise Refusal('cannot find the library "%s"' % library.filepath)
    units = bpy.context.scene.unit_settings
    say("unit", 1 if units.system == "NONE" else units.scale_length)


def open_usd():
    if not getattr(bpy.app.build_options, "usd", False):
        raise Refusal("was built without USD. Set DRIFT_BLENDER to one from blender.org, "
                      "or flatten the file with `usdcat --flatten`")
    bpy.ops.wm.read_factory_settings(use_empty=True)
    call(bpy.ops.wm.usd_import, filepath=source, import_usd_preview=True, read_mesh_colors=True,
         import_proxy=False, apply_unit_conversion_scale=True)
    try:
        from pxr import UsdUtils
    except ImportError:
        notes.append("later changes to the layers that it names, which this Blender cannot list")
        return
    for layer in UsdUtils.ComputeAllDependencies(source)[0]:
        if os.path.isfile(layer.realPath):
            reads(layer.realPath)


def image_files():
    """Each image that a model might show, with its path. The sky is no part of one."""
    users = bpy.data.user_map(subset=bpy.data.images)
    for image in bpy.data.images:
        shows = any(not isinstance(user, (bpy.types.World, bpy.types.Screen)) for user in users[image])
        if shows and image.source == "FILE" and not image.packed_file:
            path = os.path.abspath(bpy.path.abspath(image.filepath, library=image.library))
            if not path.startswith(os.path.abspath(folder)):
                yield image, path


def find_images():
    lost = []
    for image, path in image_files():
        if os.path.isfile(path):
            reads(path)
        else:
            lost.append((image, path))
    if not lost:
        return
    answers = os.path.join(folder, "found")
    if not os.path.exists(answers):
        for image, path in lost:
            say("seeks", os.path.relpath(path, os.path.dirname(source)))
        raise Seeking
    with open(answers, encoding="utf-8", errors="surrogateescape") as lines:
        for (image, _), found in zip(lost, lines.read().split("\n")):
            if found:
                image.filepath = os.path.abspath(found)
            else:
                notes.append('the missing image "%s"' % image.filepath)


def hidden_collections(layer):
    """Each with its parent."""
    for child in list(layer.children):
        if not child.exclude and not child.collection.hide_render:
            yield from hidden_collections(child)
        elif not layer.collection.library:
            yield layer.collection, child.collection


def carriers(thing):
    rigs = [m.object for m in thing.modifiers if m.type == "ARMATURE"]
    for above in filter(None, [thing.parent] + rigs):
        while above:
            yield above
            above = above.parent


def show_what_a_render_would():
    """Exporters show what is excluded, and drop all that hangs from something hidden."""
    scene = bpy.context.scene
    hidden = hidden_collections(bpy.context.view_layer.layer_collection)
    for parent, child in dict.fromkeys(hidden):
        parent.children.unlink(child)
    shown = dict.fromkeys(thing for thing in scene.objects if not thing.hide_render)
    for above in dict.fromkeys(above for thing in shown for above in carriers(thing)):
        if above not in shown and not above.library:
            above.hide_render = False
            if above not in scene.collection.objects.values():
                scene.collection.objects.link(above)
            if above.type == "MESH":
                above.data = bpy.data.meshes.new(above.name)


def uses_vertex_colors(material):
    kinds = ("VERTEX_COLOR", "ATTRIBUTE", "GROUP")
    return not material or material.use_nodes and any(n.type in kinds for n in material.node_tree.nodes)


def drop_unused_colors():
    """Older exporters write every set of colours, which would then tint the material."""
    for mesh in bpy.data.meshes:
        if mesh.materials and not mesh.library and not any(map(uses_vertex_colors, mesh.materials)):
            layers = mesh.color_attributes if hasattr(mesh, "color_attributes") else mesh.vertex_colors
            while len(layers):
                layers.remove(layers[0])


def note_losses():
    for thing in bpy.context.scene.objects:
        changed = any(m.show_viewport and m.type != "ARMATURE" for m in thing.modifiers)
        if changed and thing.type == "MESH" and thing.data.shape_keys:
            notes.append('the shape keys of "%s", which has modifiers' % thing.name)
        if thing.type == "LIGHT" and thing.data.type == "AREA":
            notes.append("area lights")


def export():
    if bpy.context.mode != "OBJECT" and bpy.ops.object.mode_set.poll():
        bpy.ops.object.mode_set(mode="OBJECT")
    show_what_a_render_would()
    # Geometry nodes may read colours that no material does.
    has_nodes = any(m.type == "NODES" for thing in bpy.data.objects for m in thing.modifiers)
    if bpy.app.version < (4, 1) and not has_nodes:
        drop_unused_colors()
    note_losses()
    call(bpy.ops.export_scene.gltf, filepath=os.path.join(folder, "model.glb"), export_format="GLB",
         export_yup=True, export_apply=True, export_extras=True, export_lights=True,
         export_cameras=True, export_animations=True, export_frame_range=False,
         export_current_frame=True, export_all_influences=True, export_gn_mesh=True,
         use_renderable=True, use_active_scene=True)


say("version", "%d.%d" % bpy.app.version[:2])
try:
    prepare_numpy()
    (open_usd if kind == "usd" else open_blend)()
    find_images()
    export()
    if notes:
        say("notes", ", ".join(dict.fromkeys(notes)))
except Seeking:
    pass
except Refusal as refusal:
    say("refusal", refusal)
except Exception as fault:
    lines = [line for line in str(fault).splitlines() if line and not line.startswith("Location")]
    say("refusal", "failed: " + (lines[-1] if lines else type(fault).__name__))
