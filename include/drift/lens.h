// drift/lens.h: what becomes of a view's light on its way to the display.
//
// Focus, blurs, bloom, exposure, fringe and vignette act on the scene's light. Then come the tone
// curve, the grade, the veil and grain. An effect at 0 runs no pass and changes no pixel. "White"
// is the light that the exposure makes 1.
#ifndef DRIFT_LENS_H
#define DRIFT_LENS_H

#include "drift/math.h"
#include "drift/schema.h"

DRIFT_BEGIN_DECLARATIONS

typedef struct drift_lens {
    float exposure_stops;   // brightens or darkens this view; 0
    float adaptation;       // the share of the meter's correction that is made; 1
    float adaptation_limit; // the most stops that that may be; 16
    float local_exposure;   // the share of its way to mid grey that each region goes; 0

    // These count while the `bloom` setting is on.
    float bloom_strength;  // the share of the light past the threshold that spreads; 0.25
    float bloom_threshold; // in whites; 1
    float bloom_knee;      // in whites either side of that, over which it eases in; 0.5
    // Of its six rings, from the tightest to the widest; white.
    drift_vec3 bloom_tint_1, bloom_tint_2, bloom_tint_3, bloom_tint_4, bloom_tint_5, bloom_tint_6;

    float focus_distance; // 10
    float focus_range;    // sharp this far either side, and fully blurred twice as far; 2
    float focus_blur;     // the radius of full blur, as a share of the picture's height; 0

    float motion_blur;       // the share of a frame for which the shutter is open; 0
    float motion_blur_limit; // the longest streak, as a share of the picture's height; 0.03
    float speed_blur;        // from 0 to 1, streaks the edges away from the middle; 0

    float fringe;       // parts red from blue at the corners, by this share of the height; 0
    float fringe_start; // from 0 in the middle to 1 at the corners; 0.3
    float vignette;     // k in 1 / (1 + k r^2)^2, where r is 1 at the corners; 0
    float grain;        // in the midtones, as a share of white. It moves with the frame's time; 0

    // The shape of DRIFT_TONE_FILMIC: 0.88, 0.55, 0.26, 0 and 0.04.
    float film_slope, film_toe, film_shoulder, film_black_clip, film_white_clip;

    drift_text grade;     // a scene's .cube file. The renderer takes the view's `grade` instead
    float grade_strength; // 1
    drift_vec4 veil;      // a colour as it is shown, and how far it hides the picture; clear
} drift_lens;
drift_lens drift_lens_defaults(void);
extern const drift_schema drift_lens_schema;

DRIFT_END_DECLARATIONS
#endif
