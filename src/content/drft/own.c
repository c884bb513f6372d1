#include "content/drft/own.h"

#include "base/schema.h"
#include "content/model/store.h"

// Stored files rest on these.
const char *const drift_drft_map_names[DRIFT_MAP_COUNT] = {
    [DRIFT_MAP_COLOR] = "color",
    [DRIFT_MAP_METALLIC_ROUGHNESS] = "metallic_roughness",
    [DRIFT_MAP_NORMAL] = "normal",
    [DRIFT_MAP_OCCLUSION] = "occlusion",
    [DRIFT_MAP_EMISSIVE] = "emissive",
    [DRIFT_MAP_SPECULAR] = "specular",
    [DRIFT_MAP_SPECULAR_COLOR] = "specular_color",
    [DRIFT_MAP_CLEARCOAT] = "clearcoat",
    [DRIFT_MAP_CLEARCOAT_ROUGHNESS] = "clearcoat_roughness",
    [DRIFT_MAP_CLEARCOAT_NORMAL] = "clearcoat_normal",
    [DRIFT_MAP_SHEEN_COLOR] = "sheen_color",
    [DRIFT_MAP_SHEEN_ROUGHNESS] = "sheen_roughness",
    [DRIFT_MAP_ANISOTROPY] = "anisotropy",
    [DRIFT_MAP_IRIDESCENCE] = "iridescence",
    [DRIFT_MAP_IRIDESCENCE_THICKNESS] = "iridescence_thickness",
    [DRIFT_MAP_TRANSMISSION] = "transmission",
    [DRIFT_MAP_THICKNESS] = "thickness",
    [DRIFT_MAP_GLOSSINESS] = "glossiness",
    [DRIFT_MAP_TRANSLUCENCY] = "translucency",
    [DRIFT_MAP_TRANSLUCENCY_COLOR] = "translucency_color",
    [DRIFT_MAP_SHADING] = "shading",
    [DRIFT_MAP_LIGHT] = "light",
    [DRIFT_MAP_LIGHT_DIRECTION] = "light_direction",
    [DRIFT_MAP_LAYER_MASK] = "layer_mask",
    [DRIFT_MAP_WORLD_MASK] = "world_mask",
    [DRIFT_MAP_WHOLE_NORMAL] = "whole_normal",
    [DRIFT_MAP_WHOLE_OCCLUSION] = "whole_occlusion",
    [DRIFT_MAP_RIM] = "rim",
    [DRIFT_MAP_WRINKLES] = "wrinkles",
    [DRIFT_MAP_WRINKLE_REGIONS] = "wrinkle_regions",
    [DRIFT_MAP_CUSTOM_0] = "custom_0",
    [DRIFT_MAP_CUSTOM_1] = "custom_1",
};
_Static_assert(DRIFT_MAP_COUNT == 32, "a new kind of map needs a name above");

static const size_t trait_offsets[DRIFT_DRFT_TRAIT_SLICE] = {
    offsetof(drift_vertex_traits, emission), offsetof(drift_vertex_traits, roughness),
    offsetof(drift_vertex_traits, specular), offsetof(drift_vertex_traits, thickness),
    offsetof(drift_vertex_traits, grain),    offsetof(drift_vertex_traits, relief),
    offsetof(drift_vertex_traits, sun),      offsetof(drift_vertex_traits, sway),
};
_Static_assert(sizeof(drift_vertex_traits) == DRIFT_DRFT_TRAITS * sizeof(float),
               "a new trait needs a number");

float drift_drft_get_trait(const drift_vertex_traits *traits, drift_drft_trait trait)
{
    return trait == DRIFT_DRFT_TRAIT_SLICE
               ? (float)traits->slice
               : *(const float *)((const char *)traits + trait_offsets[trait]);
}

void drift_drft_set_trait(drift_vertex_traits *traits, drift_drft_trait trait, float value)
{
    if (trait == DRIFT_DRFT_TRAIT_SLICE) {
        traits->slice = (uint32_t)drift_clamp(value, 0, DRIFT_MAX_SLICES - 1);
    } else {
        *(float *)((char *)traits + trait_offsets[trait]) = value;
    }
}

bool drift_drft_is_own(const drift_drft_chunk *chunk)
{
    static const char *const codes[] = {DRIFT_DRFT_OWN_SCENE,    DRIFT_DRFT_OWN_MATERIALS,
                                        DRIFT_DRFT_OWN_GEOMETRY, DRIFT_DRFT_OWN_ANIMATIONS,
                                        DRIFT_DRFT_OWN_IMAGE,    DRIFT_DRFT_OWN_LEVELS};
    for (uint32_t i = 0; i < DRIFT_COUNT(codes); ++i) {
        if (memcmp(chunk->code, codes[i], DRIFT_DRFT_CODE_SIZE) == 0) {
            return true;
        }
    }
    return false;
}

bool drift_drft_enter_own(const drift_drft_file *file, const char *code,
                          drift_drft_verdict *verdict, drift_drft_cursor *cursor)
{
    const drift_drft_chunk *chunk = drift_drft_find(&file->drft, code, 0);
    if (chunk) {
        *cursor = drift_drft_enter(file, (uint32_t)(chunk - file->drft.chunks), verdict);
        drift_drft_u32(cursor);
    }
    return chunk;
}

static void read_field(drift_drft_cursor *cursor, const drift_schema *schema, void *record)
{
    const drift_bytes name = drift_drft_text(cursor);
    uint32_t count;
    const void *stored = drift_drft_list(cursor, &count, sizeof(double), "numbers");
    for (uint32_t i = 0; stored && i < schema->field_count; ++i) {
        const drift_field *field = &schema->fields[i];
        if (!drift_drft_text_is(name, field->name) ||
            !DRIFT_DRFT_REQUIRE(cursor, count == drift_field_parts(field), "%s.%s has %u numbers",
                                schema->name, field->name, count)) {
            continue;
        }
        double parts[DRIFT_FIELD_MAX_PARTS];
        memcpy(parts, stored, count * sizeof(double));
        drift_error fault;
        if (DRIFT_DRFT_REQUIRE(cursor, drift_field_check(field, schema->name, parts, &fault), "%s",
                               fault.message)) {
            drift_field_store(field, (char *)record + field->offset, parts);
        }
    }
}

void drift_drft_read_record(drift_drft_cursor *cursor, const drift_schema *schema, void *record)
{
    drift_schema_defaults(schema, record);
    const uint32_t count = drift_drft_count(cursor, 2 * DRIFT_DRFT_WORD, "fields");
    for (uint32_t i = 0; i < count; ++i) {
        read_field(cursor, schema, record);
    }
}

bool drift_drft_is_identity(const drift_affine *transform, float tolerance)
{
    const drift_mat3 same = drift_mat3_identity();
    const drift_vec3 differences[] = {drift_vec3_from(transform->origin),
                                      drift_vec3_subtract(transform->basis.x, same.x),
                                      drift_vec3_subtract(transform->basis.y, same.y),
                                      drift_vec3_subtract(transform->basis.z, same.z)};
    bool near = true;
    for (uint32_t i = 0; i < DRIFT_COUNT(differences); ++i) {
        const drift_vec3 size = drift_vec3_abs(differences[i]);
        near &= size.x <= tolerance && size.y <= tolerance && size.z <= tolerance;
    }
    return near;
}

bool drift_drft_invert(const drift_affine *transform, drift_affine *inverse)
{
    *inverse = drift_affine_inverse(transform);
    if (drift_model_transform_in_range(inverse) && drift_mat3_determinant(inverse->basis) != 0) {
        return true;
    }
    *inverse = drift_affine_identity();
    return false;
}
