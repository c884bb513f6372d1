// Materials: a Principled shader, a simpler one, or the plain colours of one with no nodes.
#include "content/model/readers.h"
#include "tools/bake/import/blend/shaders.h"

#include <string.h>

#define HIGHEST_IOR 10.0f

enum {
    FIRST_WITH_EEVEE = 280,
    FIRST_WITH_LAYERED_PRINCIPLED = 400,
    FIRST_WITHOUT_BLEND_MODES = 402,
    FIRST_ALWAYS_WITH_NODES = 500,
    BLEND_OPAQUE = 0,
    BLEND_CLIP = 3,
    CULLS_BACK_FACES = 1 << 2,
    OLD_VERTEX_PAINT = 1 << 7,
    DEEPEST_MIX = 8,
};

typedef struct making {
    drift_blend_tree tree;
    drift_blend_item material, shader;
    drift_look look;
    drift_blend_signal color, alpha;
} making;

// By its name in 4.0 and later, or else by its older one.
static drift_blend_item input_of(const making *work, const char *name, const char *older)
{
    const drift_blend_item socket = drift_blend_input(work->shader, name);
    return socket.at || !older ? socket : drift_blend_input(work->shader, older);
}

static float fraction(float value)
{
    return value > 0 ? drift_min(value, 1) : 0;
}

// For an input that can have no map.
static float number(const making *work, const char *name, const char *older, float otherwise)
{
    const drift_blend_item socket = input_of(work, name, older);
    if (drift_blend_link_to(work->tree.item, socket).at) {
        drift_builder_note(work->tree.scene->builder,
                           "nodes for specular, coat, sheen and transmission");
    }
    return socket.at ? drift_blend_socket_value(socket).x : otherwise;
}

static drift_blend_signal take(making *work, drift_look_map kind, drift_blend_item socket)
{
    const drift_blend_signal signal = drift_blend_trace(&work->tree, socket);
    kind = signal.is_height                                  ? DRIFT_LOOK_BUMP
           : signal.inverted && kind == DRIFT_LOOK_ROUGHNESS ? DRIFT_LOOK_GLOSSINESS
                                                             : kind;
    if (signal.inverted && kind != DRIFT_LOOK_GLOSSINESS) {
        drift_builder_note(work->tree.scene->builder, "inverted maps");
    }
    drift_look_set_map(work->tree.scene->builder, &work->look, kind, signal.map, signal.channel);
    return signal;
}

static void take_emission(making *work, drift_blend_item color, drift_blend_item strength)
{
    const float scale = strength.at ? drift_blend_trace(&work->tree, strength).factor.x : 1;
    if (scale > 0) {
        work->look.surface.emissive =
            drift_vec3_scale(take(work, DRIFT_LOOK_EMISSIVE, color).factor, scale);
    }
}

static void take_layers(making *work)
{
    drift_surface *surface = &work->look.surface;
    const bool is_layered = work->material.file->version >= FIRST_WITH_LAYERED_PRINCIPLED;
    surface->transmission = number(work, "Transmission Weight", "Transmission", 0);
    surface->specular = fraction(2 * number(work, "Specular IOR Level", "Specular", 0.5f));
    surface->clearcoat = number(work, "Coat Weight", "Clearcoat", 0);
    if (surface->clearcoat > 0) {
        surface->clearcoat_roughness = number(work, "Coat Roughness", "Clearcoat Roughness", 0);
    }
    const float ior = number(work, "IOR", NULL, surface->ior);
    if ((is_layered || surface->transmission > 0) && ior >= 1 && ior <= HIGHEST_IOR) {
        surface->ior = ior;
    }
    const float sheen = fraction(number(work, "Sheen Weight", NULL, 0));
    if (sheen > 0) {
        const drift_vec3 tint = drift_blend_socket_value(input_of(work, "Sheen Tint", NULL));
        surface->sheen_color = drift_vec3_make(sheen * fraction(tint.x), sheen * fraction(tint.y),
                                               sheen * fraction(tint.z));
        surface->sheen_roughness = fraction(number(work, "Sheen Roughness", NULL, 0));
    }
}

static void take_principled(making *work)
{
    drift_surface *surface = &work->look.surface;
    work->color = take(work, DRIFT_LOOK_COLOR, input_of(work, "Base Color", NULL));
    surface->metallic = take(work, DRIFT_LOOK_METALLIC, input_of(work, "Metallic", NULL)).factor.x;
    surface->roughness =
        take(work, DRIFT_LOOK_ROUGHNESS, input_of(work, "Roughness", NULL)).factor.x;
    take(work, DRIFT_LOOK_NORMAL, input_of(work, "Normal", NULL));
    take_emission(work, input_of(work, "Emission Color", "Emission"),
                  input_of(work, "Emission Strength", NULL));
    if (input_of(work, "Alpha", NULL).at) {
        work->alpha = drift_blend_trace(&work->tree, input_of(work, "Alpha", NULL));
    }
    take_layers(work);
}

// The glTF add-on has a group of its own for what Blender's shaders lack.
static void take_occlusion(making *work)
{
    DRIFT_BLEND_EACH (node, work->tree.item, "nodes") {
        if (drift_blend_node_is(node, "Group") &&
            drift_words_find(drift_blend_name(drift_blend_follow(node, "id")), "glTF")) {
            take(work, DRIFT_LOOK_OCCLUSION, drift_blend_follow(node, "inputs.first"));
        }
    }
}

static uint32_t rank(drift_blend_item shader)
{
    static const char *const best_last[] = {"Background", "Emission",    "BsdfAnisotropic",
                                            "BsdfGlossy", "BsdfDiffuse", "BsdfPrincipled"};
    uint32_t found = DRIFT_COUNT(best_last);
    while (found > 0 && !drift_blend_node_is(shader, best_last[found - 1])) {
        --found;
    }
    return found;
}

// Of those that are mixed, the one that says most.
static drift_blend_item find_shader(making *work, drift_blend_item socket, uint32_t depth)
{
    const drift_blend_item node =
        drift_blend_follow(drift_blend_link_to(work->tree.item, socket), "fromnode");
    if (depth > DEEPEST_MIX ||
        !(drift_blend_node_is(node, "MixShader") || drift_blend_node_is(node, "AddShader"))) {
        return node;
    }
    const drift_blend_item a = find_shader(work, drift_blend_input(node, "Shader"), depth + 1);
    const drift_blend_item b = find_shader(work, drift_blend_input(node, "Shader_001"), depth + 1);
    if (drift_blend_node_is(a, "BsdfTransparent") && drift_blend_node_is(node, "MixShader")) {
        work->alpha = drift_blend_trace(&work->tree, drift_blend_follow(node, "inputs.first"));
    } else {
        drift_builder_note(work->tree.scene->builder, "mixed shaders");
    }
    return rank(a) >= rank(b) ? a : b;
}

static void take_plain(making *work)
{
    const drift_blend_item material = work->material;
    drift_surface *surface = &work->look.surface;
    const bool is_old = material.file->version < FIRST_WITH_EEVEE;
    work->color.factor =
        drift_vec3_make(drift_blend_float(material, "r"), drift_blend_float(material, "g"),
                        drift_blend_float(material, "b"));
    work->alpha.factor.x = drift_blend_float(material, is_old ? "alpha" : "a");
    surface->metallic = drift_blend_float(material, "metallic");
    surface->roughness = is_old ? drift_roughness_of_exponent(drift_blend_float(material, "har"))
                                : drift_blend_float(material, "roughness");
    if (is_old) {
        surface->emissive =
            drift_vec3_scale(work->color.factor, drift_blend_float(material, "emit"));
        work->color.uses_colors = drift_blend_integer(material, "mode") & OLD_VERTEX_PAINT;
    }
    if (drift_blend_follow(material, "mtex").at) {
        drift_builder_note(work->tree.scene->builder, "the textures of Blender Internal materials");
    }
}

static void take_shader(making *work)
{
    drift_surface *surface = &work->look.surface;
    const drift_blend_item output = drift_blend_surface(work->tree.item);
    work->shader = find_shader(work, output, 0);
    const drift_blend_item color = input_of(work, "Color", NULL);
    if (drift_blend_node_is(work->shader, "BsdfPrincipled")) {
        take_principled(work);
    } else if (drift_blend_node_is(work->shader, "Emission")) {
        work->color.factor = (drift_vec3){0};
        take_emission(work, color, input_of(work, "Strength", NULL));
    } else if (drift_blend_node_is(work->shader, "Background") ||
               drift_blend_node_is(work->shader, "TexImage") ||
               drift_blend_node_is(work->shader, "RGB")) {
        work->color = take(work, DRIFT_LOOK_COLOR, color.at ? color : output);
        surface->unlit = true;
    } else if (rank(work->shader) > 0) {
        const bool is_matte = drift_blend_node_is(work->shader, "BsdfDiffuse");
        work->color = take(work, DRIFT_LOOK_COLOR, color);
        take(work, DRIFT_LOOK_NORMAL, input_of(work, "Normal", NULL));
        surface->metallic = !is_matte;
        surface->roughness = is_matte ? 1 : number(work, "Roughness", NULL, 0);
    } else {
        if (work->shader.at) {
            drift_builder_note(work->tree.scene->builder, "shaders other than Principled BSDF");
        }
        take_plain(work);
    }
    take_occlusion(work);
}

// From 2.80 to 4.1 a material had a setting for this. Otherwise its nodes tell.
static void choose_alpha(const making *work, drift_surface *surface)
{
    const uint32_t version = work->material.file->version;
    const drift_blend_signal *alpha = &work->alpha;
    bool opaque = alpha->map.image == DRIFT_NONE && !alpha->uses_colors && alpha->factor.x >= 1;
    bool cut = alpha->is_cut;
    float cutoff = alpha->cutoff;
    if (version >= FIRST_WITH_EEVEE && version < FIRST_WITHOUT_BLEND_MODES) {
        const int32_t method = drift_blend_integer(work->material, "blend_method");
        opaque = method == BLEND_OPAQUE;
        cut = method == BLEND_CLIP;
        cutoff = drift_blend_float(work->material, "alpha_threshold");
    }
    surface->alpha_mode = opaque ? DRIFT_ALPHA_OPAQUE : cut ? DRIFT_ALPHA_MASK : DRIFT_ALPHA_BLEND;
    surface->alpha = opaque ? 1 : fraction(alpha->factor.x);
    surface->alpha_cutoff = cut ? fraction(cutoff) : surface->alpha_cutoff;
}

static uint32_t finish(making *work)
{
    drift_builder *builder = work->tree.scene->builder;
    drift_surface *surface = &work->look.surface;
    surface->color = work->color.factor;
    surface->double_sided = !(drift_blend_integer(work->material, "blend_flag") & CULLS_BACK_FACES);
    choose_alpha(work, surface);
    if (surface->alpha_mode != DRIFT_ALPHA_OPAQUE) {
        drift_look_set_map(builder, &work->look, DRIFT_LOOK_OPACITY, work->alpha.map,
                           work->alpha.channel);
    }
    const uint32_t index = drift_builder_add_look(builder, &work->look);
    const char *properties = drift_blend_properties(work->material);
    if (properties && !builder->failed) {
        const drift_json *extras = drift_json_parse(&builder->scratch, "", properties,
                                                    strlen(properties), &(drift_error){0});
        drift_model_read_extras(builder->model, index, extras, builder->path,
                                builder->options.model.logger);
    }
    return index;
}

static drift_blend_material make(drift_blend_scene *scene, drift_blend_item material,
                                 const drift_blend_uv_sets *sets)
{
    const bool has_nodes = scene->file.version >= FIRST_ALWAYS_WITH_NODES ||
                           drift_blend_integer(material, "use_nodes");
    const drift_blend_item none = {.file = material.file};
    making work = {{scene, has_nodes ? drift_blend_follow(material, "nodetree") : none, sets},
                   material,
                   none,
                   .look = drift_look_defaults(drift_blend_name(material))};
    work.look.exact = true;
    work.color = drift_blend_trace(&work.tree, none);
    work.alpha = work.color;
    work.alpha.factor.x = 1;
    take_shader(&work);
    return (drift_blend_material){finish(&work), work.color.uses_colors, work.color.colors};
}

drift_blend_material drift_blend_add_material(drift_blend_scene *scene, drift_blend_item material,
                                              const drift_blend_uv_sets *sets)
{
    if (!material.at) {
        return (drift_blend_material){DRIFT_NONE, true, drift_words_of("")};
    }
    // With one UV map, its name makes no difference.
    const bool has_several = drift_words_size(sets->names[1]) > 0;
    const uint64_t order = drift_hash_mix(drift_words_key(sets->names[0]) + sets->usual) +
                           drift_words_key(sets->names[1]);
    const uint64_t key = drift_hash_mix(drift_blend_identity(material)) + (has_several ? order : 0);
    uint32_t index = scene->made_materials.count;
    if (!drift_map_find(&scene->materials, key, &index)) {
        const drift_blend_material made = make(scene, material, sets);
        DRIFT_ARRAY_PUSH(scene->builder->allocator, &scene->made_materials, made);
        drift_map_set(&scene->materials, key, index);
    }
    return scene->made_materials.items[index];
}
