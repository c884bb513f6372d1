// The values of a prim's attributes, through time.
#include "tools/bake/import/usd/stage.h"

#include <string.h>

#define LEAST_SINE 1e-3 // of an angle that is worth turning through at a steady rate

static const drift_usd_value nothing = {0};

// The two samples round a time, and the share of the second.
typedef struct between {
    const drift_usd_value *before, *after;
    double share;
} between;

const drift_usd_value *drift_usd_field(const drift_usd_prim *prim, const char *property,
                                       const char *field)
{
    for (uint32_t i = 0; prim && i < prim->source_count; ++i) {
        const drift_usd_spec *spec = prim->sources[i].spec;
        spec = property ? drift_usd_find(prim->layer, spec, DRIFT_USD_PROPERTY, property) : spec;
        const drift_usd_value *value =
            spec ? drift_usd_find(prim->layer, spec, DRIFT_USD_FIELD, field) : NULL;
        if (value) {
            return value;
        }
    }
    return &nothing;
}

const drift_usd_value *drift_usd_get(const drift_usd_prim *prim, const char *name)
{
    for (uint32_t i = 0; prim && i < prim->source_count; ++i) {
        const drift_usd_layer *layer = prim->layer;
        const drift_usd_spec *spec =
            drift_usd_find(layer, prim->sources[i].spec, DRIFT_USD_PROPERTY, name);
        if (!spec) {
            continue;
        }
        const drift_usd_value *value = drift_usd_find(layer, spec, DRIFT_USD_FIELD, "timeSamples");
        if (drift_usd_find(layer, spec, DRIFT_USD_FIELD, "spline")) {
            drift_builder_defer(layer->builder, "the prim \"%.80s\" is animated by a spline",
                                prim->name);
        }
        value = value && value->sample_count
                    ? value
                    : drift_usd_find(layer, spec, DRIFT_USD_FIELD, "default");
        if (value) {
            return value;
        }
    }
    return &nothing;
}

static between find_samples(const drift_usd_value *value, double time)
{
    if (!value || value->sample_count == 0) {
        return (between){value ? value : &nothing, &nothing, 0};
    }
    uint32_t key = 0;
    for (uint32_t end = value->sample_count; key + 1 < end;) {
        const uint32_t middle = key + (end - key) / 2;
        *(value->numbers[middle] <= time ? &key : &end) = middle;
    }
    if (key + 1 == value->sample_count || time <= value->numbers[key]) {
        return (between){value->samples[key], &nothing, 0};
    }
    return (between){value->samples[key], value->samples[key + 1],
                     (time - value->numbers[key]) /
                         (value->numbers[key + 1] - value->numbers[key])};
}

const drift_usd_value *drift_usd_held(const drift_usd_value *value, double time)
{
    return find_samples(value, time).before;
}

bool drift_usd_blend(const drift_usd_value *value, double time, size_t first, double *numbers,
                     uint32_t count)
{
    const between keys = find_samples(value, time);
    if (first + count > keys.before->number_count) {
        return false;
    }
    const bool moves = keys.after->numbers && first + count <= keys.after->number_count;
    for (uint32_t i = 0; i < count; ++i) {
        const double from = keys.before->numbers[first + i];
        numbers[i] = moves ? from + (keys.after->numbers[first + i] - from) * keys.share : from;
    }
    return true;
}

static drift_quat rotation_in(const drift_usd_value *value, size_t index, drift_quat otherwise)
{
    double parts[4];
    return drift_usd_blend(value, 0, 4 * index, parts, 4)
               ? drift_quat_normalize(
                     drift_quat_make(drift_narrow(parts[1]), drift_narrow(parts[2]),
                                     drift_narrow(parts[3]), drift_narrow(parts[0])))
               : otherwise;
}

drift_quat drift_usd_blend_rotation(const drift_usd_value *value, double time, size_t index)
{
    const between keys = find_samples(value, time);
    const drift_quat from = rotation_in(keys.before, index, drift_quat_identity());
    const drift_quat to = rotation_in(keys.after, index, from);
    const double angle = drift_acos(fabsf(drift_quat_dot(from, to)));
    if (!(angle > LEAST_SINE && keys.share > 0 && keys.share < 1)) {
        return from;
    }
    const double take = drift_sin(keys.share * angle);
    return drift_quat_blend(from, to, (float)(take / (take + drift_sin((1 - keys.share) * angle))));
}

drift_vec3 drift_usd_blend_vector(const drift_usd_value *value, double time, size_t index,
                                  drift_vec3 otherwise)
{
    double parts[3];
    return drift_usd_blend(value, time, 3 * index, parts, 3) ? drift_narrow_vec3(parts) : otherwise;
}

// USD's rows are our columns.
drift_affine drift_usd_blend_matrix(const drift_usd_value *value, double time, size_t index)
{
    drift_mat4 matrix;
    double parts[DRIFT_COUNT(matrix.m)];
    if (!drift_usd_blend(value, time, DRIFT_COUNT(parts) * index, parts, DRIFT_COUNT(parts))) {
        return drift_affine_identity();
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        matrix.m[i] = drift_narrow(parts[i]);
    }
    return (drift_affine){{parts[12], parts[13], parts[14]}, drift_affine_from_mat4(&matrix).basis};
}

double drift_usd_number(const drift_usd_value *value, double otherwise)
{
    drift_usd_blend(value, -INFINITY, 0, &otherwise, 1);
    return otherwise;
}

const char *drift_usd_text(const drift_usd_value *value)
{
    value = drift_usd_held(value, -INFINITY);
    return value->text_count > 0 ? value->texts[0] : "";
}

bool drift_usd_says(const drift_usd_value *value, const char *text)
{
    return strcmp(drift_usd_text(value), text) == 0;
}

uint32_t drift_usd_index(const drift_usd_value *value, size_t place)
{
    const double number = place < value->number_count ? value->numbers[place] : -1;
    return number >= 0 && number <= INT32_MAX ? (uint32_t)number : DRIFT_NONE;
}
