// Each action that moves an object or its shape keys becomes an animation, sampled on its frames.
#include "tools/bake/import/blend/curves.h"
#include "tools/bake/import/blend/scene.h"

#include <string.h>

#define USUAL_RATE 24.0f
#define LATEST_FRAME 1048576.0f

enum {
    HAS_OWN_RANGE = 1 << 12,
    SAMPLE_COST = 8,
};

// An action, as one placement has it.
typedef struct use {
    drift_blend_item action;
    int32_t slot;
    uint32_t placement;
    bool on_shapes;
    uint32_t next; // use of the same action; DRIFT_NONE
    bool is_first;
} use;

typedef struct driver {
    drift_blend_curve curve;
    float *target;
} driver;

typedef struct animating {
    drift_blend_scene *scene;
    DRIFT_ARRAY(use) uses;
    drift_map last_uses; // by action
    DRIFT_ARRAY(drift_blend_item) curves;
    DRIFT_ARRAY(driver) drivers;
    // What the drivers write to.
    drift_blend_transform transform;
    float weights[DRIFT_MODEL_MAX_MORPHS];
    drift_blend_item shapes[DRIFT_MODEL_MAX_MORPHS];
    uint32_t shape_count;
} animating;

static void add_use(animating *work, use made)
{
    const uint64_t key = drift_blend_identity(made.action);
    uint32_t last = DRIFT_NONE;
    if (!made.action.at) {
        return;
    }
    made.next = DRIFT_NONE;
    made.is_first = !drift_map_find(&work->last_uses, key, &last);
    if (last < work->uses.count) {
        use *before = &work->uses.items[last];
        if (before->placement == made.placement && before->on_shapes == made.on_shapes) {
            return;
        }
        before->next = work->uses.count;
    }
    drift_map_set(&work->last_uses, key, work->uses.count);
    DRIFT_ARRAY_PUSH(work->scene->builder->allocator, &work->uses, made);
}

// A stashed action lies on a muted track, and is wanted like any other.
static void list_uses(animating *work, drift_blend_item thing, uint32_t placement, bool on_shapes)
{
    const drift_blend_item data = drift_blend_follow(thing, "adt");
    add_use(work,
            (use){drift_blend_follow(data, "action"), drift_blend_integer(data, "slot_handle"),
                  placement, .on_shapes = on_shapes});
    DRIFT_BLEND_EACH (track, data, "nla_tracks") {
        DRIFT_BLEND_EACH (strip, track, "strips") {
            add_use(work, (use){drift_blend_follow(strip, "act"),
                                drift_blend_integer(strip, "action_slot_handle"), placement,
                                .on_shapes = on_shapes});
        }
    }
}

// What an array of pointers called NAME, and counted by NAME_num, has at `index`.
#define ITEM_IN(owner, name, index)                                                                \
    ((int32_t)(index) < drift_blend_integer(owner, name "_num")                                    \
         ? drift_blend_follow_element(drift_blend_follow(owner, name), index)                      \
         : (drift_blend_item){.file = (owner).file})

// Since 4.4 an action has a bag of curves for each of its slots.
static void list_curves(animating *work, const use *used)
{
    const drift_allocator *allocator = work->scene->builder->allocator;
    const drift_blend_item keys = ITEM_IN(used->action, "strip_keyframe_data_array", 0);
    work->curves.count = 0;
    drift_blend_item bag;
    for (uint32_t i = 0; (bag = ITEM_IN(keys, "channelbag_array", i)).at; ++i) {
        const bool is_ours = drift_blend_integer(bag, "slot_handle") == used->slot;
        drift_blend_item curve;
        for (uint32_t k = 0; is_ours && (curve = ITEM_IN(bag, "fcurve_array", k)).at; ++k) {
            DRIFT_ARRAY_PUSH(allocator, &work->curves, curve);
        }
    }
    if (!keys.at) {
        DRIFT_BLEND_EACH (curve, used->action, "curves") {
            DRIFT_ARRAY_PUSH(allocator, &work->curves, curve);
        }
    }
}

static float *find_weight(animating *work, drift_words path)
{
    static const char opening[] = "key_blocks[\"";
    static const char closing[] = "\"].value";
    const char *end = drift_words_find(path, closing);
    if (!drift_words_start_with(path, opening) || !end) {
        return NULL;
    }
    const char *start = path.at + strlen(opening);
    for (uint32_t i = 0; i < work->shape_count; ++i) {
        if (drift_words_same(drift_blend_text(work->shapes[i], "name"),
                             (drift_words){start, end})) {
            return &work->weights[i];
        }
    }
    return NULL;
}

static void list_drivers(animating *work, const use *used)
{
    drift_builder *builder = work->scene->builder;
    list_curves(work, used);
    work->drivers.count = 0;
    for (uint32_t i = 0; i < work->curves.count; ++i) {
        driver found = {.curve = drift_blend_curve_of(work->curves.items[i])};
        found.target =
            used->on_shapes
                ? find_weight(work, found.curve.path)
                : drift_blend_transform_find(&work->transform, found.curve.path, found.curve.index);
        if (!found.target) {
            drift_builder_note(builder, "animation of anything but transforms and shape keys");
        } else if (!found.curve.is_plain) {
            const drift_words name = drift_blend_name(used->action);
            drift_builder_defer(
                builder,
                "the action \"%.*s\" has a curve that is eased, extended, baked or modified",
                DRIFT_QUOTED(name));
        } else if (found.curve.key_count > 0) {
            DRIFT_ARRAY_PUSH(builder->allocator, &work->drivers, found);
        }
    }
}

// The first and the last, which are whole.
static drift_vec2 find_frames(const animating *work, drift_blend_item action)
{
    drift_vec2 frames = {LATEST_FRAME, -LATEST_FRAME};
    for (uint32_t i = 0; i < work->drivers.count; ++i) {
        frames.x = drift_min(frames.x, work->drivers.items[i].curve.first_frame);
        frames.y = drift_max(frames.y, work->drivers.items[i].curve.last_frame);
    }
    if (drift_blend_integer(action, "flag") & HAS_OWN_RANGE) {
        drift_blend_floats(action, "frame_start", &frames.x, 1);
        drift_blend_floats(action, "frame_end", &frames.y, 1);
    }
    if (!(frames.x >= -LATEST_FRAME && frames.x <= frames.y && frames.y <= LATEST_FRAME)) {
        const drift_words name = drift_blend_name(action);
        drift_builder_fail(work->scene->builder, DRIFT_ERROR_FORMAT,
                           "the frames of the action \"%.*s\" are out of order or range",
                           DRIFT_QUOTED(name));
        return (drift_vec2){0};
    }
    return (drift_vec2){floorf(frames.x), ceilf(frames.y)};
}

static float find_rate(const drift_blend_scene *scene)
{
    const float frames = drift_blend_float(scene->scene, "r.frs_sec");
    const float seconds = drift_blend_float(scene->scene, "r.frs_sec_base");
    return frames > 0 && seconds > 0 ? frames / seconds : USUAL_RATE;
}

static void sample(animating *work, const use *used, const drift_blend_placement *placement)
{
    drift_builder *builder = work->scene->builder;
    const drift_vec2 frames = find_frames(work, used->action);
    const uint32_t count = (uint32_t)(frames.y - frames.x) + 1;
    const size_t size = used->on_shapes ? work->shape_count * sizeof(float) : sizeof(drift_affine);
    drift_builder_spend(builder, (uint64_t)count * work->drivers.count * SAMPLE_COST);
    float *times = drift_builder_take(builder, count, sizeof(float));
    void *samples = drift_builder_take(builder, count, size);
    const float rate = find_rate(work->scene);
    drift_interpolation between = DRIFT_INTERPOLATE_STEP;
    for (uint32_t key = 0; key < count && !builder->failed; ++key) {
        const float frame = frames.x + (float)key;
        times[key] = (frame - drift_min(frames.x, 0)) / rate;
        for (uint32_t i = 0; i < work->drivers.count; ++i) {
            const driver *each = &work->drivers.items[i];
            *each->target = drift_blend_curve_at(&each->curve, frame);
            between = each->curve.is_stepped ? between : DRIFT_INTERPOLATE_LINEAR;
        }
        const drift_affine local = drift_blend_local(&work->transform, &placement->before);
        memcpy((char *)samples + key * size, used->on_shapes ? (void *)work->weights : &local,
               size);
    }
    if (used->on_shapes) {
        const drift_model_track track = {
            placement->node, DRIFT_CHANNEL_WEIGHTS, between, count, times, samples};
        drift_builder_add_track(builder, &track);
    } else {
        drift_builder_add_motion(builder, placement->node, between, times, samples, count);
    }
}

static void add_tracks(animating *work, const use *used)
{
    drift_builder *builder = work->scene->builder;
    const drift_blend_placement *placement = &work->scene->placements.items[used->placement];
    const drift_model_node *node = &builder->model->nodes[placement->node];
    work->transform = drift_blend_transform_of(placement->object);
    if (used->on_shapes) {
        work->shape_count =
            drift_blend_list_shapes(drift_blend_follow(placement->object, "data"), work->shapes);
        memcpy(work->weights, node->weights, node->weight_count * sizeof(float));
    }
    list_drivers(work, used);
    if (work->drivers.count > 0) {
        sample(work, used, placement);
    }
}

void drift_blend_add_animations(drift_blend_scene *scene)
{
    drift_builder *builder = scene->builder;
    animating work = {scene, .last_uses = {.allocator = builder->allocator}};
    for (uint32_t i = 0; i < scene->placements.count && !builder->failed; ++i) {
        const drift_blend_placement *placement = &scene->placements.items[i];
        list_uses(&work, placement->object, i, false);
        if (builder->model->nodes[placement->node].weight_count > 0) {
            list_uses(&work,
                      drift_blend_follow(drift_blend_follow(placement->object, "data"), "key"), i,
                      true);
        }
    }
    for (uint32_t first = 0; first < work.uses.count; ++first) {
        for (uint32_t i = work.uses.items[first].is_first ? first : DRIFT_NONE;
             i != DRIFT_NONE && !builder->failed; i = work.uses.items[i].next) {
            add_tracks(&work, &work.uses.items[i]);
        }
        drift_builder_end_animation(builder, drift_blend_name(work.uses.items[first].action));
    }
    DRIFT_ARRAY_FREE(builder->allocator, &work.uses);
    DRIFT_ARRAY_FREE(builder->allocator, &work.curves);
    DRIFT_ARRAY_FREE(builder->allocator, &work.drivers);
    drift_map_release(&work.last_uses);
}
