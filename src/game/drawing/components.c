#include "game/drawing/drawing.h"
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

#define TRAIT(member)                                                                              \
    DRIFT_FIELD(drift_vertex_traits, member, F32), .initial = {1}, DRIFT_RANGE(0, 1)
static const drift_field trait_fields[] = {
    {TRAIT(emission), .help = "Multiplies the material's, as the next five do"},
    {TRAIT(roughness), .help = "Of its finish"},
    {TRAIT(specular), .help = "Of what a non-metal reflects"},
    {TRAIT(thickness), .help = "Of glass"},
    {TRAIT(grain), .help = "Of its speckles"},
    {TRAIT(relief), .help = "Of its bumps"},
    {TRAIT(sun), .help = "The share of the sun that reaches it"},
    {DRIFT_FIELD(drift_vertex_traits, sway, F32), .initial = {-1}, DRIFT_RANGE(-1, 1),
     .help = "The share of the material's; below 0, it goes by its height in the mesh"},
    {DRIFT_FIELD(drift_vertex_traits, slice, U32), DRIFT_RANGE(0, DRIFT_MAX_SLICES - 1),
     .help = "Of the material's maps, the same at a face's three corners"},
};
const drift_schema drift_vertex_traits_schema = DRIFT_SCHEMA(
    "vertex_traits", drift_vertex_traits, trait_fields, "What else a vertex says of its surface");

static const drift_field vector_item = {.type = DRIFT_FIELD_VEC3, DRIFT_RANGE(-1e9, 1e9)};
static const drift_field tangent_item = {.type = DRIFT_FIELD_VEC4, DRIFT_RANGE(-1, 1)};
static const drift_field uv_item = {.type = DRIFT_FIELD_VEC2, DRIFT_RANGE(-1e9, 1e9)};
static const drift_field color_item = {.type = DRIFT_FIELD_VEC4, DRIFT_RANGE(0, 1)};
static const drift_field traits_item = {.type = DRIFT_FIELD_STRUCT,
                                        .schema = &drift_vertex_traits_schema};
static const drift_field index_item = {.type = DRIFT_FIELD_U32};
static const char *const topologies[] = {"triangles", "lines", "points", NULL};
#define BY_VERTEX(member, of)                                                                      \
    DRIFT_FIELD(drift_geometry_component, member, LIST), .item = &(of),                            \
                                                         DRIFT_RANGE(0, DRIFT_MAX_GIVEN_VERTICES)
static const drift_field geometry_fields[] = {
    {DRIFT_FIELD(drift_geometry_component, topology, ENUM), .choices = topologies,
     .help = "What each three, two or one of the indices make"},
    {BY_VERTEX(positions, vector_item), .help = "Each [x, y, z], in the entity's axes"},
    {BY_VERTEX(normals, vector_item),
     .help = "This and the next five are empty, or as long as `positions`"},
    {BY_VERTEX(tangents, tangent_item),
     .help = "As in glTF. With none, they are made from the UVs if the material needs them"},
    {BY_VERTEX(uvs, uv_item), .help = "With [0, 0] at a map's top left"},
    {BY_VERTEX(second_uvs, uv_item), .help = "For light maps"},
    {BY_VERTEX(colors, color_item), .help = "Linear, with alpha"},
    {BY_VERTEX(traits, traits_item), .help = "Their [traits](#vertex_traits)"},
    {DRIFT_FIELD(drift_geometry_component, indices, LIST), .item = &index_item,
     DRIFT_RANGE(0, DRIFT_MAX_GIVEN_INDICES),
     .help = "Counter-clockwise from the front. With none, the vertices are taken in order"},
    {DRIFT_FIELD(drift_geometry_component, smooth, BOOL),
     .help = "With no `normals`, rounds the shading over shared vertices; else it is flat"},
    {DRIFT_FIELD(drift_geometry_component, shadows, BOOL), .initial = {true},
     .help = "Whether it casts a shadow"},
    {DRIFT_FIELD(drift_geometry_component, paced, BOOL),
     .help = "Sends it over several frames, while what it was before still shows"},
};
DRIFT_DEFINE_SCHEMA("geometry", drift_geometry_component, geometry_fields,
                    "A mesh of the vertices that it lists, in place of a `mesh`. They may be "
                    "written in every tick.")

static const drift_field list_fields[] = {
    {DRIFT_FIELD(drift_draw_list_component, edition, U32),
     .help = "Change it to have their shapes, materials and appearances read again"},
};
DRIFT_DEFINE_SCHEMA("draw_list", drift_draw_list_component, list_fields,
                    "Records the meshes that this entity carries as [one list](meshes.md#lists), "
                    "which costs less to draw")

static const char *const environment_types[] = {"sky",      "studio", "uniform",
                                                "panorama", "none",   NULL};
static const drift_field environment_fields[] = {
    {DRIFT_FIELD(drift_environment_component, type, ENUM), .choices = environment_types,
     .help = "The sky and the studio are as bright as the lights call for"},
    {DRIFT_FIELD(drift_environment_component, color, VEC3), .initial = {1, 1, 1},
     DRIFT_RANGE(0, 1e12), .help = "The nits of a uniform one, and a multiplier for the rest"},
    {DRIFT_FIELD(drift_environment_component, panorama, PATH),
     .help = "An equirectangular .hdr or .exr file, or a DDS or KTX2 cube, which overrides `type`"},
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

drift_weather drift_weather_of(const drift_entities *entities)
{
    const uint32_t count = drift_component_count(entities, &drift_weather_schema);
    drift_weather weather;
    drift_entity_get(entities, drift_component_owner(entities, &drift_weather_schema, count - 1),
                     &drift_weather_schema, &weather);
    return weather;
}
