// STL, PLY, 3MF and Collada, each with the tetrahedron between the origin and 1, 2 and 3 on the
// axes.
#include "bake/importing.h"
#include "bake/posing.h"
#include "tools/bake/import/words.h"

#include <stdio.h>

static const float points[4][3] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}};
static const uint8_t faces[4][3] = {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}};

static void add_text(test_file *file, const char *text)
{
    test_file_add(file, text, strlen(text));
}

// And no start of it loads that lacks more than its last `spare` bytes.
static drift_model *expect_solid(const char *name, const test_file *file, size_t spare)
{
    for (size_t size = 0; size + spare < file->size; ++size) {
        import_refusal(name, file->bytes, size, name);
    }
    drift_model *model = import_bytes(name, file->bytes, file->size, NULL);
    assert_int_equal(model->triangle_count, 4);
    expect_bounds(model, VEC3(0, 0, 0), VEC3(1, 2, 3));
    assert_near(volume_of(model), 1, 1e-6);
    assert_vec3_near(model->geometries[0]->normals[0], VEC3(0, 0, -1), 1e-6);
    return model;
}

TEST(stl_is_read_as_text_and_as_binary_that_starts_like_text)
{
    test_file text = {0};
    test_file binary = {80, "solid part, with a facet"};
    add_text(&text, "\xEF\xBB\xBFSOLID my part\r\n");
    TEST_ADD(&binary, uint32_t, 4);
    for (uint32_t i = 0; i < 4; ++i) {
        add_text(&text, "facet normal nan 0 0\r\n outer loop\r\n");
        TEST_ADD(&binary, float, 1, 0, 0);
        for (uint32_t corner = 0; corner < 3; ++corner) {
            const float *at = points[faces[i][corner]];
            char line[128];
            snprintf(line, sizeof(line), "\tvertex %e %e %e\r\n", at[0], at[1], at[2]);
            add_text(&text, line);
            test_file_add(&binary, at, sizeof(points[0]));
        }
        add_text(&text, " endloop\r\nendfacet\r\n");
        TEST_ADD(&binary, uint16_t, 0x8000 | 31 << 10);
    }
    add_text(&text, "endsolid");
    drift_model *model = expect_solid("a.STL", &text, 0);
    assert_string_equal(model->nodes[0].name, "my part");
    drift_model_destroy(model);
    model = expect_solid("a.stl", &binary, 0);
    assert_vec3_near(drift_vec4_xyz(model->geometries[0]->colors[0]), VEC3(1, 0, 0), 1e-6);
    drift_model_destroy(model);
    drift_model_destroy(import_bytes("misnamed.obj", binary.bytes, binary.size, NULL));
}

// `order` is 0 for text, 1 for little-endian and 2 for big.
static void add_number(test_file *file, int order, const void *bytes, size_t size, double value)
{
    char text[32];
    snprintf(text, sizeof(text), "%g\r\n", value);
    add_text(file, order ? "" : text);
    for (size_t i = 0; order && i < size; ++i) {
        test_file_add(file, (const char *)bytes + (order == 1 ? i : size - 1 - i), 1);
    }
}

#define ADD_NUMBER(file, order, type, value)                                                       \
    add_number(file, order, (const type[]){value}, sizeof(type), value)

TEST(ply_is_read_in_all_three_encodings)
{
    static const char *const formats[] = {"ascii", "binary_little_endian", "binary_big_endian"};
    for (int order = 0; order < 3; ++order) {
        test_file file = {0};
        add_text(&file, "ply\r\nformat ");
        add_text(&file, formats[order]);
        add_text(&file, " 1.0\r\ncomment element face\r\nelement vertex 4\r\nproperty float x\r\n"
                        "property double y\r\nproperty short z\r\nproperty list uchar int other\r\n"
                        "property uchar red\r\nelement face 4\r\n"
                        "property list uint8 int32 vertex_index\r\nend_header\r\n");
        for (uint32_t i = 0; i < 4; ++i) {
            ADD_NUMBER(&file, order, float, points[i][0]);
            ADD_NUMBER(&file, order, double, points[i][1]);
            ADD_NUMBER(&file, order, int16_t, (int16_t)points[i][2]);
            ADD_NUMBER(&file, order, uint8_t, 1);
            ADD_NUMBER(&file, order, int32_t, -7);
            ADD_NUMBER(&file, order, uint8_t, 188);
        }
        for (uint32_t i = 0; i < 4; ++i) {
            ADD_NUMBER(&file, order, uint8_t, 3);
            for (uint32_t corner = 0; corner < 3; ++corner) {
                ADD_NUMBER(&file, order, int32_t, faces[i][corner]);
            }
        }
        drift_model *model = expect_solid("a.ply", &file, order ? 0 : 2);
        assert_near(model->geometries[0]->colors[0].x, 0.5029, 1e-4);
        drift_model_destroy(model);
    }
}

#define PLY(count)                                                                                 \
    "ply\nformat ascii 1.0\nelement vertex " #count                                                \
    "\nproperty float x\nproperty float y\nproperty float z\n"
#define PLY_FACES(count) "element face " #count "\nproperty list uchar int vertex_indices\n"

TEST(ply_gives_points_smooths_gentle_edges_and_refuses_splats)
{
    drift_model *model = import_text("a.ply", PLY(2) PLY_FACES(0) "end_header\n0 0 0\n1 2 3\n");
    assert_int_equal(model->geometries[0]->topology, DRIFT_POINTS);
    assert_int_equal(model->geometries[0]->index_count, 2);
    drift_model_destroy(model);
    model = import_text("a.ply", PLY(4) PLY_FACES(2) "end_header\n0 0 0\n1 0 0\n0 1 0.1\n0 -1 0.1\n"
                                                     "3 0 1 2\n3 1 0 3\n");
    assert_vec3_near(model->geometries[0]->normals[0], VEC3(0, 0, 1), 1e-6);
    drift_model_destroy(model);
    static const char *const cases[][2] = {
        {PLY(1) "property float f_dc_0\nend_header\n0 0 0 0\n", "Gaussian splats"},
        {PLY(1) PLY_FACES(1) "end_header\n0 0 0\n3 0 0 1\n", "names vertex 1"},
        {PLY(2000000000) "end_header\n0 0 0\n", "truncated"},
        {PLY(1) "end_header\n0 zero 0\n", "a.ply:8: \"zero\" is not a number"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        import_refusal("a.ply", cases[i][0], strlen(cases[i][0]), cases[i][1]);
    }
}

// Of two stored parts, each a name and a text.
static test_file zip_of(const char *const parts[2][2])
{
    test_file file = {0};
    test_file directory = {0};
    for (uint32_t i = 0; i < 2; ++i) {
        const test_file text = quoted(parts[i][1]);
        const uint16_t size = (uint16_t)text.size;
        const uint16_t name_size = (uint16_t)strlen(parts[i][0]);
        TEST_ADD(&directory, uint32_t, 0x02014B50, 0, 0, 0, 0, size, size);
        TEST_ADD(&directory, uint16_t, name_size, 0, 0, 0, 0, 0, 0, (uint16_t)file.size, 0);
        add_text(&directory, parts[i][0]);
        add_text(&file, "PK\3\4");
        TEST_ADD(&file, uint16_t, 0, 0, 0, 0, 0, 0, 0, size, 0, size, 0, name_size, 0);
        add_text(&file, parts[i][0]);
        test_file_add(&file, text.bytes, size);
    }
    const uint32_t start = (uint32_t)file.size;
    test_file_add(&file, directory.bytes, directory.size);
    TEST_ADD(&file, uint32_t, 0x06054B50, 0, 2 << 16 | 2, (uint32_t)directory.size, start);
    TEST_ADD(&file, uint16_t, 0);
    return file;
}

static test_file package_of(const char *root)
{
    const char *const parts[2][2] = {
        {"3D/3dmodel.model", root},
        {"3D/Objects/part.model",
         "<model unit='inch'><resources><basematerials id='5'><base name='a' displaycolor="
         "'#000000'/><base name='R&amp;D &#233;' displaycolor='#BC000080'/></basematerials>"
         "<object id='1' name='a > b' pid='5' pindex='1'><mesh><vertices><!-- <vertex/> -->"
         "<vertex x='0' y='0' z='0'/><vertex z='0' y='0' x='1'/><vertex x='0' y='2' z='0'/>"
         "<vertex x = '0' y='0' z='3'></vertex></vertices><triangles>"
         "<triangle v1='0' v2='2' v3='1'/><triangle v1='0' v2='1' v3='3'/>"
         "<triangle v1='0' v2='3' v3='2'/><triangle v1='1' v2='2' v3='3'/></triangles></mesh>"
         "</object></resources></model>"}};
    return zip_of(parts);
}

TEST(a_3mf_has_its_unit_z_up_and_objects_in_other_parts)
{
    const test_file file = package_of(
        "\xEF\xBB\xBF<?xml version='1.0'?><model unit='inch' xmlns:p='a/production/b' "
        "requiredextensions='p'><resources><object id='1'><components><component objectid='1' "
        "p:path='/3D/Objects/part.model' transform='1 0 0 0 1 0 0 0 1 10 0 0'/></components>"
        "</object></resources><build><item objectid='1'/><item objectid='1' "
        "transform='-1 0 0 0 1 0 0 0 1 0 0 0'/></build></model>");
    drift_model *model = import_bytes("a.3mf", file.bytes, file.size, NULL);
    const float inch = 0.0254f;
    expect_bounds(model, VEC3(-11 * inch, 0, -2 * inch), VEC3(11 * inch, 3 * inch, 0));
    assert_near(volume_of(model) / (inch * inch * inch), 2, 1e-4);
    assert_int_equal(model->mesh_count, 1);
    assert_string_equal(model->meshes[0].name, "a > b");
    const drift_model_material *material = &model->materials[model->parts[0].material];
    assert_string_equal(material->name, "R&D é");
    assert_near(material->surface.color.x, 0.5029, 1e-4);
    assert_int_equal(material->surface.alpha_mode, DRIFT_ALPHA_BLEND);
    drift_model_destroy(model);
    for (size_t size = 0; size < file.size; size += 7) {
        import_refusal("a.3mf", file.bytes, size, "a.3mf");
    }
}

TEST(a_bad_3mf_is_refused)
{
    static const char *const cases[][2] = {
        {"<model xmlns:b='a/beamlattice/b' requiredextensions='b'></model>", "beamlattice"},
        {"<model><build><item objectid='1'/></build></model>", "a resource that it lacks"},
        {"<model><object id='1'><component objectid='1'/></object><item objectid='1'/></model>",
         "within itself"},
        {"<model unit='cubit'></model>", "cubit"},
        {"<model><resources>", "truncated"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = package_of(cases[i][0]);
        import_refusal("a.3mf", file.bytes, file.size, cases[i][1]);
    }
}

#define SOURCE(id, kind, size, numbers, count, stride, params)                                     \
    "<source id='" id "'><" kind "_array id='" id "-a' count='" #size "'>" numbers "</" kind       \
    "_array><technique_common><accessor source='#" id "-a' count='" #count "' stride='" #stride    \
    "'>" params "</accessor></technique_common></source>"
#define PARAM(name, type) "<param name='" name "' type='" type "'/>"
#define MOVED(z) "1 0 0 0 0 1 0 0 0 0 1 " #z " 0 0 0 1 "

// In centimetres with Z up, on one joint that rises by a metre in two seconds.
static test_file collada_file(void)
{
    test_file file = quoted(
        "\xEF\xBB\xBF<?xml version='1.0'?>\r\n<COLLADA version='1.4.1'><asset><unit meter='0.01'/>"
        "<up_axis>Z_UP</up_axis></asset><library_images><image id='i'><init_from>"
        "file:///C:/art/Red%20Paint.png</init_from></image></library_images><library_effects>"
        "<effect id='e'><profile_COMMON><technique sid='t'><lambert><diffuse><texture texture='i' "
        "texcoord='uv'/></diffuse></lambert></technique></profile_COMMON></effect>"
        "</library_effects><library_materials><material id='m' name='Paint'><instance_effect "
        "url='#e'/></material></library_materials><library_geometries><geometry id='g'><mesh>");
    const test_file rest = quoted(
        // clang-format off
        SOURCE("p", "float", 12, "0 0 0 100 0 0 0 200 0 0 0 300", 4, 3,
               PARAM("X", "float") PARAM("Y", "float") PARAM("Z", "float"))
        "<vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"
        "<triangles count='4' material='s'><input semantic='VERTEX' source='#v' offset='0'/>"
        "<p>0 2 1 0 1 3 0 3 2 1 2 3</p></triangles></mesh></geometry></library_geometries>"
        "<library_controllers><controller id='unused'><morph source='#g'></morph></controller>"
        "<controller id='c'><skin source='#g'>"
        SOURCE("j", "Name", 1, "bone", 1, 1, PARAM("JOINT", "name"))
        SOURCE("b", "float", 16, MOVED(-50), 1, 16, PARAM("TRANSFORM", "float4x4"))
        SOURCE("w", "float", 1, "1", 1, 1, PARAM("WEIGHT", "float"))
        "<joints><input semantic='JOINT' source='#j'/><input semantic='INV_BIND_MATRIX' "
        "source='#b'/></joints><vertex_weights count='4'><input semantic='JOINT' source='#j' "
        "offset='0'/><input semantic='WEIGHT' source='#w' offset='1'/><vcount>1 1 1 1</vcount>"
        "<v>0 0 0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>"
        "<library_animations><animation id='a'>"
        SOURCE("in", "float", 2, "0 2", 2, 1, PARAM("TIME", "float"))
        SOURCE("out", "float", 32, MOVED(50) MOVED(150), 2, 16, PARAM("TRANSFORM", "float4x4"))
        "<sampler id='k'><input semantic='INPUT' source='#in'/><input semantic='OUTPUT' "
        "source='#out'/></sampler><channel source='#k' target='n1/transform'/></animation>"
        "</library_animations><library_visual_scenes><visual_scene id='scene'>"
        "<node id='n1' sid='bone' name='Épaule' type='JOINT'><matrix sid='transform'>" MOVED(50)
        "</matrix></node><node id='n2' name='Body'><instance_controller url='#c'><skeleton>#n1"
        "</skeleton><bind_material><technique_common><instance_material symbol='s' target='#m'/>"
        "</technique_common></bind_material></instance_controller></node></visual_scene>"
        "</library_visual_scenes><scene><instance_visual_scene url='#scene'/></scene></COLLADA>"
        // clang-format on
    );
    test_file_add(&file, rest.bytes, rest.size);
    return file;
}

static test_file replaced(test_file file, const char *old, const char *text)
{
    const char *start = (const char *)file.bytes;
    const char *found = drift_words_find((drift_words){start, start + file.size}, old);
    assert_non_null(found);
    const size_t before = (size_t)(found - start);
    test_file changed = {0};
    test_file_add(&changed, start, before);
    test_file_add(&changed, text, strlen(text));
    test_file_add(&changed, found + strlen(old), file.size - before - strlen(old));
    return changed;
}

// The joint and the mesh hang from an armature that is 5 m along X. Blender puts that into the
// inverse bind, but from 2.80 on not into the bind shape.
TEST(blenders_skin_stands_where_its_armature_does)
{
    static const char *const cases[][2] = {
        {"<asset><contributor><authoring_tool>Blender 3.4.1</authoring_tool></contributor>", "0"},
        {"<asset><contributor><authoring_tool>Blender 2.76.0</authoring_tool></contributor>",
         "500"},
        {"<asset>", "500"},
    };
    if (!DRIFT_WITH_ASSIMP) {
        skip();
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        char skin[256];
        snprintf(skin, sizeof(skin),
                 "<skin source=\"#g\"><bind_shape_matrix>1 0 0 %s 0 1 0 0 0 0 1 0 0 0 0 "
                 "1</bind_shape_matrix>",
                 cases[i][1]);
        test_file file = replaced(collada_file(), "<asset>", cases[i][0]);
        file = replaced(file, "<skin source=\"#g\">", skin);
        file = replaced(file, "<texture texture=\"i\" texcoord=\"uv\"/>", "<color>1 1 1 1</color>");
        file = replaced(file, MOVED(-50), "1 0 0 -500 0 1 0 0 0 0 1 -50 0 0 0 1");
        file = replaced(file, "<node id=\"n1\"",
                        "<node id=\"rig\"><translate>500 0 0</translate><node id=\"n1\"");
        file = replaced(file, "</visual_scene>", "</node></visual_scene>");
        drift_model *model = import_bytes("a.dae", file.bytes, file.size, "morphs");
        expect_bounds(model, VEC3(5, 0, -2), VEC3(6, 3, 0));
        drift_model_destroy(model);
    }
}

TEST(collada_that_claims_more_than_it_holds_is_refused)
{
    static const char *const cases[][2] = {
        {"<vertex_weights count=\"4", "<vertex_weights count=\"2000000000"},
        {"<vcount>1 ", "<vcount>2000000000 "},
        {"<v>0 ", "<v>2000000000 "},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = replaced(collada_file(), cases[i][0], cases[i][1]);
        import_refusal("a.dae", file.bytes, file.size,
                       DRIFT_WITH_ASSIMP ? "more than the file holds" : "libassimp-dev");
    }
}

TEST(collada_has_its_unit_axes_skin_animation_and_texture)
{
    const test_file file = collada_file();
    if (!DRIFT_WITH_ASSIMP) {
        import_refusal("a.dae", file.bytes, file.size, "libassimp-dev");
        print_message("skipped: this build lacks assimp\n");
        skip();
    }
    const test_file red = test_png_pixel(200, 0, 0);
    save_file("textures/red paint.png", &red);
    drift_model *model = import_bytes("a.DAE", file.bytes, file.size, "approximated: morphs");
    expect_bounds(model, VEC3(0, 0, -2), VEC3(1, 3, 0));
    assert_near(volume_of(model), 1, 1e-5);
    assert_int_equal(*texels_of(model, 0, DRIFT_MAP_COLOR), 200);
    const drift_model_node *joint = node_named(model, "Épaule");
    assert_ptr_equal(joint, &model->nodes[model->skins[0].joints[0]]);
    assert_near(drift_vec3_length(joint->world.basis.x), 1, 1e-5);
    pose_at(model, 0, 1);
    assert_vec3_near(drift_vec3_from(joint->world.origin), VEC3(0, 1, 0), 1e-5);
    drift_model_destroy(model);
    import_refusal("a.dae", file.bytes, file.size - 20, "truncated");
    import_refusal("a.dae", file.bytes, file.size, "self-contained");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stl_is_read_as_text_and_as_binary_that_starts_like_text),
        cmocka_unit_test(ply_is_read_in_all_three_encodings),
        cmocka_unit_test(ply_gives_points_smooths_gentle_edges_and_refuses_splats),
        cmocka_unit_test(a_3mf_has_its_unit_z_up_and_objects_in_other_parts),
        cmocka_unit_test(a_bad_3mf_is_refused),
        cmocka_unit_test(collada_has_its_unit_axes_skin_animation_and_texture),
        cmocka_unit_test(blenders_skin_stands_where_its_armature_does),
        cmocka_unit_test(collada_that_claims_more_than_it_holds_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
