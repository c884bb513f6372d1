// Materials, images, and the files beside a model.
#include "content/files.h"

#include "base/file.h"
#include "content/model/store.h"

#include <stdio.h>

#define ONE_MAP "'textures':[{'source':0}],'materials':[{'emissiveTexture':{'index':0}}]"

static drift_model *read_without_images(const char *members, test_logger *log)
{
    test_logger_start(log);
    const test_file file = test_glb(members, NULL);
    const drift_model_options options = {.logger = &log->logger, .skip_images = true};
    drift_model *model = drift_model_read("test.glb", file.bytes, file.size, &options, NULL);
    assert_non_null(model);
    return model;
}

TEST(a_bare_material_is_white_rough_metal)
{
    drift_model *model = test_model("'materials':[{}]", NULL);
    const drift_surface *surface = &model->materials[0].surface;
    assert_vec3_near(surface->color, drift_vec3_splat(1), 0);
    assert_true(surface->metallic == 1 && surface->roughness == 1 && surface->alpha == 1);
    assert_int_equal(model->materials[0].maps[DRIFT_MAP_COLOR].image, DRIFT_NONE);
    drift_model_destroy(model);
}

TEST(factors_maps_samplers_and_transforms_are_read)
{
    test_logger log;
    drift_model *model = read_without_images(
        "'images':[{'uri':'absent.png'},{'uri':'absent.png'}],"
        "'samplers':[{'magFilter':9728,'minFilter':9729,'wrapS':33071,'wrapT':33648}],"
        "'textures':[{'source':1,'sampler':0},{'source':0}],'materials':[{'alphaMode':'MASK','"
        "alphaCutoff':0.25,"
        "'doubleSided':true,'emissiveFactor':[1,0.5,0],'normalTexture':{'index':1,'scale':-2},"
        "'occlusionTexture':{'index':1,'strength':0.5,'texCoord':1},"
        "'extensions':{'KHR_materials_unlit':{},'KHR_materials_emissive_strength':{'"
        "emissiveStrength':8}},"
        "'pbrMetallicRoughness':{'baseColorFactor':[1.5,0.5,0,0.75],'metallicFactor':0,'"
        "roughnessFactor':0.125,"
        "'metallicRoughnessTexture':{'index':1},'baseColorTexture':{'index':0,'extensions':"
        "{'KHR_texture_transform':{'offset':[1,2],'scale':[3,4],'rotation':5,'texCoord':1}}}}}]",
        &log);
    assert_int_equal(log.count, 0);
    const drift_surface *surface = &model->materials[0].surface;
    assert_vec3_near(surface->color, drift_vec3_make(1, 0.5f, 0), 0);
    assert_vec3_near(surface->emissive, drift_vec3_make(8, 4, 0), 0);
    assert_true(surface->alpha == 0.75f && surface->metallic == 0 && surface->roughness == 0.125f);
    assert_true(surface->alpha_mode == DRIFT_ALPHA_MASK && surface->alpha_cutoff == 0.25f);
    assert_true(surface->double_sided && surface->unlit);
    const drift_model_map *maps = model->materials[0].maps;
    const drift_mapping *color = &maps[DRIFT_MAP_COLOR].mapping;
    assert_int_equal(maps[DRIFT_MAP_COLOR].image, 1);
    assert_true(color->offset.y == 2 && color->scale.x == 3 && color->rotation == 5 &&
                color->uv_set == 1);
    assert_true(color->wrap_u == DRIFT_WRAP_CLAMP && color->wrap_v == DRIFT_WRAP_MIRROR);
    assert_true(color->nearest && !color->mipmaps);
    assert_int_equal(maps[DRIFT_MAP_METALLIC_ROUGHNESS].image, 0);
    assert_true(maps[DRIFT_MAP_NORMAL].mapping.strength == -2 &&
                maps[DRIFT_MAP_NORMAL].mapping.mipmaps);
    assert_true(maps[DRIFT_MAP_OCCLUSION].mapping.strength == 0.5f);
    assert_int_equal(maps[DRIFT_MAP_OCCLUSION].mapping.uv_set, 1);
    assert_null(model->images[1].pixels);
    drift_model_destroy(model);
}

TEST(unknown_material_extensions_fall_back_with_one_warning)
{
    test_logger log;
    drift_model *model = read_without_images(
        "'extensionsRequired':['KHR_materials_dispersion'],"
        "'extensionsUsed':['KHR_materials_dispersion','KHR_materials_unlit','KHR_materials_sheen'],"
        "'images':[{'uri':'a.png'}],'textures':[{'source':0}],"
        "'materials':[{'emissiveTexture':{'index':0}}],"
        "'accessors':[{'componentType':5126,'type':'VEC3','count':3}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}},{'material':0,'"
        "attributes':{'POSITION':0}}]}]",
        &log);
    assert_int_equal(log.count, 1);
    assert_string_equal(log.last, "test.glb: left out or approximated: KHR_materials_dispersion, "
                                  "maps on a mesh that lacks their UVs");
    drift_model_destroy(model);
}

TEST(the_khronos_extensions_set_their_factors_and_maps)
{
    test_logger log;
    drift_model *model = read_without_images(
        "'images':[{'uri':'a.png'},{'uri':'b.png'}],'textures':[{'source':0},{'source':1}],"
        "'materials':[{'extensions':{'KHR_materials_ior':{'ior':2},"
        "'KHR_materials_specular':{'specularFactor':7,'specularColorFactor':[2,0.5,-1]},"
        "'KHR_materials_clearcoat':{'clearcoatFactor':0.5,'clearcoatRoughnessFactor':0.25,"
        "'clearcoatNormalTexture':{'index':1,'scale':3}},"
        "'KHR_materials_sheen':{'sheenColorFactor':[0,1,0],'sheenRoughnessTexture':{'index':0}},"
        "'KHR_materials_anisotropy':{'anisotropyStrength':0.75,'anisotropyRotation':-1},"
        "'KHR_materials_iridescence':{'iridescenceFactor':1,'iridescenceThicknessMaximum':900},"
        "'KHR_materials_transmission':{'transmissionFactor':0.125},"
        "'KHR_materials_volume':{'thicknessFactor':4,'attenuationColor':[1,0,0],'"
        "attenuationDistance':1e30}}},"
        "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[0,1,0,1],"
        "'specularFactor':[1,0.5,0],'specularGlossinessTexture':{'index':1},'glossinessFactor':0."
        "25}}}]",
        &log);
    const drift_surface *surface = &model->materials[0].surface;
    const drift_model_map *maps = model->materials[0].maps;
    assert_true(drift_schema_check(&drift_surface_schema, surface, NULL));
    assert_true(surface->ior == 2 && surface->specular == 1 && surface->sheen_color.y == 1);
    assert_vec3_near(surface->specular_color, drift_vec3_make(2, 0.5f, 0), 0);
    assert_true(surface->clearcoat == 0.5f && surface->clearcoat_roughness == 0.25f);
    assert_true(surface->anisotropy == 0.75f && surface->anisotropy_rotation == -1);
    assert_true(surface->iridescence == 1 && surface->iridescence_ior == 1.3f);
    assert_true(surface->iridescence_thickness.x == 100 && surface->iridescence_thickness.y == 900);
    assert_true(surface->transmission == 0.125f && surface->thickness == 4 &&
                surface->attenuation_color.y == 0);
    assert_true(maps[DRIFT_MAP_CLEARCOAT_NORMAL].image == 1 &&
                maps[DRIFT_MAP_CLEARCOAT_NORMAL].mapping.strength == 3);
    assert_true(maps[DRIFT_MAP_SHEEN_ROUGHNESS].image == 0 &&
                maps[DRIFT_MAP_SHEEN_COLOR].image == DRIFT_NONE);

    const drift_model_material *glossy = &model->materials[1];
    assert_vec3_near(glossy->surface.color, drift_vec3_make(0, 1, 0), 0);
    assert_vec3_near(glossy->surface.specular_color, drift_vec3_make(1, 0.5f, 0), 0);
    assert_true(glossy->surface.metallic == 0 && glossy->surface.roughness == 0.75f &&
                glossy->surface.ior == 0);
    assert_true(glossy->maps[DRIFT_MAP_GLOSSINESS].image == 1 &&
                glossy->maps[DRIFT_MAP_SPECULAR_COLOR].image == 1);
    assert_int_equal(log.count, 0);
    drift_model_destroy(model);
}

TEST(a_variant_changes_the_materials_that_name_it_and_gets_their_tangents)
{
    test_logger log;
    drift_model *model = read_without_images(
        "'extensions':{'KHR_materials_variants':{'variants':[{'name':'plain'},{'name':'brushed'}]}}"
        ","
        "'materials':[{},{'extensions':{'KHR_materials_anisotropy':{'anisotropyStrength':1}}}],"
        "'accessors':[{'componentType':5126,'type':'VEC3','count':3}],'nodes':[{'mesh':0}],"
        "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0}},"
        "{'material':0,'attributes':{'POSITION':0},'extensions':{'KHR_materials_variants':"
        "{'mappings':[{'material':1,'variants':[1]}]}}}]}]",
        &log);
    assert_int_equal(drift_model_find_variant(model, "brushed"), 1);
    assert_int_equal(drift_model_find_variant(model, "gilded"), DRIFT_NONE);
    assert_true(!model->parts[0].variant_materials && !model->primitives[0].geometry.tangents);
    assert_true(model->parts[1].variant_materials[0] == 0 &&
                model->parts[1].variant_materials[1] == 1);
    assert_non_null(model->primitives[1].geometry.tangents);
    drift_model_destroy(model);
}

static void save_pixel(const char *name, uint8_t red)
{
    const test_file png = test_png_pixel(red, 0, 0);
    assert_true(drift_file_write(test_scratch_path(name).text, png.bytes, png.size, NULL));
}

// Its structure is sound, so that only decoding finds the fault.
static void save_undecodable(const char *name)
{
    test_file bad = test_png_start(1, 1, 8, 0);
    test_png_finish(&bad, (const uint8_t[]){9, 0}, 2); // no such filter
    assert_true(drift_file_write(test_scratch_path(name).text, bad.bytes, bad.size, NULL));
}

static test_file naming_image(const char *uri)
{
    char json[512];
    snprintf(json, sizeof(json), "'images':[{'uri':'%s'},{'uri':'unused.png'}]," ONE_MAP, uri);
    return test_glb(json, NULL);
}

TEST(paths_are_found_however_they_are_spelled)
{
    assert_true(drift_folder_make(test_scratch_path("my maps").text, NULL));
    save_pixel("my maps/café.png", 1);
    save_pixel("100%25.png", 2);
    static const struct {
        const char *uri;
        uint8_t red;
    } cases[] = {{"my%20maps/caf%C3%a9.png", 1},
                 {"my maps/café.png", 1},
                 {".\\\\my maps\\\\café.png", 1},
                 {"my maps/../100%2525.png", 2},
                 {"100%25.png", 2}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = naming_image(cases[i].uri);
        const test_path path = test_scratch_path("model.glb");
        assert_true(drift_file_write(path.text, file.bytes, file.size, NULL));
        drift_model *model = drift_model_load(path.text, NULL, NULL);
        assert_non_null(model);
        assert_int_equal(*(uint8_t *)model->images[0].pixels, cases[i].red);
        assert_null(model->images[1].pixels);
        drift_model_destroy(model);
        drift_error error = {0};
        assert_null(
            drift_model_load(path.text, &(drift_model_options){.self_contained = true}, &error));
        assert_contains(error.message, "self-contained");
    }
}

TEST(data_uris_hold_base64_or_escapes)
{
    const char *const uris[] = {"data:application/gltf-buffer;base64,+/8B", "DATA:;base64,-_\\n8B",
                                "data:;base64,%2B/8BAA==", "data:,%fb%FF%01"};
    for (uint32_t i = 0; i < DRIFT_COUNT(uris); ++i) {
        char text[512];
        const int size = snprintf(
            text, sizeof(text),
            "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":3,\"uri\":\"%s\"}],"
            "\"bufferViews\":[{\"buffer\":0,\"byteLength\":3}],\"accessors\":[{\"bufferView\":0,"
            "\"componentType\":5121,"
            "\"type\":\"VEC3\",\"count\":1}],\"meshes\":[{\"primitives\":[{\"mode\":0,"
            "\"attributes\":{\"POSITION\":0}}]}]}",
            uris[i]);
        drift_model *model = drift_model_read("a.gltf", text, (size_t)size, NULL, NULL);
        assert_non_null(model);
        assert_vec3_near(model->primitives[0].geometry.positions[0], drift_vec3_make(251, 255, 1),
                         0);
        drift_model_destroy(model);
    }
}

TEST(a_bad_path_bad_embedded_data_or_an_oversized_image_is_refused)
{
    test_file png = test_png_start(DRIFT_IMAGE_MAX_SIDE + 1, 1, 8, 0);
    test_png_finish(&png, (const uint8_t[]){0, 0}, 2);
    assert_true(drift_file_write(test_scratch_path("wide.png").text, png.bytes, png.size, NULL));
    const char *const cases[][2] = {
        {"wide.png", "wide.png: the image is 16385 x 1"},
        {"https://example.invalid/a.png", "\"https://example.invalid/a.png\", but only paths"},
        {"cut.png%00", "not the path"},
        {"data:;base64,!!!!", "not valid base64"},
        {"data:,hello", "not a PNG"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = naming_image(cases[i][0]);
        const drift_error error =
            test_refusal(test_scratch_path("model.glb").text, file.bytes, file.size, cases[i][1]);
        assert_contains(error.message, "images[0]");
    }
}

static drift_model *read_four_images(const char *second, const drift_model_options *options,
                                     drift_error *error)
{
    char json[512];
    snprintf(json, sizeof(json),
             "'images':[{'uri':'a.png'},{'uri':'%s'},{'uri':'%s'},{'uri':'a.png'}],"
             "'textures':[{'source':0},{'source':1},{'source':2},{'source':3}],'materials':[{'"
             "normalTexture':{'index':0},"
             "'emissiveTexture':{'index':1}},{'normalTexture':{'index':2},'emissiveTexture':{'"
             "index':3}}]",
             second, second);
    const test_file file = test_glb(json, NULL);
    return drift_model_read(test_scratch_path("model.glb").text, file.bytes, file.size, options,
                            error);
}

TEST(images_decode_on_threads_and_the_first_bad_one_is_named)
{
    save_pixel("a.png", 10);
    save_pixel("b.png", 20);
    save_undecodable("bad.png");
    test_allocator counter;
    test_allocator_start(&counter);
    const drift_model_options options = {.allocator = &counter.allocator,
                                         .jobs = drift_jobs_create(NULL, 3),
                                         .require_images = true};
    drift_error error = {0};
    drift_model *model = read_four_images("b.png", &options, &error);
    assert_non_null(model);
    for (uint32_t i = 0; i < 4; ++i) {
        assert_int_equal(*(uint8_t *)model->images[i].pixels, i % 3 ? 20 : 10);
    }
    drift_model_destroy(model);
    assert_null(read_four_images("bad.png", &options, &error));
    assert_contains(error.message, "images[1] cannot be read");
    assert_contains(error.message, "bad.png");
    assert_null(read_four_images("absent.png", &options, &error));
    assert_contains(error.message, "absent.png: cannot open it");
    assert_int_equal(counter.live, 0);
    drift_jobs_destroy(options.jobs);
}

static drift_model *read_with_lost_image(const char *uri, const drift_model_options *options)
{
    char json[1024];
    save_pixel("good.png", 7);
    snprintf(json, sizeof(json),
             "'images':[{'uri':'%s'},{'uri':'good.png'}],'textures':[{'source':0},{'source':1}],"
             "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[0,1,0,1],"
             "'baseColorTexture':{'index':0},'metallicRoughnessTexture':{'index':0}},"
             "'normalTexture':{'index':0},'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0}},"
             "{'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':1}}},"
             "{'extensions':{'KHR_materials_pbrSpecularGlossiness':{"
             "'specularGlossinessTexture':{'index':0}}}}]",
             uri);
    const test_file file = test_glb(json, NULL);
    drift_model *model =
        drift_model_read(test_scratch_path("model.glb").text, file.bytes, file.size, options, NULL);
    assert_non_null(model);
    return model;
}

static void expect_placeholder(const drift_model *model, const test_logger *log, const char *file)
{
    assert_int_equal(log->count, 1);
    assert_contains(log->last, file);
    const drift_model_material *lost = &model->materials[0];
    assert_int_equal(lost->maps[DRIFT_MAP_COLOR].image, 0);
    assert_memory_equal(model->images[0].pixels,
                        ((const uint8_t[]){255, 0, 255, 255, 0, 0, 0, 255}), 8);
    assert_vec3_near(lost->surface.color, drift_vec3_splat(1), 0);
    for (uint32_t kind = DRIFT_MAP_COLOR + 1; kind < DRIFT_MAP_COUNT; ++kind) {
        assert_int_equal(lost->maps[kind].image, DRIFT_NONE);
    }
    assert_true(lost->surface.metallic == 0 && lost->surface.emissive.x == 0);
    assert_true(model->materials[1].surface.metallic == 1);
    assert_int_equal(model->materials[1].maps[DRIFT_MAP_METALLIC_ROUGHNESS].image, 1);
    assert_near(model->materials[2].surface.specular_color.x, 0.04, 1e-6);
    assert_near(model->materials[2].surface.roughness, 0.5, 0);
}

TEST(a_lost_image_warns_once_and_leaves_a_check_and_no_metal)
{
    const test_file png = test_png_pixel(1, 2, 3);
    assert_true(
        drift_file_write(test_scratch_path("cut.png").text, png.bytes, png.size - 20, NULL));
    save_undecodable("bad.png");
    const char *const files[] = {"absent.png", "cut.png", "bad.png"};
    for (uint32_t i = 0; i < 2 * DRIFT_COUNT(files); ++i) {
        test_logger log;
        test_allocator counter;
        test_logger_start(&log);
        test_allocator_start(&counter);
        const drift_model_options options = {
            .allocator = &counter.allocator, .logger = &log.logger, .defer_images = i % 2};
        drift_model *model = read_with_lost_image(files[i / 2], &options);
        drift_model_store *store = drift_model_store_of(model);
        for (uint32_t next = 0; next < store->encoded.count; ++next) {
            const drift_encoded_image *encoded = &store->encoded.items[next];
            drift_error fault;
            assert_true(drift_image_decode(&model->images[encoded->index], NULL, "bytes",
                                           encoded->data.bytes, encoded->data.size, &fault) ||
                        drift_model_lose_image(store, "model.glb", encoded, &fault, &log.logger));
        }
        expect_placeholder(model, &log, files[i / 2]);
        assert_int_equal(*(uint8_t *)model->images[1].pixels, 7);
        drift_model_destroy(model);
        assert_int_equal(counter.live, 0);
    }
}

TEST(a_texture_with_no_image_leaves_no_metal_either)
{
    test_logger log;
    drift_model *model = read_without_images("'textures':[{}],'materials':[{'pbrMetallicRoughness':"
                                             "{'metallicRoughnessTexture':{'index':0}}}]",
                                             &log);
    assert_true(log.count == 1 && model->materials[0].surface.metallic == 0);
    drift_model_destroy(model);
}

TEST(diffuse_transmission_is_white_unless_it_gives_a_colour)
{
    test_logger log;
    drift_model *model = read_without_images(
        "'extensionsUsed':['KHR_materials_diffuse_transmission'],"
        "'images':[{'uri':'a.png'},{'uri':'b.png'}],'textures':[{'source':0},{'source':1}],"
        "'materials':[{'extensions':{'KHR_materials_diffuse_transmission':{"
        "'diffuseTransmissionFactor':0.25,'diffuseTransmissionColorFactor':[1,0.5,0],"
        "'diffuseTransmissionTexture':{'index':1},'diffuseTransmissionColorTexture':{'index':0}}}},"
        "{'extensions':{'KHR_materials_diffuse_transmission':{}}},{}]",
        &log);
    assert_int_equal(log.count, 0);
    const drift_model_material *leaf = &model->materials[0];
    assert_true(leaf->surface.translucency == 0.25f && leaf->surface.has_translucency_color);
    assert_vec3_near(leaf->surface.translucency_color, drift_vec3_make(1, 0.5f, 0), 0);
    assert_int_equal(leaf->maps[DRIFT_MAP_TRANSLUCENCY].image, 1);
    assert_int_equal(leaf->maps[DRIFT_MAP_TRANSLUCENCY_COLOR].image, 0);
    const drift_surface *bare = &model->materials[1].surface;
    assert_true(bare->translucency == 0 && bare->has_translucency_color);
    assert_vec3_near(bare->translucency_color, drift_vec3_splat(1), 0);
    assert_false(model->materials[2].surface.has_translucency_color);
    drift_model_destroy(model);
}

TEST(extras_set_any_field_of_the_surface)
{
    drift_model *model = test_model(
        "'materials':[{'extras':{'drift_shading':'skin','drift_fog':0,'drift_dithered':1,"
        "'drift_dry':true,'drift_roughness':0.25,'drift_translucency_color':[0,1,0],"
        "'drift_channels':1,'metallic':0}},{'extras':'a note'}]",
        NULL);
    const drift_surface *surface = &model->materials[0].surface;
    assert_int_equal(surface->shading, DRIFT_SHADING_SKIN);
    assert_true(!surface->fog && surface->dithered && surface->dry);
    assert_true(surface->roughness == 0.25f && surface->metallic == 1);
    assert_true(surface->has_translucency_color && surface->translucency_color.x == 0);
    drift_model_destroy(model);
}

TEST(a_bad_extra_is_named_with_its_material_and_changes_nothing)
{
    const char *const cases[][2] = {
        {"'drift_swya':1", "\"sway\""},
        {"'drift_fog':2", "\"drift_fog\""},
        {"'drift_roughness':7", "\"drift_roughness\""},
        {"'drift_shading':'fur'", "hair"},
        {"'drift_translucency_color':[1]", "\"drift_translucency_color\""}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        char json[256];
        snprintf(json, sizeof(json), "'materials':[{'name':'Leaf','extras':{%s,'drift_dry':1}}]",
                 cases[i][0]);
        test_logger log;
        drift_model *model = read_without_images(json, &log);
        assert_int_equal(log.count, 1);
        assert_contains(log.last, "test.glb: materials[0] \"Leaf\"");
        assert_contains(log.last, cases[i][1]);
        const drift_surface *surface = &model->materials[0].surface;
        assert_true(surface->dry && surface->fog && surface->roughness == 1);
        assert_false(surface->has_translucency_color);
        drift_model_destroy(model);
    }
}

static bool gets_tangents(drift_shading shading, float relief, drift_map_kind map)
{
    drift_model *model = drift_model_create(NULL);
    drift_model_material material = drift_model_material_defaults();
    material.surface.shading = shading;
    material.surface.relief = relief;
    material.maps[map].image = drift_model_add_image(model, &(drift_image){0});
    drift_geometry plane = drift_geometry_plane(NULL, (drift_vec2){1, 1});
    drift_free(NULL, plane.tangents);
    plane.tangents = NULL;
    drift_model_add_mesh(model, &plane, drift_model_add_material(model, &material));
    const drift_vec4 *tangents = model->primitives[0].geometry.tangents;
    const bool follow_u = tangents && tangents[0].x == 1;
    drift_model_destroy(model);
    return follow_u;
}

TEST(hair_eyes_relief_and_every_kind_of_normal_map_get_tangents)
{
    assert_false(gets_tangents(DRIFT_SHADING_SKIN, 0, DRIFT_MAP_COLOR));
    assert_true(gets_tangents(DRIFT_SHADING_HAIR, 0, DRIFT_MAP_COLOR));
    assert_true(gets_tangents(DRIFT_SHADING_EYE, 0, DRIFT_MAP_COLOR));
    assert_true(gets_tangents(DRIFT_SHADING_STANDARD, 0.1f, DRIFT_MAP_COLOR));
    assert_true(gets_tangents(DRIFT_SHADING_STANDARD, 0, DRIFT_MAP_WHOLE_NORMAL));
    assert_true(gets_tangents(DRIFT_SHADING_STANDARD, 0, DRIFT_MAP_WRINKLES));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_material_is_white_rough_metal),
        cmocka_unit_test(factors_maps_samplers_and_transforms_are_read),
        cmocka_unit_test(unknown_material_extensions_fall_back_with_one_warning),
        cmocka_unit_test(the_khronos_extensions_set_their_factors_and_maps),
        cmocka_unit_test(a_variant_changes_the_materials_that_name_it_and_gets_their_tangents),
        cmocka_unit_test(paths_are_found_however_they_are_spelled),
        cmocka_unit_test(data_uris_hold_base64_or_escapes),
        cmocka_unit_test(a_bad_path_bad_embedded_data_or_an_oversized_image_is_refused),
        cmocka_unit_test(images_decode_on_threads_and_the_first_bad_one_is_named),
        cmocka_unit_test(a_lost_image_warns_once_and_leaves_a_check_and_no_metal),
        cmocka_unit_test(a_texture_with_no_image_leaves_no_metal_either),
        cmocka_unit_test(diffuse_transmission_is_white_unless_it_gives_a_colour),
        cmocka_unit_test(extras_set_any_field_of_the_surface),
        cmocka_unit_test(a_bad_extra_is_named_with_its_material_and_changes_nothing),
        cmocka_unit_test(hair_eyes_relief_and_every_kind_of_normal_map_get_tangents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
