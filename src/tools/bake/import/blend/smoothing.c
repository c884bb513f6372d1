// What a mesh's settings and its object's modifiers say of its normals.
#include "tools/bake/import/blend/mesh.h"

enum {
    FIRST_WITH_RADIANS = 259,
    FIRST_WITHOUT_AUTO_SMOOTH = 401,
    AUTO_SMOOTH = 1 << 5,
    MODIFIER_ON = 1, // in the viewport, by which Blender exports
    SPLIT_BY_ANGLE = 1 << 1,
    SPLIT_AT_SHARP_EDGES = 1 << 2,
};

// What the modifiers do together.
typedef struct effect {
    float widest_bend;
    uint32_t count;
    uint32_t splits_sharp_edges, ignores_sharpness;
} effect;

drift_blend_layer drift_blend_custom_normals(const drift_blend_mesh *mesh)
{
    const drift_blend_layer named = drift_blend_layer_named(mesh, "custom_normal");
    return named.data.at ? named : drift_blend_layer_of_type(mesh, DRIFT_BLEND_CUSTOM_NORMAL);
}

static void narrow(float *widest_bend, float angle)
{
    *widest_bend = angle >= 0 && angle < *widest_bend ? angle : *widest_bend;
}

// Since 4.1, Shade Auto Smooth adds a group of geometry nodes. Its inputs are an angle, and
// perhaps whether to ignore what is marked as sharp.
static bool add_smooth_by_angle(drift_blend_item modifier, effect *total)
{
    const drift_words group = drift_blend_name(drift_blend_follow(modifier, "node_group"));
    if (modifier.file->version < FIRST_WITHOUT_AUTO_SMOOTH ||
        (!drift_words_start_with(group, "Smooth by Angle") &&
         !drift_words_start_with(group, "Auto Smooth"))) {
        return false;
    }
    bool has_angle = false;
    DRIFT_BLEND_EACH (input, drift_blend_follow(modifier, "settings.properties"), "data.group") {
        bool is_whole;
        const double value = drift_blend_property_number(input, &is_whole);
        if (!drift_words_find(drift_blend_text(input, "name"), "_use_attribute")) {
            total->ignores_sharpness |= is_whole && value != 0;
        } else if (value != 0) {
            return false;
        }
        if (!is_whole && !isnan(value)) {
            narrow(&total->widest_bend, drift_narrow(value));
            has_angle = true;
        }
    }
    return has_angle;
}

static bool add_modifier(drift_blend_item modifier, effect *total)
{
    if (drift_blend_is(modifier, "CollisionModifierData")) {
        return true;
    }
    ++total->count;
    if (drift_blend_is(modifier, "EdgeSplitModifierData")) {
        const int32_t flags = drift_blend_integer(modifier, "flags");
        const float angle = drift_blend_float(modifier, "split_angle");
        if (flags & SPLIT_BY_ANGLE) {
            narrow(&total->widest_bend,
                   modifier.file->version < FIRST_WITH_RADIANS ? drift_radians(angle) : angle);
        }
        total->splits_sharp_edges |= (flags & SPLIT_AT_SHARP_EDGES) != 0;
        return true;
    }
    return drift_blend_is(modifier, "NodesModifierData") && add_smooth_by_angle(modifier, total);
}

static effect effect_of(drift_blend_item object)
{
    effect total = {.widest_bend = DRIFT_PIF};
    DRIFT_BLEND_EACH (modifier, object, "modifiers") {
        if (drift_blend_integer(modifier, "modifier.mode") & MODIFIER_ON &&
            !add_modifier(modifier, &total)) {
            const drift_words name = drift_blend_name(object);
            const drift_words what = drift_blend_text(modifier, "modifier.name");
            drift_builder_defer(object.file->builder,
                                "the object \"%.*s\" has the modifier \"%.*s\"", DRIFT_QUOTED(name),
                                DRIFT_QUOTED(what));
        }
    }
    return total;
}

uint64_t drift_blend_check_modifiers(drift_blend_item object)
{
    const effect total = effect_of(object);
    return drift_hash_bytes(&total, sizeof(total), 0);
}

static bool has_sharpness(const drift_blend_mesh *mesh)
{
    bool found = mesh->sharp_edge_count > 0;
    for (uint32_t i = 0; i < mesh->counts[DRIFT_BLEND_FACES] && !found; ++i) {
        found = mesh->faces[i].flat;
    }
    return found;
}

drift_blend_smoothing drift_blend_smoothing_of(drift_blend_item object,
                                               const drift_blend_mesh *mesh)
{
    const effect modifiers = effect_of(object);
    const uint32_t version = object.file->version;
    const bool has_custom = drift_blend_custom_normals(mesh).data.at != NULL;
    const bool is_new = version >= FIRST_WITHOUT_AUTO_SMOOTH;
    const bool by_fans = is_new ? has_custom || has_sharpness(mesh)
                                : (drift_blend_integer(mesh->item, "flag") & AUTO_SMOOTH) != 0;
    drift_blend_smoothing smoothing = {.splits = by_fans || modifiers.count > 0,
                                       .heeds_edges = (by_fans || modifiers.splits_sharp_edges) &&
                                                      !modifiers.ignores_sharpness,
                                       .heeds_faces = by_fans,
                                       .smooths_all = modifiers.ignores_sharpness,
                                       .heeds_custom = by_fans,
                                       .widest_bend = modifiers.widest_bend};
    if (by_fans && !is_new && !has_custom) {
        const float angle = drift_blend_float(mesh->item, "smoothresh");
        narrow(&smoothing.widest_bend, version < FIRST_WITH_RADIANS ? drift_radians(angle) : angle);
    }
    return smoothing;
}
