// UVs that no map reads are kept, since a game may dress the model in maps of its own.
#include "tools/bake/passes/passes.h"
#include "tools/bake/passes/survey.h"

#include <string.h>

typedef enum array_kind {
    TANGENTS,
    UVS,
    COLORS,
    TRAITS,
    MORPHS,
    KIND_COUNT,
} array_kind;

typedef struct stripper {
    const drift_geometry *geometry;
    uint32_t dropped[KIND_COUNT];
} stripper;

// Returns what is left of the array. With no `plain` item, it is dropped whatever it holds.
static void *strip(stripper *work, array_kind kind, void *items, const void *plain, size_t size)
{
    for (size_t i = 0; items && plain && i < work->geometry->vertex_count; ++i) {
        if (memcmp((const uint8_t *)items + i * size, plain, size) != 0) {
            return items;
        }
    }
    work->dropped[kind] += items != NULL;
    drift_free(work->geometry->allocator, items);
    return NULL;
}

static bool has_maps(const drift_model_material *material)
{
    bool found = false;
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        found |= material->maps[kind].image != DRIFT_NONE;
    }
    return found;
}

static void strip_primitive(stripper *work, const drift_model *model,
                            drift_model_primitive *primitive)
{
    static const drift_vec4 zero = {0, 0, 0, 0};
    static const drift_vec4 white = {1, 1, 1, 1};
    const drift_vertex_traits plain = drift_vertex_traits_defaults();
    drift_geometry *geometry = &primitive->geometry;
    work->geometry = geometry;
    if (drift_model_tangent_set(model, primitive->material, primitive->variant_materials) ==
        DRIFT_NONE) {
        geometry->tangents = strip(work, TANGENTS, geometry->tangents, NULL, 0);
    }
    for (uint32_t set = 0;
         set < DRIFT_UV_SETS && !drift_primitive_wears(model, primitive, has_maps); ++set) {
        geometry->uvs[set] = strip(work, UVS, geometry->uvs[set], &zero, sizeof(drift_vec2));
    }
    geometry->colors = strip(work, COLORS, geometry->colors, &white, sizeof(white));
    geometry->traits = strip(work, TRAITS, geometry->traits, &plain, sizeof(plain));
    for (uint32_t i = 0; i < primitive->morph_count; ++i) {
        drift_model_morph *morph = &primitive->morphs[i];
        morph->positions = strip(work, MORPHS, morph->positions, &zero, sizeof(drift_vec3));
        morph->normals = strip(work, MORPHS, morph->normals, &zero, sizeof(drift_vec3));
        morph->tangents = strip(work, MORPHS, morph->tangents, geometry->tangents ? &zero : NULL,
                                sizeof(drift_vec3));
    }
}

void drift_bake_strip(drift_baker *baker, drift_model *model)
{
    static const char *const causes[KIND_COUNT] = {
        "tangents that no material needs", "UVs that are all zero", "colours that are all white",
        "traits that change nothing", "morph offsets that change nothing"};
    stripper work = {0};
    for (uint32_t i = 0; i < model->primitive_count; ++i) {
        strip_primitive(&work, model, &model->primitives[i]);
    }
    for (uint32_t kind = 0; kind < KIND_COUNT; ++kind) {
        if (work.dropped[kind] > 0) {
            drift_baker_note(baker, "Dropped %u array%s of %s", work.dropped[kind],
                             drift_plural(work.dropped[kind]), causes[kind]);
        }
    }
    drift_model_show_again(drift_model_store_of(model));
}
