// Skins, morphs and crowds, each against the same mesh posed on the processor.
#include "drift/crowd.h"
#include "render/figures/subjects.h"
#include "support/sheet.h"

#include <stdlib.h>

#define SAME 0.02f
enum {
    JOINTS = 300,
    MORPHS = 12,
    MOST_EDGE_PIXELS = 12,
};

typedef struct limb {
    drift_geometry bound;
    drift_joint_matrix palette[JOINTS];
    drift_vec3 offsets[MORPHS][2][100];
    drift_model_morph morphs[MORPHS];
    float weights[MORPHS];
} limb;

static drift_joint_matrix joint_of(drift_vec3 position, float angle)
{
    const drift_joint_pose pose = {
        position, drift_quat_axis_angle(vec3(0.3f, 0.5f, 1), angle), {1, 1, 1}};
    return drift_joint_matrix_from_pose(&pose);
}

// It was bound 50 m from where its joints carry it.
static limb *make_limb(uint32_t influences)
{
    limb *made = drift_allocate(NULL, 1, sizeof(*made));
    made->bound = test_sheet(10, 10, 5, 3);
    for (uint32_t i = 0; i < made->bound.vertex_count; ++i) {
        const drift_vec2 uv = made->bound.uvs[0][i];
        made->bound.positions[i].z += 50;
        for (uint32_t place = 0; place < influences; ++place) {
            made->bound.influences[i].joints[place] = (uint16_t)(JOINTS - 1 - 37 * place);
            made->bound.influences[i].weights[place] = place % 2 ? uv.x : 1 - uv.x * uv.y;
        }
        drift_influences_mend(&made->bound.influences[i]);
        for (uint32_t morph = 0; morph < MORPHS && i > 7 * morph; ++morph) {
            made->offsets[morph][0][i] = vec3(0.1f * uv.y, 0.05f * (float)(morph % 3), 0);
            made->offsets[morph][1][i] = vec3(-0.2f * uv.x, 0.1f, 0);
        }
    }
    for (uint32_t i = 0; i < JOINTS; ++i) {
        made->palette[i] = joint_of(vec3(0, (float)(i % 3), 0), 0.2f * (float)(i % 5));
        const drift_joint_matrix back = joint_of(vec3(0, 0, -50), 0);
        made->palette[i] = drift_joint_matrix_multiply(&made->palette[i], &back);
    }
    for (uint32_t i = 0; i < MORPHS; ++i) {
        made->morphs[i] = (drift_model_morph){made->offsets[i][0], made->offsets[i][1], NULL};
        made->weights[i] = 0.4f * (float)(i % 4) - 0.4f;
    }
    return made;
}

static void free_limb(limb *made)
{
    drift_geometry_release(&made->bound);
    drift_free(NULL, made);
}

static drift_mesh posed_by_hand(test_stage *stage, const limb *made)
{
    drift_geometry posed = {0};
    drift_geometry_append(&posed, &made->bound, NULL, (drift_vec4){1, 1, 1, 1});
    for (uint32_t i = 0; i < posed.vertex_count; ++i) {
        for (uint32_t morph = 0; morph < MORPHS; ++morph) {
            posed.positions[i] = drift_vec3_add_scaled(
                posed.positions[i], made->offsets[morph][0][i], made->weights[morph]);
            posed.normals[i] = drift_vec3_add_scaled(posed.normals[i], made->offsets[morph][1][i],
                                                     made->weights[morph]);
        }
        const drift_joint_matrix skin = drift_influences_blend(&posed.influences[i], made->palette);
        posed.positions[i] = drift_joint_matrix_apply(&skin, posed.positions[i]);
        posed.normals[i] = drift_vec3_normalize(drift_mat3_apply(
            drift_mat3_transpose(drift_mat3_inverse(drift_joint_matrix_basis(&skin))),
            posed.normals[i]));
    }
    const drift_mesh mesh = stage_mesh(stage, &posed);
    drift_geometry_release(&posed);
    return mesh;
}

// Before a wall that takes its shadow.
static const drift_image *lit_picture(test_stage *stage, drift_material paint)
{
    stage->settings.shadows = true;
    stage->settings.shadow_size = 256;
    stage->settings.shadow_distance = 20;
    stage_draw(stage, stage->card, paint, vec3(0, 0, -3), all(20));
    stage_sun(stage, vec3(0.7f, 0.2f, 1), 3);
    return stage_radiance(stage);
}

static int pixels_unlike(const drift_image *a, const drift_image *b)
{
    int count = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        count += fabsf(pixel_of(a, pixel).x - pixel_of(b, pixel).x) > SAME;
    }
    return count;
}

static void expect_as_by_hand(test_stage *stage, uint32_t influences)
{
    limb *made = make_limb(influences);
    const drift_material paint = red_paint(stage);
    drift_draw draw = draw_of(stage_mesh(stage, &made->bound), paint, vec3(1, 0, 0), all(1));
    assert_true(drift_mesh_set_morphs(stage->renderer, draw.mesh, made->morphs, MORPHS, NULL));
    drift_mesh_pose pose = {made->palette, NULL, JOINTS, 0};
    draw.pose = &pose;
    drift_render_draw(stage->renderer, &draw);
    const drift_image *unmorphed = lit_picture(stage, paint);
    pose = (drift_mesh_pose){made->palette, made->weights, JOINTS, MORPHS};
    drift_render_draw(stage->renderer, &draw);
    const drift_image *posed = lit_picture(stage, paint);
    stage_draw(stage, posed_by_hand(stage, made), paint, vec3(1, 0, 0), all(1));
    const drift_image *wanted = lit_picture(stage, paint);
    assert_in_range(pixels_unlike(posed, wanted), 0, MOST_EDGE_PIXELS);
    assert_true(pixels_unlike(unmorphed, wanted) > 500);
    free_limb(made);
}

static void
skins_of_four_and_eight_with_morphs_are_lit_culled_and_shadowed_as_if_posed_by_hand(void **state)
{
    expect_as_by_hand(*state, 4);
    expect_as_by_hand(*state, 8);
}

static drift_mesh skinned_card(test_stage *stage)
{
    drift_geometry card = stage_card_geometry();
    drift_influences whole[4] = {0};
    card.influences = whole;
    return stage_mesh(stage, &card);
}

static void
rigs_posed_through_one_array_keep_their_own_poses_and_a_mirrored_one_its_front(void **state)
{
    test_stage *stage = *state;
    drift_draw draw = draw_of(skinned_card(stage), stage_glow(stage, all(1)), all(0), all(1));
    drift_joint_matrix scratch;
    draw.pose = &(drift_mesh_pose){&scratch, NULL, 1, 0};
    for (int i = 0; i < 40; ++i) {
        const div_t place = div(i, 10);
        scratch = joint_of(vec3(1.5f * (float)place.rem - 7, 2 * (float)place.quot - 3, 0), 0);
        scratch.rows[0].x = i % 2 ? -1 : 1;
        drift_render_draw(stage->renderer, &draw);
    }
    const drift_image *image = stage_radiance(stage);
    assert_near(sum_of(image).x, 40 * PIXELS_A_METRE * PIXELS_A_METRE, 40);
    assert_int_equal(drift_render_get_stats(stage->renderer).palettes, 40);

    scratch.rows[1].w = NAN;
    drift_render_draw(stage->renderer, &draw);
    assert_near(seen(stage, stage_radiance(stage), 0, 0).x, 1, SAME);
    stage_expect_warning(stage, "drawn as it was bound");
}

// A rigid box on a swinging arm, and a skinned sheet, in one material.
static drift_model *make_swinger(void)
{
    drift_model *model = drift_model_create(NULL);
    drift_model_material paint = drift_model_material_defaults();
    paint.surface.color = vec3(0.8f, 0.2f, 0.2f);
    const uint32_t material = drift_model_add_material(model, &paint);
    drift_geometry box = drift_geometry_box(NULL, all(0.8f));
    drift_geometry sheet = test_sheet(4, 4, 1, 2);
    for (uint32_t i = 0; i < sheet.vertex_count; ++i) {
        sheet.influences[i] =
            (drift_influences){{0, 1}, {sheet.uvs[0][i].y, 1 - sheet.uvs[0][i].y}};
    }
    drift_model_add_joint(model, "base", DRIFT_NONE, NULL, DRIFT_NONE);
    drift_model_add_joint(model, "arm", 0, NULL, drift_model_add_mesh(model, &box, material));
    drift_model_add_skinned(model, "sheet", drift_model_add_mesh(model, &sheet, material));
    return model;
}

static void pose_swinger(float phase, drift_joint_matrix nodes[3])
{
    nodes[0] = nodes[2] = drift_joint_matrix_identity();
    nodes[1] = joint_of(vec3(2 * phase, 1, 0), 1.5f * phase);
}

static void a_crowd_shows_each_member_at_its_own_moment_and_its_shadows_keep_up(void **state)
{
    test_stage *stage = *state;
    drift_model *model = make_swinger();
    drift_joint_matrix frames[5][3];
    for (uint32_t i = 0; i < DRIFT_COUNT(frames); ++i) {
        pose_swinger((float)i / 4, frames[i]);
    }
    drift_crowd_member members[3];
    for (uint32_t i = 0; i < DRIFT_COUNT(members); ++i) {
        members[i] = (drift_crowd_member){
            place_at(vec3(4 * (float)i - 5, 0, 0)), {1, 1, 1, 1}, 0.3f * (float)i, 1.5f - (float)i};
    }
    const drift_render_model look = drift_render_model_create(stage->renderer, model, NULL);
    const drift_crowd_desc desc = {
        model,   look, DRIFT_NONE, frames[0], DRIFT_COUNT(frames), 2, drift_draw_defaults(),
        members, 3};
    const drift_draw_list crowd = drift_crowd_create(stage->renderer, &desc, NULL);
    const drift_material paint = red_paint(stage);
    drift_render_list(stage->renderer, crowd, &desc.draw);
    const drift_image *earlier = lit_picture(stage, paint);
    stage->frame.time = 4000.7;
    drift_render_list(stage->renderer, crowd, &desc.draw);
    const drift_image *later = lit_picture(stage, paint);
    for (uint32_t i = 0; i < DRIFT_COUNT(members); ++i) {
        const double loops = members[i].phase + members[i].rate * stage->frame.time / 2;
        const double frame = 4 * (loops - floor(loops));
        const float share = (float)(frame - floor(frame));
        drift_joint_matrix nodes[3];
        pose_swinger(0, nodes);
        const drift_joint_matrix arms[] = {frames[(int)frame][1], frames[(int)frame + 1][1]};
        nodes[1] = drift_influences_blend(&(drift_influences){{0, 1}, {1 - share, share}}, arms);
        drift_draw draw = drift_draw_defaults();
        draw.transform = members[i].transform;
        drift_render_model_draw_posed(stage->renderer, look, DRIFT_NONE, &draw,
                                      &(drift_model_pose){nodes, NULL, 3, 0});
    }
    const drift_image *wanted = lit_picture(stage, paint);
    assert_in_range(pixels_unlike(later, wanted), 0, MOST_EDGE_PIXELS);
    assert_true(pixels_unlike(earlier, wanted) > 500);
    drift_draw_list_destroy(stage->renderer, crowd);
    drift_render_model_destroy(stage->renderer, look);
    drift_model_destroy(model);
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(skins_of_four_and_eight_with_morphs_are_lit_culled_and_shadowed_as_if_posed_by_hand),
    STAGE_TEST(rigs_posed_through_one_array_keep_their_own_poses_and_a_mirrored_one_its_front),
};
const test_subject skin_tests = {tests, DRIFT_COUNT(tests)};

static const struct CMUnitTest of_crowds[] = {
    STAGE_TEST(a_crowd_shows_each_member_at_its_own_moment_and_its_shadows_keep_up),
};
const test_subject crowd_tests = {of_crowds, DRIFT_COUNT(of_crowds)};
