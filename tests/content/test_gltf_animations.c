// Animations and influences as files have them, and models that are rigged in code.
#include "content/files.h"

#define SCALARS(offset, count)                                                                     \
    "{'bufferView':0,'byteOffset':" #offset                                                        \
    ",'componentType':5126,'type':'SCALAR','count':" #count "}"
#define VECTORS(offset, type, count)                                                               \
    "{'bufferView':0,'byteOffset':" #offset ",'componentType':5126,'type':'" type                  \
    "','count':" #count "}"
#define CHANNEL(sampler, path) "{'sampler':" #sampler ",'target':{'node':0,'path':'" path "'}}"

static drift_model *read_with(test_logger *log, const char *members, const test_file *buffer)
{
    test_logger_start(log);
    const test_file file = test_glb(members, buffer);
    drift_model *model = drift_model_read("test.glb", file.bytes, file.size,
                                          &(drift_model_options){.logger = &log->logger}, NULL);
    assert_non_null(model);
    return model;
}

TEST(keys_out_of_order_are_sorted_and_a_channel_that_cannot_play_is_left_out)
{
    test_file buffer = {0};
    TEST_ADD(&buffer, float, 2, 0, 1, 20, 21, 22, 0, 1, 2, 10, 11, 12, 0, NAN, 0);
    test_logger log;
    drift_model *model = read_with(
        &log,
        TEST_VIEW(60) "'accessors':[" SCALARS(0, 3) "," VECTORS(12, "VEC3", 3) "," VECTORS(
            24, "VEC3",
            3) "," VECTORS(12, "VEC3",
                           2) "],"
                              "'nodes':[{},{'children':[0]}],'animations':[{'name':'go','"
                              "samplers':[{'input':0,'output':1,'interpolation':'STEP'},"
                              "{'input':0,'output':2},{'input':0,'output':3}],'channels':"
                              "[" CHANNEL(1, "scale") "," CHANNEL(0, "translation") "," CHANNEL(
                                  2, "scale") "," CHANNEL(0, "pointer") "]}]",
        &buffer);
    assert_contains(log.last, "keys out of order (they are sorted)");
    assert_contains(log.last, "keys are not finite or do not match");
    assert_contains(log.last, "anything but nodes and morphs");
    assert_string_equal(model->animations->name, "go");
    assert_int_equal(model->animations->track_count, 1);
    const drift_model_track *track = model->animations->tracks;
    assert_true(track->node == 1 && track->interpolation == DRIFT_INTERPOLATE_STEP);
    assert_memory_equal(track->times, ((float[]){0, 1, 2}), 12);
    assert_memory_equal(track->values, ((float[]){0, 1, 2, 10, 11, 12, 20, 21, 22}), 36);
    drift_model_destroy(model);
}

TEST(eight_joints_are_read_heaviest_first_and_no_weight_at_all_goes_to_the_first)
{
    test_file buffer = test_triangle();
    TEST_ADD(&buffer, float, 1, 2, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
    TEST_ADD(&buffer, float, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    TEST_ADD(&buffer, float, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0);
    TEST_ADD(&buffer, float, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 0);
    test_logger log;
    drift_model *model = read_with(
        &log,
        TEST_VIEW(
            228) "'accessors':[" TEST_CORNERS
                 "," VECTORS(36, "VEC4", 3) "," VECTORS(84, "VEC4", 3) "," VECTORS(
                     132, "VEC4",
                     3) "," VECTORS(180, "VEC4",
                                    3) "],'meshes':[{'primitives':[{'attributes':{'POSITION':0,"
                                       "'JOINTS_0':1,'JOINTS_1':2,'WEIGHTS_0':3,'WEIGHTS_1':4}}]}]",
        &buffer);
    assert_contains(log.last, "weights that sum to zero");
    const drift_influences *influences = model->primitives->geometry.influences;
    assert_memory_equal(influences[0].weights, ((float[8]){0.5f, 0.125f, 0.125f, 0.125f, 0.125f}),
                        32);
    assert_memory_equal(influences[0].joints, ((uint16_t[8]){0, 1, 2}), 16);
    assert_true(influences[1].joints[0] == 1 && influences[1].weights[0] == 1);
    drift_model_destroy(model);
}

TEST(a_skin_that_is_made_in_code_is_bound_as_its_joints_rest)
{
    drift_model *model = drift_model_create(NULL);
    const drift_joint_pose rest = {{0, 2, 0}, {0, 0, 1, 0}, {2, 2, 2}};
    const uint32_t joint = drift_model_add_joint(
        model, "b", drift_model_add_joint(model, "a", DRIFT_NONE, &rest, DRIFT_NONE), &rest,
        DRIFT_NONE);
    drift_geometry box = drift_geometry_box(NULL, drift_vec3_splat(2));
    box.influences = drift_allocate(NULL, box.vertex_count, sizeof(drift_influences));
    for (uint32_t i = 0; i < box.vertex_count; ++i) {
        box.influences[i] = (drift_influences){{(uint16_t)joint}, {3}};
    }
    drift_model_add_skinned(model, "body", drift_model_add_mesh(model, &box, DRIFT_NONE));
    assert_vec3_near(drift_vec3_from(model->nodes[joint].world.origin), drift_vec3_make(0, -2, 0),
                     1e-6);
    assert_vec3_near(model->bounds.max, drift_vec3_splat(1), 1e-6);

    drift_joint_matrix nodes[3];
    drift_joint_matrix palette[2];
    for (uint32_t i = 0; i < DRIFT_COUNT(nodes); ++i) {
        nodes[i] = drift_joint_matrix_from_affine(&model->nodes[i].world);
        nodes[i].rows[0].w += 5;
    }
    drift_model_skin_palette(model->skins, nodes, palette);
    assert_vec3_near(drift_joint_matrix_apply(&palette[joint], drift_vec3_splat(1)),
                     drift_vec3_make(6, 1, 1), 1e-6);
    assert_vec3_near(drift_model_pose_bounds(model, &(drift_model_pose){nodes, NULL, 3, 0}).min,
                     drift_vec3_make(4, -1, -1), 1e-6);
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_out_of_order_are_sorted_and_a_channel_that_cannot_play_is_left_out),
        cmocka_unit_test(
            eight_joints_are_read_heaviest_first_and_no_weight_at_all_goes_to_the_first),
        cmocka_unit_test(a_skin_that_is_made_in_code_is_bound_as_its_joints_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
