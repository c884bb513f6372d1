// MATL and SUBS: as much of each material as the format can say.
#include "content/drft/writer.h"

#define SMOOTHEST 0.01f

// In the order in which they claim a mesh's one set of UVs.
static const drift_map_kind standard_maps[] = {DRIFT_MAP_COLOR, DRIFT_MAP_NORMAL,
                                               DRIFT_MAP_METALLIC_ROUGHNESS, DRIFT_MAP_EMISSIVE};

drift_model_material drift_drft_material_of(const drift_drft_writer *writer,
                                            const drift_drft_view *view)
{
    const uint32_t index = writer->model->primitives[view->primitive].material;
    return index == DRIFT_NONE ? drift_model_material_defaults() : writer->model->materials[index];
}

// A standard highlight is given by its peak, as a share of white.
static float highlight_of(const drift_surface *surface)
{
    if (surface->has_highlight) {
        return drift_min(surface->highlight * surface->specular, 1);
    }
    const float contrast = (surface->ior - 1) / (surface->ior + 1);
    const float roughness = drift_max(surface->roughness, SMOOTHEST);
    const float alpha = roughness * roughness;
    return drift_min(contrast * contrast * surface->specular / (4 * alpha * alpha), 1);
}

static void set_coverage(drift_drft_material *entry, const drift_surface *surface)
{
    entry->flags = surface->double_sided ? DRIFT_DRFT_TWO_SIDED : 0;
    if (surface->alpha_mode == DRIFT_ALPHA_MASK) {
        entry->cutout = surface->alpha_cutoff < 2 * surface->alpha
                            ? surface->alpha_cutoff / surface->alpha
                            : (surface->alpha_cutoff > 0) * 2.0f;
    } else if (surface->alpha_mode != DRIFT_ALPHA_OPAQUE) {
        entry->opacity = surface->alpha;
        entry->flags |= DRIFT_DRFT_BLENDED;
    }
    if (surface->transmission > 0) {
        entry->transmission = surface->transmission;
        entry->frost = surface->roughness;
        entry->tint = surface->color;
    }
}

static void set_maps(drift_drft_writer *writer, drift_drft_view *view,
                     drift_model_material *material)
{
    drift_drft_material *entry = &view->entry;
    uint32_t *const slots[] = {&entry->albedo_map, &entry->normal_map, &entry->orm_map,
                               &entry->emissive_map};
    const uint32_t index = writer->model->primitives[view->primitive].material;
    for (uint32_t i = 0; i < DRIFT_COUNT(standard_maps); ++i) {
        const drift_map_kind kind = standard_maps[i];
        if (material->maps[kind].image == DRIFT_NONE) {
            continue;
        }
        *slots[i] = writer->textures[material->maps[kind].image];
        if (*slots[i] == DRIFT_NONE) {
            drift_model_drop_map(material, kind);
        } else if (!view->mapping) {
            view->mapping = &writer->model->materials[index].maps[kind].mapping;
        }
    }
    const drift_model_map *occlusion = &material->maps[DRIFT_MAP_OCCLUSION];
    if (entry->orm_map != DRIFT_NONE &&
        occlusion->image == material->maps[DRIFT_MAP_METALLIC_ROUGHNESS].image) {
        entry->occlusion_strength = occlusion->mapping.strength;
    }
    // Only a map can make a standard surface metal.
    if (entry->orm_map == DRIFT_NONE && material->surface.metallic > 0) {
        entry->orm_map = drift_drft_white_texture(writer);
    }
    if (entry->orm_map != DRIFT_NONE) {
        entry->roughness_scale = material->surface.roughness;
        entry->metallic_scale = material->surface.metallic;
    }
}

static void fill_entry(drift_drft_writer *writer, drift_drft_view *view,
                       drift_model_material *material)
{
    drift_drft_material *entry = &view->entry;
    *entry = drift_drft_plain_material;
    set_maps(writer, view, material);
    const drift_surface *surface = &material->surface;
    const drift_vec3 glow = surface->emissive;
    entry->color = surface->color;
    entry->specular = highlight_of(surface);
    entry->roughness = surface->roughness;
    entry->emissive = drift_max(glow.x, drift_max(glow.y, glow.z));
    if (entry->emissive > 0) {
        entry->emissive_color = drift_vec3_make(glow.x / entry->emissive, glow.y / entry->emissive,
                                                glow.z / entry->emissive);
    }
    entry->reflectivity = surface->has_reflectivity ? surface->reflectivity : 0;
    set_coverage(entry, surface);
}

void drift_drft_write_materials(drift_drft_writer *writer)
{
    if (writer->view_count == 0) {
        return;
    }
    drift_buffer entries = drift_drft_begin(writer);
    drift_buffer names = drift_drft_begin(writer);
    drift_buffer substances = drift_drft_begin(writer);
    uint32_t substance_count = 0;
    drift_drft_put_u32(&entries, writer->view_count);
    drift_drft_put_u32(&entries, sizeof(drift_drft_material));
    drift_drft_put_u32(&substances, substance_count);
    for (uint32_t i = 0; i < writer->view_count; ++i) {
        drift_drft_view *view = &writer->views[i];
        drift_model_material material = drift_drft_material_of(writer, view);
        fill_entry(writer, view, &material);
        drift_buffer_append(&entries, &view->entry, sizeof(view->entry));
        drift_drft_put_text(&names, material.name);
        if (material.substance) {
            drift_drft_put_u32(&substances, i);
            drift_drft_put_u32(&substances, (uint32_t)strlen(material.substance));
            drift_buffer_append(&substances, material.substance, strlen(material.substance));
            ++substance_count;
        }
    }
    drift_buffer_append(&entries, names.bytes, names.size);
    drift_drft_add(writer, "MATL", &entries);
    if (substance_count > 0) {
        memcpy(substances.bytes, &substance_count, sizeof(substance_count));
        drift_drft_put_padding(&substances);
        drift_drft_add(writer, "SUBS", &substances);
    }
    drift_buffer_release(&substances);
    drift_buffer_release(&names);
}
