#include "drift/lighting.h"

#define SIZE_RANGE DRIFT_RANGE(0.001, 1e6), .unit = "m"
#define OFFSET_RANGE DRIFT_RANGE(-1e6, 1e6), .unit = "m"
#define STRENGTH_HELP "The share that is reflected; 0 leaves that to the material"
#define VERSION_HELP "Change it to bake again"

#define PROBE(member, kind) DRIFT_FIELD(drift_reflection_probe, member, kind)
static const drift_field probe_fields[] = {
    {PROBE(size, VEC3), .initial = {10, 10, 10}, SIZE_RANGE,
     .help = "Of the box within which it is seen; make it the room's"},
    {PROBE(offset, VEC3), OFFSET_RANGE, .help = "From the box's middle to where it is baked"},
    {PROBE(blend, F32), .initial = {1}, SIZE_RANGE, .help = "How far outside the box it fades"},
    {PROBE(faces_per_frame, U32), DRIFT_RANGE(0, 6),
     .help = "Spreads its six faces over frames; 0 bakes at once, or one a frame if it is live"},
    {PROBE(version, U32), .help = VERSION_HELP},
    {PROBE(panorama, PATH), .help = "A Radiance .hdr file to show, instead of baking the scene"},
    {PROBE(parallax, BOOL), .initial = {true},
     .help = "Takes what it shows to lie on the box's walls, and not endlessly far"},
    {PROBE(ambient, BOOL), .initial = {true},
     .help = "Gives the diffuse light too, where no grid does"},
    {PROBE(live, BOOL), .help = "Bakes it over and over"},
};
DRIFT_DEFINE_SCHEMA("reflection_probe", drift_reflection_probe, probe_fields,
                    "What shiny things in a box reflect: the scene as it looks from one point")

#define GRID(member, kind) DRIFT_FIELD(drift_probe_grid, member, kind)
static const drift_field grid_fields[] = {
    {GRID(size, VEC3), .initial = {10, 10, 10}, SIZE_RANGE, .help = "Of the box that it fills"},
    {GRID(spacing, F32), .initial = {2}, SIZE_RANGE,
     .help = "Between probes; it is widened if there would be more than 768"},
    {GRID(bounces, U32), .initial = {2}, DRIFT_RANGE(1, 16),
     .help = "Each is a bake of every probe, lit by the one before"},
    {GRID(faces_per_frame, U32), DRIFT_RANGE(0, 1e6),
     .help = "Six to a probe; 0 bakes at once, or 24 a frame if it is live"},
    {GRID(version, U32), .help = VERSION_HELP},
    {GRID(live, BOOL), .help = "Bakes it over and over, and fades from each bake to the next"},
};
DRIFT_DEFINE_SCHEMA("probe_grid", drift_probe_grid, grid_fields,
                    "Lights what is in a box with bounced light, and only the sky that gets in")

#define MIRROR(member, kind) DRIFT_FIELD(drift_mirror, member, kind)
static const drift_field mirror_fields[] = {
    {MIRROR(normal, VEC3), .initial = {0, 1, 0}, .help = "Of its plane, of any length"},
    {MIRROR(offset, VEC3), OFFSET_RANGE, .help = "From the entity to a point of the plane"},
    {MIRROR(size, VEC3), .initial = {1000, 1000, 1000}, SIZE_RANGE,
     .help = "Of the box round that point within which it works"},
    {MIRROR(tolerance, F32), .initial = {0.01}, SIZE_RANGE,
     .help = "How far from the plane a surface may be"},
    {MIRROR(resolution, F32), .initial = {1}, DRIFT_RANGE(0.05, 1),
     .help = "Of its picture, as a share of the view's"},
    {MIRROR(strength, F32), DRIFT_RANGE(0, 1), .help = STRENGTH_HELP},
};
DRIFT_DEFINE_SCHEMA(
    "mirror", drift_mirror, mirror_fields,
    "Surfaces that lie in its plane reflect the scene, as much as their material reflects")

static const drift_field box_fields[] = {
    {DRIFT_FIELD(drift_reflection_box, size, VEC3), .initial = {10, 10, 10}, SIZE_RANGE,
     .help = "Of the box"},
    {DRIFT_FIELD(drift_reflection_box, strength, F32), DRIFT_RANGE(0, 1), .help = STRENGTH_HELP},
};
DRIFT_DEFINE_SCHEMA("reflection_box", drift_reflection_box, box_fields,
                    "Surfaces in a box reflect what is on the screen")

static const char *const fog_types[] = {"height", "linear", "none", NULL};
#define FOG(member, kind) DRIFT_FIELD(drift_fog, member, kind)
#define HEIGHT_RANGE DRIFT_RANGE(-2e11, 2e11), .unit = "m"
static const drift_field fog_fields[] = {
    {FOG(type, ENUM), .choices = fog_types,
     .help = "Thinning with height, from `start` to `end`, or only under water"},
    {FOG(color, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(0, 1e6),
     .help = "Multiplies the environment's light, to give the fog's"},
    {FOG(glow, VEC3), DRIFT_RANGE(0, 1e12), .unit = "nits", .help = "Light of its own"},
    {FOG(density, F32), .initial = {0.02}, DRIFT_RANGE(0, 1e3), .unit = "1/m",
     .help = "At the base; a third of the light gets through 1.1 / density metres"},
    {FOG(base, F64), HEIGHT_RANGE, .help = "The height at which it has that density"},
    {FOG(falloff, F32), .initial = {0.05}, DRIFT_RANGE(0, 100), .unit = "1/m",
     .help = "How fast it thins upward; 0 is even at every height"},
    {FOG(start, F32), DRIFT_RANGE(0, 1e6), .unit = "m", .help = "From the eye to where it begins"},
    {FOG(end, F32), .initial = {200}, SIZE_RANGE, .help = "Where linear fog hides everything"},
    DRIFT_OPTIONAL(drift_fog, water_level, F64, HEIGHT_RANGE,
                   .help = "An eye below this sees the water's fog instead"),
    {FOG(water_color, VEC3), .initial = {0.03, 0.2, 0.26}, DRIFT_RANGE(0, 1e6),
     .help = "Multiplies the environment's light, to give the water's"},
    {FOG(water_density, F32), .initial = {0.12}, DRIFT_RANGE(0, 1e3), .unit = "1/m",
     .help = "The same at every depth"},
    {FOG(water_transition, F32), .initial = {0.2}, SIZE_RANGE,
     .help = "How far down the water has wholly taken over"},
};
DRIFT_DEFINE_SCHEMA("fog", drift_fog, fog_fields,
                    "Veils what is far, the sky included. The last one counts.")
