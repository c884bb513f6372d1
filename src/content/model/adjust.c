// Turning, scaling and moving a whole model. It changes only the roots, so no vertex is touched.
#include "content/model/store.h"
#include "drift/import.h"

#include <string.h>

#define HALF_ROOT 0.70710678f

enum {
    BOX_CORNERS = 8,
    CUBIC_VALUES = 3, // in a key: a slope, the value and a slope
};

static const char *const axes[] = {"y", "z", "x", "-y", "-z", "-x", NULL};
static const char *const pivots[] = {"origin", "floor", "center", NULL};
static const char *const colliders[] = {"own", "box", "hull", NULL};

#define FIELD(member, kind) DRIFT_FIELD(drift_import_settings, member, kind)
static const drift_field fields[] = {
    {FIELD(up, ENUM), .choices = axes,
     .help = "The axis that is up in the model as it is shown without this"},
    {FIELD(scale, F32), .initial = {1}, DRIFT_RANGE(1e-9, 1e9),
     .help = "0.01 for a file in centimetres that does not say so"},
    DRIFT_OPTIONAL(drift_import_settings, size, F32, .initial = {1}, DRIFT_RANGE(1e-6, 1e6),
                   .unit = "m", .help = "Fits its longest side to this, in place of `scale`"),
    {FIELD(pivot, ENUM), .choices = pivots,
     .help = "Where its origin goes: as in the file, under its middle, or at its middle"},
    {FIELD(collider, ENUM), .choices = colliders,
     .help = "What a `collider` that names it is: its file's hulls or else its triangles, a box "
             "round it, or convex pieces"},
    {FIELD(max_hulls, U32), .initial = {16}, DRIFT_RANGE(1, 32), .help = "Of those pieces"},
};
const drift_schema drift_import_settings_schema = DRIFT_SCHEMA(
    "import", drift_import_settings, fields, "What is done to a model as it is loaded.");

drift_import_settings drift_import_settings_defaults(void)
{
    drift_import_settings settings;
    drift_schema_defaults(&drift_import_settings_schema, &settings);
    return settings;
}

typedef struct change {
    drift_affine whole;
    drift_quat turn;
    float scale;
} change;

static change change_for(drift_bounds bounds, const drift_import_settings *settings)
{
    // As matrices too, which are then exact.
    static const struct {
        drift_quat turn;
        drift_mat3 basis;
    } turns[] = {
        [DRIFT_UP_Y] = {{0, 0, 0, 1}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        [DRIFT_UP_Z] = {{-HALF_ROOT, 0, 0, HALF_ROOT}, {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}},
        [DRIFT_UP_X] = {{0, 0, HALF_ROOT, HALF_ROOT}, {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}}},
        [DRIFT_UP_MINUS_Y] = {{1, 0, 0, 0}, {{1, 0, 0}, {0, -1, 0}, {0, 0, -1}}},
        [DRIFT_UP_MINUS_Z] = {{HALF_ROOT, 0, 0, HALF_ROOT}, {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}}},
        [DRIFT_UP_MINUS_X] = {{0, 0, -HALF_ROOT, HALF_ROOT}, {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}}},
    };
    const bool empty = drift_bounds_is_empty(bounds);
    const drift_vec3 size = empty ? (drift_vec3){0} : drift_bounds_size(bounds);
    const float longest = drift_max(size.x, drift_max(size.y, size.z));
    const float scale =
        settings->has_size && longest > 0 ? settings->size / longest : settings->scale;
    const drift_mat3 basis = turns[settings->up].basis;
    change made = {{.basis = {drift_vec3_scale(basis.x, scale), drift_vec3_scale(basis.y, scale),
                              drift_vec3_scale(basis.z, scale)}},
                   turns[settings->up].turn,
                   scale};
    if (!empty && settings->pivot != DRIFT_PIVOT_ORIGIN) {
        const drift_bounds placed = drift_bounds_transform(bounds, &made.whole);
        drift_vec3 pivot = drift_bounds_center(placed);
        pivot.y = settings->pivot == DRIFT_PIVOT_FLOOR ? placed.min.y : pivot.y;
        made.whole.origin = drift_dvec3_from(drift_vec3_scale(pivot, -1));
    }
    return made;
}

static drift_vec3 changed_point(const change *by, drift_vec3 point)
{
    return drift_vec3_from(drift_affine_apply(&by->whole, point));
}

static void change_value(const change *by, drift_channel channel, bool is_slope, float *value)
{
    if (channel == DRIFT_CHANNEL_ROTATION) {
        const drift_quat turned =
            drift_quat_multiply(by->turn, (drift_quat){value[0], value[1], value[2], value[3]});
        memcpy(value, &turned, sizeof(turned));
        return;
    }
    const drift_vec3 given = {value[0], value[1], value[2]};
    const drift_vec3 changed = channel == DRIFT_CHANNEL_SCALE ? drift_vec3_scale(given, by->scale)
                               : is_slope ? drift_mat3_apply(by->whole.basis, given)
                                          : changed_point(by, given);
    memcpy(value, &changed, sizeof(changed));
}

// Keys may be shared between tracks, or lie in a mapped file, so they are copied.
static void change_animation(drift_model_store *store, const change *by,
                             drift_model_animation *clip)
{
    drift_model_track *tracks =
        drift_model_keep(store, clip->tracks, clip->track_count, sizeof(*tracks));
    clip->tracks = tracks;
    for (uint32_t i = 0; i < clip->track_count; ++i) {
        drift_model_track *track = &tracks[i];
        if (store->model.nodes[track->node].parent != DRIFT_NONE ||
            track->channel == DRIFT_CHANNEL_WEIGHTS) {
            continue;
        }
        const size_t size = drift_model_track_size(track, 0);
        const uint32_t width = drift_channel_width(track->channel, 0);
        const bool cubic = track->interpolation == DRIFT_INTERPOLATE_CUBIC;
        float *values = drift_model_keep(store, track->values, size, sizeof(float));
        for (size_t at = 0; at < size / width; ++at) {
            change_value(by, track->channel, cubic && at % CUBIC_VALUES != 1, values + at * width);
        }
        track->values = values;
    }
}

static bool change_nodes(drift_model *model, const change *by)
{
    bool in_range = true;
    for (uint32_t i = 0; i < model->node_count; ++i) {
        drift_model_node *node = &model->nodes[i];
        node->world = drift_affine_multiply(&by->whole, &node->world);
        in_range &= drift_model_transform_in_range(&node->world);
        if (node->parent == DRIFT_NONE) {
            node->local = node->world;
            node->rest.position = changed_point(by, node->rest.position);
            node->rest.rotation = drift_quat_multiply(by->turn, node->rest.rotation);
            node->rest.scale = drift_vec3_scale(node->rest.scale, by->scale);
        }
    }
    return in_range;
}

// No node's scale changes these lengths.
static void change_fittings(drift_model_store *store, const change *by)
{
    drift_model *model = &store->model;
    for (uint32_t i = 0; i < model->light_count; ++i) {
        model->lights[i].range *= by->scale;
    }
    for (uint32_t i = 0; i < model->camera_count; ++i) {
        model->cameras[i].height *= by->scale;
        model->cameras[i].near_distance *= by->scale;
        model->cameras[i].far_distance *= by->scale;
    }
    if (model->collision.index_count > 0) {
        drift_geometry moved = {.allocator = store->allocator};
        drift_geometry_append(&moved, &model->collision, &by->whole, (drift_vec4){1, 1, 1, 1});
        drift_geometry_release(&model->collision);
        model->collision = moved;
    }
    for (uint32_t i = 0; i < model->hull_count; ++i) {
        drift_model_hull *hull = &model->hulls[i];
        drift_vec3 *points =
            drift_model_keep(store, hull->points, hull->point_count, sizeof(*points));
        for (uint32_t k = 0; k < hull->point_count; ++k) {
            points[k] = changed_point(by, points[k]);
        }
        hull->points = points;
    }
}

static bool change_model(drift_model_store *store, const change *by)
{
    for (uint32_t i = 0; i < store->model.animation_count; ++i) {
        change_animation(store, by, &store->model.animations[i]);
    }
    change_fittings(store, by);
    return change_nodes(&store->model, by) && drift_model_show_again(store);
}

// A flat model gets a little depth, since a hull must have some.
static void enclose(drift_model_store *store)
{
    const float least_share = 0.001f;
    drift_model *model = &store->model;
    const drift_vec3 size = drift_bounds_size(model->bounds);
    const drift_vec3 half = drift_vec3_scale(
        drift_vec3_max(size, drift_vec3_splat(least_share * drift_vec3_length(size))), 0.5f);
    drift_vec3 *corners = DRIFT_ARENA_NEW(&store->arena, drift_vec3, BOX_CORNERS);
    for (uint32_t i = 0; i < BOX_CORNERS; ++i) {
        const drift_vec3 signs = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
        corners[i] =
            drift_vec3_add(drift_bounds_center(model->bounds), drift_vec3_multiply(half, signs));
    }
    model->hulls = DRIFT_ARENA_NEW(&store->arena, drift_model_hull, 1);
    model->hulls[0] = (drift_model_hull){corners, BOX_CORNERS};
    model->hull_count = 1;
}

bool drift_model_adjust(drift_model *model, const drift_import_settings *settings,
                        drift_error *error)
{
    if (!drift_schema_check(&drift_import_settings_schema, settings, error)) {
        return false;
    }
    drift_model_store *store = drift_model_store_of(model);
    const change by = change_for(model->bounds, settings);
    const bool changes =
        settings->up != DRIFT_UP_Y || by.scale != 1 || settings->pivot != DRIFT_PIVOT_ORIGIN;
    if (changes && !change_model(store, &by)) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "scaled by %g, it reaches past %g, which is the limit", by.scale,
                          DRIFT_MODEL_MAX_MAGNITUDE);
    }
    if (settings->collider == DRIFT_COLLIDER_BOX && model->part_count > 0) {
        enclose(store);
        model->hulls_wanted = 0;
    } else if (settings->collider == DRIFT_COLLIDER_HULL) {
        model->hull_count = 0;
        model->hulls_wanted = settings->max_hulls;
    }
    return true;
}
