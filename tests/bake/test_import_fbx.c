// FBX, on small files whose answers can be worked out by hand.
#include "bake/importing.h"
#include "bake/posing.h"
#include "base/base64.h"

#include <stdio.h>

#define P(name, values) "P: '" name "', '', '', ''," values "\n"
#define WITH(properties) " {\nProperties70: {\n" properties "}\n}\n"
#define MODEL(id, name, properties) "Model: " #id ", 'Model::" name "', 'Null'" WITH(properties)
#define OO(source, target) "C: 'OO'," #source "," #target "\n"
#define OP(source, target, property) "C: 'OP'," #source "," #target ", '" property "'\n"
#define METRES P("UnitScaleFactor", "100")
#define Z_UP P("UpAxis", "2") P("FrontAxis", "1") P("FrontAxisSign", "-1")
#define SECOND "46186158000"

// The tetrahedron between the origin and 1, 2 and 3 on the axes.
#define SOLID(id, layers)                                                                          \
    "Geometry: " #id                                                                               \
    ", 'Geometry::', 'Mesh' {\nVertices: *12 {\na: 0,0,0,1,0,0\n,0,2,0,0,0,3\n}\n"                 \
    "PolygonVertexIndex: *12 {\na: 0,2,-2,0,1,-4,0,3,-3,1,2,-4\n}\n" layers "}\n"
#define CLUSTER(id, points, weights, to_joint, to_world)                                           \
    "Deformer: " #id ", 'SubDeformer::', 'Cluster' {\nIndexes: " points "\nWeights: " weights      \
    "\nTransform: 1,0,0,0,0,1,0,0,0,0,1,0," to_joint                                               \
    ",1\nTransformLink: 1,0,0,0,0,1,0,0,0,0,1,0," to_world ",1\n}\n"
// Stack 90 has layer 91, which has node 92, which has curve 93 of two keys, a second apart.
#define TAKE(values, flags, data)                                                                  \
    "AnimationStack: 90, 'AnimStack::Wave', ''" WITH(P("LocalStart", SECOND) P(                    \
        "LocalStop", "92372316000")) "AnimationLayer: 91, '', ''\nAnimationCurveNode: 92, '', "    \
                                     "''\nAnimationCurve: 93, '', '' {\n"                          \
                                     "KeyTime: " SECOND ",92372316000\nKeyValueFloat: " values     \
                                     "\nKeyAttrFlags: " flags "\nKeyAttrDataFloat: " data          \
                                     "\nKeyAttrRefCount: 2\n}\n"
#define LINEAR_TAKE(values) TAKE(values, "4", "0,0,0,0")
#define DRIVES(target, property, axis)                                                             \
    OO(91, 90) OO(92, 91) OP(92, target, property) OP(93, 92, "d|" axis)

static test_file fbx(const char *settings, const char *objects, const char *connections)
{
    char text[TEST_FILE_CAPACITY];
    snprintf(
        text, sizeof(text),
        "\xEF\xBB\xBF; FBX 7.5.0 project file\r\nFBXHeaderExtension: {\r\nFBXVersion: 7500\r\n}"
        "\r\nGlobalSettings:" WITH("%s") "Objects: {\n%s}\nConnections: {\n%s}",
        settings, objects, connections);
    return quoted(text);
}

static drift_model *load(const char *settings, const char *objects, const char *connections)
{
    const test_file file = fbx(settings, objects, connections);
    return import_bytes("a.fbx", file.bytes, file.size, NULL);
}

static drift_vec3 placed(const drift_model *model, const char *node, drift_vec3 point)
{
    return drift_vec3_from(drift_affine_apply(&node_named(model, node)->world, point));
}

TEST(centimetres_become_metres_and_tangents_turn_with_the_up_axis)
{
    const test_file normals = test_png_pixel(128, 128, 255);
    save_file("normals.png", &normals);
    drift_model *model =
        load(Z_UP,
             MODEL(1, "Box", P("Lcl Translation", "0,0,100"))
                 SOLID(2, "LayerElementUV: 0 {\nMappingInformationType: 'ByVertice'\n"
                          "UV: 0,0,0,1,1,0,1,1\n}\n") "Material: 3, '', ''\nTexture: 4, '', '' {\n"
                                                      "FileName: 'C:\\art\\NORMALS.png'\n}\n",
             OO(1, 0) OO(2, 1) OO(3, 1) OP(4, 3, "NormalMap"));
    expect_bounds(model, VEC3(0, 1, -0.02f), VEC3(0.01f, 1.03f, 0));
    assert_near(volume_of(model), 1e-6, 1e-9);
    // On the first face, U runs along the file's +Y.
    const drift_vec3 tangent = drift_vec4_xyz(model->geometries[0]->tangents[0]);
    assert_vec3_near(drift_mat3_apply(model->parts[0].transform.basis, tangent), VEC3(0, 0, -1),
                     1e-5);
    drift_model_destroy(model);
}

TEST(only_a_deliberate_mirror_mirrors_and_faces_stay_outward)
{
    drift_model *model =
        load(METRES P("CoordAxisSign", "-1"),
             MODEL(1, "Car", "") MODEL(3, "Wheel", P("Lcl Translation", "5,0,0")) SOLID(2, ""),
             OO(1, 0) OO(2, 1) OO(3, 1));
    expect_bounds(model, VEC3(-1, 0, 0), VEC3(0, 2, 3));
    assert_vec3_near(placed(model, "Wheel", VEC3(0, 0, 0)), VEC3(-5, 0, 0), 1e-5);
    assert_near(volume_of(model), 1, 1e-5);
    drift_model_destroy(model);

    model = load(
        METRES, MODEL(1, "Car", P("GeometricScaling", "-2,1,1")) MODEL(3, "Wheel", "") SOLID(2, ""),
        OO(1, 0) OO(2, 1) OO(3, 1));
    assert_near(volume_of(model), 2, 1e-5);
    assert_vec3_near(model->geometries[0]->normals[0], VEC3(0, 0, -1), 1e-5);
    assert_vec3_near(placed(model, "Wheel", VEC3(1, 0, 0)), VEC3(1, 0, 0), 0);
    drift_model_destroy(model);
}

TEST(a_rotation_is_its_whole_chain_about_its_pivot_and_in_its_order)
{
    drift_model *model =
        load(METRES,
             MODEL(1, "Chain", P("PreRotation", "0,0,90") P("PostRotation", "90,0,0"))
                 MODEL(2, "Door",
                       P("RotationPivot", "1,0,0") P("Lcl Rotation", "0,0,90")
                           P("ScalingPivot", "0,0,1") P("Lcl Scaling", "1,1,3"))
                     MODEL(3, "Order", P("RotationOrder", "5") P("Lcl Rotation", "90,0,90"))
                         SOLID(4, "") LINEAR_TAKE("0,360"),
             OO(1, 0) OO(2, 0) OO(3, 0) OO(4, 2) DRIVES(1, "Lcl Rotation", "Y"));
    assert_vec3_near(placed(model, "Door", VEC3(0, 0, 0)), VEC3(1, -1, -2), 1e-5);
    assert_vec3_near(placed(model, "Order", VEC3(1, 0, 0)), VEC3(0, 0, 1), 1e-5);
    // +Y goes back about X to -Z, a quarter about Y to -X, and about Z to -Y.
    pose_at(model, 0, 0.25);
    assert_vec3_near(placed(model, "Chain", VEC3(0, 1, 0)), VEC3(0, -1, 0), 1e-3);
    drift_model_destroy(model);
}

TEST(curves_follow_their_handles_and_steps)
{
    // The first leaves at a slope of 4, whose bits text spells as a whole number.
    static const struct {
        const char *take;
        float middle, late;
    } cases[] = {{TAKE("0,1", "8", "1082130432,0,0,0"), 1, 1.008f},
                 {TAKE("0,1", "2", "0,0,0,0"), 0, 0},
                 {TAKE("0,1", "258", "0,0,0,0"), 1, 1},
                 {LINEAR_TAKE("0,1"), 0.5f, 0.9f}};
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        char objects[1024];
        snprintf(objects, sizeof(objects), MODEL(1, "Hips", "") "%s", cases[i].take);
        const test_file file = fbx("", objects, OO(1, 0) DRIVES(1, "Lcl Translation", "Y"));
        drift_model *model = import_bytes("a.fbx", file.bytes, file.size, "only animation");
        assert_string_equal(model->animations[0].name, "Wave");
        const float wanted[] = {cases[i].middle, cases[i].late, 1};
        const double times[] = {0.5, 0.9, 1};
        for (uint32_t k = 0; k < DRIFT_COUNT(times); ++k) {
            pose_at(model, 0, times[k]);
            assert_near(model->nodes[0].world.origin.y * 100, wanted[k], 1e-4);
        }
        drift_model_destroy(model);
    }
}

TEST(a_mesh_bound_off_the_origin_rests_on_an_identity_palette_and_props_follow_bones)
{
    drift_model *model =
        load("",
             MODEL(1, "Body", P("Lcl Translation", "300,0,0")) SOLID(2, "")
                 MODEL(3, "Rig", P("Lcl Translation", "0,100,0"))
                     MODEL(4, "Bone", P("Lcl Translation", "0,100,0"))
                         MODEL(5, "Sword", P("Lcl Translation", "0,0,100")) SOLID(6, "")
                             CLUSTER(8, "0,1,2", "2,2,2", "300,-200,0", "0,200,0")
                                 LINEAR_TAKE("100,300") "Deformer: 7, '', 'Skin'\n",
             OO(1, 0) OO(2, 1) OO(3, 0) OO(4, 8) OO(4, 3) OO(5, 4) OO(6, 5) OO(7, 2) OO(8, 7)
                 DRIVES(3, "Lcl Translation", "Y"));
    const drift_model_skin *skin = model->skins;
    assert_int_equal(skin->joint_count, 2); // the mesh's own node carries its last point
    for (uint32_t i = 0; i < skin->joint_count; ++i) {
        const drift_joint_matrix joint =
            drift_joint_matrix_from_affine(&model->nodes[skin->joints[i]].world);
        const drift_joint_matrix palette =
            drift_joint_matrix_multiply(&joint, &skin->inverse_binds[i]);
        assert_vec3_near(drift_joint_matrix_apply(&palette, VEC3(1, 2, 3)), VEC3(1, 2, 3), 1e-5);
    }
    assert_vec3_near(model->parts[0].bounds.min, VEC3(3, 0, 0), 1e-5);
    assert_vec3_near(model->parts[1].bounds.min, VEC3(0, 2, 1), 1e-5);
    pose_at(model, 0, 0.5);
    assert_vec3_near(placed(model, "Sword", VEC3(0, 0, 0)), VEC3(0, 3, 1), 1e-5);
    drift_model_destroy(model);
}

TEST(a_joint_that_undoes_its_parents_scale_is_moved_by_it_but_not_stretched)
{
    drift_model *model = load(METRES,
                              MODEL(1, "Arm", "") SOLID(3, "") LINEAR_TAKE("1,5")
                                  MODEL(2, "Hand",
                                        P("InheritType", "2") P("Lcl Translation", "1,0,0")
                                            P("Lcl Rotation", "0,0,90")),
                              OO(1, 0) OO(2, 1) OO(3, 2) DRIVES(1, "Lcl Scaling", "X"));
    pose_at(model, 0, 0.5);
    assert_vec3_near(placed(model, "Hand", VEC3(1, 1, 0)), VEC3(2, 1, 0), 1e-4);
    drift_model_destroy(model);
}

TEST(blend_shapes_have_names_weights_and_curves)
{
    drift_model *model = load(
        "",
        MODEL(1, "Face", "") SOLID(2, "") LINEAR_TAKE(
            "0,100") "Deformer: 3, '', 'BlendShape'\n"
                     "Deformer: 4, 'SubDeformer::Set.Nose', 'BlendShapeChannel' {\nDeformPercent: "
                     "25\n}\n"
                     "Geometry: 5, 'Geometry::Nose', 'Shape' {\nIndexes: 3\nVertices: 0,0,4\n}\n",
        OO(1, 0) OO(2, 1) OO(3, 2) OO(4, 3) OO(5, 4) DRIVES(4, "DeformPercent", "DeformPercent"));
    assert_string_equal(model->meshes[0].morph_names[0], "Nose");
    assert_near(model->bounds.max.z, 0.04, 1e-6);
    pose_at(model, 0, 0.75);
    assert_near(model->nodes[0].weights[0], 0.75, 1e-5);
    drift_model_destroy(model);
}

TEST(cameras_and_lights_aim_down_their_minus_z)
{
    drift_model *model =
        load("",
             MODEL(1, "Eye", "") MODEL(2, "Lamp", "") "NodeAttribute: 3, '', 'Camera'" WITH(
                 P("FilmHeight", "1") P("FocalLength", "12.7")
                     P("NearPlane",
                       "20")) "NodeAttribute: 4, '', 'Light'" WITH(P("LightType", "2")
                                                                       P("Intensity", "300")
                                                                           P("OuterAngle", "90")),
             OO(1, 0) OO(2, 0) OO(3, 1) OO(4, 2));
    assert_vec3_near(placed(model, "Eye lens", VEC3(0, 1, -2)), VEC3(2, 1, 0), 1e-5);
    assert_vec3_near(placed(model, "Lamp beam", VEC3(0, 0, -1)), VEC3(0, -1, 0), 1e-5);
    assert_near(model->cameras[node_named(model, "Eye lens")->camera].fov, 90, 1e-4);
    assert_near(model->cameras[0].near_distance, 0.2, 1e-6);
    const drift_light *light = &model->lights[node_named(model, "Lamp beam")->light];
    assert_true(light->type == DRIFT_LIGHT_SPOT && light->intensity == 3);
    assert_near(light->outer_angle, DRIFT_PI / 4, 1e-6);
    drift_model_destroy(model);
}

TEST(models_share_a_mesh_and_faces_wear_materials_with_embedded_textures)
{
    const test_file png = test_png_pixel(200, 0, 0);
    drift_buffer objects = {0};
    drift_buffer_print(
        &objects, "%s",
        MODEL(1, "A", "") MODEL(2, "B", P("Visibility", "0")) SOLID(
            3, "LayerElementMaterial: 0 {\nMappingInformationType: "
               "'ByPolygon'\nMaterials: 0,1,1,1\n}\n") "Material: 4, 'Material::Glass', "
                                                       "''" WITH(P("TransparentColor", "1,1,1")
                                                                     P("TransparencyFactor", "0.75")
                                                                         P("SpecularColo"
                                                                           "r",
                                                                           "1,1,1")
                                                                             P("ShininessExponent",
                                                                               "30")) "Material: "
                                                                                      "5, '', "
                                                                                      "''\nTexture:"
                                                                                      " 6, '', "
                                                                                      "''\nVideo: "
                                                                                      "7, '', '' "
                                                                                      "{\nContent: "
                                                                                      ", '");
    drift_buffer_append_base64(&objects, png.bytes, png.size);
    drift_buffer_print(&objects, "'\n}\n");
    drift_model *model = load("", objects.bytes,
                              OO(1, 0) OO(2, 0) OO(3, 1) OO(3, 2) OO(4, 1) OO(5, 1) OO(4, 2)
                                  OO(5, 2) OO(7, 6) OP(6, 5, "DiffuseColor"));
    assert_true(model->mesh_count == 1 && model->nodes[1].mesh == 0 && model->part_count == 2);
    assert_int_equal(model->primitives[1].geometry.index_count, 9);
    assert_true(model->materials[0].surface.alpha == 0.25f);
    assert_near(model->materials[0].surface.roughness, 0.5, 1e-6);
    assert_int_equal(*texels_of(model, 1, DRIFT_MAP_COLOR), 200);
    drift_model_destroy(model);
    drift_buffer_release(&objects);
}

// Its values follow, then its children, and then end_record().
static size_t begin_record(test_file *file, const char *name, uint32_t value_count)
{
    const size_t start = file->size;
    TEST_ADD(file, uint32_t, 0, value_count, 0);
    TEST_ADD(file, uint8_t, (uint8_t)strlen(name));
    test_file_add(file, name, strlen(name));
    return start;
}

static void end_record(test_file *file, size_t start)
{
    const uint32_t end = (uint32_t)file->size;
    memcpy(file->bytes + start, &end, sizeof(end));
}

#define ADD_BYTES(file, text) test_file_add(file, text, sizeof(text) - 1)

TEST(a_binary_name_loses_its_class_and_a_cut_file_is_refused)
{
    test_file file = {0};
    ADD_BYTES(&file, "Kaydara FBX Binary  \0\x1A\0\xE8\x1C\0\0");
    size_t outer = begin_record(&file, "FBXHeaderExtension", 0);
    size_t inner = begin_record(&file, "FBXVersion", 1);
    ADD_BYTES(&file, "I\xE8\x1C\0\0");
    end_record(&file, inner);
    end_record(&file, outer);
    outer = begin_record(&file, "Objects", 0);
    inner = begin_record(&file, "Model", 3);
    ADD_BYTES(&file, "I\1\0\0\0S\16\0\0\0rig:Eye\0\1ModelS\6\0\0\0Camera");
    end_record(&file, inner);
    end_record(&file, outer);
    outer = begin_record(&file, "Connections", 0);
    inner = begin_record(&file, "C", 3);
    ADD_BYTES(&file, "S\2\0\0\0OOI\1\0\0\0I\0\0\0\0");
    end_record(&file, inner);
    end_record(&file, outer);
    begin_record(&file, "", 0);
    drift_model *model = import_bytes("no extension", file.bytes, file.size, NULL);
    assert_string_equal(model->nodes[0].name, "rig:Eye");
    drift_model_destroy(model);
    for (size_t size = 0; size < file.size; ++size) {
        import_refusal("a.fbx", file.bytes, size, "a.fbx");
    }
}

TEST(what_cannot_be_read_is_refused_by_name)
{
    static const char *const cases[][3] = {
        {MODEL(1, "A", "") LINEAR_TAKE("0,1") "AnimationLayer: 94, '', ''\n",
         OO(1, 0) DRIVES(1, "Lcl Rotation", "X") OO(94, 90) OO(92, 94),
         "\"Wave\" has 2 animation layers"},
        {MODEL(1, "Hull", "") "Geometry: 2, '', 'NurbsSurface'\n", OO(1, 0) OO(2, 1),
         "\"Hull\" is a NURBS surface"},
        {MODEL(1, "A", "") MODEL(2, "B", ""), OO(1, 2) OO(2, 1), "in a circle"},
        {MODEL(1, "A", "") "Geometry: 2, '', 'Mesh' {\nVertices: 0,0,0\nPolygonVertexIndex: "
                           "0,1,-3\n}\n",
         OO(1, 0) OO(2, 1), "names vertex 1"},
        {MODEL(1, "A", ""), OO(1, 0), "holds no mesh"},
    };
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        const test_file file = fbx("", cases[i][0], cases[i][1]);
        import_refusal("a.fbx", file.bytes, file.size, cases[i][2]);
    }
    const test_file file = fbx("", MODEL(1, "A", "") SOLID(2, ""), OO(1, 0) OO(2, 1));
    for (size_t size = 0; size < file.size; ++size) {
        import_refusal("a.fbx", file.bytes, size, "a.fbx");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(centimetres_become_metres_and_tangents_turn_with_the_up_axis),
        cmocka_unit_test(only_a_deliberate_mirror_mirrors_and_faces_stay_outward),
        cmocka_unit_test(a_rotation_is_its_whole_chain_about_its_pivot_and_in_its_order),
        cmocka_unit_test(curves_follow_their_handles_and_steps),
        cmocka_unit_test(
            a_mesh_bound_off_the_origin_rests_on_an_identity_palette_and_props_follow_bones),
        cmocka_unit_test(a_joint_that_undoes_its_parents_scale_is_moved_by_it_but_not_stretched),
        cmocka_unit_test(blend_shapes_have_names_weights_and_curves),
        cmocka_unit_test(cameras_and_lights_aim_down_their_minus_z),
        cmocka_unit_test(models_share_a_mesh_and_faces_wear_materials_with_embedded_textures),
        cmocka_unit_test(a_binary_name_loses_its_class_and_a_cut_file_is_refused),
        cmocka_unit_test(what_cannot_be_read_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
