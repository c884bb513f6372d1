// The tree of models, with their cameras and lights.
#include "tools/bake/import/fbx/document.h"

#define MILLIMETRES_IN_INCH 25.4f
#define PLAIN_INTENSITY 100.0f
#define ORTHOGRAPHIC_HEIGHT 30.0f // at a zoom of 1
#define MOST_UNEVENNESS 1e-3f     // of a scale that counts as the same each way

enum {
    INHERITS_SCALE_BY_AXIS = 0,
    ORTHOGRAPHIC = 1,
    FITS_WIDTH = 2,
};

typedef enum light_type {
    POINT_LIGHT,
    DIRECTIONAL_LIGHT,
    SPOT_LIGHT,
} light_type;

static uint32_t add_posed(drift_builder *builder, drift_words name, uint32_t parent,
                          drift_joint_pose pose)
{
    const drift_affine local = drift_affine_from_pose(&pose);
    const uint32_t node = drift_builder_add_node(builder, name, parent, &local);
    if (node != DRIFT_NONE) {
        builder->model->nodes[node].rest = pose;
    }
    return node;
}

// FBX aims cameras along +X and lights along -Y, so each hangs from a node that aims -Z there.
static uint32_t add_aimed(drift_builder *builder, const drift_fbx_object *model, const char *role,
                          drift_vec3 axis)
{
    drift_joint_pose pose = drift_joint_pose_defaults();
    pose.rotation = drift_quat_axis_angle(axis, -DRIFT_PIF / 2);
    const char *name =
        drift_arena_print(&builder->scratch, "%.*s %s", DRIFT_QUOTED(model->name), role);
    return add_posed(builder, drift_words_of(name), model->index, pose);
}

// Of the part that the picture takes.
static float film_height(const drift_fbx_object *lens)
{
    const float width = drift_fbx_get_float(lens, "AspectWidth", 0);
    const float height = drift_fbx_get_float(lens, "AspectHeight", 0);
    return width > 0 && height > 0 && drift_fbx_get_choice(lens, "GateFit", 0) == FITS_WIDTH
               ? drift_fbx_get_float(lens, "FilmWidth", 0) * height / width
               : drift_fbx_get_float(lens, "FilmHeight", 0);
}

static void read_camera(drift_builder *builder, const drift_fbx_object *model,
                        const drift_fbx_object *lens)
{
    const float film = film_height(lens) * MILLIMETRES_IN_INCH;
    const float focus = drift_fbx_get_float(lens, "FocalLength", 0);
    drift_model_camera camera = {
        drift_builder_keep_name(builder, model->name), drift_fbx_get_float(lens, "FieldOfView", 0),
        0, drift_fbx_get_float(lens, "NearPlane", 0), drift_fbx_get_float(lens, "FarPlane", 0)};
    if (film > 0 && focus > 0) {
        camera.fov = (float)(2 * drift_atan2(film / 2, focus) * 180 / DRIFT_PI);
    }
    if (drift_fbx_get_choice(lens, "CameraProjectionType", 0) == ORTHOGRAPHIC) {
        camera.height = ORTHOGRAPHIC_HEIGHT * drift_fbx_get_float(lens, "OrthoZoom", 1);
    }
    drift_builder_add_camera(builder, add_aimed(builder, model, "lens", (drift_vec3){0, 1, 0}),
                             camera);
}

static void read_light(drift_builder *builder, const drift_fbx_object *model,
                       const drift_fbx_object *lamp)
{
    const uint32_t type = drift_fbx_get_choice(lamp, "LightType", POINT_LIGHT);
    if (type > SPOT_LIGHT) {
        drift_builder_note(builder, "the shapes of area lights");
    }
    drift_light light = drift_light_defaults();
    light.type = type == DIRECTIONAL_LIGHT ? DRIFT_LIGHT_SUN
                 : type == SPOT_LIGHT      ? DRIFT_LIGHT_SPOT
                                           : DRIFT_LIGHT_POINT;
    light.color = drift_fbx_get_vector(lamp, "Color", light.color);
    light.intensity = drift_fbx_get_float(lamp, "Intensity", PLAIN_INTENSITY) / PLAIN_INTENSITY;
    // Its angles span the whole cone.
    light.outer_angle = drift_radians(drift_fbx_get_float(lamp, "OuterAngle", 45)) / 2;
    light.inner_angle = drift_radians(drift_fbx_get_float(lamp, "InnerAngle", 0)) / 2;
    drift_builder_add_light(builder, add_aimed(builder, model, "beam", (drift_vec3){1, 0, 0}),
                            light);
}

// Version 6 keeps an attribute's properties in the model itself.
static void read_fittings(const drift_fbx_document *document, const drift_fbx_object *model)
{
    const drift_fbx_object *attribute = drift_fbx_source(model, "NodeAttribute", NULL);
    attribute = attribute ? attribute : model;
    if (drift_words_are(attribute->type, "Camera")) {
        read_camera(document->builder, model, attribute);
    } else if (drift_words_are(attribute->type, "Light")) {
        read_light(document->builder, model, attribute);
    }
}

static bool is_uneven(drift_vec3 scale)
{
    return fabsf(scale.x - scale.y) + fabsf(scale.y - scale.z) > MOST_UNEVENNESS * fabsf(scale.y);
}

// To undo a parent's uneven scale takes a shear, which no one pose holds.
static void add_node(const drift_fbx_document *document, drift_fbx_object *model, uint32_t parent)
{
    drift_builder *builder = document->builder;
    const drift_fbx_placing placing = drift_fbx_placing_of(model);
    const drift_vec3 above = drift_fbx_parent_scale(model);
    const bool held =
        placing.undoes_scale && model->parent && (is_uneven(above) || model->parent->scale_varies);
    drift_joint_pose holder;
    const drift_joint_pose pose = drift_fbx_pose(&placing, above, held ? &holder : NULL);
    if (held) {
        const char *name =
            drift_arena_print(&builder->scratch, "%.*s holder", DRIFT_QUOTED(model->name));
        parent = model->holder = add_posed(builder, drift_words_of(name), parent, holder);
    } else if (is_uneven(above) && fabsf(pose.rotation.w) < 1 &&
               drift_fbx_get_choice(model, "InheritType", 1) == INHERITS_SCALE_BY_AXIS) {
        drift_builder_note(builder, "uneven scales that children inherit without shear");
    }
    model->index = add_posed(builder, model->name, parent, pose);
}

static void add_tree(const drift_fbx_document *document, drift_fbx_object *model, uint32_t parent,
                     bool shown, uint32_t depth)
{
    drift_builder *builder = document->builder;
    if (depth == DRIFT_IMPORT_MAX_DEPTH) {
        drift_builder_refuse_depth(builder, "nodes");
    }
    add_node(document, model, parent);
    if (builder->failed) {
        return;
    }
    builder->model->nodes[model->index].in_scene =
        shown && drift_fbx_get_number(model, "Visibility", 1) != 0;
    read_fittings(document, model);
    // Of a group of detail levels, only the first and finest shows.
    shown = true;
    DRIFT_FBX_EACH_SOURCE(link, model, "Model", NULL)
    {
        if (link->source->parent == model && link->source->index == DRIFT_NONE) {
            add_tree(document, link->source, model->index, shown, depth + 1);
            shown = !drift_words_are(model->type, "LodGroup");
        }
    }
}

static drift_fbx_object *find_parent(const drift_fbx_object *model)
{
    for (const drift_fbx_link *link = model->targets; link; link = link->next_of_source) {
        if (link->property.at == link->property.end && drift_fbx_is(link->target, "Model", NULL)) {
            return link->target;
        }
    }
    return NULL;
}

void drift_fbx_read_nodes(drift_fbx_document *document)
{
    drift_builder *builder = document->builder;
    drift_fbx_object *const end = document->objects + document->object_count;
    for (drift_fbx_object *object = document->objects; object < end; ++object) {
        object->parent = drift_fbx_is(object, "Model", NULL) ? find_parent(object) : NULL;
    }
    const uint32_t root = drift_builder_add_root(builder, document->axes.basis);
    for (drift_fbx_object *object = document->objects; object < end; ++object) {
        const bool used = object->connected || object->sources;
        if (used && !object->parent && drift_fbx_is(object, "Model", NULL)) {
            add_tree(document, object, root, true, 0);
        }
    }
    for (const drift_fbx_object *object = document->objects; object < end; ++object) {
        if (object->parent && object->index == DRIFT_NONE) {
            drift_builder_fail(builder, DRIFT_ERROR_FORMAT,
                               "the ancestors of the node \"%.*s\" go round in a circle",
                               DRIFT_QUOTED(object->name));
        }
    }
}
