// The objects that a render of the scene would show, and whether any of them needs Blender.
#include "tools/bake/import/blend/scene.h"
#include "tools/bake/import/formats.h"

typedef enum object_type {
    EMPTY,
    MESH,
    CURVE,
    SURFACE,
    TEXT,
    METABALL,
    LIGHT = 10,
    CAMERA,
    SPEAKER,
    LIGHT_PROBE,
    LATTICE = 22,
    ARMATURE = 25,
} object_type;

enum {
    OLDEST_VERSION = 250,
    FIRST_UNKNOWN_VERSION = 600,
    OBJECT_NOT_RENDERED = 1 << 2,
    COLLECTION_NOT_RENDERED = 1 << 3,
    LAYER_EXCLUDED = 1 << 4,
    INSTANCES_COLLECTION = 1 << 8,
    INSTANCES_OTHERWISE = 1 << 4 | 1 << 9 | 1 << 11, // on vertices, faces and particles
    PARENT_KIND = 0xF,
    CONSTRAINT_OFF = 1 << 9,
};

// The scene, or one instance of a collection.
typedef struct setting {
    uint32_t node;     // that its objects hang from
    drift_vec3 origin; // the point of the collection that lies there
    uint32_t depth;
} setting;

static void show_collection(drift_blend_scene *scene, drift_blend_item collection, setting within);

bool drift_is_blend(drift_bytes file)
{
    return drift_bytes_start_with(file, "BLENDER");
}

static bool go_deeper(drift_blend_scene *scene, setting *within)
{
    if (++within->depth > DRIFT_IMPORT_MAX_DEPTH) {
        drift_builder_refuse_depth(scene->builder, "objects or collections");
    }
    return !scene->builder->failed;
}

static void defer(drift_blend_item object, const char *what)
{
    const drift_words name = drift_blend_name(object);
    drift_builder_defer(object.file->builder, "the object \"%.*s\" %s", DRIFT_QUOTED(name), what);
}

static void check_motion(drift_blend_item object)
{
    bool constrained = drift_blend_follow(object, "track").at != NULL;
    DRIFT_BLEND_EACH (constraint, object, "constraints") {
        constrained |= !(drift_blend_integer(constraint, "flag") & CONSTRAINT_OFF);
    }
    const drift_blend_item parent = drift_blend_follow(object, "parent");
    if (constrained) {
        defer(object, "has a constraint");
    } else if (drift_blend_follow(drift_blend_follow(object, "adt"), "drivers.first").at) {
        defer(object, "has a driver");
    } else if (parent.at && (drift_blend_integer(object, "partype") & PARENT_KIND ||
                             drift_blend_integer(parent, "type") == CURVE)) {
        defer(object, "hangs from a bone, a vertex or a curve");
    }
}

static drift_affine find_before(drift_blend_item object, bool has_parent, setting within)
{
    if (!has_parent) {
        return drift_affine_at(drift_dvec3_from(drift_vec3_negate(within.origin)));
    }
    drift_mat4 matrix = drift_mat4_identity();
    drift_blend_floats(object, "parentinv", matrix.m, DRIFT_COUNT(matrix.m));
    return drift_affine_from_mat4(&matrix);
}

// Gives it a node that shows nothing yet. So a hidden parent still carries its children.
static uint32_t place(drift_blend_scene *scene, drift_blend_item object, setting within)
{
    drift_builder *builder = scene->builder;
    const uint64_t key = drift_blend_key(within.node, drift_blend_identity(object));
    uint32_t node = DRIFT_NONE;
    if (drift_map_find(&scene->nodes, key, &node) || !go_deeper(scene, &within)) {
        return node;
    }
    check_motion(object);
    const drift_blend_item parent = drift_blend_follow(object, "parent");
    const uint32_t above = parent.at ? place(scene, parent, within) : within.node;
    const drift_affine before = find_before(object, parent.at != NULL, within);
    const drift_blend_transform transform = drift_blend_transform_of(object);
    const drift_affine local = drift_blend_local(&transform, &before);
    const char *extras = drift_blend_properties(object);
    node = drift_builder_add_node(builder, drift_blend_name(object), above, &local);
    if (!builder->failed) {
        builder->model->nodes[node].extras =
            extras ? drift_builder_keep_name(builder, drift_words_of(extras)) : NULL;
        drift_map_set(&scene->nodes, key, node);
        DRIFT_ARRAY_PUSH(builder->allocator, &scene->placements,
                         (drift_blend_placement){object, node, before});
    }
    return node;
}

static void show_content(drift_blend_scene *scene, drift_blend_item object, uint32_t node)
{
    const int32_t type = drift_blend_integer(object, "type");
    if ((type == MESH || type == LIGHT || type == CAMERA) &&
        !drift_blend_follow(object, "data").at) {
        const drift_words name = drift_blend_name(object);
        drift_builder_fail(scene->builder, DRIFT_ERROR_FORMAT,
                           "the object \"%.*s\" has lost its data", DRIFT_QUOTED(name));
        return;
    }
    switch (type) {
    case EMPTY:
    case SPEAKER:
    case LIGHT_PROBE:
    case LATTICE:
        break;
    case MESH:
        drift_blend_show_mesh(scene, object, node);
        break;
    case LIGHT:
        drift_blend_add_light(scene, object, node);
        break;
    case CAMERA:
        drift_blend_add_camera(scene, object, node);
        break;
    case ARMATURE:
        defer(object, "is a rig");
        break;
    case CURVE:
    case SURFACE:
    case TEXT:
    case METABALL:
        defer(object, "is a curve, a surface, text or a metaball");
        break;
    default:
        defer(object, "is hair, points, a volume or a drawing");
    }
}

static void show(drift_blend_scene *scene, drift_blend_item object, setting within)
{
    if (!object.at || drift_blend_integer(object, "restrictflag") & OBJECT_NOT_RENDERED) {
        return;
    }
    const uint32_t node = place(scene, object, within);
    // It may be in several collections.
    const uint64_t shown = drift_blend_key(node, 0);
    if (scene->builder->failed || drift_map_find(&scene->nodes, shown, NULL)) {
        return;
    }
    drift_map_set(&scene->nodes, shown, node);
    show_content(scene, object, node);
    const int32_t instancing = drift_blend_integer(object, "transflag");
    if (instancing & INSTANCES_OTHERWISE) {
        defer(object, "makes copies on its vertices, faces or particles");
    } else if (instancing & INSTANCES_COLLECTION) {
        const drift_blend_item collection = drift_blend_follow(object, "dup_group");
        const drift_blend_column origin = drift_blend_column_of(collection, "dupli_ofs");
        show_collection(scene, collection,
                        (setting){node, drift_blend_row(&origin, 0), within.depth});
    }
}

static bool is_rendered(drift_blend_item collection)
{
    return !(drift_blend_integer(collection, "flag") & COLLECTION_NOT_RENDERED);
}

static void show_objects(drift_blend_scene *scene, drift_blend_item collection, setting within)
{
    DRIFT_BLEND_EACH (link, collection, "gobject") {
        show(scene, drift_blend_follow(link, "ob"), within);
    }
}

static void show_collection(drift_blend_scene *scene, drift_blend_item collection, setting within)
{
    if (!is_rendered(collection) || !go_deeper(scene, &within)) {
        return;
    }
    show_objects(scene, collection, within);
    DRIFT_BLEND_EACH (link, collection, "children") {
        show_collection(scene, drift_blend_follow(link, "collection"), within);
    }
}

// A view layer mirrors the tree of collections, and may exclude any.
static void show_layers(drift_blend_scene *scene, drift_blend_item owner, setting within)
{
    if (!go_deeper(scene, &within)) {
        return;
    }
    DRIFT_BLEND_EACH (layer, owner, "layer_collections") {
        if (drift_blend_integer(layer, "flag") & LAYER_EXCLUDED) {
            continue;
        }
        const drift_blend_item collection = drift_blend_follow(layer, "collection");
        if (is_rendered(collection)) {
            show_objects(scene, collection, within);
            show_layers(scene, layer, within);
        }
    }
}

static void show_scene(drift_blend_scene *scene)
{
    const setting top = {.node = DRIFT_NONE};
    // The first camera is the one that a picture of the model is taken with.
    show(scene, drift_blend_follow(scene->scene, "camera"), top);
    const drift_blend_item view = drift_blend_follow(scene->scene, "view_layers.first");
    if (view.at) {
        show_layers(scene, view, top);
        return;
    }
    // Before 2.80, each object lay on some of twenty layers.
    const int32_t layers = drift_blend_integer(scene->scene, "lay");
    DRIFT_BLEND_EACH (base, scene->scene, "base") {
        if (drift_blend_integer(base, "lay") & layers) {
            show(scene, drift_blend_follow(base, "object"), top);
        }
    }
}

static void find_scene(drift_blend_scene *scene)
{
    const drift_blend_file *file = &scene->file;
    if (file->version < OLDEST_VERSION || file->version >= FIRST_UNKNOWN_VERSION) {
        drift_builder_defer(scene->builder, "it is from Blender %u.%u", file->version / 100,
                            file->version % 100);
    }
    const drift_blend_item globals = drift_blend_as(drift_blend_first(file, "GLOB"), "FileGlobal");
    const drift_blend_item current = drift_blend_follow(globals, "curscene");
    scene->scene = current.at ? current : drift_blend_first(file, "SC");
    if (!scene->scene.at) {
        drift_builder_fail(scene->builder, DRIFT_ERROR_FORMAT, "it holds no scene");
    }
    const float unit = drift_blend_float(scene->scene, "unit.scale_length");
    if (drift_blend_integer(scene->scene, "unit.system") != 0 && unit > 0 && isfinite(unit)) {
        scene->builder->unit = unit;
    }
}

void drift_read_blend(drift_builder *builder, drift_bytes file)
{
    const drift_map empty = {.allocator = builder->allocator};
    drift_buffer room = {.allocator = builder->allocator};
    drift_blend_scene scene = {builder,         {.builder = builder}, .nodes = empty,
                               .meshes = empty, .materials = empty,   .images = empty};
    drift_blend_open(&scene.file, drift_blend_unpack(builder, file, &room));
    find_scene(&scene);
    show_scene(&scene);
    drift_blend_add_animations(&scene);
    drift_map_release(&scene.nodes);
    drift_map_release(&scene.meshes);
    drift_map_release(&scene.materials);
    drift_map_release(&scene.images);
    DRIFT_ARRAY_FREE(builder->allocator, &scene.placements);
    DRIFT_ARRAY_FREE(builder->allocator, &scene.made_materials);
    drift_blend_close(&scene.file);
    drift_buffer_release(&room);
}
