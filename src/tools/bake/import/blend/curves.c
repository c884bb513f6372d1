#include "tools/bake/import/blend/curves.h"

enum {
    CONSTANT,
    LINEAR,
    BEZIER,
};

enum {
    MUTED = 1 << 4,
    // A key is three points of three numbers: a frame, a value and nothing.
    LEFT_HANDLE = 0,
    KEY = 3,
    RIGHT_HANDLE = 6,
    HALVINGS = 30,
};

typedef struct point {
    double frame, value;
} point;

static point point_of(const drift_blend_curve *curve, uint32_t key, uint32_t which)
{
    return (point){drift_blend_cell(&curve->points, key, which),
                   drift_blend_cell(&curve->points, key, which + 1)};
}

drift_blend_curve drift_blend_curve_of(drift_blend_item item)
{
    const drift_blend_item keys = drift_blend_follow(item, "bezt");
    drift_blend_curve curve = {drift_blend_text(item, "rna_path"),
                               drift_blend_integer(item, "array_index"),
                               drift_blend_column_of(keys, "vec"),
                               drift_blend_column_of(keys, "ipo"),
                               .is_stepped = true,
                               .is_plain = true};
    if (drift_blend_integer(item, "flag") & MUTED ||
        !drift_builder_spend(item.file->builder, curve.points.row_count)) {
        return curve;
    }
    curve.key_count =
        drift_min_u32((uint32_t)drift_blend_integer(item, "totvert"), curve.points.row_count);
    curve.first_frame = drift_narrow(point_of(&curve, 0, KEY).frame);
    curve.last_frame = drift_narrow(point_of(&curve, curve.key_count - 1, KEY).frame);
    curve.is_plain = !drift_blend_follow(item, "modifiers.first").at &&
                     !drift_blend_follow(item, "fpt").at && !drift_blend_integer(item, "extend");
    for (uint32_t i = 0; i + 1 < curve.key_count; ++i) {
        curve.is_stepped &= drift_blend_index(&curve.kinds, i) == CONSTANT;
        curve.is_plain &= drift_blend_index(&curve.kinds, i) <= BEZIER;
    }
    return curve;
}

// A handle that reaches past the other key is shortened, so that time never runs back.
static point shorten(point handle, point key, double span)
{
    const double reach = fabs(handle.frame - key.frame);
    const double share = reach > span ? span / reach : 1;
    return (point){key.frame + (handle.frame - key.frame) * share,
                   key.value + (handle.value - key.value) * share};
}

static double cubic(double a, double b, double c, double d, double t)
{
    const double s = 1 - t;
    return s * s * (s * a + 3 * t * b) + t * t * (3 * s * c + t * d);
}

static double bezier(const drift_blend_curve *curve, uint32_t key, double frame)
{
    const point a = point_of(curve, key, KEY);
    const point d = point_of(curve, key + 1, KEY);
    const point b = shorten(point_of(curve, key, RIGHT_HANDLE), a, d.frame - a.frame);
    const point c = shorten(point_of(curve, key + 1, LEFT_HANDLE), d, d.frame - a.frame);
    double t = 0;
    double stride = 1;
    for (uint32_t i = 0; i < HALVINGS; ++i) {
        stride /= 2;
        t += cubic(a.frame, b.frame, c.frame, d.frame, t + stride) <= frame ? stride : 0;
    }
    return cubic(a.value, b.value, c.value, d.value, t);
}

float drift_blend_curve_at(const drift_blend_curve *curve, float frame)
{
    uint32_t key = 0;
    for (uint32_t end = curve->key_count; key + 1 < end;) {
        const uint32_t middle = key + (end - key) / 2;
        *(point_of(curve, middle, KEY).frame <= frame ? &key : &end) = middle;
    }
    const point before = point_of(curve, key, KEY);
    const point after = point_of(curve, key + 1, KEY);
    const uint32_t kind = drift_blend_index(&curve->kinds, key);
    if (key + 1 >= curve->key_count || frame <= before.frame || kind == CONSTANT) {
        return drift_narrow(before.value);
    }
    const double share = (frame - before.frame) / (after.frame - before.frame);
    return drift_narrow(kind == LINEAR ? before.value + (after.value - before.value) * share
                                       : bezier(curve, key, frame));
}
