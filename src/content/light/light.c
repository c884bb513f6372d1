#include "drift/light.h"

static const char *const types[] = {"sun", "point", "spot", "rectangle", NULL};

#define FIELD(member, kind) DRIFT_FIELD(drift_light, member, kind)
#define RIGHT_ANGLE DRIFT_RANGE(0, DRIFT_PIF / 2), .unit = "radians"

static const drift_field fields[] = {
    {FIELD(type, ENUM), .initial = {DRIFT_LIGHT_SUN}, .choices = types,
     .help = "Parallel light from afar, a bulb, a cone, or a glowing panel"},
    {FIELD(color, VEC3), .initial = {1, 1, 1}, DRIFT_AT_LEAST(0),
     .help = "Multiplies the intensity in red, green and blue"},
    {FIELD(intensity, F32), .initial = {100000}, DRIFT_AT_LEAST(0), .unit = "lux, candela or nits",
     .help = "Lux for a sun (noon is 100,000), candela for a point or spot (a household bulb is "
             "100), and nits for a rectangle"},
    {FIELD(direction, VEC3), .initial = {0, 0, -1},
     .help = "The way that its light travels, in its own axes and of any length"},
    {FIELD(up, VEC3), .initial = {0, 1, 0},
     .help = "The top of a cookie or a rectangle, and a profile's 0 degrees"},
    {FIELD(range, F32), DRIFT_AT_LEAST(0), .unit = "m",
     .help = "Where a lamp has faded to nothing, or 0 for no limit"},
    {FIELD(falloff, F32), DRIFT_RANGE(0, 64),
     .help = "0 for the inverse square, or n for (1 - (distance / range)^2)^n"},
    {FIELD(radius, F32), DRIFT_RANGE(0, 1000), .unit = "m",
     .help = "Of the emitter, which softens shadows and widens highlights. A sun's is in radians"},
    {FIELD(highlight, F32), .initial = {1}, DRIFT_RANGE(0, 1),
     .help = "The share of its highlight that surfaces show. Lower it where a mirror or a probe "
             "shows the emitter itself"},
    {FIELD(inner_angle, F32), RIGHT_ANGLE,
     .help = "From a spot's axis to the end of its full brightness"},
    {FIELD(outer_angle, F32), .initial = {DRIFT_PI / 4}, RIGHT_ANGLE,
     .help = "From a spot's axis to the end of its light"},
    {FIELD(size, VEC2), .initial = {1, 1}, DRIFT_RANGE(0.001, 1e4), .unit = "m",
     .help = "A rectangle's width and height"},
    {FIELD(barn_angle, F32), .initial = {DRIFT_PIF / 2}, RIGHT_ANGLE,
     .help = "Of a rectangle's four doors from its direction; a right angle is open"},
    {FIELD(barn_length, F32), .initial = {0.2}, DRIFT_RANGE(0, 1e4), .unit = "m",
     .help = "Of each door"},
    {FIELD(flame, F32), DRIFT_RANGE(0, 100), .unit = "m",
     .help = "The width of a flame that stands here, which makes the lamp flicker and sway"},
    {FIELD(flicker, F32), DRIFT_RANGE(0, 1),
     .help = "The share by which it wavers; for a flame, 0 means 0.18"},
    {FIELD(flicker_rate, F32), .initial = {8}, DRIFT_RANGE(0, 1000), .unit = "Hz",
     .help = "How fast it wavers, unless it is a flame"},
    {FIELD(channels, U32), .initial = {1}, DRIFT_RANGE(1, 255),
     .help = "A lamp lights the materials that share one of these bits"},
    {FIELD(profile, PATH), .help = "An IES file that shapes a lamp's beam"},
    {FIELD(cookie, PATH), .help = "An image that a spot projects, or that wraps another lamp"},
    {FIELD(as_measured, BOOL), .help = "Takes the candela from the profile, not from `intensity`"},
    {FIELD(two_sided, BOOL), .help = "Makes a rectangle shine backward too"},
    {FIELD(shadows, BOOL), .initial = {1}, .help = "Whether things in its way cast shadows"},
};
const drift_schema drift_light_schema =
    DRIFT_SCHEMA("light", drift_light, fields, "A sun or a lamp");

drift_light drift_light_defaults(void)
{
    drift_light light;
    drift_schema_defaults(&drift_light_schema, &light);
    return light;
}

bool drift_light_check(const drift_light *light, drift_error *error)
{
    if (!drift_schema_check(&drift_light_schema, light, error)) {
        return false;
    }
    const bool aimed = light->type != DRIFT_LIGHT_POINT || light->profile.id || light->cookie.id;
    if (aimed && drift_vec3_length(light->direction) == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "light.direction is zero; give the way that the light travels");
    }
    const bool falls_off = light->type == DRIFT_LIGHT_POINT || light->type == DRIFT_LIGHT_SPOT;
    if (falls_off && light->falloff > 0 && light->range == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "light.falloff is %g, which needs a light.range to fall off over",
                          light->falloff);
    }
    return true;
}
