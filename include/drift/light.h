// drift/light.h: a sun or a lamp, as plain data, in glTF's units.
#ifndef DRIFT_LIGHT_H
#define DRIFT_LIGHT_H

#include "drift/math.h"
#include "drift/schema.h"

DRIFT_BEGIN_DECLARATIONS

typedef enum drift_light_type {
    DRIFT_LIGHT_SUN,
    DRIFT_LIGHT_POINT,
    DRIFT_LIGHT_SPOT,
    DRIFT_LIGHT_RECTANGLE,
} drift_light_type;

// A light in its own axes; no scale changes its lengths. It is also a scene's `light` component.
typedef struct drift_light {
    drift_light_type type; // sun
    drift_vec3 color;      // white
    float intensity;       // lux for a sun, nits for a rectangle, else candela; 100,000
    drift_vec3 direction;  // the way that its light travels, of any length; -Z
    // The top of a cookie or a rectangle, and a profile's 0 degrees; +Y. One that is zero, or lies
    // along `direction`, is replaced by -Z, or else by +Y.
    drift_vec3 up;
    float range; // where a lamp has faded to nothing; 0, for no limit
    // 0, for the inverse square. Any other n needs a range, and makes a point or a spot give
    // intensity * (1 - (distance / range)^2)^n lux.
    float falloff;
    float radius;      // of the emitter, which softens shadows; 0. A sun's is in radians
    float highlight;   // the share of its highlight that surfaces show; 1
    float inner_angle; // from a spot's axis to the end of its full brightness; 0
    float outer_angle; // and to the end of its light; pi / 4. The inner is cut to it
    drift_vec2 size;   // a rectangle's width and height; 1
    float barn_angle;  // of a rectangle's four doors from its direction; pi / 2, which is open
    float barn_length; // 0.2
    // 0. The width of a flame that stands on the light's position, which then sets the lamp's
    // height, radius, sway and rate of flicker.
    float flame;
    float flicker;      // the share by which it wavers; 0, which for a flame is 0.18
    float flicker_rate; // in hertz; 8
    uint32_t channels;  // 1; a lamp lights the surfaces that share one of these eight bits
    // A scene's files. The renderer takes drift_light_patterns instead.
    drift_text profile, cookie;
    bool as_measured; // false; true takes the candela from the profile, and not from `intensity`
    bool two_sided;   // false; true makes a rectangle shine backward too
    bool shadows;     // true
} drift_light;
drift_light drift_light_defaults(void);
extern const drift_schema drift_light_schema;

// Refuses a field out of range, a zero direction where it counts, and a falloff with no range.
bool drift_light_check(const drift_light *light, drift_error *error);

DRIFT_END_DECLARATIONS
#endif
