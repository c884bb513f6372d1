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
    {DRIFT_FIELD(drift_surface, ior, F32), .initial = {1.5}, DRIFT_RANGE(0, 1000),
     .help = "How much a non-metal reflects and bends light: 1.33 for water, 2.42 for diamond"},
    {DRIFT_FIELD(drift_surface, specular, F32), .initial = {1}, DRIFT_RANGE(0, 1),
     .help = "Scales what a non-metal reflects"},
    {DRIFT_FIELD(drift_surface, specular_color, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(0, 1000),
     .help = "Tints what a non-metal reflects head on"},
    {DRIFT_FIELD(drift_surface, clearcoat, F32), DRIFT_RANGE(0, 1),
     .help = "A varnish over all the rest"},
    {DRIFT_FIELD(drift_surface, clearcoat_roughness, F32), DRIFT_RANGE(0, 1),
     .help = "Of the varnish"},
    {DRIFT_FIELD(drift_surface, sheen_color, VEC3), DRIFT_RANGE(0, 1),
     .help = "The glow of cloth at its edges"},
    {DRIFT_FIELD(drift_surface, sheen_roughness, F32), DRIFT_RANGE(0, 1),
     .help = "How far in from the edges that spreads"},
    {DRIFT_FIELD(drift_surface, anisotropy, F32), DRIFT_RANGE(0, 1),
     .help = "Draws the highlight out along the texture's width, as on brushed metal"},
    {DRIFT_FIELD(drift_surface, anisotropy_rotation, F32), DRIFT_RANGE(-1000, 1000),
     .unit = "radians", .help = "Turns that direction counter-clockwise"},
    {DRIFT_FIELD(drift_surface, iridescence, F32), DRIFT_RANGE(0, 1),
     .help = "The colours of a thin film, as on a bubble"},
    {DRIFT_FIELD(drift_surface, iridescence_ior, F32), .initial = {1.3}, DRIFT_RANGE(1, 1000),
     .help = "Of the film"},
    {DRIFT_FIELD(drift_surface, iridescence_thickness, VEC2), .initial = {100, 400},
     DRIFT_RANGE(0, 1e6), .unit = "nm",
     .help = "Of the film, where its map is black and where it is white. With no map, the second "
             "counts"},
    {DRIFT_FIELD(drift_surface, transmission, F32), DRIFT_RANGE(0, 1),
     .help = "Makes it glass, which `color` tints and `roughness` frosts"},
    {DRIFT_FIELD(drift_surface, thickness, F32), DRIFT_RANGE(0, 1e6), .unit = "m",
     .help = "How far light goes through the glass, which bends it; 0 for a thin sheet"},
    {DRIFT_FIELD(drift_surface, attenuation_color, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(0, 1),
     .help = "What is left of white light after `attenuation_distance` of the glass"},
    {DRIFT_FIELD(drift_surface, attenuation_distance, F32), DRIFT_RANGE(0, 1e9), .unit = "m",
     .help = "0 absorbs nothing"},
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
