// Nodes, scenes, instances, cameras, lights, skins and morphs.
#include "content/files.h"

#include "content/geometry/vertices.h"

#include "base/text.h"

#define QUARTER_TURN_ABOUT_Z "[0,0,0.70710678,0.70710678]"

static void expect_bounds(const drift_model *model, drift_vec3 min, drift_vec3 max)
{
    assert_vec3_near(model->bounds.min, min, 1e-5);
    assert_vec3_near(model->bounds.max, max, 1e-5);
}

TEST(nodes_compose_with_parents_listed_first)
{
    const test_file buffer = test_triangle();
    drift_model *model =
        test_model(TEST_TRIANGLE_MESH
                   "'nodes':[{'name':'leaf','mesh':0,'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,1,0,0,1]},"
                   "{'children':[0],'translation':[10,0,0],'rotation':" QUARTER_TURN_ABOUT_Z
                   ",'scale':[2,3,1]},"
                   "{'translation':[6378137.001,0,0]}]",
                   &buffer);
    assert_string_equal(model->nodes[1].name, "leaf");
    assert_string_equal(model->nodes[0].name, "");
    assert_int_equal(model->nodes[1].parent, 0);
    assert_int_equal(model->parts[0].node, 1);
    assert_int_equal(model->parts[0].material, DRIFT_NONE);
    assert_near(model->nodes[2].world.origin.x, 6378137.001, 1e-9);
    expect_bounds(model, drift_vec3_make(7, 2, 0), drift_vec3_make(10, 4, 0));
    drift_model_destroy(model);
}

#define TWO_NODES TEST_TRIANGLE_MESH "'nodes':[{'mesh':0},{'mesh':0,'translation':[0,0,5]}]"
#define TWO_SCENES TWO_NODES ",'scenes':[{'nodes':[0]},{'nodes':[1,1]}]"

TEST(the_default_scene_is_shown_or_the_first_or_all_roots)
{
    static const struct {
        const char *json;
        uint32_t parts;
        float farthest;
    } cases[] = {{TWO_SCENES ",'scene':1", 1, 5}, {TWO_SCENES, 1, 0}, {TWO_NODES, 2, 5}};
    const test_file buffer = test_triangle();
    for (uint32_t i = 0; i < DRIFT_COUNT(cases); ++i) {
        drift_model *model = test_model(cases[i].json, &buffer);
        assert_int_equal(model->part_count, cases[i].parts);
        assert_int_equal(model->geometry_count, 1);
        assert_near(model->bounds.max.z, cases[i].farthest, 0);
        drift_model_destroy(model);
    }
}

TEST(a_very_deep_tree_needs_no_stack)
{
    const uint32_t depth = 100000;
    drift_buffer text = {0};
    drift_buffer_print(&text, "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{}");
    for (uint32_t i = 0; i < depth; ++i) {
        drift_buffer_print(&text, ",{\"children\":[%u],\"translation\":[1,0,0]}", i);
    }
    drift_buffer_print(&text, "]}");
    drift_model *model = drift_model_read("deep.gltf", text.bytes, text.size, NULL, NULL);
    assert_non_null(model);
    assert_near(model->nodes[depth].world.origin.x, depth, 0);
    drift_model_destroy(model);
    drift_buffer_release(&text);
}

TEST(instances_lie_within_their_node)
{
    test_file buffer = test_triangle();
    TEST_ADD(&buffer, int8_t, 0, 0, 0, 127, 0, 0, 0, 127, 0, 0, 127, 0);
    drift_model *model =
        test_model(TEST_VIEW(48) "'accessors':[" TEST_CORNERS ","
                                 "{'bufferView':0,'byteOffset':36,'componentType':5120,'normalized'"
                                 ":true,'type':'VEC4','count':3}],"
                                 "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes'"
                                 ":[{'mesh':0,'scale':[10,10,10],"
                                 "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'"
                                 "TRANSLATION':0,'ROTATION':1}}}}]",
                   &buffer);
    assert_int_equal(model->triangle_count, 3);
    expect_bounds(model, drift_vec3_make(-10, 0, 0), drift_vec3_make(20, 10, 0));
    drift_model_destroy(model);
}

TEST(cameras_and_lights_take_the_defaults_of_gltf)
{
    drift_model *model = test_model(
        "'cameras':[{'type':'perspective','perspective':{'yfov':0.5235988,'znear':0.25}},"
        "{'type':'orthographic','orthographic':{'xmag':9,'ymag':3,'znear':0,'zfar':50}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'},{'type':'spot','"
        "color':[1,0.5,0],"
        "'intensity':40,'range':7,'spot':{'innerConeAngle':0.25,'outerConeAngle':1.5708}}]}},"
        "'nodes':[{'camera':1,'extensions':{'KHR_lights_punctual':{'light':1}}}]",
        NULL);
    assert_near(model->cameras[0].fov, 30, 1e-4);
    assert_true(model->cameras[0].near_distance == 0.25f && model->cameras[0].far_distance == 0);
    assert_true(model->cameras[1].fov == 0 && model->cameras[1].height == 6);
    assert_true(model->lights[0].type == DRIFT_LIGHT_SUN && model->lights[0].intensity == 1);
    const drift_light *spot = &model->lights[model->nodes[0].light];
    assert_true(spot->type == DRIFT_LIGHT_SPOT && spot->intensity == 40 && spot->range == 7);
    assert_true(spot->color.y == 0.5f && spot->inner_angle == 0.25f);
    assert_true(drift_schema_check(&drift_light_schema, spot, NULL));
    assert_int_equal(model->nodes[0].camera, 1);
    drift_model_destroy(model);
}

// The morph lifts the last corner by 1 in Z. The corners follow joint 0, joint 1, and both.
static test_file rig(void)
{
    test_file buffer = test_triangle();
    TEST_ADD(&buffer, float, 0, 0, 0, 0, 0, 0, 0, 0, 1);
    TEST_ADD(&buffer, uint8_t, 0, 99, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0);
    TEST_ADD(&buffer, uint8_t, 255, 0, 0, 0, 255, 0, 0, 0, 100, 100, 0, 0);
    TEST_ADD(&buffer, float, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1);
    TEST_ADD(&buffer, float, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1);
    return buffer;
}

#define RIG                                                                                        \
    TEST_VIEW(224)                                                                                 \
    "'accessors':[" TEST_CORNERS ","                                                               \
    "{'bufferView':0,'byteOffset':36,'componentType':5126,'type':'VEC3','count':3},"               \
    "{'bufferView':0,'byteOffset':72,'componentType':5121,'type':'VEC4','count':3},"               \
    "{'bufferView':0,'byteOffset':84,'componentType':5121,'normalized':true,'type':'VEC4','count'" \
    ":3},"                                                                                         \
    "{'bufferView':0,'byteOffset':96,'componentType':5126,'type':'MAT4','count':2}],"              \
    "'meshes':[{'weights':[1],'primitives':[{'targets':[{'POSITION':1}],'attributes':{'POSITION':" \
    "0,'JOINTS_0':2,'WEIGHTS_0':3}}]}],"

TEST(morphs_rest_at_the_weights_of_the_node_or_else_the_mesh)
{
    const test_file buffer = rig();
    drift_model *model = test_model(
        RIG "'nodes':[{'mesh':0},{'mesh':0,'weights':[-2]},{'mesh':0,'weights':[0]},{'mesh':0}]",
        &buffer);
    const float lifts[] = {1, -2, 0, 1};
    for (uint32_t i = 0; i < DRIFT_COUNT(lifts); ++i) {
        assert_near(model->geometries[model->parts[i].geometry]->positions[2].z, lifts[i], 0);
    }
    assert_int_equal(model->geometry_count, 3);
    assert_vec3_near(model->geometries[0]->normals[0],
                     drift_vec3_normalize(drift_vec3_make(0, -1, 1)), 1e-6);
    assert_ptr_equal(model->geometries[2], &model->primitives[0].geometry);
    drift_model_destroy(model);
}

TEST(a_skin_follows_its_joints_and_not_its_node)
{
    const test_file buffer = rig();
    drift_model *model = test_model(RIG "'skins':[{'joints':[2,1],'inverseBindMatrices':4}],"
                                        "'nodes':[{'mesh':0,'skin':0,'translation':[100,0,0]},{'"
                                        "translation':[3,0,0],'rotation':" QUARTER_TURN_ABOUT_Z "},"
                                        "{'translation':[0,0,5],'children':[1]}]",
                                    &buffer);
    assert_int_equal(model->skins[0].joints[0], 1);
    assert_near(model->parts[0].transform.origin.x, 0, 0);
    // The morphed corner (0, 1, 1) goes to (0, 1, 6) with one joint and (2, -1, 6) with the other.
    const drift_vec3 want[] = {{0, 0, 5}, {3, 0, 5}, {1, 0, 6}};
    for (uint32_t i = 0; i < DRIFT_COUNT(want); ++i) {
        assert_vec3_near(model->geometries[0]->positions[i], want[i], 1e-5);
    }
    assert_vec3_near(model->geometries[0]->normals[1],
                     drift_vec3_normalize(drift_vec3_make(1, 0, 1)), 1e-6);
    drift_model_destroy(model);
}

TEST(a_mirrored_skeleton_keeps_its_fronts)
{
    const test_file buffer = rig();
    drift_model *model = test_model(
        RIG
        "'skins':[{'joints':[1,1]}],'nodes':[{'mesh':0,'skin':0,'weights':[0]},{'scale':[-1,1,1]}]",
        &buffer);
    const drift_geometry *posed = model->geometries[0];
    assert_vec3_near(drift_triangle_normal(posed->positions, posed->indices),
                     drift_vec3_make(0, 0, 1), 0);
    assert_vec3_near(posed->normals[0], drift_vec3_make(0, 0, 1), 0);
    drift_model_destroy(model);
}

TEST(a_joint_past_the_skin_is_refused)
{
    const test_file buffer = rig();
    const test_file file =
        test_glb(RIG "'skins':[{'joints':[0]}],'nodes':[{'mesh':0,'skin':0}]", &buffer);
    test_refusal("test.glb", file.bytes, file.size,
                 "nodes[0] has a mesh that uses joint 1, but skins[0] has 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_compose_with_parents_listed_first),
        cmocka_unit_test(the_default_scene_is_shown_or_the_first_or_all_roots),
        cmocka_unit_test(a_very_deep_tree_needs_no_stack),
        cmocka_unit_test(instances_lie_within_their_node),
        cmocka_unit_test(cameras_and_lights_take_the_defaults_of_gltf),
        cmocka_unit_test(morphs_rest_at_the_weights_of_the_node_or_else_the_mesh),
        cmocka_unit_test(a_skin_follows_its_joints_and_not_its_node),
        cmocka_unit_test(a_mirrored_skeleton_keeps_its_fronts),
        cmocka_unit_test(a_joint_past_the_skin_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
