// The writer: the format's own example, a model with every feature, and what is carried.
#include "base/file.h"
#include "content/drft_files.h"
#include "content/drft_shown.h"

#include <stdio.h>

#define VEC drift_vec3_make

static drift_model *read_back(const drift_data *data)
{
    drift_model *model = drift_model_read("back.drft", data->bytes, data->size, NULL, NULL);
    assert_non_null(model);
    return model;
}

// Of a file in test_drft()'s form, whatever its order.
static drift_data assemble(const char *text, drift_error *error)
{
    const test_file file = test_drft(text);
    drift_drft_chunk chunks[64] = {0};
    uint32_t count;
    memcpy(&count, file.bytes + 12, sizeof(count));
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t row[4];
        memcpy(row, file.bytes + 32 + 16 * i, sizeof(row));
        memcpy(chunks[i].code, row, 4);
        chunks[i].data = file.bytes + row[1];
        chunks[i].size = row[2];
    }
    return drift_drft_assemble(NULL, chunks, count, error);
}

TEST(the_smallest_example_is_reproduced_exactly)
{
    test_file want = {0};
    test_drft_words(&want,
                    "r'DRFT' 0x180001 0x10001 2 256 0*3 r'HEAD' 64 44 1 r'MESH' 108 148 1"
                    " 0x3F800000 0*3 0x3F800000*2 0 0 5 r'drift' b0*3 3 3 0 0" CORNERS FACING RED
                    "0.0*3 0 1 2");
    drift_data data = assemble(TRIANGLE HEAD, NULL);
    assert_true(data.size == 256 && want.size == 256);
    assert_memory_equal(data.bytes, want.bytes, 256);
    drift_data_release(&data);
}

TEST(chunks_are_put_in_the_order_that_streams)
{
    drift_data data = assemble(
        "XTRA: b1; COLL: 0 0 0; TEXS: 4 1 1 4 0; REGN: 3 0.0*6 1 0.0 0 0 0 0 0;" TRIANGLE TRIANGLE
        "MSHC: 0 1" GREY_SURFACE "1 1 0" PLAIN_COPY ";" TRIANGLE "MORP: 1 3 0.0*9;"
        "REGN: 2 0.0*6 1 0.0 0 1 3 1" UNMOVED "0 0 0; REGN: 1 0.0*6 1 0.0 1 2 0 0 0 0;"
        "KITS: 1 1; TEXS: 4 1 1 4 0;" SPLATS "MATL: 0 100;" HEAD,
        NULL);
    const drift_drft *file = drift_drft_read(NULL, "", data.bytes, data.size, NULL);
    drift_buffer list = {0};
    uint32_t end = 32 + 16 * file->chunk_count;
    for (const drift_drft_chunk *chunk = file->chunks; chunk < file->chunks + file->chunk_count;
         ++chunk) {
        drift_buffer_print(&list, "%s%u%s ", chunk->code, chunk->index, chunk->required ? "!" : "");
        assert_int_equal(chunk->offset, end);
        end = (chunk->offset + chunk->size + 3) / 4 * 4;
    }
    assert_int_equal(end, data.size);
    assert_string_equal(list.bytes, "HEAD0! MATL0 SPLT0 SPLT1 KITS0! MESH0! REGN0! MESH1! MSHC0! "
                                    "REGN1! MORP0 MESH2! REGN2! TEXS0 TEXS1 COLL0 XTRA0 ");
    assert_int_equal(*(const uint32_t *)drift_drft_find(file, "REGN", 0)->data, 1);
    drift_buffer_release(&list);
    drift_drft_close(file);
    drift_data_release(&data);
}

TEST(chunks_that_break_a_rule_are_not_written)
{
    static const char *const cases[][2] = {
        {TRIANGLE, "no HEAD"},
        {HEAD TRIANGLE "MORP: 1;", "MORP (chunk 1): it is too short"},
        {HEAD TRIANGLE "INST: 1 0 0;", "one group, of at least one copy"},
        {HEAD TRIANGLE "INST: 2 0 1" UNMOVED "0 1" UNMOVED ";", "one group"},
        {HEAD TRIANGLE TRIANGLE PROGRAM, "it names material 1, and there are 0"},
        {HEAD TRIANGLE "SUBS: 0; SUBS: 0;", "only one"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_error error;
        assert_null(assemble(cases[i][0], &error).bytes);
        assert_contains(error.message, cases[i][1]);
    }
}

// Numbers from 0 to 1 that are all different, and the same in every run.
static void *varied(drift_model *model, size_t floats, bool in_arena)
{
    drift_arena *arena = &drift_model_store_of(model)->arena;
    float *values = in_arena ? drift_arena_take(arena, floats, 4) : drift_allocate(NULL, floats, 4);
    for (size_t i = 0; i < floats; ++i) {
        values[i] = (float)(drift_hash_mix(i + floats) >> 40) / 0x1p24f;
    }
    return values;
}

static void add_images(drift_model *model)
{
    static const drift_image images[] = {
        {4, 2, DRIFT_IMAGE_RGBA8, .srgb = true},
        {9, 5, DRIFT_IMAGE_BC7, .levels = 4},
        {4, 4, DRIFT_IMAGE_BC1, .levels = 3, .layers = 6, .cube = true, .srgb = true},
        {4, 4, DRIFT_IMAGE_RGBA8, .levels = 2},
        {7, 7, DRIFT_IMAGE_ASTC_6X6, .levels = 2, .layers = 2},
        {2, 2, DRIFT_IMAGE_RGBA32F, .levels = 0},
        {0},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(images); ++i) {
        drift_image image = images[i];
        image.pixels =
            image.width ? varied(model, (size_t)drift_image_size(&image) / 4, false) : NULL;
        drift_model_add_image(model, &image);
    }
}

// Gives every field a value in range that is not its default.
static void change_every_field(const drift_schema *schema, void *record)
{
    for (const drift_field *field = schema->fields; field < schema->fields + schema->field_count;
         ++field) {
        const drift_range range = drift_field_range(field);
        double parts[DRIFT_FIELD_MAX_PARTS];
        for (uint32_t i = 0; i < drift_field_parts(field); ++i) {
            const double top = range.high < 2 ? range.high : 2;
            parts[i] = drift_field_is_real(field) ? top - 0.1 / (i + 1)
                       : field->initial[0] == top ? range.low
                                                  : top;
        }
        drift_field_store(field, (char *)record + field->offset, parts);
    }
}

static void add_materials(drift_model *model)
{
    drift_model_material material = drift_model_material_defaults();
    material.name = "paint \xC3\xA9";
    material.substance = "oak";
    material.surface.color = VEC(0.9f, 0.5f, 0.1f);
    material.surface.emissive = VEC(3, 2, 1);
    material.surface.alpha_mode = DRIFT_ALPHA_BLEND;
    material.surface.alpha = 0.5f;
    material.surface.metallic = 0.25f;
    material.surface.has_reflectivity = true;
    material.surface.reflectivity = 0.375f;
    material.maps[DRIFT_MAP_COLOR].image = 0;
    change_every_field(&drift_mapping_schema, &material.maps[DRIFT_MAP_COLOR].mapping);
    material.maps[DRIFT_MAP_NORMAL].image = 1;
    drift_model_add_material(model, &material);

    material.name = "everything";
    material.substance = NULL;
    change_every_field(&drift_surface_schema, &material.surface);
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        material.maps[kind] = (drift_model_map){kind % 6, material.maps[0].mapping};
    }
    drift_model_add_material(model, &material);
}

static uint32_t add_rich_mesh(drift_model *model, bool skinned)
{
    static const char *names[] = {"smile", "frown"};
    drift_geometry ball = drift_geometry_sphere(NULL, 1, 6);
    const size_t count = ball.vertex_count;
    ball.uvs[1] = varied(model, 2 * count, false);
    ball.colors = varied(model, 4 * count, false);
    ball.traits = varied(model, 9 * count, false);
    ball.influences = skinned ? varied(model, 12 * count, false) : NULL;
    for (uint32_t i = 0; i < count; ++i) {
        ball.traits[i].slice = 3;
        for (uint32_t k = 0; skinned && k < DRIFT_MOST_INFLUENCES; ++k) {
            ball.influences[i].joints[k] = (uint16_t)((i + k) % 3);
        }
    }
    const uint32_t mesh = drift_model_add_mesh(model, &ball, 0);
    drift_arena *arena = &drift_model_store_of(model)->arena;
    drift_model_primitive *primitive = &model->primitives[model->primitive_count - 1];
    primitive->morph_count = 2;
    primitive->morphs = DRIFT_ARENA_NEW(arena, drift_model_morph, 2);
    primitive->morphs[0] = (drift_model_morph){varied(model, 3 * count, false), NULL, NULL};
    primitive->morphs[1] = (drift_model_morph){NULL, varied(model, 3 * count + 1, false),
                                               varied(model, 3 * count + 2, false)};
    primitive->variant_materials = DRIFT_ARENA_NEW(arena, uint32_t, 2);
    primitive->variant_materials[1] = 1;
    model->meshes[mesh].name = "ball";
    model->meshes[mesh].morph_names = names;
    return mesh;
}

// It is not shown until `show`, so that it can first be changed.
static drift_model_node *add_node(drift_model *model, const char *name, uint32_t mesh,
                                  drift_vec3 scale)
{
    const drift_joint_pose rest = {VEC((float)model->node_count, 1, 2),
                                   drift_quat_axis_angle(VEC(0, 0.6f, 0.8f), 0.7f), scale};
    const uint32_t index = drift_model_add_joint(model, name, 0, &rest, DRIFT_NONE);
    model->nodes[index].mesh = mesh;
    return &model->nodes[index];
}

static void show_last(drift_model *model)
{
    assert_true(drift_model_show_node(drift_model_store_of(model), model->node_count - 1));
}

static void add_skins(drift_model *model)
{
    static uint32_t other_joints[] = {2, 0, 1};
    drift_model_add_joint(model, "root", DRIFT_NONE, NULL, DRIFT_NONE);
    add_node(model, "arm", DRIFT_NONE, VEC(1, 1, 1));
    add_node(model, "leg", DRIFT_NONE, VEC(2, 2, 2));
    const uint32_t mesh = add_rich_mesh(model, true);
    drift_model_add_skinned(model, "body", mesh);

    // This one lists the joints in another order, and is not bound as it rests.
    drift_model_store *store = drift_model_store_of(model);
    drift_model_skin other = {"other", 3, other_joints,
                              DRIFT_ARENA_NEW(&store->arena, drift_joint_matrix, 3)};
    const drift_joint_matrix lift = {{{1, 0, 0, 0}, {0, 0, -1, 3}, {0, 1, 0, 0}}};
    for (uint32_t i = 0; i < 3; ++i) {
        other.inverse_binds[i] =
            drift_joint_matrix_multiply(&model->skins[0].inverse_binds[other_joints[i]], &lift);
    }
    *DRIFT_MODEL_APPEND(store, skins, skin_count) = other;
    add_node(model, "twin", mesh, VEC(1, 1, 1))->skin = 1;
    show_last(model);
}

static void add_props(drift_model *model)
{
    static float weights[] = {0.5f, 0};
    static drift_affine instances[] = {{{0.1, 2, 3}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
                                       {{4, 5, 6}, {{1, 0.5f, 0}, {0, -1, 0}, {0, 0, 2}}}};
    const uint32_t rigid = add_rich_mesh(model, false);
    drift_model_node *node = add_node(model, "row", rigid, VEC(1, 2, 3));
    node->instances = instances;
    node->instance_count = 2;
    node->extras = "{\"health\": 3}";
    show_last(model);
    node = add_node(model, "face", rigid, VEC(-1, 1, 1));
    node->weights = weights;
    node->weight_count = model->weight_count = 2;
    show_last(model);

    for (drift_topology topology = DRIFT_TRIANGLES; topology <= DRIFT_POINTS; ++topology) {
        drift_geometry box = drift_geometry_box(NULL, VEC(1, 2, 3));
        box.topology = topology;
        const uint32_t mesh = drift_model_add_mesh(model, &box, topology ? DRIFT_NONE : 1);
        node = add_node(model, "", mesh, VEC(1, 1, 1));
        node->in_scene = topology != DRIFT_TRIANGLES;
        node->camera = node->light = topology % 2;
        if (node->in_scene) {
            show_last(model);
        }
    }
    drift_model_add_node(model, DRIFT_NONE, &instances[1]);
    drift_model_add_node(model, DRIFT_NONE, &instances[0]);
}

static void add_motion_and_fittings(drift_model *model, uint32_t hull_points)
{
    static const float times[] = {0, 1, 3};
    static const char *variants[] = {"plain", "fancy"};
    static drift_model_camera cameras[] = {{"eye", 50, 0, 0.1f, 0}, {"plan", 0, 4, 0, 90}};
    const float *values = varied(model, 36, true);
    const drift_model_track tracks[] = {
        {6, DRIFT_CHANNEL_WEIGHTS, DRIFT_INTERPOLATE_CUBIC, 3, times, values},
        {1, DRIFT_CHANNEL_POSITION, DRIFT_INTERPOLATE_STEP, 3, times, values},
        {1, DRIFT_CHANNEL_ROTATION, DRIFT_INTERPOLATE_CUBIC, 3, times, values},
        {2, DRIFT_CHANNEL_POSITION, DRIFT_INTERPOLATE_LINEAR, 3, times, values + 9},
    };
    drift_model_add_animation(model, &(drift_model_animation){"wave", tracks, DRIFT_COUNT(tracks)});
    drift_arena *arena = &drift_model_store_of(model)->arena;
    model->variants = variants;
    model->cameras = cameras;
    model->lights = DRIFT_ARENA_NEW(arena, drift_light, 2);
    model->lights[0] = model->lights[1] = drift_light_defaults();
    change_every_field(&drift_light_schema, &model->lights[1]);
    model->hulls = DRIFT_ARENA_NEW(arena, drift_model_hull, 2);
    model->hulls[0] = (drift_model_hull){varied(model, 12, true), 4};
    model->hulls[1] = (drift_model_hull){varied(model, 3 * (size_t)hull_points, true), hull_points};
    model->variant_count = model->camera_count = model->light_count = model->hull_count = 2;
    model->collision = (drift_geometry){.vertex_count = 3, .index_count = 3};
    model->collision.positions = varied(model, 9, false);
    model->collision.indices = drift_allocate(NULL, 3, sizeof(uint32_t));
}

static drift_model *model_of_everything(uint32_t hull_points)
{
    drift_model *model = drift_model_create(NULL);
    add_images(model);
    add_materials(model);
    add_skins(model);
    add_props(model);
    add_motion_and_fittings(model, hull_points);
    return model;
}

TEST(joints_weights_tangents_morphs_reflectivity_and_all_else_survive)
{
    for (uint32_t i = 0; i < 4; ++i) {
        test_allocator counter;
        test_allocator_start(&counter);
        drift_model *model = model_of_everything(i / 2 ? 65 : 64);
        const drift_drft_writing writing = {.allocator = &counter.allocator, .quantise = i % 2};
        drift_data data = drift_drft_encode(model, &writing, NULL);
        drift_model *back =
            drift_model_read("", data.bytes, data.size,
                             &(drift_model_options){.allocator = &counter.allocator}, NULL);
        drift_data_release(&data);
        assert_non_null(back);
        same_model(back, model, writing.quantise);
        assert_int_equal(drift_drft_find(drift_model_drft(back), "COLL", 0) == NULL, i / 2);
        drift_model_destroy(back);
        drift_model_destroy(model);
        assert_int_equal(counter.live, 0);
    }
}

TEST(the_standard_chunks_alone_show_it_at_rest_and_moving)
{
    drift_model *model = model_of_everything(64);
    drift_data data = drift_drft_encode(model, NULL, NULL);
    drift_model *plain = read_as_others_do(&data, NULL);
    same_at_rest(plain, model);
    same_showing(plain, model, 0, 0.5f);
    same_showing(plain, model, 0, 2.5f);
    const shown still = show_model(plain, model->bounds, DRIFT_NONE, 0);
    const shown moved = show_model(plain, model->bounds, 0, 2.5f);
    assert_true(fabs(still.sums[SHOWN_PLACE] - moved.sums[SHOWN_PLACE]) > 1e-3 * still.sizes[0]);

    const drift_model_material *material = &plain->materials[0];
    assert_string_equal(material->name, model->materials[0].name);
    assert_string_equal(material->substance, "oak");
    assert_true(material->surface.reflectivity == 0.375f);
    assert_true(plain->images[material->maps[DRIFT_MAP_NORMAL].image].format == DRIFT_IMAGE_BC7);
    assert_true(plain->light_count == 2 && plain->hull_count == 2 && plain->collision.index_count);
    assert_vec3_near(plain->primitives[1].morphs[0].positions[5],
                     VEC(model->primitives[0].morphs[0].positions[5].x,
                         -model->primitives[0].morphs[0].positions[5].z,
                         model->primitives[0].morphs[0].positions[5].y),
                     1e-5);
    const drift_bounds said = drift_model_drft(plain)->bounds;
    assert_vec3_near(drift_vec3_min(said.min, plain->bounds.min), said.min, 1e-5);
    assert_vec3_near(drift_vec3_max(said.max, plain->bounds.max), said.max, 1e-5);
    drift_model_destroy(plain);
    drift_data_release(&data);
    drift_model_destroy(model);
}

TEST(the_bytes_do_not_depend_on_threads)
{
    drift_model *model = model_of_everything(64);
    drift_jobs *jobs = drift_jobs_create(NULL, 3);
    drift_data alone = drift_drft_encode(model, &(drift_drft_writing){.quantise = true}, NULL);
    drift_model_destroy(model);
    model = model_of_everything(64);
    drift_data shared =
        drift_drft_encode(model, &(drift_drft_writing){.jobs = jobs, .quantise = true}, NULL);
    assert_int_equal(shared.size, alone.size);
    same_bytes(shared.bytes, alone.bytes, alone.size);
    drift_data_release(&shared);
    drift_data_release(&alone);
    drift_jobs_destroy(jobs);
    drift_model_destroy(model);
}

static drift_model *model_of(drift_geometry geometry, uint32_t copies)
{
    drift_model *model = drift_model_create(NULL);
    const uint32_t mesh = drift_model_add_mesh(model, &geometry, DRIFT_NONE);
    for (uint32_t i = 0; i < copies; ++i) {
        const drift_joint_pose pose = {VEC((float)i, 0, 0),
                                       drift_quat_axis_angle(VEC(0, 1, 0), (float)i), VEC(1, 1, 1)};
        drift_model_add_joint(model, "candle.0000", DRIFT_NONE, &pose, mesh);
    }
    return model;
}

TEST(ten_thousand_props_take_under_half_of_three_megabytes)
{
    drift_model *model = model_of(drift_geometry_cylinder(NULL, 0.1f, 1, 16), 10000);
    drift_data data = drift_drft_encode(model, NULL, NULL);
    drift_model *back = read_back(&data);
    same_model(back, model, false);
    assert_in_range(data.size, 640000, 1500000);
    drift_model_destroy(back);
    drift_data_release(&data);
    drift_model_destroy(model);
}

TEST(a_model_with_no_triangles_is_still_a_file)
{
    drift_model *model = drift_model_create(NULL);
    drift_data data = drift_drft_encode(model, NULL, NULL);
    drift_model *back = read_back(&data);
    same_model(back, model, false);
    drift_model_destroy(back);
    drift_data_release(&data);
    drift_model_destroy(model);
}

TEST(an_outline_levels_and_a_field_are_written_and_then_carried)
{
    drift_model *model = model_of(drift_geometry_sphere(NULL, 1, 16), 1);
    drift_model *coarse = model_of(drift_geometry_sphere(NULL, 1, 6), 1);
    drift_geometry box = drift_geometry_box(NULL, VEC(2, 2, 2));
    const drift_drft_field field = {{2, 1, 1}, model->bounds, (const float[]){-1, 2}};
    const drift_drft_writing writing = {.name = "globe",
                                        .outline = &box,
                                        .levels = &(drift_drft_coarser){coarse, 0.125f},
                                        .level_count = 1,
                                        .field = &field,
                                        .chunks = &(drift_drft_chunk){"NOTE", "hello", .size = 5},
                                        .chunk_count = 1};
    drift_data first = drift_drft_encode(model, &writing, NULL);
    drift_model *back = read_back(&first);
    drift_data second = drift_drft_encode(back, NULL, NULL);
    assert_int_equal(second.size, first.size);
    same_bytes(second.bytes, first.bytes, first.size);

    const drift_drft *file = drift_model_drft(back);
    drift_model *level = drift_drft_level(file, 0, NULL, NULL);
    drift_model *outline = drift_drft_outline(file, NULL, NULL);
    same_model(level, coarse, false);
    assert_string_equal(file->name, "globe");
    assert_true(drift_drft_level_error(file, 0) == 0.125f && outline->triangle_count == 12);
    const drift_drft_chunk *stored = drift_drft_find(file, "SDFV", 0);
    assert_memory_equal(stored->data, ((const uint32_t[]){1, UINT32_MAX, 2, 1, 1}), 20);
    assert_memory_equal((const char *)stored->data + 44, field.samples, 8);
    assert_memory_equal(drift_drft_find(file, "NOTE", 0)->data, "hello", 5);

    drift_data_release(&second);
    second = drift_drft_encode(back, &(drift_drft_writing){.drop_carried = true}, NULL);
    drift_model *bare = read_back(&second);
    assert_null(drift_drft_find(drift_model_drft(bare), "NOTE", 0));
    assert_null(drift_drft_outline(drift_model_drft(bare), NULL, NULL));
    drift_model *all[] = {model, coarse, back, level, outline, bare};
    for (uint32_t i = 0; i < DRIFT_COUNT(all); ++i) {
        drift_model_destroy(all[i]);
    }
    drift_data_release(&first);
    drift_data_release(&second);
    drift_geometry_release(&box);
}

TEST(chunks_of_other_systems_are_carried_with_their_meshes_renumbered)
{
    // The empty mesh is left out, so mesh 1 becomes mesh 0.
    drift_model *model = test_drft_model(HEAD "MESH: 0 0 0 0;" TRIANGLE CARRIED);
    drift_data data = drift_drft_encode(model, NULL, NULL);
    drift_model *back = read_back(&data);
    const test_file words = test_drft(
        HEAD TRIANGLE "DTEX: 0 2 2 1 1 1 3 0*8 0 0 0 3 b9*4;"
                      "SDFV: 3 0 1 1 1 0.0*6 -1 1 1 2 0.0*6 -2 1 1 1 0.0*6 0.5 1.5 2.5 3.5;");
    const drift_drft *renumbered = drift_drft_read(NULL, "", words.bytes, words.size, NULL);
    const drift_drft *source = drift_model_drft(model);
    for (uint32_t i = 3; i < source->chunk_count; ++i) {
        const char *code = source->chunks[i].code;
        const drift_drft_chunk *changed = drift_drft_find(renumbered, code, 0);
        const drift_drft_chunk *want = changed ? changed : &source->chunks[i];
        const drift_drft_chunk *got = drift_drft_find(drift_model_drft(back), code, i == 4);
        assert_non_null(got);
        assert_int_equal(got->size, want->size);
        assert_memory_equal(got->data, want->data, want->size);
    }
    drift_drft_close(renumbered);
    drift_model_destroy(back);
    drift_data_release(&data);
    drift_model_destroy(model);
}

TEST(what_could_not_be_read_back_is_refused)
{
    drift_model *model = model_of_everything(64);
    const drift_drft_writing cases[] = {
        {.chunks = &(drift_drft_chunk){"MESH", "", .size = 0}, .chunk_count = 1},
        {.chunks = &(drift_drft_chunk){"NAVM", "", .size = 0}, .chunk_count = 1},
        {.levels = &(drift_drft_coarser){model, -1}, .level_count = 1},
        {.field = &(drift_drft_field){{513, 512, 512}, .samples = &(float){0}}},
        {.outline = &(drift_geometry){.topology = DRIFT_LINES}},
    };
    static const char *const causes[] = {"a MESH chunk cannot", "NAVM", "a level", "field",
                                         "outline"};
    drift_error error;
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        assert_null(drift_drft_encode(model, &cases[i], &error).bytes);
        assert_contains(error.message, causes[i]);
    }
    model->materials[1].surface.roughness = 2;
    assert_false(drift_drft_save(model, test_scratch_path("bad.drft").text, NULL, &error));
    assert_contains(error.message, "bad.drft: in the model's material 1, material.roughness is 2");
    assert_false(drift_file_exists(test_scratch_path("bad.drft").text));
    drift_model_destroy(model);
}

static char *find_bytes(const drift_data *data, const char *text)
{
    char *at = data->bytes;
    while (memcmp(at, text, strlen(text)) != 0) {
        assert_true(++at + strlen(text) <= data->bytes + data->size);
    }
    return at;
}

TEST(a_later_releases_fields_are_passed_over_and_its_chunks_give_way)
{
    drift_model *model = model_of_everything(64);
    drift_data data = drift_drft_encode(model, NULL, NULL);
    *find_bytes(&data, "wetness") = 'W';
    drift_model *back = read_back(&data);
    assert_true(back->materials[1].surface.wetness == 0 && back->materials[1].surface.sway > 0);

    data.bytes[drift_drft_find(drift_model_drft(back), "dGEO", 0)->offset] = 2;
    drift_model_destroy(back);
    test_logger log;
    test_logger_start(&log);
    back = drift_model_read("", data.bytes, data.size,
                            &(drift_model_options){.logger = &log.logger}, NULL);
    assert_contains(log.last, "a later Drift wrote its dGEO");
    same_at_rest(back, model);
    drift_model_destroy(back);
    drift_data_release(&data);
    drift_model_destroy(model);
}

typedef struct scale {
    drift_allocator allocator;
    size_t asked;
} scale;

static void *weigh(void *user, void *memory, size_t size)
{
    ((scale *)user)->asked += size;
    if (size == 0) {
        free(memory);
        return NULL;
    }
    return realloc(memory, size);
}

TEST(a_large_file_is_used_in_place_and_outlives_its_replacement)
{
    const test_path path = test_scratch_path("large.drft");
    drift_model *model = model_of(drift_geometry_sphere(NULL, 1, 256), 1);
    drift_model *other = model_of(drift_geometry_box(NULL, VEC(1, 1, 1)), 1);
    drift_model_add_image(
        model, &(drift_image){512, 512, DRIFT_IMAGE_BC7, .pixels = varied(model, 65536, false)});
    assert_true(drift_drft_save(model, path.text, NULL, NULL));
    scale heap = {{weigh, &heap}, 0};
    drift_model *mapped =
        drift_model_load(path.text, &(drift_model_options){.allocator = &heap.allocator}, NULL);
    assert_true(heap.asked < drift_model_drft(mapped)->size / 10);

    // Its arrays can be changed and replaced as any others can, and the file is not touched.
    drift_model *changed = drift_model_load(path.text, NULL, NULL);
    drift_geometry *geometry = &changed->primitives[0].geometry;
    geometry->positions[0].x = 99;
    drift_geometry_append(geometry, &other->primitives[0].geometry, NULL, (drift_vec4){1, 1, 1, 1});
    assert_true(geometry->positions[0].x == 99);
    same_bytes(geometry->indices, model->primitives[0].geometry.indices, 4096);
    drift_model_destroy(changed);

    assert_true(drift_drft_save(other, path.text, NULL, NULL));
    same_model(mapped, model, false);
    drift_model_destroy(mapped);
    drift_model_destroy(other);
    drift_model_destroy(model);
}

TEST(an_unmapped_file_may_be_cut_short)
{
    const test_path path = test_scratch_path("watched.drft");
    drift_model *model = model_of(drift_geometry_sphere(NULL, 1, 256), 1);
    assert_true(drift_drft_save(model, path.text, NULL, NULL));
    drift_model *loaded =
        drift_model_load(path.text, &(drift_model_options){.unmapped = true}, NULL);
    assert_true(drift_model_drft(loaded)->size > 1 << 20);
    assert_int_equal(fclose(fopen(path.text, "wb")), 0);
    same_model(loaded, model, false);
    drift_model_destroy(loaded);
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_smallest_example_is_reproduced_exactly),
        cmocka_unit_test(chunks_are_put_in_the_order_that_streams),
        cmocka_unit_test(chunks_that_break_a_rule_are_not_written),
        cmocka_unit_test(joints_weights_tangents_morphs_reflectivity_and_all_else_survive),
        cmocka_unit_test(the_standard_chunks_alone_show_it_at_rest_and_moving),
        cmocka_unit_test(the_bytes_do_not_depend_on_threads),
        cmocka_unit_test(ten_thousand_props_take_under_half_of_three_megabytes),
        cmocka_unit_test(a_model_with_no_triangles_is_still_a_file),
        cmocka_unit_test(an_outline_levels_and_a_field_are_written_and_then_carried),
        cmocka_unit_test(chunks_of_other_systems_are_carried_with_their_meshes_renumbered),
        cmocka_unit_test(what_could_not_be_read_back_is_refused),
        cmocka_unit_test(a_later_releases_fields_are_passed_over_and_its_chunks_give_way),
        cmocka_unit_test(a_large_file_is_used_in_place_and_outlives_its_replacement),
        cmocka_unit_test(an_unmapped_file_may_be_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
