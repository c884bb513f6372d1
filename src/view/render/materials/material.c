#include "content/maps.h"
#include "view/render/renderer.h"

#define CLEAR_SHARE 0.5f

drift_material_desc drift_material_defaults(void)
{
    drift_material_desc desc = {.surface = drift_surface_defaults()};
    const drift_mapping mapping = drift_mapping_defaults();
    for (uint32_t i = 0; i < DRIFT_MAP_COUNT; ++i) {
        desc.maps[i].mapping = mapping;
    }
    return desc;
}

static bool check_maps(const drift_renderer *renderer, const drift_material_desc *desc,
                       drift_error *error)
{
    for (uint32_t i = 0; i < DRIFT_MAP_COUNT; ++i) {
        const drift_texture_entry *texture = drift_texture_find(renderer, desc->maps[i].texture);
        if (texture && (texture->panorama || texture->grade)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "material.maps[%u].texture must be made of an RGBA8 image, or as "
                              "DRIFT_IMAGE_LIGHT, "
                              "or of blocks that are no panorama",
                              i);
        }
        if (desc->maps[i].texture.generation &&
            !drift_schema_check(&drift_mapping_schema, &desc->maps[i].mapping, error)) {
            return false;
        }
    }
    return true;
}

static bool check_list(const drift_schema *schema, const void *items, uint32_t count, uint32_t most,
                       drift_error *error)
{
    if (count > most) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a material has %u of `%s`, and the limit is %u", count, schema->name,
                          most);
    }
    if (count > 0 && !items) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a material has a count of `%s`, but no array", schema->name);
    }
    bool sound = true;
    for (uint32_t i = 0; sound && i < count; ++i) {
        sound = drift_schema_check(schema, (const char *)items + (size_t)i * schema->size, error);
    }
    return sound;
}

static bool check(const drift_renderer *renderer, const drift_material_desc *desc,
                  drift_error *error)
{
    return check_maps(renderer, desc, error) &&
           drift_schema_check(&drift_surface_schema, &desc->surface, error) &&
           check_list(&drift_layer_schema, desc->layers, desc->layer_count,
                      DRIFT_MAX_MATERIAL_LAYERS, error) &&
           check_list(&drift_surface_effect_schema, desc->effects, desc->effect_count,
                      DRIFT_MAX_SLICES, error);
}

// `layers` is room for a copy of its own.
static void replace_missing_maps(drift_renderer *renderer, drift_material_desc *desc,
                                 drift_layer *layers)
{
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        drift_texture *texture = &desc->maps[kind].texture;
        if (!texture->generation || drift_texture_find(renderer, *texture)) {
            continue;
        }
        DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_MISSING_MAP,
                        "material.maps[%u].texture has been destroyed, so it is %s", kind,
                        kind == DRIFT_MAP_COLOR ? "drawn as a magenta check" : "left out");
        if (kind == DRIFT_MAP_COLOR) {
            *texture = drift_texture_placeholder(renderer);
            drift_surface_wear_check(&desc->surface, &desc->maps[kind].mapping);
        } else {
            *texture = (drift_texture){0};
            drift_surface_lose_map(&desc->surface, kind);
        }
        if (kind == DRIFT_MAP_METALLIC_ROUGHNESS && desc->layer_count > 0) {
            desc->layers = memcpy(layers, desc->layers, desc->layer_count * sizeof(*layers));
            drift_layers_lose_map(layers, desc->layer_count);
        }
    }
}

// Light gets through so much of it that, with no coloured shadows, it is better off with none.
static bool is_clear(const drift_material_desc *desc)
{
    // Where a map says what is metal, the rest is presumably glass.
    const bool mapped = desc->maps[DRIFT_MAP_METALLIC_ROUGHNESS].texture.generation;
    return desc->surface.transmission * (mapped ? 1 : 1 - desc->surface.metallic) > CLEAR_SHARE;
}

static bool moves_its_maps(const drift_material_desc *desc)
{
    bool moves = false;
    for (const drift_surface_effect *each = desc->effects;
         desc->effect_count && each < desc->effects + desc->effect_count; ++each) {
        moves |= each->scroll.x != 0 || each->scroll.y != 0 ||
                 each->flipbook_columns * each->flipbook_rows > 1;
    }
    return moves;
}

static uint64_t hash_holes(const drift_renderer *renderer, const drift_material_entry *entry,
                           material_record record)
{
    const drift_texture_set *set = drift_pool_at(&renderer->texture_sets, entry->texture_set);
    // A colour that changes redraws no shadow, unless light comes through it.
    record.emissive_cutoff = (drift_vec4){.w = record.emissive_cutoff.w};
    if (!entry->transmits) {
        record.color = (drift_vec4){.w = record.color.w};
    }
    const uint64_t seed = drift_hash_bytes(&record, sizeof(record), set->key + entry->class);
    return entry->annex.count
               ? drift_hash_bytes(entry->annex.items, entry->annex.count * sizeof(drift_vec4), seed)
               : seed;
}

static void describe(drift_material_entry *entry, const drift_material_desc *desc,
                     drift_material_class class)
{
    const bool by_alpha = class.masked || class.blended;
    entry->blended = class.blended;
    entry->holed = by_alpha || class.uses & USES_SWAY;
    entry->dithered = class.dithered;
    entry->double_sided = class.double_sided;
    entry->additive = desc->surface.alpha_mode == DRIFT_ALPHA_ADDITIVE;
    entry->transmits = class.uses & USES_GLASS;
    entry->weighable = !class.depth_write && !entry->transmits && !entry->additive;
    entry->clear = entry->transmits && is_clear(desc);
    entry->screen_reflections = desc->surface.screen_reflections;
    entry->skin = class.uses & USES_SKIN && !class.blended;
    entry->needs_uvs = (class.uses & (USES_MAPS | USES_PROJECTION)) == USES_MAPS;
    entry->restless = by_alpha && (class.shader || moves_its_maps(desc));
    entry->sway = desc->surface.sway;
}

static void write_grey(drift_renderer *renderer, uint32_t slot, uint32_t texture_set)
{
    const drift_texture_set *set = drift_pool_at(&renderer->texture_sets, texture_set);
    material_record *record =
        drift_data_texture_edit(&renderer->shading_data, slot * MATERIAL_TEXELS);
    record->flags.x = record->flags.x % GREY_SLOTS + (int32_t)set->grey * GREY_SLOTS;
}

void drift_materials_note_grey(drift_renderer *renderer, uint32_t texture_set)
{
    for (uint32_t slot = 0; slot < renderer->materials.generations.count; ++slot) {
        const drift_material_entry *entry = drift_pool_at(&renderer->materials, slot);
        if (entry && entry->texture_set == texture_set) {
            write_grey(renderer, slot, texture_set);
        }
    }
}

// Gives a slot its new look, and takes hold of its textures and its shader.
static bool fill(drift_renderer *renderer, uint32_t slot, drift_material_desc desc,
                 drift_error *error)
{
    if (!check(renderer, &desc, error)) {
        return false;
    }
    drift_layer layers[DRIFT_MAX_MATERIAL_LAYERS];
    replace_missing_maps(renderer, &desc, layers);
    const drift_packed_material packed = drift_material_pack(&desc);
    if (packed.left_out > 0) {
        DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_SPARE_MAPS,
                        "%u of a material's maps are left out: it has room for %d textures, and %d "
                        "maps beyond the core five",
                        packed.left_out, MAP_SLOTS, EXTRA_MAPS);
    }
    drift_shader_entry *shader = drift_shader_find(renderer, desc.shader);
    if (shader && !drift_shader_is_of_kind(shader->code, DRIFT_SHADER_OF_SURFACE, error)) {
        return false;
    }
    drift_material_class class = drift_class_of(&desc, &packed.record);
    class.shader = shader ? shader->code : NULL;
    const uint32_t index =
        drift_pipelines_use_class(&renderer->pipelines, renderer->gpu, class, error);
    const uint32_t texture_set =
        index == DRIFT_NONE ? DRIFT_NONE : drift_texture_set_hold(renderer, packed.slots, error);
    if (texture_set == DRIFT_NONE) {
        return false;
    }
    drift_material_entry *entry = drift_pool_at(&renderer->materials, slot);
    entry->texture_set = texture_set;
    entry->class = index;
    entry->shader = shader ? desc.shader : (drift_shader){0};
    entry->annex.count = 0;
    if (shader) {
        shader->holders += 1;
    }
    if (shader || class.uses & ~USES_MAPS) {
        drift_annex_fill(renderer, entry, &desc, packed.places);
    }
    describe(entry, &desc, class);
    entry->holes = entry->holed ? hash_holes(renderer, entry, packed.record) : 0;
    *(material_record *)drift_data_texture_edit(&renderer->shading_data, slot * MATERIAL_TEXELS) =
        packed.record;
    write_grey(renderer, slot, texture_set);
    return true;
}

static void let_go(drift_renderer *renderer, const drift_material_entry *entry)
{
    drift_texture_set_let_go(renderer, entry->texture_set);
    if (entry->shader.generation) {
        drift_shader_let_go(renderer, entry->shader.slot);
    }
}

drift_material drift_material_create(drift_renderer *renderer, const drift_material_desc *desc,
                                     drift_error *error)
{
    drift_material material;
    drift_pool_add(&renderer->materials, &material.slot, &material.generation);
    if (!fill(renderer, material.slot, *desc, error)) {
        drift_pool_remove(&renderer->materials, material.slot);
        return (drift_material){0};
    }
    return material;
}

bool drift_material_update(drift_renderer *renderer, drift_material material,
                           const drift_material_desc *desc, drift_error *error)
{
    const drift_material_entry *entry =
        drift_pool_find(&renderer->materials, material.slot, material.generation);
    if (!entry) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the material is null or has been destroyed");
    }
    const drift_material_entry old = *entry;
    if (!fill(renderer, material.slot, *desc, error)) {
        return false;
    }
    let_go(renderer, &old);
    return true;
}

void drift_material_destroy(drift_renderer *renderer, drift_material material)
{
    drift_material_entry *entry =
        drift_pool_find(&renderer->materials, material.slot, material.generation);
    if (entry) {
        let_go(renderer, entry);
        DRIFT_ARRAY_FREE(renderer->allocator, &entry->annex);
        drift_pool_remove(&renderer->materials, material.slot);
    }
}

void drift_materials_release(drift_renderer *renderer)
{
    for (uint32_t slot = 0; slot < renderer->materials.generations.count; ++slot) {
        drift_material_destroy(renderer,
                               (drift_material){slot, renderer->materials.generations.items[slot]});
    }
    drift_pool_release(&renderer->materials);
    for (uint32_t slot = 0; slot < renderer->shaders.generations.count; ++slot) {
        drift_shader_destroy(renderer,
                             (drift_shader){slot, renderer->shaders.generations.items[slot]});
    }
    drift_pool_release(&renderer->shaders);
}
