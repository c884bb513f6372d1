// The tables of the components that dress a mesh.
#include "content/effect_fields.h"
#include "drift/components.h"

#define SHARE DRIFT_RANGE(0, 1)

#define MAP(key, kind, text)                                                                       \
    {                                                                                              \
        .name = #key, .offset = offsetof(drift_maps_component, files[DRIFT_MAP_##kind]),           \
        .type = DRIFT_FIELD_PATH, .help = (text)                                                   \
    }
#define MAPS(member, kind) DRIFT_FIELD(drift_maps_component, member, kind)
static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};
// The files come first, in the order of their kinds.
static const drift_field maps_fields[] = {
    MAP(color, COLOR, "With alpha. This and the next four are the core maps"),
    MAP(metallic_roughness, METALLIC_ROUGHNESS, "Roughness in green, and metal in blue"),
    MAP(normal, NORMAL, "In tangent space, with green up"),
    MAP(occlusion, OCCLUSION, "In red"),
    MAP(emissive, EMISSIVE, "Multiplies the material's `emissive`, as those below do theirs"),
    MAP(specular, SPECULAR, "In alpha"),
    MAP(specular_color, SPECULAR_COLOR, "A colour"),
    MAP(clearcoat, CLEARCOAT, "In red"),
    MAP(clearcoat_roughness, CLEARCOAT_ROUGHNESS, "In green"),
    MAP(clearcoat_normal, CLEARCOAT_NORMAL, "As `normal`"),
    MAP(sheen_color, SHEEN_COLOR, "A colour"),
    MAP(sheen_roughness, SHEEN_ROUGHNESS, "In alpha"),
    MAP(anisotropy, ANISOTROPY, "Its direction in red and green, and its strength in blue"),
    MAP(iridescence, IRIDESCENCE, "In red"),
    MAP(iridescence_thickness, IRIDESCENCE_THICKNESS, "In green"),
    MAP(transmission, TRANSMISSION, "In red"),
    MAP(thickness, THICKNESS, "In green"),
    MAP(glossiness, GLOSSINESS, "In alpha, for one less the roughness"),
    MAP(translucency, TRANSLUCENCY, "In alpha"),
    MAP(translucency_color, TRANSLUCENCY_COLOR, "A colour"),
    MAP(shading, SHADING,
        "In red: hair's tilt, skin's radius or the iris's depth. This and those down to "
        "`wrinkle_regions` lie once over the whole mesh"),
    MAP(light, LIGHT,
        "Baked light in lux, in the second set of UVs. It may be a Radiance .hdr file"),
    MAP(light_direction, LIGHT_DIRECTION,
        "Scales that by d . normal + w, with 2 rgb - 1 as d and 2 a as w"),
    MAP(layer_mask, LAYER_MASK, "The weights of the four layers after the first"),
    MAP(world_mask, WORLD_MASK, "Added to those. It is placed by the world's X and Z"),
    MAP(whole_normal, WHOLE_NORMAL, "Under `normal`, whatever the projection"),
    MAP(whole_occlusion, WHOLE_OCCLUSION, "Likewise, in red"),
    MAP(rim, RIM, "In red: where an overlay's rim shows"),
    MAP(wrinkles, WRINKLES, "A normal map, which an overlay brings out"),
    MAP(wrinkle_regions, WRINKLE_REGIONS,
        "Where: three regions in the red, green and blue of its upper half, and three in its "
        "lower"),
    MAP(custom_0, CUSTOM_0, "For a surface shader"),
    MAP(custom_1, CUSTOM_1, "Likewise"),
    {MAPS(scale, VEC2), .initial = {1, 1}, DRIFT_RANGE(-1e6, 1e6),
     .help = "Multiplies the UVs, so 2 repeats the maps twice"},
    {MAPS(offset, VEC2), DRIFT_RANGE(-1e6, 1e6), .unit = "UV",
     .help = "Added to the UVs, after they are scaled and turned"},
    {MAPS(rotation, F32), DRIFT_RANGE(-1e6, 1e6), .unit = "radians",
     .help = "Turns the maps clockwise about their top left"},
    {MAPS(wrap, ENUM), .choices = wraps, .help = "What lies past their edges"},
    {MAPS(max_anisotropy, U32), .initial = {8}, DRIFT_RANGE(1, 16),
     .help = "The most reads that keep them sharp at a slant"},
    {MAPS(nearest, BOOL), .help = "Magnifies texels to sharp squares"},
    {MAPS(normal_strength, F32), .initial = {1}, DRIFT_RANGE(-100, 100),
     .help = "Scales the normal maps"},
    {MAPS(occlusion_strength, F32), .initial = {1}, SHARE, .help = "Scales the occlusion maps"},
    {MAPS(light_strength, F32), .initial = {1}, DRIFT_RANGE(0, 1e9),
     .help = "Multiplies the baked light"},
    {MAPS(slices, U32), .initial = {1}, DRIFT_RANGE(1, DRIFT_MAX_SLICES),
     .help =
         "Each core map's image is this many pictures, one under another or as an array's layers"},
    {MAPS(slice, U32), DRIFT_RANGE(0, DRIFT_MAX_SLICES - 1),
     .help = "The one that is shown, from the top"},
    {MAPS(world_mask_size, VEC2), .initial = {100, 100}, DRIFT_RANGE(0.001, 1e7), .unit = "m",
     .help = "Along X and Z, with its top toward -Z"},
    {MAPS(world_mask_offset, VEC2), DRIFT_RANGE(-1e7, 1e7), .unit = "m",
     .help = "Where its middle lies"},
};
_Static_assert(DRIFT_MAP_CUSTOM_1 + 1 == DRIFT_MAP_COUNT && DRIFT_MAP_COUNT == 32,
               "each kind has a field");
DRIFT_DEFINE_SCHEMA(
    "maps", drift_maps_component, maps_fields,
    "The pictures of this entity's material, as PNG, JPEG, DDS or KTX2 files, or as "
    "\"@name\" for a camera's `viewport.texture`. With no "
    "`material` the surface is white, and the factors that they multiply are 1.")

#define LAYERS(member, kind) DRIFT_FIELD(drift_layers_component, member, kind)
static const drift_field layer_item = {.type = DRIFT_FIELD_STRUCT, .schema = &drift_layer_schema};
static const drift_field layers_fields[] = {
    {LAYERS(list, LIST), .item = &layer_item, DRIFT_RANGE(0, DRIFT_MAX_MATERIAL_LAYERS),
     .help =
         "The [layers](#layer), from the lowest. Their roughness and metal replace the material's"},
    {LAYERS(by_vertex_color, BOOL),
     .help = "Takes weights from vertex colours, which then tint nothing"},
    {LAYERS(summed, BOOL),
     .help = "Gives the first what the others leave, and lays none over another"},
    {LAYERS(occlusion_on_color, BOOL), .help = "Lets `maps.whole_occlusion` dim all light"},
};
DRIFT_DEFINE_SCHEMA("layers", drift_layers_component, layers_fields,
                    "Blends several surfaces in this entity's material, by the masks of its `maps`")

static const drift_field slice_effect_fields[] = {
    {DRIFT_FIELD(drift_slice_effect, slice, U16), DRIFT_RANGE(0, DRIFT_MAX_SLICES - 1),
     .help = "Of the core maps"},
    DRIFT_EFFECT_FIELDS(drift_slice_effect),
};
DRIFT_DEFINE_SCHEMA("slice_effect", drift_slice_effect, slice_effect_fields,
                    "A `surface_effect` for what wears one slice")

static const drift_field effect_item = {.type = DRIFT_FIELD_STRUCT,
                                        .schema = &drift_slice_effect_schema};
static const drift_field slice_effects_fields[] = {
    {DRIFT_FIELD(drift_slice_effects_component, list, LIST), .item = &effect_item,
     DRIFT_RANGE(0, DRIFT_MAX_SLICES), .help = "The [effects](#slice_effect), in any order"},
};
DRIFT_DEFINE_SCHEMA("slice_effects", drift_slice_effects_component, slice_effects_fields,
                    "Effects by slice. One that is not listed has the `surface_effect`, or none.")

static const drift_field region_fields[] = {
    {DRIFT_FIELD(drift_uv_region, corner, VEC2), DRIFT_RANGE(-1e6, 1e6), .unit = "UV",
     .help = "Its top left"},
    {DRIFT_FIELD(drift_uv_region, size, VEC2), .initial = {1, 1}, DRIFT_RANGE(-1e6, 1e6),
     .unit = "UV", .help = "Across and down"},
};
static const drift_schema region_schema =
    DRIFT_SCHEMA("uv_region", drift_uv_region, region_fields,
                 "The part of a map that the UVs from 0 to 1 are fitted to");

#define APPEARANCE(member, kind) DRIFT_FIELD(drift_appearance_component, member, kind)
static const drift_field appearance_fields[] = {
    {APPEARANCE(tint, VEC4), .initial = {1, 1, 1, 1}, DRIFT_RANGE(0, 1000),
     .help = "Multiplies its colour and alpha"},
    {APPEARANCE(fade, F32), DRIFT_RANGE(-1, 1),
     .help = "Hides that share of its pixels, or below 0 shows only those. Its shadow stays"},
    {APPEARANCE(glow, F32), .initial = {1}, DRIFT_RANGE(0, 1e9),
     .help = "Multiplies the light that it gives off"},
    {APPEARANCE(depth_layer, U32), DRIFT_RANGE(0, UINT8_MAX),
     .help = "Of surfaces in one plane, the higher shows"},
    {APPEARANCE(uv_cell, STRUCT), .schema = &region_schema, .help = "For the first set of UVs"},
    {APPEARANCE(lightmap_region, STRUCT), .schema = &region_schema, .help = "For the second"},
    {APPEARANCE(fog, BOOL), .initial = {true}, .help = "Whether fog veils it"},
    {APPEARANCE(lamps, BOOL), .initial = {true},
     .help = "Without them, only the first sun and its surroundings light it, which is quicker"},
    {APPEARANCE(view_model, BOOL),
     .help = "Draws it over the world, as what a player holds. Below a camera, it goes with that "
             "camera's view, and shows in no other"},
    {APPEARANCE(gathered, BOOL),
     .help = "If it blends, lets `taa` smooth its edges, at the risk of a trail"},
    {APPEARANCE(visibility, U32), .initial = {1}, DRIFT_RANGE(0, DRIFT_SCENE_VISIBILITY),
     .help = "It is seen by the cameras that share one of these bits in `projection.visibility`"},
};
DRIFT_DEFINE_SCHEMA("appearance", drift_appearance_component, appearance_fields,
                    "Changes how this entity's mesh is drawn, whatever its materials")

#define BAKED(member, kind) DRIFT_FIELD(drift_baked_decal_component, member, kind)
static const drift_field baked_decal_fields[] = {
    {BAKED(size, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(0.001, 1e6), .unit = "m",
     .help = "Of its box, down whose Y it is cast, with its top toward -Z"},
    {BAKED(receiver, ENTITY),
     .help = "Whose mesh it lies on; none means all that no body, character or platform moves"},
    {BAKED(facing, F32), .initial = {0.2}, DRIFT_RANGE(-2, 1),
     .help = "It leaves out triangles whose cosine to the box's Y is this or less"},
};
DRIFT_DEFINE_SCHEMA("baked_decal", drift_baked_decal_component, baked_decal_fields,
                    "Lays this entity's `material` and `maps` on the triangles in a box. With no "
                    "`material` it blends.")

#define SCATTER(member, kind) DRIFT_FIELD(drift_scatter_component, member, kind)
static const drift_field scatter_fields[] = {
    {SCATTER(ground, ENTITY), .help = "Whose mesh they stand on"},
    {SCATTER(size, VEC2), .initial = {10, 10}, DRIFT_RANGE(0.001, 1e6), .unit = "m",
     .help = "With no ground, they fill this rectangle, along the entity's X and Z"},
    {SCATTER(count, U32), .initial = {100}, DRIFT_RANGE(0, DRIFT_MAX_SCATTERED),
     .help = "Of copies"},
    {SCATTER(seed, U32), .help = "Each gives other places, the same on every machine"},
    {SCATTER(scale, VEC2), .initial = {0.8, 1.2}, DRIFT_RANGE(0.0001, 10000),
     .help = "The least and the most, times the entity's"},
    {SCATTER(yaw, F32), .initial = {2 * DRIFT_PI}, DRIFT_RANGE(0, 7), .unit = "radians",
     .help = "The width of the range of their random turns"},
    {SCATTER(align, F32), SHARE, .help = "From upright at 0 to square to the ground at 1"},
    {SCATTER(max_slope, F32), .initial = {0.8}, DRIFT_RANGE(0, 4), .unit = "radians",
     .help = "Steeper ground stays bare"},
    {SCATTER(tint, VEC3), .initial = {1, 1, 1}, DRIFT_RANGE(0, 1000),
     .help = "Each is tinted by a random mix of white and this"},
};
DRIFT_DEFINE_SCHEMA("scatter", drift_scatter_component, scatter_fields,
                    "Draws this entity's mesh many times, spread evenly, in place of once")
