#include "drift/lens.h"

#define FIELD(member, kind) DRIFT_FIELD(drift_lens, member, kind)
#define SHARE DRIFT_RANGE(0, 1)
#define TINT(member, words)                                                                        \
    FIELD(member, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(0, 100), .help = words

static const drift_field fields[] = {
    {FIELD(exposure_stops, F32), DRIFT_RANGE(-20, 20), .unit = "stops",
     .help = "Brightens or darkens this view"},
    {FIELD(adaptation, F32), .initial = {1}, SHARE,
     .help = "The share of the meter's correction that is made"},
    {FIELD(adaptation_limit, F32), .initial = {16}, DRIFT_RANGE(0, 40), .unit = "stops",
     .help = "The most that the meter corrects"},
    {FIELD(local_exposure, F32), SHARE,
     .help = "The share of its way to mid grey that each region goes, up to 3 stops"},

    {FIELD(bloom_strength, F32), .initial = {0.25}, DRIFT_RANGE(0, 10),
     .help = "The share of the light past the threshold that spreads, if `render.bloom` is on"},
    {FIELD(bloom_threshold, F32), .initial = {1}, DRIFT_RANGE(0, 1000),
     .help = "The exposed light from which things glow, where 1 is white"},
    {FIELD(bloom_knee, F32), .initial = {0.5}, DRIFT_RANGE(0, 1000),
     .help = "How far either side of the threshold the glow eases in"},
    {TINT(bloom_tint_1, "Multiplies the tightest of the glow's six rings")},
    {TINT(bloom_tint_2, "The second")},
    {TINT(bloom_tint_3, "The third")},
    {TINT(bloom_tint_4, "The fourth")},
    {TINT(bloom_tint_5, "The fifth")},
    {TINT(bloom_tint_6, "The widest")},

    {FIELD(focus_distance, F32), .initial = {10}, DRIFT_RANGE(0, 1e9), .unit = "m",
     .help = "How far ahead things are sharp"},
    {FIELD(focus_range, F32), .initial = {2}, DRIFT_RANGE(0.001, 1e9), .unit = "m",
     .help = "They are sharp this far either side of that, and fully blurred twice as far"},
    {FIELD(focus_blur, F32), DRIFT_RANGE(0, 0.05),
     .help = "The radius of full blur, as a share of the picture's height; try 0.01"},

    {FIELD(motion_blur, F32), SHARE,
     .help = "The share of a frame for which the shutter is open; a film camera's is 0.5"},
    {FIELD(motion_blur_limit, F32), .initial = {0.03}, DRIFT_RANGE(0, 0.5),
     .help = "The longest streak, as a share of the picture's height"},
    {FIELD(speed_blur, F32), SHARE, .help = "Streaks the edges away from the middle"},

    {FIELD(fringe, F32), DRIFT_RANGE(0, 0.05),
     .help = "Parts red from blue at the corners, by this share of the picture's height"},
    {FIELD(fringe_start, F32), .initial = {0.3}, DRIFT_RANGE(0, 0.99),
     .help = "Where the fringe begins, from 0 in the middle to 1 at the corners"},
    {FIELD(vignette, F32), DRIFT_RANGE(0, 100),
     .help = "Darkens toward the corners; 0.5 is 1.2 stops there"},
    {FIELD(grain, F32), SHARE, .help = "Noise, as a share of white in the midtones; try 0.04"},

    {FIELD(film_slope, F32), .initial = {0.88}, DRIFT_RANGE(0.1, 2),
     .help = "The contrast of the `filmic` tone curve's middle"},
    {FIELD(film_toe, F32), .initial = {0.55}, DRIFT_RANGE(0, 0.95),
     .help = "How much of that curve is its dark foot"},
    {FIELD(film_shoulder, F32), .initial = {0.26}, DRIFT_RANGE(0, 0.95),
     .help = "The height on it at which highlights begin to roll off"},
    {FIELD(film_black_clip, F32), SHARE, .help = "How far under black it ends"},
    {FIELD(film_white_clip, F32), .initial = {0.04}, SHARE, .help = "How far over white it ends"},

    {FIELD(grade, PATH), .help = "A .cube file that changes the finished colours"},
    {FIELD(grade_strength, F32), .initial = {1}, SHARE, .help = "How far it does"},
    {FIELD(veil, VEC4), SHARE, .help = "A flat colour over the picture, and its opacity"},
};
DRIFT_DEFINE_SCHEMA("lens", drift_lens, fields,
                    "What becomes of a view's light on its way to the display")
