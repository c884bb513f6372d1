#include "tools/bake/import/kn5/kn5.h"
#include "tools/bake/import/looks.h"

enum {
    FIRST_WITH_DEPTH_MODES = 5,
    BLENDED = 1,
    BY_COVERAGE = 2,
    // A property has room for one number, then two, three and four.
    PROPERTY_FLOATS = 10,
    PROPERTY_COLOR = 3,
};

typedef struct properties {
    bool object_space_normals, uses_detail;
} properties;

static void read_textures(drift_kn5 *kn5, drift_map *textures)
{
    drift_builder *builder = kn5->builder;
    for (uint32_t left = drift_kn5_take_number(kn5, 4); left > 0 && !builder->failed; --left) {
        drift_kn5_take(kn5, 4); // whether it is active
        const drift_words name = drift_kn5_take_text(kn5);
        const drift_bytes bytes = drift_kn5_take(kn5, drift_kn5_take_number(kn5, 4));
        if (bytes.size > 0) {
            const char *label = drift_builder_copy_text(builder, name);
            drift_map_set(textures, drift_words_key(name),
                          drift_builder_add_image_bytes(builder, label, bytes));
        }
    }
}

static void read_property(drift_kn5 *kn5, drift_surface *surface, properties *found)
{
    const drift_words name = drift_kn5_take_text(kn5);
    float values[PROPERTY_FLOATS];
    drift_kn5_take_floats(kn5, values, PROPERTY_FLOATS);
    const float *color = values + PROPERTY_COLOR;
    if (drift_words_are(name, "ksSpecularEXP")) {
        surface->roughness = drift_roughness_of_exponent(values[0]);
    } else if (drift_words_are(name, "ksEmissive")) {
        surface->emissive = drift_vec3_make(color[0], color[1], color[2]);
    } else if (drift_words_are(name, "ksAlphaRef") && values[0] > 0 && values[0] <= 1) {
        // Zero stands for the shader's own threshold.
        surface->alpha_cutoff = values[0];
    } else if (drift_words_are(name, "nmObjectSpace")) {
        found->object_space_normals = values[0] > 0;
    } else if (drift_words_are(name, "useDetail")) {
        found->uses_detail = values[0] > 0;
    }
}

static void read_map(drift_kn5 *kn5, const drift_map *textures, const properties *found,
                     drift_look *look)
{
    drift_builder *builder = kn5->builder;
    const drift_words use = drift_kn5_take_text(kn5);
    drift_kn5_take(kn5, 4); // its slot
    const drift_words name = drift_kn5_take_text(kn5);
    const bool is_color = drift_words_are(use, "txDiffuse");
    const bool is_normal = drift_words_are(use, "txNormal");
    if (is_normal && found->object_space_normals) {
        drift_builder_note(builder, "normal maps in object space");
    } else if (found->uses_detail && drift_words_are(use, "txDetail")) {
        drift_builder_note(builder, "detail maps");
    } else if ((is_color || is_normal) && name.at < name.end) {
        uint32_t *image = &look->maps[is_color ? DRIFT_LOOK_COLOR : DRIFT_LOOK_NORMAL].image;
        if (!drift_map_find(textures, drift_words_key(name), image)) {
            *image = drift_builder_add_image_file(builder, builder->path,
                                                  drift_builder_copy_text(builder, name));
        }
    }
}

static void read_material(drift_kn5 *kn5, const drift_map *textures)
{
    drift_builder *builder = kn5->builder;
    drift_look look = drift_look_defaults(drift_kn5_take_text(kn5));
    drift_kn5_take_text(kn5); // its shader, whose name says nothing sure
    const uint32_t blending = drift_kn5_take_number(kn5, 1);
    const bool tested = drift_kn5_take_number(kn5, 1) || blending == BY_COVERAGE;
    drift_kn5_take(kn5, kn5->version >= FIRST_WITH_DEPTH_MODES ? 4 : 0);
    look.surface.alpha_mode = blending == BLENDED ? DRIFT_ALPHA_BLEND
                              : tested            ? DRIFT_ALPHA_MASK
                                                  : DRIFT_ALPHA_OPAQUE;
    properties found = {0};
    for (uint32_t left = drift_kn5_take_number(kn5, 4); left > 0 && !builder->failed; --left) {
        read_property(kn5, &look.surface, &found);
    }
    for (uint32_t left = drift_kn5_take_number(kn5, 4); left > 0 && !builder->failed; --left) {
        read_map(kn5, textures, &found, &look);
    }
    if (drift_vec3_length(look.surface.emissive) > 0) {
        look.maps[DRIFT_LOOK_EMISSIVE] = look.maps[DRIFT_LOOK_COLOR];
    }
    drift_builder_add_look(builder, &look);
}

void drift_kn5_read_materials(drift_kn5 *kn5)
{
    drift_map textures = {.allocator = kn5->builder->allocator};
    read_textures(kn5, &textures);
    for (uint32_t left = drift_kn5_take_number(kn5, 4); left > 0 && !kn5->builder->failed; --left) {
        read_material(kn5, &textures);
    }
    drift_map_release(&textures);
}
