#include "content/drft/chunks.h"

enum {
    MOST_REGION_LEVELS = 254
};

const drift_drft_material drift_drft_plain_material = {
    .color = {0.8f, 0.8f, 0.8f},
    .roughness = DRIFT_DRFT_PLAIN_ROUGHNESS,
    .emissive_color = {-1, -1, -1},
    .opacity = 1,
    .albedo_map = DRIFT_NONE,
    .normal_map = DRIFT_NONE,
    .orm_map = DRIFT_NONE,
    .emissive_map = DRIFT_NONE,
    .roughness_scale = 1,
    .metallic_scale = 1,
    .tint = {1, 1, 1},
};

const drift_image_format drift_drft_block_formats[DRIFT_DRFT_BLOCK_FORMATS] = {
    [1] = DRIFT_IMAGE_BC1, [2] = DRIFT_IMAGE_BC2, [3] = DRIFT_IMAGE_BC3,
    [4] = DRIFT_IMAGE_BC4, [5] = DRIFT_IMAGE_BC5, [7] = DRIFT_IMAGE_BC7,
};

static drift_drft_entries parse_entries(drift_drft_cursor *cursor, uint32_t least_stride)
{
    drift_drft_entries entries = {.count = drift_drft_u32(cursor)};
    entries.stride = drift_drft_u32(cursor);
    DRIFT_DRFT_REQUIRE(cursor, entries.stride >= least_stride, "its stride of %u is under %u",
                       entries.stride, least_stride);
    entries.bytes = drift_drft_take(cursor, entries.count, entries.stride, "entries");
    return entries.bytes ? entries : (drift_drft_entries){0};
}

drift_drft_entries drift_drft_parse_materials(drift_drft_cursor *cursor)
{
    return parse_entries(cursor, DRIFT_DRFT_WORD);
}

drift_drft_entries drift_drft_parse_nodes(drift_drft_cursor *cursor)
{
    return parse_entries(cursor, sizeof(drift_drft_node));
}

drift_drft_material drift_drft_material_at(const drift_drft_entries *entries, uint32_t index)
{
    static const uint32_t vectors[] = {offsetof(drift_drft_material, color),
                                       offsetof(drift_drft_material, emissive_color),
                                       offsetof(drift_drft_material, tint)};
    drift_drft_material material = drift_drft_plain_material;
    uint32_t size = drift_min_u32(entries->stride, sizeof(material));
    size -= size % DRIFT_DRFT_WORD;
    for (uint32_t i = 0; i < DRIFT_COUNT(vectors); ++i) {
        size = size > vectors[i] && size < vectors[i] + sizeof(drift_vec3) ? vectors[i] : size;
    }
    memcpy(&material, entries->bytes + (size_t)index * entries->stride, size);
    material.albedo_map = drift_drft_reference(material.albedo_map);
    material.normal_map = drift_drft_reference(material.normal_map);
    material.orm_map = drift_drft_reference(material.orm_map);
    material.emissive_map = drift_drft_reference(material.emissive_map);
    return material;
}

drift_drft_node drift_drft_node_at(const drift_drft_entries *entries, uint32_t index)
{
    drift_drft_node node;
    memcpy(&node, entries->bytes + (size_t)index * entries->stride, sizeof(node));
    node.parent = drift_drft_reference(node.parent);
    return node;
}

const uint8_t *drift_drft_parse_texture(drift_drft_cursor *cursor, drift_drft_texture *texture)
{
    drift_drft_copy(cursor, texture, sizeof(*texture));
    return drift_drft_take(cursor, texture->size, 1, "image");
}

drift_drft_skin drift_drft_parse_skin(drift_drft_cursor *cursor)
{
    drift_drft_skin skin = {.joint_count = drift_drft_u32(cursor)};
    drift_drft_u32(cursor);
    skin.parents = drift_drft_take(cursor, skin.joint_count, DRIFT_DRFT_WORD, "parents");
    skin.inverse_binds = drift_drft_take(cursor, skin.joint_count, sizeof(drift_mat4), "matrices");
    return drift_drft_ok(cursor) ? skin : (drift_drft_skin){0};
}

drift_drft_clip drift_drft_parse_clip(drift_drft_cursor *cursor)
{
    drift_drft_clip clip = {.track_count = drift_drft_u32(cursor)};
    clip.duration = drift_drft_f32(cursor);
    const uint32_t name_size = drift_drft_u32(cursor);
    drift_drft_u32(cursor);
    drift_drft_cursor name = *cursor;
    clip.name = drift_drft_text(&name);
    DRIFT_DRFT_REQUIRE(cursor,
                       name_size % DRIFT_DRFT_WORD == 0 && name_size >= name.at - cursor->at,
                       "its name does not fit a field of %u bytes", name_size);
    drift_drft_take(cursor, name_size, 1, "name");
    clip.tracks = drift_drft_take(cursor, clip.track_count, sizeof(*clip.tracks), "tracks");
    clip.track_count = clip.tracks ? clip.track_count : 0;
    return clip;
}

drift_model_track drift_drft_parse_keys(drift_drft_cursor *cursor, const drift_drft_track *track)
{
    if (!DRIFT_DRFT_REQUIRE(cursor, track->path <= DRIFT_CHANNEL_SCALE,
                            "a track has the unknown path %u", track->path)) {
        return (drift_model_track){0};
    }
    drift_model_track keys = {
        .node = track->joint, .channel = (drift_channel)track->path, .key_count = track->key_count};
    keys.times = drift_drft_take(cursor, keys.key_count, sizeof(float), "keys");
    keys.values = drift_drft_take(cursor, keys.key_count,
                                  drift_channel_width(keys.channel, 0) * sizeof(float), "keys");
    return drift_drft_ok(cursor) ? keys : (drift_model_track){0};
}

drift_drft_morphs drift_drft_parse_morphs(drift_drft_cursor *cursor)
{
    drift_drft_morphs morphs = {.target_count = drift_drft_u32(cursor)};
    morphs.mesh = drift_drft_u32(cursor);
    DRIFT_DRFT_REQUIRE(cursor, morphs.target_count > 0, "it has no targets");
    morphs.offsets = drift_drft_take(cursor, 0, 0, "offsets");
    return morphs;
}

drift_drft_hulls drift_drft_parse_hulls(drift_drft_cursor *cursor)
{
    drift_drft_hulls hulls = {.count = drift_drft_u32(cursor)};
    const uint32_t point_count = drift_drft_u32(cursor);
    DRIFT_DRFT_REQUIRE(cursor, hulls.count <= DRIFT_DRFT_MOST_HULLS,
                       "it has %u hulls, and may have %d", hulls.count, DRIFT_DRFT_MOST_HULLS);
    hulls.starts = drift_drft_take(cursor, (uint64_t)hulls.count + 1, DRIFT_DRFT_WORD, "starts");
    hulls.points = drift_drft_take(cursor, point_count, sizeof(drift_vec3), "points");
    if (!hulls.starts ||
        !DRIFT_DRFT_REQUIRE(cursor,
                            hulls.starts[0] == 0 && hulls.starts[hulls.count] == point_count,
                            "its starts do not run from 0 to its %u points", point_count)) {
        return (drift_drft_hulls){0};
    }
    for (uint32_t i = 0; i < hulls.count; ++i) {
        const uint32_t size = hulls.starts[i + 1] - hulls.starts[i];
        DRIFT_DRFT_REQUIRE(cursor, size >= 1 && size <= DRIFT_DRFT_MOST_HULL_POINTS,
                           "hull %u has %u points, and must have 1 to %d", i, size,
                           DRIFT_DRFT_MOST_HULL_POINTS);
    }
    return hulls;
}

uint32_t drift_drft_count_groups(drift_drft_cursor *cursor)
{
    return drift_drft_count(cursor, 2 * DRIFT_DRFT_WORD, "groups");
}

drift_drft_group drift_drft_parse_group(drift_drft_cursor *cursor)
{
    drift_drft_group group = {.mesh = drift_drft_u32(cursor)};
    group.matrices = drift_drft_list(cursor, &group.copy_count, sizeof(drift_mat4), "copies");
    return group;
}

static void check_box(drift_drft_cursor *cursor)
{
    drift_bounds box;
    drift_drft_copy(cursor, &box, sizeof(box));
    DRIFT_DRFT_REQUIRE(cursor,
                       box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z,
                       "a box's minimum is above its maximum");
}

static uint32_t parse_levels(drift_drft_cursor *cursor, const drift_drft_region_visitor *visitor)
{
    const uint32_t count = drift_drft_u32(cursor);
    DRIFT_DRFT_REQUIRE(cursor, count >= 1 && count <= MOST_REGION_LEVELS,
                       "it has %u levels, and must have 1 to %d", count, MOST_REGION_LEVELS);
    float least = 0;
    for (uint32_t level = 0; level < count && drift_drft_ok(cursor); ++level) {
        const float error = drift_drft_f32(cursor);
        DRIFT_DRFT_REQUIRE(cursor, error >= least && error <= FLT_MAX,
                           "the error of level %u is %g, and must be finite and at least %g", level,
                           error, least);
        least = error;
        uint32_t mesh_count;
        const void *meshes = drift_drft_list(cursor, &mesh_count, DRIFT_DRFT_WORD, "meshes");
        for (uint32_t i = 0; visitor->level && i < mesh_count; ++i) {
            visitor->level(visitor->user, cursor, drift_drft_word(meshes, i), level);
        }
    }
    return count;
}

drift_drft_region drift_drft_parse_region(drift_drft_cursor *cursor,
                                          const drift_drft_region_visitor *visitor)
{
    drift_drft_region region = {.id = drift_drft_u32(cursor)};
    check_box(cursor);
    region.level_count = parse_levels(cursor, visitor);
    const uint32_t prop_count = drift_drft_count_groups(cursor);
    for (uint32_t i = 0; i < prop_count; ++i) {
        const drift_drft_group group = drift_drft_parse_group(cursor);
        if (DRIFT_DRFT_REQUIRE(cursor, group.copy_count > 0, "a prop has no copies") &&
            visitor->prop) {
            visitor->prop(visitor->user, cursor, &group);
        }
    }
    region.occluder_count = drift_drft_count(cursor, sizeof(drift_bounds), "occluders");
    for (uint32_t i = 0; i < region.occluder_count; ++i) {
        check_box(cursor);
    }
    drift_drft_mesh *mesh = &region.collision;
    *mesh = drift_drft_bare_mesh(drift_drft_u32(cursor), 0);
    mesh->index_count = drift_drft_u32(cursor);
    mesh->blocks[DRIFT_DRFT_POSITION].encoding = DRIFT_DRFT_RAW;
    mesh->blocks[DRIFT_DRFT_POSITION].body =
        drift_drft_take(cursor, mesh->vertex_count, sizeof(drift_vec3), "collision");
    mesh->indices = drift_drft_take(cursor, mesh->index_count, DRIFT_DRFT_WORD, "collision");
    return region;
}
