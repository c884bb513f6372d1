// What skins and crowds cost and refuse, on the null back end. figures/ has how they look.
#include "drift/crowd.h"
#include "render/stage.h"

enum {
    MANY = 10000
};

// Three parts in one material.
static drift_model *make_model(void)
{
    drift_model *model = drift_model_create(NULL);
    drift_geometry box = drift_geometry_box(NULL, all(0.2f));
    drift_model_add_mesh(model, &box, DRIFT_NONE);
    drift_model_add_joint(model, "rigid", DRIFT_NONE, NULL, 0);
    drift_geometry ball = drift_geometry_sphere(NULL, 0.1f, 8);
    ball.influences = drift_allocate(NULL, ball.vertex_count, sizeof(drift_influences));
    drift_model_add_mesh(model, &ball, DRIFT_NONE);
    drift_model_add_skinned(model, "one", 1);
    drift_model_add_skinned(model, "other", 1);
    return model;
}

static void identities(drift_joint_matrix *matrices, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        matrices[i] = drift_joint_matrix_identity();
    }
}

static void forty_rigs_are_sent_once_each_and_changing_which_show_allocates_nothing(void **state)
{
    test_stage *stage = *state;
    stage->settings.shadows = true;
    stage->settings.antialias = DRIFT_ANTIALIAS_TAA;
    drift_model *model = make_model();
    const drift_render_model look = drift_render_model_create(stage->renderer, model, NULL);
    drift_joint_matrix nodes[3];
    identities(nodes, 3);
    long allocations = 0;
    for (uint32_t frame = 0; frame < 30; ++frame) {
        allocations = frame == 5 ? stage->memory.allocations : allocations;
        const uint32_t count = frame < 5 ? 40 : 40 - frame % 7;
        for (uint32_t i = 0; i < count; ++i) {
            drift_draw draw = drift_draw_defaults();
            draw.id = 1 + i + 13 * frame;
            nodes[0].rows[0].w = (float)(i + frame) / 100;
            drift_render_model_draw_posed(stage->renderer, look, DRIFT_NONE, &draw,
                                          &(drift_model_pose){nodes, NULL, 3, 0});
        }
        stage_sun(stage, vec3(0, 1, 1), 1);
        const drift_render_stats stats = stage_frame(stage);
        assert_int_equal(stats.visible, 3 * count);
        assert_int_equal(stats.palettes, count);
    }
    assert_int_equal(stage->memory.allocations, allocations);

    const drift_draw draw = drift_draw_defaults();
    drift_render_model_draw_posed(stage->renderer, look, DRIFT_NONE, &draw,
                                  &(drift_model_pose){nodes, NULL, 2, 0});
    assert_int_equal(stage_frame(stage).palettes, 0);
    stage_expect_warning(stage, "it has 3 nodes");
    drift_model_destroy(model);
}

static drift_render_stats show_crowd(test_stage *stage, const drift_crowd_desc *desc)
{
    const drift_draw_list crowd = drift_crowd_create(stage->renderer, desc, NULL);
    drift_render_stats stats;
    for (int frame = 0; frame < 3; ++frame) {
        stage->frame.time += 1;
        drift_render_list(stage->renderer, crowd, &desc->draw);
        stats = stage_frame(stage);
    }
    drift_draw_list_destroy(stage->renderer, crowd);
    return stats;
}

static void ten_thousand_members_take_as_many_draws_as_one_and_a_bad_crowd_is_refused(void **state)
{
    test_stage *stage = *state;
    drift_model *model = make_model();
    drift_joint_matrix frames[6];
    identities(frames, 6);
    drift_crowd_member *members = drift_allocate(NULL, MANY, sizeof(*members));
    for (uint32_t i = 0; i < MANY; ++i) {
        members[i] = drift_crowd_member_defaults();
        members[i].transform.origin.x = i;
    }
    drift_crowd_desc desc = {model,
                             drift_render_model_create(stage->renderer, model, NULL),
                             DRIFT_NONE,
                             frames,
                             2,
                             1,
                             drift_draw_defaults(),
                             members,
                             0};
    const drift_render_stats none = show_crowd(stage, &desc);
    desc.member_count = 1;
    const drift_render_stats one = show_crowd(stage, &desc);
    desc.member_count = MANY;
    const drift_render_stats many = show_crowd(stage, &desc);
    assert_int_equal(one.draws - none.draws, 2); // its depth, and its light
    assert_int_equal(many.draws, one.draws);
    assert_int_equal(many.triangles - none.triangles, 2 * (uint64_t)MANY * model->triangle_count);

    drift_error error;
    members[7].rate = INFINITY;
    assert_false(drift_crowd_create(stage->renderer, &desc, &error).generation);
    assert_contains(error.message, "member 7");
    desc.member_count = 1;
    frames[3].rows[0].x = NAN;
    assert_false(drift_crowd_create(stage->renderer, &desc, &error).generation);
    assert_contains(error.message, "frame 1");
    desc.frame_count = 1;
    assert_false(drift_crowd_create(stage->renderer, &desc, &error).generation);
    assert_contains(error.message, "from 2 to 4096");
    drift_free(NULL, members);
    drift_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        NULL_TEST(forty_rigs_are_sent_once_each_and_changing_which_show_allocates_nothing),
        NULL_TEST(ten_thousand_members_take_as_many_draws_as_one_and_a_bad_crowd_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
