// The motion vectors of garments, skins, morphs and crowds, against closed forms.
#include "drift/crowd.h"
#include "drift/garment.h"
#include "subjects.h"
#include "support/sheet.h"

#define OFFSET 16.0f // so that none is negative
#define GRAVITY 200.0f
#define STEP (1.0f / 60)

// A sheet falls freely while its joint slides. Its left follows the cloth, and its right the skin.
static void expect_garment_motion(test_stage *stage, bool compute)
{
    const drift_garment_stepping stepping = {60, 1, 4, {0, -GRAVITY, 0}, compute};
    drift_garment_set *set = drift_garment_set_create(stage->renderer, &stepping, NULL);
    drift_geometry sheet = test_sheet(4, 2, 6, 3);
    drift_tailoring_desc desc = drift_tailoring_defaults();
    desc.mesh = &sheet;
    desc.fabric = (drift_garment_fabric){.stop_radius = 1, .teleport_distance = 1};
    drift_tailoring tailoring;
    assert_true(drift_tailor(&tailoring, &desc, NULL));
    for (uint32_t i = 0; i < sheet.vertex_count; ++i) {
        tailoring.particles[i].reach = 10;
        tailoring.particles[i].tether = DRIFT_NO_PARTICLE;
        tailoring.bindings[i].share = sheet.positions[i].x < 0;
    }
    const drift_garment garment = drift_garment_create(set, &tailoring, &sheet, NULL);
    const drift_material plain = stage_glow(stage, all(1));
    drift_joint_matrix joint = drift_joint_matrix_identity();
    const drift_garment_pose pose = {&joint, 1, .transform = drift_affine_identity()};
    for (int frame = 0; frame < 5; ++frame) {
        const bool moves = frame < 4;
        joint.rows[1].w = (float)frame / 8;
        assert_true(!moves || drift_garment_set_pose(set, garment, &pose, NULL));
        drift_garment_set_advance(set, STEP);
        stage_draw(stage, drift_garment_get_mesh(set, garment), plain, all(0), all(1));
        const drift_image *image = stage_radiance(stage);
        if (frame >= 2) {
            // The cloth shows its last step's offset from the skin, so the two slides cancel.
            const float fall = GRAVITY * STEP * STEP * (float)frame;
            assert_near(seen(stage, image, -2, -1.5f).y - OFFSET, moves ? fall * PIXELS_A_METRE : 0,
                        0.04);
            assert_near(seen(stage, image, 2, -1.5f).y - OFFSET, moves ? -PIXELS_A_METRE / 8.0 : 0,
                        0.04);
        }
    }
    drift_garment_set_destroy(set);
    drift_tailoring_release(&tailoring);
    drift_geometry_release(&sheet);
}

// One of two cards slides by its joint and the other by a morph, and they swap turns in each frame.
static void expect_posed_motion(test_stage *stage)
{
    drift_geometry card = stage_card_geometry();
    drift_influences whole[4] = {0};
    drift_vec3 offsets[4] = {{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}};
    card.influences = whole;
    drift_draw draw = draw_of(stage_mesh(stage, &card), stage_glow(stage, all(1)), all(0), all(2));
    drift_mesh_set_morphs(stage->renderer, draw.mesh, &(drift_model_morph){offsets, NULL, NULL}, 1,
                          NULL);
    for (int frame = 0; frame < 4; ++frame) {
        const float gone = (float)(frame < 3 ? frame : 2) / 16;
        for (int turn = 0; turn < 2; ++turn) {
            const bool morphs = (turn + frame) % 2;
            drift_joint_matrix joint = drift_joint_matrix_identity();
            joint.rows[0].w = morphs ? 2 : gone - 2;
            draw.pose = &(drift_mesh_pose){&joint, &gone, 1, morphs};
            draw.id = 1 + morphs;
            drift_render_draw(stage->renderer, &draw);
        }
        const drift_image *image = stage_radiance(stage);
        const float pixels = frame == 3 ? 0 : 2.0f * PIXELS_A_METRE / 16;
        if (frame > 0) {
            assert_vec3_near(seen(stage, image, -4, 0), vec3(OFFSET + pixels, OFFSET, 0), 0.04);
            assert_vec3_near(seen(stage, image, 4, 0), vec3(OFFSET, OFFSET - pixels, 0), 0.04);
        }
    }
}

static void expect_crowd_motion(test_stage *stage)
{
    drift_model *model = drift_model_create(NULL);
    drift_geometry box = drift_geometry_box(NULL, all(4));
    drift_model_add_joint(model, "box", DRIFT_NONE, NULL,
                          drift_model_add_mesh(model, &box, DRIFT_NONE));
    drift_joint_matrix frames[] = {drift_joint_matrix_identity(), drift_joint_matrix_identity()};
    frames[1].rows[0].w = 1;
    drift_crowd_member member = drift_crowd_member_defaults();
    member.rate = 2;
    const drift_crowd_desc desc = {model,
                                   drift_render_model_create(stage->renderer, model, NULL),
                                   DRIFT_NONE,
                                   frames,
                                   2,
                                   1,
                                   drift_draw_defaults(),
                                   &member,
                                   1};
    const drift_draw_list crowd = drift_crowd_create(stage->renderer, &desc, NULL);
    const drift_image *image = NULL;
    for (int frame = 0; frame < 2; ++frame) {
        stage->frame.time = frame / 16.0;
        drift_render_list(stage->renderer, crowd, &desc.draw);
        image = stage_radiance(stage);
    }
    assert_near(seen(stage, image, 0, 0).x - OFFSET, 2.0 * PIXELS_A_METRE / 16, 0.04);
    drift_draw_list_destroy(stage->renderer, crowd);
    drift_render_model_destroy(stage->renderer, desc.look);
    drift_model_destroy(model);
}

static void garments_skins_morphs_and_crowds_have_their_own_motion(void **state)
{
    test_stage *stage = *state;
    painter *shower = drift_allocate(NULL, 1, sizeof(painter));
    start_painter(stage, shower, DRIFT_PASS_OVER_SCENE, PAINT_MOTION);
    shower->values.gain = (drift_vec4){STAGE_WIDTH, STAGE_HEIGHT, 0, 0};
    shower->values.offset = (drift_vec4){OFFSET, OFFSET, 0, 1};
    expect_posed_motion(stage);
    expect_crowd_motion(stage);
    expect_garment_motion(stage, false);
    expect_garment_motion(stage, true);
    drift_pass_destroy(stage->renderer, shower->pass);
    drift_free(NULL, shower);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(garments_skins_morphs_and_crowds_have_their_own_motion),
};
const test_subject figure_tests = {tests, DRIFT_COUNT(tests)};
