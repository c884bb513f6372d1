// A standard mesh is shaded by its vertices' values. Here the most of each becomes a factor of the
// material, and only what varies stays with the vertices, as a share of that.
#include "content/drft/reader.h"

#define BRIGHTEST_GLOW 1e9f

typedef struct lane {
    const float *values;
    size_t stride; // 0 if all vertices have one value
} lane;

typedef struct survey {
    uint32_t count;
    lane lanes[DRIFT_DRFT_ATTRIBUTES];
} survey;

static bool open_lane(survey *mesh, const drift_drft_task *task, drift_drft_attribute attribute,
                      drift_arena *scratch)
{
    const drift_drft_block *block = &task->mesh.blocks[attribute];
    const size_t width = block->width;
    const float *values = block->body;
    if (block->encoding > DRIFT_DRFT_CONSTANT) {
        float *decoded = drift_arena_try_take(scratch, block->count, width * sizeof(float));
        if (!decoded) {
            return false;
        }
        drift_drft_decode(block, 0, block->count, decoded);
        values = decoded;
    }
    const bool constant =
        block->encoding == DRIFT_DRFT_CONSTANT ||
        memcmp(values, values + width, (block->count - 1) * width * sizeof(float)) == 0;
    mesh->lanes[attribute] = (lane){values, constant ? 0 : width};
    return true;
}

static bool varies(const survey *mesh, drift_drft_attribute attribute)
{
    return mesh->lanes[attribute].stride > 0;
}

static float value_at(const survey *mesh, drift_drft_attribute attribute, size_t vertex,
                      uint32_t part)
{
    return mesh->lanes[attribute].values[vertex * mesh->lanes[attribute].stride + part];
}

// From 0 to 1. A NaN becomes 0.
static float share_at(const survey *mesh, drift_drft_attribute attribute, size_t vertex,
                      uint32_t part)
{
    return drift_clamp(value_at(mesh, attribute, vertex, part), 0, 1);
}

static drift_vec3 color_at(const survey *mesh, drift_drft_attribute attribute, size_t vertex)
{
    return drift_vec3_make(share_at(mesh, attribute, vertex, 0),
                           share_at(mesh, attribute, vertex, 1),
                           share_at(mesh, attribute, vertex, 2));
}

static float most_of(const survey *mesh, drift_drft_attribute attribute, uint32_t part)
{
    float most = 0;
    for (uint32_t i = 0; i < (varies(mesh, attribute) ? mesh->count : 1); ++i) {
        most = drift_max(most, share_at(mesh, attribute, i, part));
    }
    return most;
}

static bool is_always(const survey *mesh, drift_drft_attribute attribute, uint32_t part,
                      float value)
{
    bool always = true;
    for (uint32_t i = 0; always && i < (varies(mesh, attribute) ? mesh->count : 1); ++i) {
        always = share_at(mesh, attribute, i, part) == value;
    }
    return always;
}

static bool glows_as_albedo(const survey *mesh, size_t vertex)
{
    return value_at(mesh, DRIFT_DRFT_EMISSIVE_COLOR, vertex, 0) < 0;
}

static drift_vec3 glow_at(const survey *mesh, size_t vertex)
{
    const drift_drft_attribute hue =
        glows_as_albedo(mesh, vertex) ? DRIFT_DRFT_COLOR : DRIFT_DRFT_EMISSIVE_COLOR;
    return drift_vec3_scale(
        color_at(mesh, hue, vertex),
        drift_clamp(value_at(mesh, DRIFT_DRFT_EMISSIVE, vertex, 0), 0, BRIGHTEST_GLOW));
}

static float brightness(drift_vec3 light)
{
    return drift_max(light.x, drift_max(light.y, light.z));
}

// A vertex can dim a material's glow but not tint it, so a mesh glows in its mean hue. Returns
// whether the glow varies.
static bool find_glow(const survey *mesh, drift_drft_look *look)
{
    const bool dark = is_always(mesh, DRIFT_DRFT_EMISSIVE, 0, 0);
    const bool may_vary = varies(mesh, DRIFT_DRFT_EMISSIVE) || varies(mesh, DRIFT_DRFT_COLOR) ||
                          varies(mesh, DRIFT_DRFT_EMISSIVE_COLOR);
    drift_dvec3 sum = {0};
    float most = 0;
    float least = FLT_MAX;
    look->glows_as_albedo = !dark;
    for (uint32_t i = 0; !dark && i < (may_vary ? mesh->count : 1); ++i) {
        const drift_vec3 glow = glow_at(mesh, i);
        sum = drift_dvec3_offset(sum, glow);
        most = drift_max(most, brightness(glow));
        least = drift_min(least, brightness(glow));
        look->glows_as_albedo &= glows_as_albedo(mesh, i) || brightness(glow) == 0;
    }
    const drift_vec3 hue = drift_vec3_from(sum);
    if (most > 0) {
        look->emissive = drift_vec3_scale(hue, most / brightness(hue));
    }
    return least < most;
}

static float ratio(float value, float most)
{
    return most > 0 ? drift_min(value / most, 1) : 1;
}

static bool roughness_is_in_vertices(const drift_drft_material *entry)
{
    return entry->orm_map == DRIFT_NONE && !(entry->transmission > 0);
}

static drift_vertex_traits traits_at(const survey *mesh, const drift_drft_look *look, size_t i)
{
    drift_vertex_traits traits = drift_vertex_traits_defaults();
    traits.emission = ratio(brightness(glow_at(mesh, i)), brightness(look->emissive));
    if (roughness_is_in_vertices(&look->entry)) {
        traits.roughness = ratio(share_at(mesh, DRIFT_DRFT_ROUGHNESS, i, 0), look->roughness);
    }
    traits.specular = ratio(share_at(mesh, DRIFT_DRFT_SPECULAR, i, 0), look->specular);
    traits.grain = ratio(share_at(mesh, DRIFT_DRFT_GRAIN, i, 0), look->grain);
    traits.relief = ratio(share_at(mesh, DRIFT_DRFT_RELIEF, i, 0), look->relief);
    traits.sun = share_at(mesh, DRIFT_DRFT_CHANNEL, i, DRIFT_DRFT_SUN_LANE);
    traits.sway = ratio(share_at(mesh, DRIFT_DRFT_CHANNEL, i, DRIFT_DRFT_SWAY_LANE), look->sway);
    drift_drft_set_trait(&traits, DRIFT_DRFT_TRAIT_SLICE, value_at(mesh, DRIFT_DRFT_LAYER, i, 0));
    return traits;
}

static bool find_traits(const survey *mesh, drift_drft_look *look, drift_geometry *geometry)
{
    look->specular = most_of(mesh, DRIFT_DRFT_SPECULAR, 0);
    look->roughness = most_of(mesh, DRIFT_DRFT_ROUGHNESS, 0);
    look->grain = most_of(mesh, DRIFT_DRFT_GRAIN, 0);
    look->relief = most_of(mesh, DRIFT_DRFT_RELIEF, 0);
    look->sway = most_of(mesh, DRIFT_DRFT_CHANNEL, DRIFT_DRFT_SWAY_LANE);
    const bool needed =
        find_glow(mesh, look) || look->sway > 0 || varies(mesh, DRIFT_DRFT_SPECULAR) ||
        (varies(mesh, DRIFT_DRFT_ROUGHNESS) && roughness_is_in_vertices(&look->entry)) ||
        varies(mesh, DRIFT_DRFT_GRAIN) || varies(mesh, DRIFT_DRFT_RELIEF) ||
        !is_always(mesh, DRIFT_DRFT_LAYER, 0, 0) ||
        !is_always(mesh, DRIFT_DRFT_CHANNEL, DRIFT_DRFT_SUN_LANE, 1);
    if (!needed) {
        return true;
    }
    geometry->traits =
        drift_try_allocate(geometry->allocator, mesh->count, sizeof(*geometry->traits));
    for (uint32_t i = 0; geometry->traits && i < mesh->count; ++i) {
        geometry->traits[i] = traits_at(mesh, look, i);
    }
    return geometry->traits;
}

static bool find_colors(const survey *mesh, drift_drft_task *task, drift_geometry *geometry)
{
    const bool is_glass = task->look.entry.transmission > 0;
    const bool painted = !is_glass && (task->outline || varies(mesh, DRIFT_DRFT_COLOR));
    task->look.color = painted ? drift_vec3_splat(1) : color_at(mesh, DRIFT_DRFT_COLOR, 0);
    if (!painted && is_always(mesh, DRIFT_DRFT_CHANNEL, DRIFT_DRFT_ALPHA_LANE, 1)) {
        return true;
    }
    geometry->colors = drift_try_allocate(geometry->allocator, mesh->count, sizeof(drift_vec4));
    for (uint32_t i = 0; geometry->colors && i < mesh->count; ++i) {
        geometry->colors[i] =
            drift_vec4_from(painted ? color_at(mesh, DRIFT_DRFT_COLOR, i) : drift_vec3_splat(1),
                            share_at(mesh, DRIFT_DRFT_CHANNEL, i, DRIFT_DRFT_ALPHA_LANE));
    }
    return geometry->colors;
}

bool drift_drft_find_look(drift_drft_task *task, drift_geometry *geometry, drift_arena *scratch)
{
    static const drift_drft_attribute shading[] = {
        DRIFT_DRFT_COLOR,          DRIFT_DRFT_EMISSIVE,  DRIFT_DRFT_SPECULAR,
        DRIFT_DRFT_EMISSIVE_COLOR, DRIFT_DRFT_ROUGHNESS, DRIFT_DRFT_GRAIN,
        DRIFT_DRFT_RELIEF,         DRIFT_DRFT_LAYER,     DRIFT_DRFT_CHANNEL};
    survey mesh = {.count = geometry->vertex_count};
    for (uint32_t i = 0; i < DRIFT_COUNT(shading); ++i) {
        if (!open_lane(&mesh, task, shading[i], scratch)) {
            return false;
        }
    }
    return find_colors(&mesh, task, geometry) && find_traits(&mesh, &task->look, geometry);
}

static float unit_range(float value)
{
    return drift_clamp(value, 0, 1);
}

static void set_coverage(drift_surface *surface, const drift_drft_material *entry)
{
    surface->alpha = unit_range(entry->opacity);
    surface->double_sided = entry->flags & DRIFT_DRFT_TWO_SIDED;
    if (entry->transmission > 0) {
        surface->transmission = unit_range(entry->transmission);
        surface->roughness = unit_range(entry->frost);
        surface->color = drift_vec3_make(unit_range(entry->tint.x), unit_range(entry->tint.y),
                                         unit_range(entry->tint.z));
        surface->has_highlight = false;
    } else if (entry->opacity < 1 || entry->flags & DRIFT_DRFT_BLENDED) {
        surface->alpha_mode = DRIFT_ALPHA_BLEND;
    } else if (entry->cutout > 0) {
        surface->alpha_mode = DRIFT_ALPHA_MASK;
        surface->alpha_cutoff = drift_min(entry->cutout, FLT_MAX);
    }
}

drift_model_material drift_drft_material_of_look(const drift_drft_look *look)
{
    const drift_drft_material *entry = &look->entry;
    drift_model_material material = drift_model_material_defaults();
    drift_surface *surface = &material.surface;
    surface->color = look->color;
    surface->emissive = look->emissive;
    surface->roughness = look->roughness;
    surface->highlight = look->specular;
    surface->has_highlight = true;
    surface->grain = look->grain;
    surface->relief = look->relief;
    surface->sway = look->sway * DRIFT_DRFT_FULL_SWAY;
    surface->reflectivity = unit_range(entry->reflectivity);
    surface->has_reflectivity = surface->reflectivity > 0;

    drift_model_map *maps = material.maps;
    maps[DRIFT_MAP_COLOR].image = entry->albedo_map;
    maps[DRIFT_MAP_NORMAL].image = entry->normal_map;
    maps[DRIFT_MAP_EMISSIVE].image = entry->emissive_map == DRIFT_NONE && look->glows_as_albedo
                                         ? entry->albedo_map
                                         : entry->emissive_map;
    if (entry->orm_map != DRIFT_NONE) {
        maps[DRIFT_MAP_METALLIC_ROUGHNESS].image = entry->orm_map;
        surface->roughness = unit_range(entry->roughness_scale);
        surface->metallic = unit_range(entry->metallic_scale);
        // A metal has little else to show.
        surface->has_highlight = surface->metallic == 0;
        if (entry->occlusion_strength > 0) {
            maps[DRIFT_MAP_OCCLUSION].image = entry->orm_map;
            maps[DRIFT_MAP_OCCLUSION].mapping.strength = unit_range(entry->occlusion_strength);
        }
    }
    set_coverage(surface, entry);
    return material;
}
