#include "drift/material.h"

static const char *const alpha_modes[] = {"opaque", "mask", "blend", NULL};
static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};

static const drift_field surface_fields[] = {
    {DRIFT_FIELD(drift_surface, color, VEC3), .initial = {0.8, 0.8, 0.8}, DRIFT_RANGE(0, 1),
     .help = "The share of red, green and blue light that the surface returns"},
    {DRIFT_FIELD(drift_surface, alpha, F32), .initial = {1}, DRIFT_RANGE(0, 1),
     .help = "How much it covers what is behind, when alpha_mode is mask or blend"},
    {DRIFT_FIELD(drift_surface, metallic, F32), DRIFT_RANGE(0, 1),
     .help = "1 for bare metal, and 0 for everything else"},
    {DRIFT_FIELD(drift_surface, roughness, F32), .initial = {0.5}, DRIFT_RANGE(0, 1),
     .help = "From a mirror finish at 0 to fully matte at 1"},
    {DRIFT_FIELD(drift_surface, emissive, VEC3), DRIFT_AT_LEAST(0), .unit = "nits",
     .help = "The red, green and blue light that the surface gives off"},
    {DRIFT_FIELD(drift_surface, alpha_mode, ENUM), .initial = {DRIFT_ALPHA_OPAQUE},
     .choices = alpha_modes, .help = "Whether alpha is ignored, cuts holes, or blends"},
    {DRIFT_FIELD(drift_surface, alpha_cutoff, F32), .initial = {0.5}, DRIFT_AT_LEAST(0),
     .help = "A mask draws nothing where alpha is under this"},
    {DRIFT_FIELD(drift_surface, channels, U32), .initial = {1}, DRIFT_RANGE(1, 255),
     .help = "It is lit by the lamps that share one of these bits"},
    {DRIFT_FIELD(drift_surface, double_sided, BOOL),
     .help = "Draws the backs of triangles as well as their fronts"},
    {DRIFT_FIELD(drift_surface, unlit, BOOL), .help = "Shows the colour as it is, in any light"},
    {DRIFT_FIELD(drift_surface, screen_reflections, BOOL),
     .help = "Reflects what is on the screen, over what the probes show"},
};
const drift_schema drift_surface_schema =
    DRIFT_SCHEMA("material", drift_surface, surface_fields, "How a surface looks");

static const drift_field mapping_fields[] = {
    {DRIFT_FIELD(drift_mapping, uv_set, U32), DRIFT_RANGE(0, 1),
     .help = "Which of the mesh's two sets of UVs places the map"},
    {DRIFT_FIELD(drift_mapping, offset, VEC2), .unit = "UV",
     .help = "Added to the UVs, after they are scaled and turned"},
    {DRIFT_FIELD(drift_mapping, scale, VEC2), .initial = {1, 1},
     .help = "Multiplies the UVs, so 2 repeats the map twice"},
    {DRIFT_FIELD(drift_mapping, rotation, F32), .unit = "radians",
     .help = "Turns the UVs counter-clockwise, and so the map clockwise, about its top left"},
    {DRIFT_FIELD(drift_mapping, strength, F32), .initial = {1},
     .help = "Scales the effect of a normal or occlusion map"},
    {DRIFT_FIELD(drift_mapping, wrap_u, ENUM), .initial = {DRIFT_WRAP_REPEAT}, .choices = wraps,
     .help = "What lies past the map's left and right edges"},
    {DRIFT_FIELD(drift_mapping, wrap_v, ENUM), .initial = {DRIFT_WRAP_REPEAT}, .choices = wraps,
     .help = "What lies past the map's top and bottom edges"},
    {DRIFT_FIELD(drift_mapping, nearest, BOOL), .help = "Magnifies texels to sharp squares"},
    {DRIFT_FIELD(drift_mapping, mipmaps, BOOL), .initial = {1},
     .help = "Averages texels in the distance, so that they do not sparkle"},
};
const drift_schema drift_mapping_schema =
    DRIFT_SCHEMA("mapping", drift_mapping, mapping_fields, "How a map is laid on a surface");

drift_surface drift_surface_defaults(void)
{
    drift_surface surface;
    drift_schema_defaults(&drift_surface_schema, &surface);
    return surface;
}

drift_mapping drift_mapping_defaults(void)
{
    drift_mapping mapping;
    drift_schema_defaults(&drift_mapping_schema, &mapping);
    return mapping;
}
