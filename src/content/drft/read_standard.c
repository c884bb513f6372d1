// A model from the standard chunks alone: where each mesh is drawn, and the lights.
#include "base/schema.h"
#include "content/drft/reader.h"

typedef struct placing {
    drift_drft_reader *reader;
    uint32_t *hosts;
    uint32_t *skins; // for each primitive
} placing;

// Nothing ties a mesh to one of several skins, so it takes the first that has enough joints.
static void choose_skins(placing *work)
{
    drift_drft_reader *reader = work->reader;
    const drift_model *model = &reader->store->model;
    const drift_drft_cursor whole = {.verdict = &reader->verdict};
    work->skins = DRIFT_ARENA_NEW(&reader->scratch, uint32_t, reader->tasks.count);
    bool any_unskinned = false;
    for (uint32_t i = 0; i < reader->tasks.count && drift_drft_ok(&whole); ++i) {
        const uint32_t reach = reader->tasks.items[i].reach;
        uint32_t skin = 0;
        while (skin < model->skin_count && model->skins[skin].joint_count < reach) {
            ++skin;
        }
        drift_drft_spend(reader, &whole, skin, 1);
        work->skins[i] = reach > 0 && skin < model->skin_count ? skin : DRIFT_NONE;
        any_unskinned |= reach > 0 && skin == model->skin_count;
    }
    if (any_unskinned) {
        drift_drft_warn(reader, "no SKIN has the joints of one of its meshes, which stays rigid");
    }
}

// The vertices are in the model's axes already, so a node that carries them first undoes itself.
static drift_model_node *find_host(const placing *work, const drift_drft_cursor *cursor,
                                   uint32_t number, drift_affine *back)
{
    drift_model *model = &work->reader->store->model;
    const uint32_t skin = work->skins[work->reader->source->primitive_of_mesh[number]];
    const uint32_t host = work->hosts[number];
    work->hosts[number] = DRIFT_NONE;
    *back = drift_affine_identity();
    if (host != DRIFT_NONE &&
        (skin != DRIFT_NONE || drift_drft_invert(&model->nodes[host].world, back))) {
        return &model->nodes[host];
    }
    return drift_drft_add_node(work->reader, cursor, DRIFT_NONE, back);
}

static void place(void *user, const drift_drft_cursor *cursor, const drift_drft_group *group)
{
    const placing *work = user;
    drift_drft_reader *reader = work->reader;
    const uint32_t primitive = reader->source->primitive_of_mesh[group->mesh];
    drift_affine back;
    drift_model_node *node = primitive != DRIFT_NONE && group->copy_count > 0
                                 ? find_host(work, cursor, group->mesh, &back)
                                 : NULL;
    if (!node) {
        return;
    }
    node->mesh = primitive;
    node->skin = work->skins[primitive];
    const uint32_t morph_count = reader->store->model.primitives[primitive].morph_count;
    if (morph_count > 0) {
        node->weights = drift_drft_keep(reader, cursor, morph_count, sizeof(float));
        node->weight_count = node->weights ? morph_count : 0;
    }
    if (!group->matrices && drift_drft_is_identity(&back, 0)) {
        return;
    }
    node->instances = drift_drft_keep(reader, cursor, group->copy_count, sizeof(drift_affine));
    for (uint32_t i = 0; node->instances && i < group->copy_count; ++i) {
        const drift_affine where =
            group->matrices ? drift_affine_from_mat4(&group->matrices[i]) : drift_affine_identity();
        node->instances[node->instance_count++] = drift_affine_multiply(&back, &where);
        drift_drft_check_transform(cursor, &node->instances[i]);
    }
}

static void place_meshes(placing *work)
{
    drift_drft_reader *reader = work->reader;
    const drift_drft_file *file = reader->file;
    drift_drft_cursor cursor;
    for (uint32_t i = 0; i < file->mesh_count && !reader->verdict.failed; ++i) {
        if (!(file->meshes[i].roles & (DRIFT_DRFT_IS_INSTANCED | DRIFT_DRFT_IS_PROP))) {
            cursor = drift_drft_enter(file, file->meshes[i].row, &reader->verdict);
            place(work, &cursor, &(drift_drft_group){i, 1, NULL});
        }
    }
    if (drift_drft_enter_kind(reader, DRIFT_DRFT_INST, &cursor)) {
        const uint32_t count = drift_drft_count_groups(&cursor);
        for (uint32_t i = 0; i < count && drift_drft_ok(&cursor); ++i) {
            const drift_drft_group group = drift_drft_parse_group(&cursor);
            place(work, &cursor, &group);
        }
    }
    for (uint32_t i = 0; i < file->counts[DRIFT_DRFT_REGN] && !reader->verdict.failed; ++i) {
        cursor = drift_drft_enter(file, file->rows[DRIFT_DRFT_REGN][i], &reader->verdict);
        drift_drft_parse_region(&cursor, &(drift_drft_region_visitor){.prop = place, .user = work});
    }
}

static drift_light light_of(const drift_drft_light *stored)
{
    static const drift_light_type types[] = {[DRIFT_DRFT_POINT] = DRIFT_LIGHT_POINT,
                                             [DRIFT_DRFT_SPOT] = DRIFT_LIGHT_SPOT,
                                             [DRIFT_DRFT_SUN] = DRIFT_LIGHT_SUN};
    drift_light light = drift_light_defaults();
    light.type = types[stored->kind];
    light.color = stored->color;
    light.intensity = stored->intensity;
    light.range = stored->range;
    if (drift_vec3_length(stored->direction) > 0) {
        light.direction = stored->direction;
    }
    if (light.type == DRIFT_LIGHT_SPOT) {
        light.inner_angle = stored->inner_angle;
        light.outer_angle = stored->outer_angle;
    }
    drift_schema_clamp(&drift_light_schema, &light);
    return light;
}

static void read_lights(drift_drft_reader *reader)
{
    drift_model *model = &reader->store->model;
    drift_drft_cursor cursor;
    if (!drift_drft_enter_kind(reader, DRIFT_DRFT_LITE, &cursor)) {
        return;
    }
    const uint32_t count = drift_drft_u32(&cursor);
    const uint32_t name_count = drift_drft_u32(&cursor);
    const char **names = DRIFT_ARENA_NEW(&reader->scratch, const char *, name_count);
    for (uint32_t i = 0; i < name_count; ++i) {
        names[i] = drift_drft_name(&cursor, &reader->store->arena);
    }
    const drift_drft_light *stored = drift_drft_take(&cursor, count, sizeof(*stored), "lights");
    model->lights = drift_drft_keep(reader, &cursor, count, sizeof(drift_light));
    for (uint32_t i = 0; i < count && drift_drft_ok(&cursor); ++i) {
        DRIFT_DRFT_REQUIRE(&cursor,
                           drift_drft_within((const float *)&stored[i].position,
                                             (offsetof(drift_drft_light, reserved) -
                                              offsetof(drift_drft_light, position)) /
                                                 sizeof(float),
                                             FLT_MAX),
                           "light %u is not finite", i);
        const drift_affine at = drift_affine_at(drift_dvec3_from(stored[i].position));
        drift_model_node *node = drift_drft_add_node(reader, &cursor, DRIFT_NONE, &at);
        if (node) {
            node->name = stored[i].name < name_count ? names[stored[i].name] : "";
            node->rest.position = stored[i].position;
            node->light = i;
            model->lights[model->light_count++] = light_of(&stored[i]);
        }
    }
}

void drift_drft_read_standard(drift_drft_reader *reader)
{
    const drift_drft_file *file = reader->file;
    placing work = {reader, .hosts = drift_no_indices(&reader->scratch, file->mesh_count)};
    drift_drft_read_standard_surfaces(reader);
    drift_drft_read_standard_rigs(reader, work.hosts);
    choose_skins(&work);
    place_meshes(&work);
    read_lights(reader);
    drift_drft_read_hulls(reader);
    if (file->drft.unit_scale != 1) {
        drift_drft_warn(reader, "it gives its source's unit as %g m, which is not applied",
                        file->drft.unit_scale);
    }
    if (file->mesh_count == 0) {
        drift_drft_warn(reader, "it holds splats or networks, and no mesh to show");
    }
}
