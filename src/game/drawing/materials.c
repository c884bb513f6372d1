// An entity's own material, made from its components and remade when they change.
#include "content/maps.h"
#include "game/drawing/drawing.h"

#include <string.h>

#define THICKEST 1e6f

// An entity's components. Each but the surface is read only if it has it.
typedef struct material_inputs {
    bool has_maps, has_layers, has_effect, has_slice_effects, has_shader;
    drift_surface surface;
    drift_maps_component maps;
    drift_layers_component layers;
    drift_surface_effect effect;
    drift_slice_effects_component slice_effects;
    drift_shader_use shader_use;
} material_inputs;

static const drift_components_in_use every_component = {
    .maps = true, .layers = true, .effects = true};

// Its padding is zeroed, for the hash.
static bool read_component(const drift_game *game, drift_entity entity, const drift_schema *schema,
                           void *value)
{
    if (!drift_entity_has(game->entities, entity, schema)) {
        return false;
    }
    memset(value, 0, schema->size);
    return drift_entity_get(game->entities, entity, schema, value);
}

static void let_maps_show(const drift_maps_component *maps, drift_surface *surface)
{
    const struct {
        drift_map_kind kind;
        float *factor;
    } factors[] = {
        {DRIFT_MAP_METALLIC_ROUGHNESS, &surface->metallic},
        {DRIFT_MAP_METALLIC_ROUGHNESS, &surface->roughness},
        {DRIFT_MAP_CLEARCOAT, &surface->clearcoat},
        {DRIFT_MAP_CLEARCOAT_ROUGHNESS, &surface->clearcoat_roughness},
        {DRIFT_MAP_SHEEN_ROUGHNESS, &surface->sheen_roughness},
        {DRIFT_MAP_ANISOTROPY, &surface->anisotropy},
        {DRIFT_MAP_IRIDESCENCE, &surface->iridescence},
        {DRIFT_MAP_TRANSMISSION, &surface->transmission},
        {DRIFT_MAP_TRANSLUCENCY, &surface->translucency},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(factors); ++i) {
        *factors[i].factor = maps->files[factors[i].kind].id ? 1 : *factors[i].factor;
    }
    surface->roughness = maps->files[DRIFT_MAP_GLOSSINESS].id ? 0 : surface->roughness;
    surface->emissive = drift_vec3_splat(maps->files[DRIFT_MAP_EMISSIVE].id ? 1 : 0);
    surface->sheen_color = drift_vec3_splat(maps->files[DRIFT_MAP_SHEEN_COLOR].id ? 1 : 0);
}

static void make_default_surface(const drift_game *game, drift_entity entity,
                                 material_inputs *inputs)
{
    drift_surface *surface = &inputs->surface;
    drift_schema_defaults(&drift_surface_schema, surface);
    if (inputs->has_maps || inputs->has_layers) {
        surface->color = drift_vec3_splat(1);
    }
    if (inputs->has_maps) {
        let_maps_show(&inputs->maps, surface);
    }
    if (drift_entity_has(game->entities, entity, &drift_baked_decal_component_schema)) {
        surface->alpha_mode = DRIFT_ALPHA_BLEND;
    }
}

static void fit_surface(const drift_shown_mesh *shown, drift_surface *surface)
{
    surface->double_sided = surface->double_sided || shown->double_sided;
    if (shown->missing) {
        surface->color = drift_vec3_make(1, 0, 1);
    }
    if (surface->thickness > 0) {
        // The renderer scales it with the mesh, and so with the shape's size.
        const drift_vec3 size = shown->shape_size;
        surface->thickness = drift_min(
            surface->thickness / (float)drift_pow(fabsf(size.x * size.y * size.z), 1.0 / 3),
            THICKEST);
    }
}

// False if it has no material of its own. `has_shader` is set already.
static bool read_inputs(const drift_game *game, const drift_components_in_use *in_use,
                        const drift_shown_mesh *shown, material_inputs *inputs)
{
    const drift_entity entity = shown->entity;
    const bool has_surface = read_component(game, entity, &drift_surface_schema, &inputs->surface);
    inputs->has_maps =
        in_use->maps && read_component(game, entity, &drift_maps_component_schema, &inputs->maps);
    inputs->has_layers =
        in_use->layers &&
        read_component(game, entity, &drift_layers_component_schema, &inputs->layers);
    inputs->has_effect =
        in_use->effects &&
        read_component(game, entity, &drift_surface_effect_schema, &inputs->effect);
    inputs->has_slice_effects =
        in_use->effects &&
        read_component(game, entity, &drift_slice_effects_component_schema, &inputs->slice_effects);
    // An effect alone is no reason to lose a model's own materials.
    const bool has_effects =
        (inputs->has_effect || inputs->has_slice_effects) && shown->form != DRIFT_FORM_MODEL;
    if (!has_surface && !shown->missing && !inputs->has_maps && !inputs->has_layers &&
        !has_effects && !inputs->has_shader && !shown->double_sided) {
        return false;
    }
    if (!has_surface) {
        make_default_surface(game, entity, inputs);
    }
    fit_surface(shown, &inputs->surface);
    return true;
}

// Of all that describe() reads. It is taken in every frame.
static uint64_t hash_inputs(const drift_game *game, const drift_game_drawer *drawer,
                            const material_inputs *inputs)
{
    uint64_t hash = drift_hash_bytes(&inputs->surface, sizeof(inputs->surface), 0);
    if (inputs->has_maps) {
        hash = drift_hash_maps(game, drawer, &inputs->maps, hash);
    }
    if (inputs->has_layers) {
        const drift_layers_component *layers = &inputs->layers;
        const bool flags[] = {layers->by_vertex_color, layers->summed, layers->occlusion_on_color};
        hash = drift_list_hash(game->entities, layers->list,
                               drift_hash_bytes(flags, sizeof(flags), hash));
    }
    if (inputs->has_effect) {
        hash = drift_hash_bytes(&inputs->effect, sizeof(inputs->effect), hash);
    }
    if (inputs->has_shader) {
        hash = drift_hash_bytes(&inputs->shader_use, sizeof(inputs->shader_use), hash);
    }
    return inputs->has_slice_effects
               ? drift_list_hash(game->entities, inputs->slice_effects.list, hash)
               : hash;
}

// After the slice, the two tables have the same fields in the same order.
static void copy_effect(const drift_slice_effect *from, drift_surface_effect *to)
{
    for (uint32_t i = 0; i < drift_surface_effect_schema.field_count; ++i) {
        const drift_field *field = &drift_surface_effect_schema.fields[i];
        memcpy((char *)to + field->offset,
               (const char *)from + drift_slice_effect_schema.fields[i + 1].offset,
               drift_field_size(field));
    }
}

// The renderer counts effects by a vertex's slice, before that of the maps is added.
static void describe_effects(drift_game *game, drift_game_drawer *drawer,
                             const material_inputs *inputs, drift_material_desc *desc)
{
    const drift_list list =
        inputs->has_slice_effects ? inputs->slice_effects.list : (drift_list){0};
    uint32_t listed;
    const drift_slice_effect *items =
        drift_list_read(game->entities, list, sizeof(*items), &listed);
    const uint32_t first = inputs->has_maps ? inputs->maps.slice : 0;
    uint32_t count = 1;
    for (uint32_t i = 0; i < listed; ++i) {
        // And one more, for the slices after it.
        count = items[i].slice < first ? count : drift_max_u32(count, items[i].slice - first + 2);
    }
    count = drift_min_u32(count, DRIFT_MAX_SLICES);
    DRIFT_ARRAY_RESIZE(game->desc.allocator, &drawer->effects, count);
    const drift_surface_effect usual =
        inputs->has_effect ? inputs->effect : drift_surface_effect_defaults();
    for (uint32_t i = 0; i < count; ++i) {
        drawer->effects.items[i] = usual;
    }
    for (uint32_t i = 0; i < listed; ++i) {
        if (items[i].slice >= first && items[i].slice - first < count) {
            copy_effect(&items[i], &drawer->effects.items[items[i].slice - first]);
        }
    }
    desc->effects = drawer->effects.items;
    desc->effect_count = count;
}

static void mend_layers(drift_game_drawer *drawer, const material_inputs *inputs,
                        drift_material_desc *desc)
{
    const drift_map_kind kind = DRIFT_MAP_METALLIC_ROUGHNESS;
    const bool lost =
        inputs->has_maps && inputs->maps.files[kind].id && !desc->maps[kind].texture.generation;
    if (lost && desc->layers && desc->layer_count <= DRIFT_MAX_MATERIAL_LAYERS) {
        desc->layers =
            memcpy(drawer->layers, desc->layers, desc->layer_count * sizeof(drift_layer));
        drift_layers_lose_map(drawer->layers, desc->layer_count);
    }
}

static drift_material_desc describe(drift_game *game, drift_game_drawer *drawer,
                                    drift_entity entity, const material_inputs *inputs)
{
    drift_material_desc desc = drift_material_defaults();
    desc.surface = inputs->surface;
    if (inputs->has_maps) {
        drift_describe_maps(game, drawer, entity, &inputs->maps, &desc);
    }
    if (inputs->has_layers) {
        const drift_layers_component *layers = &inputs->layers;
        desc.layers =
            drift_list_read(game->entities, layers->list, sizeof(drift_layer), &desc.layer_count);
        desc.layering =
            (drift_layering){layers->by_vertex_color, layers->summed, layers->occlusion_on_color};
        mend_layers(drawer, inputs, &desc);
    }
    if (inputs->has_effect || inputs->has_slice_effects) {
        describe_effects(game, drawer, inputs, &desc);
    }
    if (inputs->has_shader) {
        desc.shader = inputs->shader_use.shader;
        memcpy(desc.shader_values, inputs->shader_use.values, sizeof(desc.shader_values));
    }
    return desc;
}

static bool give_look(drift_renderer *renderer, drift_material *material,
                      const drift_material_desc *desc, drift_error *error)
{
    if (material->generation) {
        return drift_material_update(renderer, *material, desc, error);
    }
    *material = drift_material_create(renderer, desc, error);
    return material->generation;
}

// If it is refused with its shader and taken without, the shader is at fault.
static void remake(drift_game *game, drift_game_drawer *drawer, drift_material *material,
                   drift_material_desc desc)
{
    const drift_shader shader = desc.shader;
    drift_error cause;
    if (shader.generation && give_look(drawer->renderer, material, &desc, &cause)) {
        return;
    }
    desc.shader = (drift_shader){0};
    if (give_look(drawer->renderer, material, &desc, NULL) && shader.generation) {
        drift_shaders_give_up(game, &drawer->shaders, drawer->renderer, shader, &cause);
    }
}

drift_material drift_material_of(drift_game *game, drift_game_drawer *drawer,
                                 const drift_shown_mesh *shown)
{
    material_inputs inputs;
    inputs.has_shader =
        drawer->in_use.shader && drift_shader_use_of(game, &drawer->shaders, drawer->renderer,
                                                     shown->entity, &inputs.shader_use);
    if (!read_inputs(game, &drawer->in_use, shown, &inputs)) {
        return (drift_material){0};
    }
    const uint32_t slot = shown->entity.slot;
    if (slot >= drawer->materials.count) {
        DRIFT_ARRAY_RESIZE(game->desc.allocator, &drawer->materials, slot + 1);
    }
    drift_entity_material *held = &drawer->materials.items[slot];
    const uint64_t hash = hash_inputs(game, drawer, &inputs);
    held->owner = inputs.has_maps ? shown->entity : (drift_entity){0};
    if (held->hash != hash) {
        held->hash = hash;
        remake(game, drawer, &held->material, describe(game, drawer, shown->entity, &inputs));
    }
    return held->material;
}

static bool check_slice(const drift_maps_component *maps, const char *field, uint32_t slice,
                        drift_error *error)
{
    return slice < maps->slices ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "%s asks for slice %u, counting from 0, but maps.slices is %u", field, slice,
                      maps->slices);
}

static bool check_slices(const drift_game *game, const material_inputs *inputs, drift_error *error)
{
    const drift_maps_component *maps = &inputs->maps;
    bool sound = check_slice(maps, "maps.slice", maps->slice, error) &&
                 (!inputs->has_effect ||
                  check_slice(maps, "surface_effect.room_slice", inputs->effect.room_slice, error));
    uint32_t count = 0;
    const drift_layer *layers =
        inputs->has_layers
            ? drift_list_read(game->entities, inputs->layers.list, sizeof(*layers), &count)
            : NULL;
    for (uint32_t i = 0; sound && layers && i < count; ++i) {
        sound = check_slice(maps, "layers.list", maps->slice + layers[i].slice, error);
    }
    const drift_slice_effect *effects =
        inputs->has_slice_effects
            ? drift_list_read(game->entities, inputs->slice_effects.list, sizeof(*effects), &count)
            : NULL;
    for (uint32_t i = 0; sound && effects && i < count; ++i) {
        sound = check_slice(maps, "slice_effects.list",
                            drift_max_u32(effects[i].slice, effects[i].room_slice), error);
    }
    return sound;
}

bool drift_load_material(drift_game *game, drift_game_drawer *drawer, drift_entity entity,
                         drift_error *error)
{
    drift_mesh_component mesh;
    drift_entity_get(game->entities, entity, &drift_mesh_component_schema, &mesh);
    const drift_shown_mesh shown = {.entity = entity, .form = mesh.form, .shape_size = {1, 1, 1}};
    material_inputs inputs = {
        .has_shader = drift_entity_has(game->entities, entity, &drift_shader_component_schema)};
    if (!read_inputs(game, &every_component, &shown, &inputs)) {
        return !(inputs.has_effect || inputs.has_slice_effects) ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "an effect on a model needs a `material` or `maps`, which replace the "
                          "model's own");
    }
    return !inputs.has_maps ||
           (check_slices(game, &inputs, error) &&
            drift_load_maps(game, drawer, entity, &inputs.maps, inputs.surface.alpha_mode, error));
}

void drift_drop_stale_materials(const drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t slot = 0; slot < drawer->materials.count; ++slot) {
        drift_entity_material *held = &drawer->materials.items[slot];
        const drift_entity entity = drift_entity_in_slot(game->entities, slot);
        if (held->owner.generation &&
            (drift_entity_to_number(entity) != drift_entity_to_number(held->owner) ||
             !drift_entity_has(game->entities, entity, &drift_maps_component_schema))) {
            drift_material_destroy(drawer->renderer, held->material);
            *held = (drift_entity_material){0};
            drawer->images.version += 1;
        }
    }
}

void drift_release_materials(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->materials.count; ++i) {
        drift_material_destroy(drawer->renderer, drawer->materials.items[i].material);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->materials);
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->effects);
}
