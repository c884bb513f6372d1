// UsdPreviewSurface and its textures; or else a shape's display colour.
#include "tools/bake/import/looks.h"
#include "tools/bake/import/usd/scene.h"

#include <string.h>

#define USUAL_GREY 0.18f
#define HIGHEST_IOR 10.0
#define OUTPUTS "outputs:"
#define DISPLAY_COLOR "primvars:displayColor"

enum {
    MOST_CONNECTIONS = 32
};

typedef struct making {
    drift_usd_scene *scene;
    const drift_usd_prim *shader;
    drift_look look;
    drift_usd_material made;
} making;

// What an input comes to: a shader's output, or else a value.
typedef struct input {
    drift_usd_target source;
    const drift_usd_value *value;
} input;

// A connection may pass through the inputs and outputs of graphs and of the material.
static input trace(const drift_usd_prim *prim, const char *name)
{
    input found = {{NULL, ""}, drift_usd_get(prim, name)};
    for (uint32_t i = 0; i < MOST_CONNECTIONS; ++i) {
        const drift_usd_target next = drift_usd_follow(prim, name, "connectionPaths", 0);
        if (!next.prim) {
            break;
        }
        if (strcmp(next.prim->type, "Shader") == 0 &&
            strncmp(next.property, OUTPUTS, strlen(OUTPUTS)) == 0) {
            found.source = next;
            break;
        }
        prim = next.prim;
        name = next.property;
        const drift_usd_value *value = drift_usd_get(prim, name);
        found.value =
            value->number_count + value->text_count + value->sample_count ? value : found.value;
    }
    return found;
}

static const char *kind_of(const drift_usd_prim *shader)
{
    return drift_usd_text(drift_usd_get(shader, "info:id"));
}

static const char *primvar_of(making *work, const drift_usd_prim *reader)
{
    const char *name = drift_usd_text(trace(reader, "inputs:varname").value);
    return *name && drift_builder_spend(work->scene->builder, strlen(name))
               ? drift_arena_print(&work->scene->builder->scratch, "primvars:%s", name)
               : "";
}

static drift_vec2 pair_of(const drift_usd_prim *prim, const char *name, double otherwise)
{
    double parts[] = {otherwise, otherwise};
    drift_usd_blend(trace(prim, name).value, 0, 0, parts, 2);
    return drift_narrow_vec2(parts);
}

static void read_coordinates(making *work, const drift_usd_prim *texture, drift_mapping *mapping)
{
    const drift_usd_prim *source = trace(texture, "inputs:st").source.prim;
    if (strcmp(kind_of(source), "UsdTransform2d") == 0) {
        const double degrees = drift_usd_number(trace(source, "inputs:rotation").value, 0);
        drift_mapping_place(mapping, pair_of(source, "inputs:scale", 1),
                            pair_of(source, "inputs:translation", 0));
        drift_mapping_turn(mapping, drift_radians(drift_narrow(degrees)));
        source = trace(source, "inputs:in").source.prim;
    }
    const char *name = primvar_of(work, source);
    for (uint32_t set = 0; set < DRIFT_UV_SETS; ++set) {
        if (!*name || !*work->made.uvs[set] || strcmp(work->made.uvs[set], name) == 0) {
            work->made.uvs[set] = *name ? name : work->made.uvs[set];
            mapping->uv_set = set;
            return;
        }
    }
    drift_builder_note(work->scene->builder, "sets of UVs after the second");
}

static drift_wrap wrap_of(const drift_usd_prim *texture, const char *name)
{
    const drift_usd_value *wrap = trace(texture, name).value;
    return drift_usd_says(wrap, "mirror")                                   ? DRIFT_WRAP_MIRROR
           : drift_usd_says(wrap, "clamp") || drift_usd_says(wrap, "black") ? DRIFT_WRAP_CLAMP
                                                                            : DRIFT_WRAP_REPEAT;
}

// In a package, it may be named from the layer's own folder, or by a path that is now wrong.
static const drift_zip_entry *find_packed(const drift_zip *package, const char *name)
{
    const drift_zip_entry *entry = NULL;
    for (const char *rest = name; rest && !entry; rest = strchr(rest + 1, '/')) {
        entry = drift_zip_find(package, drift_words_of(rest));
        const drift_words layer = package->entries->name;
        const char *slash = layer.end;
        while (slash > layer.at && slash[-1] != '/') {
            --slash;
        }
        if (!entry && slash > layer.at &&
            drift_builder_spend(package->builder, drift_words_size(layer) + strlen(rest))) {
            const char *path =
                drift_arena_print(&package->builder->scratch, "%.*s%s", (int)(slash - layer.at),
                                  layer.at, rest + (*rest == '/'));
            entry = drift_zip_find(package, drift_words_of(path));
        }
    }
    return entry;
}

static uint32_t add_image(drift_usd_scene *scene, const char *name)
{
    drift_builder *builder = scene->builder;
    if (!*name) {
        return DRIFT_NONE;
    }
    name = drift_builder_copy_text(builder, drift_words_of(name));
    const drift_zip_entry *entry =
        scene->package.entry_count && *name ? find_packed(&scene->package, name) : NULL;
    return entry ? drift_builder_add_image_bytes(builder, name,
                                                 drift_zip_read(&scene->package, entry))
                 : drift_builder_add_image_file(builder, builder->path, name);
}

// Gives its scale, as the input's factor.
static drift_vec3 take_texture(making *work, drift_look_map kind, drift_usd_target source)
{
    static const char channels[] = "rgba";
    const drift_usd_prim *texture = source.prim;
    const char *output = source.property + strlen(OUTPUTS);
    const char *channel = strlen(output) == 1 ? strchr(channels, *output) : NULL;
    const size_t part = channel ? (size_t)(channel - channels) : 0;
    drift_model_map map = {
        add_image(work->scene, drift_usd_text(trace(texture, "inputs:file").value)),
        drift_mapping_defaults()};
    map.mapping.wrap_u = wrap_of(texture, "inputs:wrapS");
    map.mapping.wrap_v = wrap_of(texture, "inputs:wrapT");
    read_coordinates(work, texture, &map.mapping);
    double scale[] = {1, 1, 1, 1};
    double bias[] = {0, 0, 0, 0};
    drift_usd_blend(trace(texture, "inputs:scale").value, 0, 0, scale, 4);
    drift_usd_blend(trace(texture, "inputs:bias").value, 0, 0, bias, 4);
    if (kind == DRIFT_LOOK_ROUGHNESS && scale[part] == -1 && bias[part] == 1) {
        kind = DRIFT_LOOK_GLOSSINESS;
        scale[part] = 1;
    } else if (kind != DRIFT_LOOK_NORMAL && bias[part] != 0) {
        drift_builder_note(work->scene->builder, "the bias of textures");
    }
    drift_look_set_map(work->scene->builder, &work->look, kind, map,
                       channel ? (drift_look_channel)(DRIFT_LOOK_RED + part) : DRIFT_LOOK_WHOLE);
    return channel ? drift_vec3_splat(drift_narrow(scale[part])) : drift_narrow_vec3(scale);
}

// A plain number is in all three parts. DRIFT_LOOK_MAPS is for an input that can have no map.
static drift_vec3 take(making *work, const char *name, drift_look_map kind, float otherwise)
{
    const input found = trace(work->shader, name);
    const char *source = kind_of(found.source.prim);
    if (kind < DRIFT_LOOK_MAPS && strcmp(source, "UsdUVTexture") == 0) {
        return take_texture(work, kind, found.source);
    }
    if (kind == DRIFT_LOOK_COLOR && strstr(source, "UsdPrimvarReader")) {
        work->made.colors = primvar_of(work, found.source.prim);
        return drift_vec3_splat(1);
    }
    if (found.source.prim) {
        drift_builder_note(work->scene->builder, "shader nodes other than textures");
    }
    const float number = drift_narrow(drift_usd_number(found.value, otherwise));
    return drift_usd_blend_vector(found.value, work->scene->start, 0, drift_vec3_splat(number));
}

static void take_surface(making *work)
{
    drift_surface *surface = &work->look.surface;
    surface->color = take(work, "inputs:diffuseColor", DRIFT_LOOK_COLOR, USUAL_GREY);
    surface->emissive = take(work, "inputs:emissiveColor", DRIFT_LOOK_EMISSIVE, 0);
    surface->roughness = take(work, "inputs:roughness", DRIFT_LOOK_ROUGHNESS, surface->roughness).x;
    surface->alpha = take(work, "inputs:opacity", DRIFT_LOOK_OPACITY, 1).x;
    surface->clearcoat = take(work, "inputs:clearcoat", DRIFT_LOOK_MAPS, 0).x;
    surface->clearcoat_roughness = take(work, "inputs:clearcoatRoughness", DRIFT_LOOK_MAPS, 0).x;
    take(work, "inputs:normal", DRIFT_LOOK_NORMAL, 0);
    take(work, "inputs:occlusion", DRIFT_LOOK_OCCLUSION, 1);
    if (take(work, "inputs:useSpecularWorkflow", DRIFT_LOOK_MAPS, 0).x == 0) {
        surface->metallic = take(work, "inputs:metallic", DRIFT_LOOK_METALLIC, 0).x;
    } else {
        drift_builder_note(work->scene->builder, "specular colours");
    }
    const float ior = take(work, "inputs:ior", DRIFT_LOOK_MAPS, surface->ior).x;
    surface->ior = ior >= 1 && ior <= HIGHEST_IOR ? ior : surface->ior;
    const float cutoff = take(work, "inputs:opacityThreshold", DRIFT_LOOK_MAPS, 0).x;
    if (surface->alpha < 1 || work->look.maps[DRIFT_LOOK_OPACITY].image != DRIFT_NONE) {
        surface->alpha_mode = cutoff > 0 ? DRIFT_ALPHA_MASK : DRIFT_ALPHA_BLEND;
        surface->alpha_cutoff = cutoff > 0 ? drift_min(cutoff, 1) : surface->alpha_cutoff;
    }
}

static const drift_usd_prim *find_material(drift_builder *builder, const drift_usd_prim *prim)
{
    static const char *const bindings[] = {"material:binding:preview", "material:binding",
                                           "material:binding:full"};
    const drift_usd_prim *found = NULL;
    for (; prim && !builder->failed; prim = prim->parent) {
        for (uint32_t i = 0; i < DRIFT_COUNT(bindings); ++i) {
            const drift_usd_prim *material =
                drift_usd_follow(prim, bindings[i], "targetPaths", 0).prim;
            const drift_usd_value *strength = drift_usd_field(prim, bindings[i], "bindMaterialAs");
            if (material && (!found || drift_usd_says(strength, "strongerThanDescendants"))) {
                found = material;
                break;
            }
        }
    }
    return found;
}

static drift_usd_material make(drift_usd_scene *scene, const drift_usd_prim *material,
                               const drift_surface *plain, bool has_colors)
{
    making work = {scene,
                   trace(material, "outputs:surface").source.prim,
                   drift_look_defaults(drift_words_of(material ? material->name : "")),
                   {DRIFT_NONE, {"", ""}, has_colors ? DISPLAY_COLOR : ""}};
    work.look.exact = true;
    work.look.surface = *plain;
    if (strcmp(kind_of(work.shader), "UsdPreviewSurface") == 0) {
        work.made.colors = "";
        work.look.surface.alpha_mode = DRIFT_ALPHA_OPAQUE;
        take_surface(&work);
    } else if (material) {
        drift_builder_note(scene->builder, "materials that have no UsdPreviewSurface");
    }
    work.made.index = drift_builder_add_look(scene->builder, &work.look);
    return work.made;
}

drift_usd_material drift_usd_add_material(drift_usd_scene *scene, const drift_usd_prim *shape,
                                          const drift_usd_prim *bound)
{
    const drift_usd_prim *material = find_material(scene->builder, bound);
    const bool has_shader = trace(material, "outputs:surface").source.prim != NULL;
    const drift_usd_value *colors =
        drift_usd_held(drift_usd_get(shape, DISPLAY_COLOR), scene->start);
    const bool has_colors = !has_shader && colors->number_count > 3;
    drift_surface plain = drift_surface_defaults();
    plain.double_sided = drift_usd_number(drift_usd_get(shape, "doubleSided"), 0) != 0;
    if (!has_shader) {
        plain.color =
            has_colors ? drift_vec3_splat(1) : drift_usd_blend_vector(colors, 0, 0, plain.color);
        plain.alpha =
            drift_narrow(drift_usd_number(drift_usd_get(shape, "primvars:displayOpacity"), 1));
        plain.alpha_mode = plain.alpha < 1 ? DRIFT_ALPHA_BLEND : DRIFT_ALPHA_OPAQUE;
    }
    const float traits[] = {plain.color.x, plain.color.y,      plain.color.z,
                            plain.alpha,   plain.double_sided, has_colors};
    const uint64_t key =
        drift_hash_bytes(traits, sizeof(traits), material ? material->likeness : 0);
    uint32_t index = scene->made_materials.count;
    if (!drift_map_find(&scene->materials, key, &index)) {
        const drift_usd_material made = make(scene, material, &plain, has_colors);
        DRIFT_ARRAY_PUSH(scene->builder->allocator, &scene->made_materials, made);
        drift_map_set(&scene->materials, key, index);
    }
    return scene->made_materials.items[index];
}
