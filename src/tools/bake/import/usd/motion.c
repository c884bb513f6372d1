// A prim's chain of transforms, and the times at which things are sampled.
#include "tools/bake/import/turns.h"
#include "tools/bake/import/usd/scene.h"

#include <stdlib.h>
#include <string.h>

#define PREFIX "xformOp:"
#define INVERT "!invert!"
#define RESET "!resetXformStack!"
#define STEPS_A_SECOND 30

enum {
    FEWEST_STEPS = 4, // between two angles, so that each step may go the short way round
    KEY_COST = 32,
    OPERATION_COST = 16,
};

typedef struct operation {
    const char *kind; // such as "rotateXYZ", with any name after it
    const drift_usd_value *value;
    bool inverted;
} operation;

void drift_usd_add_keys(drift_usd_scene *scene, const drift_usd_value *value, bool is_angle)
{
    drift_builder *builder = scene->builder;
    for (uint32_t i = 0; i < value->sample_count && !builder->failed; ++i) {
        const double time = value->numbers[i];
        const double gap = i > 0 && is_angle ? time - value->numbers[i - 1] : 0;
        const double wanted = ceil(gap / scene->rate * STEPS_A_SECOND);
        const uint32_t steps = !(wanted > 1)         ? 1
                               : wanted < UINT16_MAX ? drift_max_u32((uint32_t)wanted, FEWEST_STEPS)
                                                     : UINT16_MAX;
        for (uint32_t step = 0; step < steps && drift_builder_spend(builder, KEY_COST); ++step) {
            const double key = time - gap * step / steps;
            DRIFT_ARRAY_PUSH(builder->allocator, &scene->keys,
                             key > scene->start ? key : scene->start);
        }
    }
}

static int compare_times(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

float *drift_usd_settle_keys(drift_usd_scene *scene)
{
    double *keys = scene->keys.items;
    uint32_t count = 0;
    if (scene->keys.count > 0) {
        qsort(keys, scene->keys.count, sizeof(double), compare_times);
    }
    for (uint32_t i = 0; i < scene->keys.count; ++i) {
        if (count == 0 || keys[i] != keys[count - 1]) {
            keys[count++] = keys[i];
        }
    }
    scene->keys.count = count;
    float *times = count > 1 ? drift_builder_take(scene->builder, count, sizeof(float)) : NULL;
    for (uint32_t i = 0; times && i < count; ++i) {
        times[i] = drift_narrow((keys[i] - scene->start) / scene->rate);
    }
    return times;
}

// What follows `start` in its kind; or NULL.
static const char *axes_of(const operation *step, const char *start)
{
    const size_t length = strlen(start);
    return strncmp(step->kind, start, length) == 0 ? step->kind + length : NULL;
}

// From three numbers, or from one if its kind names one axis.
static drift_dvec3 parts_of(const operation *step, const char *axes, double time, double otherwise)
{
    double parts[] = {otherwise, otherwise, otherwise};
    const bool is_single = strspn(axes, "XYZ") == 1;
    drift_usd_blend(step->value, time, 0, parts + (is_single ? *axes - 'X' : 0), is_single ? 1 : 3);
    return drift_dvec3_make(parts[0], parts[1], parts[2]);
}

static drift_vec3 narrow(drift_dvec3 v)
{
    return drift_vec3_make(drift_narrow(v.x), drift_narrow(v.y), drift_narrow(v.z));
}

static drift_affine transform_of(const operation *step, double time)
{
    drift_affine made = drift_affine_identity();
    const char *moves = axes_of(step, "translate");
    const char *scales = axes_of(step, "scale");
    const char *turns = axes_of(step, "rotate");
    if (moves) {
        made.origin = parts_of(step, moves, time, 0);
    } else if (scales) {
        made = drift_affine_make(made.origin, drift_quat_identity(),
                                 narrow(parts_of(step, scales, time, 1)));
    } else if (turns) {
        char order[] = "XYZ";
        if (strspn(turns, "XYZ") == strlen(order)) {
            memcpy(order, turns, sizeof(order) - 1);
        }
        const drift_vec3 degrees = narrow(parts_of(step, turns, time, 0));
        made.basis = drift_mat3_from_quat(
            drift_quat_of_angles(drift_vec3_scale(degrees, drift_radians(1)), order));
    } else if (axes_of(step, "orient")) {
        made.basis = drift_mat3_from_quat(drift_usd_blend_rotation(step->value, time, 0));
    } else {
        made = drift_usd_blend_matrix(step->value, time, 0);
    }
    return step->inverted ? drift_affine_inverse(&made) : made;
}

static drift_affine local_at(const operation *steps, uint32_t count, double time)
{
    drift_affine local = drift_affine_identity();
    for (uint32_t i = 0; i < count; ++i) {
        const drift_affine step = transform_of(&steps[i], time);
        local = drift_affine_multiply(&local, &step);
    }
    return local;
}

static operation read_operation(drift_usd_scene *scene, const drift_usd_prim *prim,
                                const char *name)
{
    const bool inverted = strncmp(name, INVERT, strlen(INVERT)) == 0;
    name += inverted ? strlen(INVERT) : 0;
    const bool is_named = strncmp(name, PREFIX, strlen(PREFIX)) == 0;
    const operation step = {is_named ? name + strlen(PREFIX) : "", drift_usd_get(prim, name),
                            inverted};
    drift_usd_add_keys(scene, step.value, axes_of(&step, "rotate") != NULL);
    return step;
}

void drift_usd_place(drift_usd_scene *scene, drift_usd_prim *prim, uint32_t parent, uint32_t top)
{
    drift_builder *builder = scene->builder;
    const drift_usd_value *order =
        drift_usd_held(drift_usd_get(prim, "xformOpOrder"), scene->start);
    operation *steps = drift_builder_take(builder, order->text_count, sizeof(operation));
    uint32_t count = 0;
    scene->keys.count = 0;
    for (uint32_t i = 0; steps && i < order->text_count; ++i) {
        if (strcmp(order->texts[i], RESET) == 0) {
            parent = top;
            count = 0;
        } else {
            steps[count++] = read_operation(scene, prim, order->texts[i]);
        }
    }
    const drift_affine rest = local_at(steps, count, scene->start);
    prim->node = drift_builder_add_node(builder, drift_words_of(prim->name), parent, &rest);
    const float *times = drift_usd_settle_keys(scene);
    if (!times ||
        !drift_builder_spend(builder, (uint64_t)count * scene->keys.count * OPERATION_COST)) {
        return;
    }
    drift_affine *locals = drift_builder_take(builder, scene->keys.count, sizeof(drift_affine));
    for (uint32_t key = 0; locals && key < scene->keys.count; ++key) {
        locals[key] = local_at(steps, count, scene->keys.items[key]);
    }
    drift_builder_add_motion(builder, prim->node, DRIFT_INTERPOLATE_LINEAR, times, locals,
                             scene->keys.count);
}
