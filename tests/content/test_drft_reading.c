// The standard chunks as a model, against values worked out by hand and those of real files.
#include "content/decoders.h"
#include "content/drft_files.h"

#define VEC drift_vec3_make

static void expect_corner(const drift_model *model, uint32_t part, uint32_t vertex, drift_vec3 want)
{
    const drift_model_part *own = &model->parts[part];
    const drift_vec3 position = model->geometries[own->geometry]->positions[vertex];
    assert_vec3_near(drift_vec3_from(drift_affine_apply(&own->transform, position)), want, 1e-5);
}

static void expect_real_file(const char *name, uint32_t minor, float reach, drift_vec3 finish)
{
    drift_model *model = drift_model_load(test_data_path(name).text, NULL, NULL);
    assert_non_null(model);
    const drift_drft *file = drift_model_drft(model);
    assert_true(file->major == 1 && file->minor == minor && file->unit_scale == 1);
    assert_string_equal(file->name, "fixture");
    assert_contains(file->generator, "drft-fixture 1.");
    assert_vec3_near(file->bounds.max, VEC(reach, 2, 3), 0);
    assert_vec3_near(model->bounds.min, VEC(-1, -2, -3), 0);
    assert_vec3_near(model->bounds.max, VEC(reach, 2, 3), 0);
    assert_true(model->mesh_count == 2 && model->triangle_count == 24);

    const drift_geometry *first = &model->primitives[0].geometry;
    const drift_surface *surface = &model->materials[model->primitives[0].material].surface;
    assert_int_equal(first->vertex_count, 24);
    assert_int_equal(model->primitives[1].geometry.vertex_count, 24);
    assert_vec3_near(first->positions[0], VEC(1, -2, -3), 0);
    assert_true(!first->colors && !first->traits);
    assert_vec3_near(surface->color, VEC(0.5f, 0.6f, 0.7f), 0);
    assert_vec3_near(surface->emissive, drift_vec3_scale(VEC(0.2f, 0.4f, 0.9f), finish.x), 1e-6);
    assert_true(surface->highlight == 0.4f && surface->roughness == 0.3f);
    assert_true(surface->grain == finish.y && surface->relief == finish.z);
    assert_true(model->materials[model->primitives[1].material].surface.roughness == 0.4277f);
    drift_model_destroy(model);
}

TEST(real_files_give_their_listed_values)
{
    expect_real_file("drft/v1-1.drft", 1, 7, VEC(0.25f, 0.7f, 0));
    expect_real_file("drft/v1-3.drft", 3, 4, VEC(0.25f, 0.6f, 0.45f));
    expect_real_file("drft/v1-11.drft", 11, 5, VEC(0.4f, 0.7f, 0.45f));
}

TEST(the_real_skin_is_bound_and_its_parallel_tangents_are_mended)
{
    drift_model *model = drift_model_load(test_data_path("drft/v1-11.drft").text, NULL, NULL);
    const drift_model_skin *skin = &model->skins[0];
    assert_true(model->skin_count == 1 && skin->joint_count == 2);
    assert_string_equal(model->nodes[skin->joints[0]].name, "root");
    assert_string_equal(model->nodes[skin->joints[1]].name, "elbow");
    assert_int_equal(model->nodes[skin->joints[1]].parent, skin->joints[0]);
    assert_int_equal(model->nodes[model->parts[0].node].skin, 0);
    const drift_geometry *geometry = &model->primitives[0].geometry;
    for (uint32_t i = 0; i < geometry->vertex_count; ++i) {
        const drift_influences *own = &geometry->influences[i];
        const drift_vec3 tangent = drift_vec4_xyz(geometry->tangents[i]);
        assert_true(own->weights[0] == 0.75f && own->weights[1] == 0.25f);
        assert_true(own->joints[0] == i % 2 && own->joints[1] == 1 - i % 2);
        assert_near(drift_vec3_length(tangent), 1, 1e-5);
        assert_near(drift_vec3_dot(tangent, geometry->normals[i]), 0, 1e-5);
    }
    drift_model_destroy(model);
}

TEST(an_empty_mesh_draws_nothing)
{
    drift_model *model = test_drft_model(HEAD "MESH: 0 0 0 0; MESH: 3 0 0 0 0.0*30;" TRIANGLE);
    assert_true(model->part_count == 1 && model->triangle_count == 1);
    assert_vec3_near(model->materials[0].surface.color, VEC(1, 0, 0), 0);
    drift_model_destroy(model);
}

TEST(quantised_blocks_decode_by_the_formulas)
{
    drift_model *model = test_drft_model(
        HEAD "MSHQ: 3 3 0x42 1"
             " 0x302 -1.0 0.0 5.0 3.0 2.0 5.0  h0 h0 h0 h65535 h13107 h0 h32768 h65535 h9 h0"
             " 0x303 h0 h0  h32767 h32767  h-16384 h-24575"
             " 0x301 0.1 0.2 0.3  0x101 0.0  0x201 0.25 0.75"
             " 0x404 h-32768 h0  h0 h32767  h21845 h-10922  b0 b1 b2 b0  h0 h1 h2 h0;");
    const drift_geometry *geometry = &model->primitives[0].geometry;
    assert_vec3_near(geometry->positions[0], VEC(-1, 0, 5), 0);
    assert_vec3_near(geometry->positions[1], VEC(3, 0.4f, 5), 0);
    assert_vec3_near(geometry->positions[2], VEC((float)(-1 + 4 * 32768.0 / 65535), 2, 5), 0);
    assert_vec3_near(geometry->normals[0], VEC(0, 0, 1), 1e-7);
    assert_vec3_near(geometry->normals[1], VEC(0, 0, -1), 1e-7);
    assert_vec3_near(geometry->normals[2], drift_vec3_normalize(VEC(-1, -2, -1)), 1e-4);
    assert_vec3_near(drift_vec4_xyz(geometry->tangents[0]), VEC(-1, 0, 0), 1e-7);
    assert_true(geometry->tangents[0].w == 1 && geometry->tangents[1].w == -1 &&
                geometry->tangents[2].w == 1);
    assert_true(geometry->uvs[0][2].x == 0.25f && geometry->uvs[0][2].y == 0.75f);
    assert_true(!geometry->colors && !geometry->traits);
    drift_model_destroy(model);
}

TEST(what_varies_stays_with_the_vertices_as_shares_of_the_material)
{
    drift_model *model = test_drft_model(
        HEAD
        "MATL: 1 12 0.1*3; MESH: 3 3 0x63F 0" CORNERS FACING "1.0 0.0*3 1.0 0.0*3 1.0"
        " 0.0 2.0 4.0  0.1 0.2 0.4  0.0*6  1.0 0.5 0.0 1.0 0.5 0.0 1.0 0.5 0.0  0.8 0.4 0.2"
        " 0.5 0.25 0.0  0.3*3  2.0*3  0.0 1.0 1.0 0.0  0.25 0.5 0.5 0.0  0.5 0.0 0.0 0.0 0 1 2;");
    const drift_surface *surface = &model->materials[0].surface;
    const drift_geometry *geometry = &model->primitives[0].geometry;
    const drift_vertex_traits traits = geometry->traits[1];
    assert_vec3_near(surface->color, VEC(1, 1, 1), 0);
    assert_vec3_near(drift_vec4_xyz(geometry->colors[1]), VEC(0, 1, 0), 0);
    assert_true(geometry->colors[1].w == 0.5f && traits.sun == 0.5f && traits.slice == 2);
    assert_vec3_near(drift_vec3_scale(surface->emissive, traits.emission), VEC(2, 1, 0), 1e-6);
    assert_near(surface->highlight * traits.specular, 0.2, 1e-6);
    assert_near(surface->roughness * traits.roughness, 0.4, 1e-6);
    assert_near(surface->grain * traits.grain, 0.25, 1e-6);
    assert_near(surface->relief * traits.relief, 0.3, 1e-6);
    assert_true(surface->sway > 0 && traits.sway == 0.5f && geometry->traits[0].sway == 0);
    drift_model_destroy(model);
}

#define ENTRY(opacity, maps, rest) " 0.0*9 " #opacity " " maps " " rest " "
#define NO_MAPS "-1 0.0 -1*3"

TEST(materials_take_their_fields_and_those_alike_become_one)
{
    drift_model *model = test_drft_model(
        HEAD "MATL: 5 104" ENTRY(1.0, "0 0.25 0 0 0", "0.5 0.75 0.6 0.3 2 0.0*2 1.0*3 9")
            ENTRY(0.5, NO_MAPS, "1.0*2 0.0*2 0 0.0*2 1.0*3 9") ENTRY(
                1.0, NO_MAPS, "1.0*2 0.0*2 0 0.9 0.2 0.1 0.2 0.3 9")
                ENTRY(0.5, NO_MAPS, "1.0*2 0.0*2 0 0.0*2 1.0*3 9") ENTRY(
                    0.5, NO_MAPS,
                    "1.0*2 0.0*2 0 0.0*2 1.0*3 9") "'leaf' '' 'pane' 99;" TRIANGLE TRIANGLE TRIANGLE
                    TRIANGLE TRIANGLE "TEXS: 4 1 1 4 -1; SUBS: 2 0 3 r'oak' 4 5 r'steel';");
    assert_true(model->material_count == 4 && model->primitives[3].material == 1);
    const drift_model_material *leaf = &model->materials[0];
    assert_string_equal(leaf->name, "leaf");
    assert_string_equal(leaf->substance, "oak");
    assert_string_equal(model->materials[3].substance, "steel");
    assert_true(leaf->surface.alpha_mode == DRIFT_ALPHA_MASK && leaf->surface.alpha_cutoff == 0.3f);
    assert_true(leaf->surface.double_sided && leaf->surface.reflectivity == 0.25f);
    assert_true(leaf->surface.roughness == 0.5f && leaf->surface.metallic == 0.75f);
    assert_true(leaf->maps[DRIFT_MAP_OCCLUSION].mapping.strength == 0.6f);
    for (uint32_t kind = 0; kind <= DRIFT_MAP_EMISSIVE; ++kind) {
        assert_int_equal(leaf->maps[kind].image, 0);
    }
    assert_non_null(model->primitives[0].geometry.tangents);
    assert_true(model->materials[1].surface.alpha_mode == DRIFT_ALPHA_BLEND);
    const drift_surface *pane = &model->materials[2].surface;
    assert_true(pane->transmission == 0.9f && pane->roughness == 0.2f);
    assert_vec3_near(pane->color, VEC(0.1f, 0.2f, 0.3f), 0);
    drift_model_destroy(model);

    // The tint does not fit wholly in this stride.
    model = test_drft_model(
        HEAD "MATL: 1 96" ENTRY(1.0, NO_MAPS, "1.0*2 0.0*2 0 0.9 0.2 0.1 0.2") ";" TRIANGLE);
    assert_vec3_near(model->materials[0].surface.color, VEC(1, 1, 1), 0);
    drift_model_destroy(model);
}

#define TEXTURED HEAD "MATL: 1 44 0.0*9 1.0 0;" TRIANGLE

static bool decode_as_blue(drift_image *image, const drift_allocator *allocator, const char *name,
                           drift_bytes bytes, drift_error *error)
{
    (void)name;
    assert_memory_equal(bytes.data + 8, "WEBP", 4);
    assert_true(drift_image_create(image, allocator, 1, 1, DRIFT_IMAGE_RGBA8, error));
    ((uint8_t *)image->pixels)[2] = 255;
    return true;
}

TEST(each_codec_gives_its_image)
{
    const test_file pixel = test_png_pixel(10, 20, 30);
    test_file data = {0};
    TEST_ADD(&data, uint32_t, (uint32_t)pixel.size);
    test_file_add(&data, pixel.bytes, pixel.size);
    test_file file = test_drft_holding(TEXTURED "TEXS: 1 0 0;", "TEXS", &data);
    drift_model *model = test_drft_warned(&file, (drift_model_options){0}, 0, "");
    assert_memory_equal(model->images[0].pixels, ((const uint8_t[]){10, 20, 30, 255}), 4);
    drift_model_destroy(model);

    model = test_drft_model(TEXTURED "TEXS: 5 5 4 80 7 1 3 0 1*8 2*4 3*4 'blocks';");
    const drift_image *image = &model->images[0];
    assert_true(image->format == DRIFT_IMAGE_BC7 && image->levels == 3 && image->srgb);
    assert_int_equal(*(const uint32_t *)drift_image_part(image, 2, 0).pixels, 3);
    drift_model_destroy(model);

    file = test_drft(TEXTURED "TEXS: 3 0 0 12 r'RIFF' 4 r'WEBP';");
    const drift_decoders decoders = {.image = decode_as_blue};
    model = test_drft_warned(&file, (drift_model_options){.decoders = &decoders}, 0, "");
    assert_int_equal(((const uint8_t *)model->images[0].pixels)[2], 255);
    drift_model_destroy(model);
}

TEST(an_image_that_cannot_be_decoded_costs_only_its_map)
{
    static const char *const cases[][2] = {
        {TEXTURED "TEXS: 3 0 0 12 r'RIFF' 4 r'WEBP';", "WebP"},
        {TEXTURED "TEXS: 9 1 1 4 0;", "unknown codec 9"},
        {TEXTURED "TEXS: 2 1 1 4 0;", "shown without TEXS (chunk 3)"},
        {TEXTURED "TEXS: 4 2 1 4 0;", "it has 4 of its 8 bytes"},
        {TEXTURED "TEXS: 5 4 4 32 6 0 1 0 0*4;", "BC6"},
        {TEXTURED "TEXS: 5 0 4 24 1 0 1 0 0*2;", "0 x 4"},
        {TEXTURED "TEXS: 5 4 4 48 1 0 4 0 0*8;", "cannot have 4 levels"},
        {TEXTURED "TEXS: 5 4 4 24 3 0 1 0 0*2;", "it has 8 of its 16 bytes"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = test_drft(cases[i][0]);
        drift_model *model = test_drft_warned(&file, (drift_model_options){0}, 1, cases[i][1]);
        assert_int_equal(model->materials[0].maps[DRIFT_MAP_COLOR].image, DRIFT_NONE);
        drift_model_destroy(model);
        drift_error error;
        assert_null(drift_model_read("test.drft", file.bytes, file.size,
                                     &(drift_model_options){.require_images = true}, &error));
        assert_contains(error.message, "test.drft: TEXS (chunk 3)");
    }
}

TEST(a_node_does_not_move_its_mesh_but_can)
{
    drift_model *model = test_drft_model(
        HEAD
        "NODE: 2 52  -1 1.0 2.0 3.0 0.0*3 1.0 2.0*3 -1 9  0 1.0 0.0*2 0.0 0.0 1.0 0.0 1.0*3 0 9"
        " 'car' 'wheel';" TRIANGLE "ANIM: 1 3.0 8 0 'spin' 1 1 2 0.0 1.0 0.0*3 1.0 1.0 0.0*3;");
    assert_int_equal(model->parts[0].node, 1);
    assert_string_equal(model->nodes[1].name, "wheel");
    assert_vec3_near(drift_vec3_from(model->nodes[1].world.origin), VEC(3, 2, 3), 0);
    expect_corner(model, 0, 1, VEC(1, 0, 0));
    const drift_model_track *track = model->animations[0].tracks;
    assert_string_equal(model->animations[0].name, "spin");
    assert_true(track->node == 1 && track->channel == DRIFT_CHANNEL_ROTATION);
    assert_true(track->key_count == 3 && track->times[2] == 3 && track->values[8] == 1);
    drift_model_destroy(model);
}

TEST(a_skin_rests_as_it_was_bound_and_clips_drive_its_joints)
{
    drift_model *model = test_drft_model(
        HEAD "NODE: 1 48 -1 0.0*6 1.0*4 -1 'other';"
             "SKIN: 2 0 -1 0" AT(-1.0, 0.0, 0.0)
                 AT(-1.0, -2.0,
                    0.0) "'hip' 'knee';"
                         "ANIM: 1 0.0 4 0 '' 1 2 1 0.0 2.0*3;" MESH_WITH(
                             0x1980, "0.0*12 0.1*12 1.0*12 0.15*12") "MORP: 2 0 1.0*3 2.0*3 3.0*3 "
                                                                     "4.0*3 5.0*3 6.0*3;");
    const drift_model_node *knee = &model->nodes[model->skins[0].joints[1]];
    assert_string_equal(knee->name, "knee");
    assert_vec3_near(knee->rest.position, VEC(0, 2, 0), 0);
    assert_ptr_equal(&model->nodes[model->animations[0].tracks[0].node], knee);
    expect_corner(model, 0, 2, VEC(0, 1, 0));
    const drift_model_primitive *primitive = &model->primitives[0];
    const drift_influences *own = &primitive->geometry.influences[0];
    assert_true(own->joints[0] == 1 && own->joints[7] == 0);
    assert_near(own->weights[7], 0.1, 1e-6);
    assert_true(primitive->morphs[0].positions[1].x == 3 &&
                primitive->morphs[1].positions[2].x == 6);
    assert_true(model->nodes[model->parts[0].node].weight_count == 2 && model->weight_count == 2);
    drift_model_destroy(model);
}

TEST(a_world_shows_its_finest_levels_props_and_instances)
{
    drift_model *model = test_drft_model(
        HEAD "INST: 1 0 2" AT(5.0, 0.0, 0.0)
            AT(6.0, 0.0, 0.0) ";" TRIANGLE "REGN: 1 0.0*6 2 0.0 1 1 0.5 1 2  1 3 1" AT(
                0.0, 7.0, 0.0) "0  3 3" CORNERS "0 1 2;"
                               "REGN: 2 0.0*6 1 0.0 0  1 3 1" AT(
                                   0.0, 8.0, 0.0) "0  3 3 9.0*9 2 1 0;" TRIANGLE TRIANGLE TRIANGLE
                                                  "COLL: 2 3 0 1 3" CORNERS
                                                  "; LITE: 2 1 'lamp'  1 0 1.0 2.0 3.0 0.0 -1.0 "
                                                  "0.0 1.0*3 50.0 9.0 0.2 0.4 0.0"
                                                  " 2 7 0.0*3 1.0 0.0*2 1.0*3 3.0 0.0*4;");
    assert_true(model->triangle_count == 5 && model->primitive_count == 3);
    expect_corner(model, 0, 0, VEC(0, 0, 0));
    expect_corner(model, 2, 0, VEC(6, 0, 0));
    expect_corner(model, 4, 0, VEC(0, 8, 0));
    drift_geometry solid = drift_model_triangles(model, NULL, NULL);
    assert_true(solid.index_count == 6 && solid.indices[3] == 5 && solid.positions[5].x == 9);
    drift_geometry_release(&solid);
    assert_true(model->hull_count == 2 && model->hulls[1].point_count == 2);
    assert_vec3_near(model->hulls[1].points[1], VEC(0, 1, 0), 0);

    const drift_model_node *lamp = &model->nodes[model->node_count - 2];
    const drift_light *spot = &model->lights[lamp->light];
    assert_string_equal(lamp->name, "lamp");
    assert_string_equal(lamp[1].name, "");
    assert_vec3_near(drift_vec3_from(lamp->world.origin), VEC(1, 2, 3), 0);
    assert_vec3_near(spot->direction, VEC(0, -1, 0), 0);
    assert_true(spot->type == DRIFT_LIGHT_SPOT && spot->intensity == 50 && spot->range == 9);
    assert_true(spot->outer_angle == 0.4f && model->lights[1].type == DRIFT_LIGHT_SUN);
    drift_model_destroy(model);
}

TEST(copies_of_a_piece_are_placed_stretched_and_mirrored)
{
    drift_model *model = test_drft_model(HEAD "KITS: 1 0;" MESH_WITH(
        0x42, "0.0*2 1.0 0.0 0.0 1.0  1.0 0.0*2 1.0 1.0 0.0*2 1.0 1.0 0.0*2 "
              "1.0") "MSHC: 0x4A 2" GREY_SURFACE
                     "0.0 1.0 0.0 0.0*2 -1.0*3 0.25 0.0*3  2  0 0" PLAIN_COPY
                     "0 1 -2.0 0.0*3 1.0 1.0 0.0*2 1.0  10.0 0.0*2  2.0 9.0 "
                     "9.0  9.0 3.0 9.0  0.5 0.25;");
    const drift_geometry *whole = &model->primitives[0].geometry;
    assert_true(model->part_count == 1 && whole->vertex_count == 6);
    assert_memory_equal(whole->indices, ((const uint32_t[]){0, 1, 2, 3, 5, 4}), 24);
    assert_vec3_near(whole->positions[4], VEC(8, 0, 0), 0);
    assert_vec3_near(whole->positions[5], VEC(10, 1, 1), 0);
    assert_vec3_near(whole->normals[3], drift_vec3_normalize(VEC(0, -1, 1)), 1e-6);
    assert_true(whole->tangents[3].x == -1 && whole->tangents[3].w == -1);
    assert_true(whole->uvs[0][4].x == 2.5f && whole->uvs[0][5].y == 3.25f);
    assert_vec3_near(drift_vec4_xyz(whole->colors[3]), VEC(0, 1, 0), 0);
    assert_true(model->materials[0].surface.roughness * whole->traits[3].roughness == 0.25f);
    drift_model_destroy(model);
}

#define OUTLINE(x) "LODM: 3 3 0 0 " #x " 0.0*2 1.0 0.0*3 1.0 0.0" FACING RED "0.0*3 0 1 2;"

TEST(outlines_and_levels_are_models_of_their_own)
{
    const test_file level = test_drft(HEAD TRIANGLE TRIANGLE);
    const test_file bytes =
        test_drft_holding(HEAD OUTLINE(-1.0) OUTLINE(-2.0) "LODF:;" TRIANGLE, "LODF", &level);
    const drift_drft *file = drift_drft_read(NULL, "test.drft", bytes.bytes, bytes.size, NULL);
    drift_model *outline = drift_drft_outline(file, NULL, NULL);
    drift_model *coarser = drift_drft_level(file, 0, NULL, NULL);
    drift_error error;
    assert_null(drift_drft_level(file, 1, NULL, &error));
    assert_true(file->level_count == 1 && drift_drft_level_error(file, 0) < 0);
    drift_drft_close(file);
    expect_corner(outline, 0, 0, VEC(-2, 0, 0));
    expect_corner(coarser, 1, 1, VEC(1, 0, 0));
    drift_model_destroy(outline);
    drift_model_destroy(coarser);
}

TEST(a_stream_shows_bounds_then_outlines_then_the_model)
{
    const test_file file = test_drft(HEAD OUTLINE(-1.0) OUTLINE(-2.0) TRIANGLE TRIANGLE CARRIED);
    const size_t head_end = 32 + 16 * 16 + 44;
    for (size_t step = 1; step < 2 * file.size; step = 3 * step + 2) {
        test_allocator counter;
        test_allocator_start(&counter);
        drift_drft_stream *stream = drift_drft_stream_create(
            "test.drft", &(drift_model_options){.allocator = &counter.allocator});
        for (size_t at = 0; at < file.size;) {
            drift_error error;
            assert_null(drift_drft_stream_finish(stream, &error));
            assert_contains(error.message, "test.drft: the file is truncated");
            const size_t size = step < file.size - at ? step : file.size - at;
            assert_true(drift_drft_stream_feed(stream, file.bytes + at, size, NULL));
            at += size;
            const drift_drft_progress now = drift_drft_stream_progress(stream);
            const uint32_t outlines = (at >= head_end + 148) + (at >= head_end + 296);
            assert_near(now.share, at < 32 ? 0 : (double)at / (double)file.size, 1e-6);
            assert_true(now.complete == (at == file.size) && now.has_bounds == (at >= head_end));
            assert_true(now.bounds.max.y == now.has_bounds && now.outline_version == outlines);
            assert_true(outlines ? now.outline->positions[0].x == -(float)outlines &&
                                       now.outline->colors[0].x == 1
                                 : !now.outline);
        }
        assert_true(drift_drft_stream_feed(stream, "more", 4, NULL));
        drift_model *model = drift_drft_stream_finish(stream, NULL);
        assert_null(drift_drft_stream_progress(stream).outline);
        drift_drft_stream_destroy(stream);
        expect_corner(model, 1, 2, VEC(0, 1, 0));
        drift_model_destroy(model);
        assert_int_equal(counter.live, 0);
    }
}

#define COPY_OF_FIRST "MSHC: 0 1" GREY_SURFACE "1 0 0" PLAIN_COPY ";"

TEST(a_stream_refuses_as_soon_as_it_can_and_for_good)
{
    static const char *const cases[][2] = {
        {HEAD TRIANGLE "KITS: 1 0;" COPY_OF_FIRST "XTRA: 0;",
         "KITS (chunk 2): it arrives after its"},
        {HEAD TRIANGLE COPY_OF_FIRST "KITS: 1 0;", "MSHC (chunk 2): it arrives before KITS"},
        {HEAD "KITS: 1 1; MSHC: 0 1" GREY_SURFACE "1 1 0" PLAIN_COPY ";" TRIANGLE,
         "before the piece"},
        {HEAD "MESH: 3 3 0 0 0.0*30 0 1 3; XTRA: 0;", "MESH (chunk 1): it has an index past"},
        {HEAD TRIANGLE "!NEWS: 0;", "it is required"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = test_drft(cases[i][0]);
        drift_drft_stream *stream = drift_drft_stream_create("test.drft", NULL);
        drift_error error;
        assert_false(drift_drft_stream_feed(stream, file.bytes, file.size - 1, &error));
        assert_false(drift_drft_stream_feed(stream, file.bytes + file.size - 1, 1, &error));
        assert_null(drift_drft_stream_finish(stream, &error));
        assert_contains(error.message, cases[i][1]);
        drift_drft_stream_destroy(stream);
    }
    // Only a stream minds the order.
    drift_model_destroy(test_drft_model(cases[0][0]));
    drift_model_destroy(test_drft_model(cases[1][0]));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_files_give_their_listed_values),
        cmocka_unit_test(the_real_skin_is_bound_and_its_parallel_tangents_are_mended),
        cmocka_unit_test(an_empty_mesh_draws_nothing),
        cmocka_unit_test(quantised_blocks_decode_by_the_formulas),
        cmocka_unit_test(what_varies_stays_with_the_vertices_as_shares_of_the_material),
        cmocka_unit_test(materials_take_their_fields_and_those_alike_become_one),
        cmocka_unit_test(each_codec_gives_its_image),
        cmocka_unit_test(an_image_that_cannot_be_decoded_costs_only_its_map),
        cmocka_unit_test(a_node_does_not_move_its_mesh_but_can),
        cmocka_unit_test(a_skin_rests_as_it_was_bound_and_clips_drive_its_joints),
        cmocka_unit_test(a_world_shows_its_finest_levels_props_and_instances),
        cmocka_unit_test(copies_of_a_piece_are_placed_stretched_and_mirrored),
        cmocka_unit_test(outlines_and_levels_are_models_of_their_own),
        cmocka_unit_test(a_stream_shows_bounds_then_outlines_then_the_model),
        cmocka_unit_test(a_stream_refuses_as_soon_as_it_can_and_for_good),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
