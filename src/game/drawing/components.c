#include "game/fields.h"

static const drift_field mesh_fields[] = {
    DRIFT_FIGURE_FIELDS(drift_mesh_component),
    {DRIFT_FIELD(drift_mesh_component, variant, TEXT),
     .help = "One of the model's named sets of materials"},
    {DRIFT_FIELD(drift_mesh_component, offset, VEC3), DRIFT_RANGE(-1e6, 1e6), .unit = "m",
     .help = "Moves it from the entity's position, in the entity's axes"},
    {DRIFT_FIELD(drift_mesh_component, shadows, BOOL), .initial = {true},
     .help = "Whether it casts a shadow"},
};
DRIFT_DEFINE_SCHEMA("mesh", drift_mesh_component, mesh_fields,
                    "What is drawn: one of `box`, `sphere`, `capsule`, `cylinder`, `hull`, "
                    "`compound`, `heightfield` and `model`. "
                    "A `material` replaces a model's own. On a character, a shape stands on its "
                    "feet, and a model's +Z faces the way it goes.")

static const char *const environment_types[] = {"sky",      "studio", "uniform",
                                                "panorama", "none",   NULL};
static const drift_field environment_fields[] = {
    {DRIFT_FIELD(drift_environment_component, type, ENUM), .choices = environment_types,
     .help = "The sky and the studio are as bright as the lights call for"},
    {DRIFT_FIELD(drift_environment_component, color, VEC3), .initial = {1, 1, 1},
     DRIFT_RANGE(0, 1e12), .help = "The nits of a uniform one, and a multiplier for the rest"},
    {DRIFT_FIELD(drift_environment_component, panorama, PATH),
     .help = "An equirectangular Radiance .hdr file, which overrides `type`"},
};
DRIFT_DEFINE_SCHEMA("environment", drift_environment_component, environment_fields,
                    "The background, and the light from all round. With none, there is a sky. A "
                    "scene with no light gets a sun, under the sky or in the studio.")

static const drift_field harmonic_item = {.type = DRIFT_FIELD_VEC3, DRIFT_RANGE(-1e12, 1e12)};
static const drift_field ambient_fields[] = {
    {DRIFT_FIELD(drift_ambient_component, color, VEC3), DRIFT_RANGE(0, 1e12), .unit = "nits",
     .help = "The same from every direction"},
    {DRIFT_FIELD(drift_ambient_component, harmonics, LIST), .item = &harmonic_item,
     DRIFT_RANGE(0, DRIFT_HARMONICS),
     .help = "Added to that: real spherical harmonics, each [red, green, blue], in the order 1; y, "
             "z, x; xy, yz, 3zz - 1, xz, xx - yy"},
};
DRIFT_DEFINE_SCHEMA("ambient", drift_ambient_component, ambient_fields,
                    "The diffuse light from all round this entity's mesh, in place of the "
                    "environment's and the probes'")
