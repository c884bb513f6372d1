// A garment's motion vectors, against the closed form of a fall.
#include "drift/garment.h"
#include "subjects.h"
#include "support/sheet.h"

#define OFFSET 16.0f // so that none is negative
#define GRAVITY 200.0f
#define STEP (1.0f / 60)

// A sheet falls freely while its joint slides. Its left follows the cloth, and its right the skin.
static void expect_motion(test_stage *stage, bool compute)
{
    const drift_garment_stepping stepping = {60, 1, 4, {0, -GRAVITY, 0}, compute};
    drift_garment_set *set = drift_garment_set_create(stage->renderer, &stepping, NULL);
    drift_geometry sheet = test_sheet(4, 2, 6, 3);
    drift_tailoring_desc desc = drift_tailoring_defaults();
    desc.mesh = &sheet;
    desc.settings.fabric = (drift_garment_fabric){.stop_radius = 1, .teleport_distance = 1};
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

static void a_garment_has_the_motion_of_its_cloth_or_its_skin(void **state)
{
    test_stage *stage = *state;
    painter *shower = drift_allocate(NULL, 1, sizeof(painter));
    start_painter(stage, shower, DRIFT_PASS_OVER_SCENE, PAINT_MOTION);
    shower->values.gain = (drift_vec4){STAGE_WIDTH, STAGE_HEIGHT, 0, 0};
    shower->values.offset = (drift_vec4){OFFSET, OFFSET, 0, 1};
    expect_motion(stage, false);
    expect_motion(stage, true);
    drift_pass_destroy(stage->renderer, shower->pass);
    drift_free(NULL, shower);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(a_garment_has_the_motion_of_its_cloth_or_its_skin),
};
const test_subject garment_tests = {tests, DRIFT_COUNT(tests)};
