// Where lamps' shadows fall, against rays; and that a kept map is never an old one.
#include "subjects.h"

#include "drift/random.h"

enum {
    BLOCKS = 3
};

// Blocks over the wall, which is seen from under them.
typedef struct nook {
    drift_light lamp;
    drift_vec3 position;
    drift_vec3 blocks[BLOCKS];
    drift_quat turn; // of the whole scene and the view
    drift_material wall, stuff;
} nook;

static const drift_vec3 block_size = {0.8f, 0.6f, 0.3f};

static nook nook_of(drift_light_type type)
{
    return (nook){lamp_of(type, 10),
                  {0.3f, 0.2f, 2.5f},
                  {{0.9f, -0.3f, 1.2f}, {-1.8f, 0.8f, 1.3f}, {2.6f, 1.3f, 0.9f}},
                  .turn = drift_quat_identity()};
}

static test_stage *start(void **state)
{
    test_stage *stage = *state;
    stage->view.position.z = 0.5;
    stage->view.cut = true;
    stage->settings.shadows = true;
    return stage;
}

static const drift_image *draw_nook(test_stage *stage, const nook *scene)
{
    const drift_affine turned = drift_affine_make((drift_dvec3){0}, scene->turn, all(1));
    for (int i = -1; i < BLOCKS; ++i) {
        drift_draw draw = i < 0 ? draw_of(stage->card, scene->wall, all(0), all(20))
                                : draw_of(stage->box, scene->stuff, scene->blocks[i], block_size);
        draw.transform = drift_affine_multiply(&turned, &draw.transform);
        drift_render_draw(stage->renderer, &draw);
    }
    drift_affine place = place_at(scene->position);
    place = drift_affine_multiply(&turned, &place);
    drift_render_light(stage->renderer, &scene->lamp, &place);
    const drift_view view = stage->view;
    stage->view.position = drift_affine_apply(&turned, drift_vec3_from(view.position));
    stage->view.rotation = scene->turn;
    const drift_image *image = stage_radiance(stage);
    stage->view = view;
    return image;
}

static bool is_shaded(const nook *scene, drift_vec3 point, float margin)
{
    const test_ray ray = {point, drift_vec3_normalize(drift_vec3_subtract(scene->position, point))};
    bool met = false;
    for (int i = 0; i < BLOCKS; ++i) {
        met |=
            !isinf(ray_to_box(ray, scene->blocks[i], drift_vec3_add(block_size, all(2 * margin))));
    }
    return met;
}

static int pixels_unlike(const test_stage *stage, const nook *scene, const drift_image *image,
                         const drift_image *open)
{
    const float margin = 0.05f;
    int wrong = 0;
    for (int pixel = 0; pixel < STAGE_PIXELS; ++pixel) {
        const drift_vec3 point = wall_point(stage, pixel);
        const float got = pixel_of(image, pixel).x;
        const float whole = pixel_of(open, pixel).x;
        wrong += is_shaded(scene, point, -margin) && got > 0.02f * whole;
        wrong += !is_shaded(scene, point, margin) && got < 0.98f * whole;
    }
    return wrong;
}

static void assert_as_rays_say(test_stage *stage, nook scene)
{
    const drift_image *image = draw_nook(stage, &scene);
    scene.lamp.shadows = false;
    const drift_image *open = draw_nook(stage, &scene);
    assert_int_equal(pixels_unlike(stage, &scene, image, open), 0);
    assert_true(pixels_unlike(stage, &scene, open, open) > 200);
}

static drift_quat turn_to_face(int face)
{
    return drift_quat_axis_angle(face < 4 ? vec3(0, 1, 0) : vec3(1, 0, 0),
                                 (float)(face < 4 ? face : 2 * face + 1) * DRIFT_PIF / 2);
}

static void a_bulb_shadows_just_what_rays_say_through_all_six_faces(void **state)
{
    test_stage *stage = start(state);
    nook scene = nook_of(DRIFT_LIGHT_POINT);
    for (int face = 0; face < 6; ++face) {
        scene.turn = turn_to_face(face);
        assert_as_rays_say(stage, scene);
    }
}

static void foliage_has_no_shadow_on_any_face_where_all_over_it_is_holes(void **state)
{
    test_stage *stage = start(state);
    nook scene = nook_of(DRIFT_LIGHT_POINT);
    drift_material_desc leaf = surface_of(all(1), 0, 1);
    leaf.surface.alpha_mode = DRIFT_ALPHA_MASK;
    leaf.surface.double_sided = true;
    scene.wall = scene.stuff = stage_material(stage, &leaf);
    assert_as_rays_say(stage, scene);
    leaf.surface.alpha = 0.1f;
    scene.stuff = stage_material(stage, &leaf);
    scene.lamp.shadows = false;
    const drift_image *open = draw_nook(stage, &scene);
    scene.lamp.shadows = true;
    for (int face = 0; face < 6; ++face) {
        scene.turn = turn_to_face(face);
        assert_near(largest_difference(draw_nook(stage, &scene), open), 0, 0.005);
    }
}

static void spots_narrow_and_wide_and_small_rectangles_do_too(void **state)
{
    test_stage *stage = start(state);
    nook scene = nook_of(DRIFT_LIGHT_SPOT);
    scene.lamp.direction = vec3(0.3f, -0.1f, -1);
    assert_as_rays_say(stage, scene);
    scene.lamp.outer_angle = 1.5f;
    assert_as_rays_say(stage, scene);
    scene.lamp.type = DRIFT_LIGHT_RECTANGLE;
    scene.lamp.size = (drift_vec2){0.02f, 0.02f};
    assert_as_rays_say(stage, scene);
}

// Plays frames, and holds each against the same scene drawn from nothing.
static void assert_nothing_is_stale(test_stage *stage, nook scene, void (*step)(nook *, int))
{
    enum {
        STEPS = 5
    };
    const drift_image *played[STEPS];
    nook scenes[STEPS];
    draw_nook(stage, &scene);
    stage->view.cut = false;
    for (int i = 0; i < STEPS; ++i) {
        step(&scene, i);
        scenes[i] = scene;
        played[i] = draw_nook(stage, &scene);
        assert_true(i == 0 || largest_difference(played[i], played[i - 1]) > 0.01f);
    }
    stage->view.cut = true;
    for (int i = 0; i < STEPS; ++i) {
        stage_frame(stage); // with no lamp, so its map is given up
        assert_near(largest_difference(draw_nook(stage, &scenes[i]), played[i]), 0, 0);
    }
}

static void move_a_block(nook *scene, int step)
{
    scene->blocks[step < 4 ? 0 : 1].x += 0.6f;
}

static void move_the_lamp(nook *scene, int step)
{
    scene->position.x += step == 3 ? -3 : 0.2f;
}

static void what_moves_under_a_lamp_casts_and_leaves_nothing_behind(void **state)
{
    assert_nothing_is_stale(start(state), nook_of(DRIFT_LIGHT_POINT), move_a_block);
}

static void a_moving_lamp_has_its_whole_map_in_every_frame(void **state)
{
    test_stage *stage = start(state);
    stage->settings.new_shadow_faces = 1;
    assert_nothing_is_stale(stage, nook_of(DRIFT_LIGHT_POINT), move_the_lamp);
}

enum {
    CLUTTER = 6,
    YARD_LAMPS = 2,
};

// The blocks come first, and then the lamps, of which the first never goes.
typedef struct yard {
    drift_vec3 places[CLUTTER + YARD_LAMPS];
    bool gone[CLUTTER + YARD_LAMPS];
} yard;

static const drift_image *draw_yard(test_stage *stage, const yard *scene)
{
    for (int i = 0; i < CLUTTER + YARD_LAMPS; ++i) {
        const drift_light lamp = lamp_of(i % 2 ? DRIFT_LIGHT_SPOT : DRIFT_LIGHT_POINT, 10);
        if (!scene->gone[i] && i < CLUTTER) {
            stage_draw(stage, stage->box, (drift_material){0}, scene->places[i], block_size);
        } else if (!scene->gone[i]) {
            stage_lamp(stage, &lamp, scene->places[i]);
        }
    }
    stage_card(stage, (drift_material){0}, 0, 0, 20);
    return stage_radiance(stage);
}

static void shift(yard *scene, drift_random *random, uint32_t index)
{
    scene->places[index] = vec3(drift_random_range(random, -2, 2),
                                drift_random_range(random, -2, 2), index < CLUTTER ? 1 : 3);
}

// Long enough for some to settle into the cache, and then to leave it.
static void things_that_come_go_and_settle_at_random_leave_no_stale_map(void **state)
{
    enum {
        CHECKS = 7,
        FRAMES_APART = 9,
    };
    test_stage *stage = start(state);
    stage->settings.lamp_shadow_size = 128;
    stage->frame.seconds = 1;
    drift_random random = {5};
    yard scene = {0};
    for (uint32_t i = 0; i < CLUTTER + YARD_LAMPS; ++i) {
        shift(&scene, &random, i);
    }
    yard scenes[CHECKS];
    drift_vec3 sums[CHECKS];
    for (int frame = 0; frame < CHECKS * FRAMES_APART; ++frame) {
        const uint32_t index = (uint32_t)drift_random_range(&random, 0, 3 * CLUTTER);
        if (index < CLUTTER + YARD_LAMPS && index != CLUTTER && frame % 2) {
            scene.gone[index] = !scene.gone[index];
        } else {
            shift(&scene, &random, index < CLUTTER + YARD_LAMPS ? index : 0);
        }
        scenes[frame / FRAMES_APART] = scene;
        sums[frame / FRAMES_APART] = sum_of(draw_yard(stage, &scene));
        stage->view.cut = false;
    }
    stage->view.cut = true;
    for (int i = 0; i < CHECKS; ++i) {
        stage_frame(stage);
        // A map in another part of the atlas rounds differently. One stale shadow is worth tens.
        assert_vec3_near(sum_of(draw_yard(stage, &scenes[i])), sums[i], 0.1);
        assert_true(i == 0 || sums[i].x != sums[i - 1].x);
    }
}

// A red lamp at -4 and a green one at 4, each over a block. Gives the light in each shadow.
static drift_vec2 light_under_pair(test_stage *stage, bool with_idle_first)
{
    drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 4 * DRIFT_PIF);
    if (with_idle_first) {
        lamp.shadows = false;
        lamp.color = vec3(0, 0, 1);
        stage_lamp(stage, &lamp, vec3(0, 0, 1));
        lamp.shadows = true;
    }
    for (int i = 0; i < 2; ++i) {
        lamp.color = vec3(i == 0, i == 1, 0);
        stage_lamp(stage, &lamp, vec3(i ? 4 : -4, 0, 2));
        stage_draw(stage, stage->box, (drift_material){0}, vec3(i ? 4 : -4, 0, 1), block_size);
    }
    stage_card(stage, stage_surface(stage, all(1), 0, 1), 0, 0, 20);
    const drift_image *image = stage_radiance(stage);
    return (drift_vec2){seen(stage, image, -4, 0).x, seen(stage, image, 4, 0).y};
}

static void a_lamp_that_casts_nothing_leaves_the_others_their_own_maps(void **state)
{
    test_stage *stage = start(state);
    light_under_pair(stage, false);
    stage->view.cut = false;
    const drift_vec2 light = light_under_pair(stage, true);
    assert_true(light.x == 0 && light.y == 0);
    assert_int_equal(drift_render_get_stats(stage->renderer).shadow_maps_drawn, 0);
}

static void a_lamp_that_waits_for_its_map_shines(void **state)
{
    test_stage *stage = start(state);
    stage->settings.new_shadow_faces = 1;
    light_under_pair(stage, false);
    stage_frame(stage); // with no lamp, so the maps are given up, though their texels stay
    stage->view.cut = false;
    const drift_vec2 light = light_under_pair(stage, false);
    assert_near(fminf(light.x, light.y), 0, 0);
    assert_near(fmaxf(light.x, light.y), 1, 0.02);
}

static void the_one_map_goes_to_the_lamp_by_the_focus_and_fades_across(void **state)
{
    test_stage *stage = start(state);
    stage->settings.lamp_shadows = 1;
    stage->view.position.x = -3;
    drift_vec2 light = light_under_pair(stage, false);
    assert_near(light.x, 0, 0);
    assert_near(light.y, 1, 0.02);

    const drift_dvec3 player = {4, 0, 0};
    stage->frame.focus = &player;
    stage->frame.seconds = 0.05f;
    stage->view.cut = false;
    for (int frame = 0; frame < 12; ++frame) {
        const drift_vec2 next = light_under_pair(stage, false);
        assert_near(next.x - light.x, 0.1, 0.11);
        assert_near(light.y - next.y, 0.1, 0.11);
        light = next;
    }
    assert_near(light.x, 1, 0.02);
    assert_near(light.y, 0, 0);
}

static float light_taken_by(test_stage *stage, drift_material material, float side_up)
{
    const drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 100);
    float sums[2];
    for (int i = 0; i < 2; ++i) {
        if (i) {
            stage_draw(stage, stage->card, material, vec3(0, 0, 3), vec3(2, 2, side_up));
        }
        stage_card(stage, (drift_material){0}, 0, 0, 20);
        stage_lamp(stage, &lamp, vec3(0, 0, 8));
        sums[i] = sum_of(stage_radiance(stage)).x;
    }
    return sums[0] - sums[1];
}

static void a_card_casts_from_either_side_and_its_holes_let_the_light_through(void **state)
{
    test_stage *stage = start(state);
    uint8_t texels[10 * 10][4];
    memset(texels, 255, sizeof(texels));
    for (int i = 0; i < 28; ++i) {
        texels[i / 7 * 10 + i % 7 + 31][3] = 0;
    }
    drift_material_desc desc = surface_of(all(1), 0, 1);
    desc.surface.alpha_mode = DRIFT_ALPHA_MASK;
    desc.surface.double_sided = true;
    desc.maps[DRIFT_MAP_COLOR].texture = stage_texture(stage, 10, 10, texels, DRIFT_IMAGE_COLOR);
    const drift_material leaf = stage_material(stage, &desc);
    const float solid = light_taken_by(stage, (drift_material){0}, 1);
    assert_true(solid > 100);
    assert_near(light_taken_by(stage, leaf, 1) / solid, 0.72, 0.02);
    assert_near(light_taken_by(stage, leaf, -1) / solid, 0.72, 0.02);

    // The map is kept, so it must follow a change to the material.
    desc.surface.alpha = 0.1f;
    assert_true(drift_material_update(stage->renderer, leaf, &desc, NULL));
    assert_near(light_taken_by(stage, leaf, 1), 0, 0);
}

static void a_lamp_in_a_hollow_vault_lights_nothing_outside(void **state)
{
    test_stage *stage = start(state);
    const drift_material stone = stage_surface(stage, all(1), 0, 1);
    const drift_light lamp = lamp_of(DRIFT_LIGHT_POINT, 100);
    for (int open = 0; open < 2; ++open) {
        const drift_material walls[6] = {
            stone, stone, stone, stone, open ? (drift_material){0} : stone, stone};
        stage_room(stage, walls, (drift_dvec3){0, 0, 2}, all(2));
        stage_card(stage, stone, 0, 0, 20);
        stage_lamp(stage, &lamp, vec3(0.2f, 0.1f, 2));
        assert_int_equal(sum_of(stage_radiance(stage)).x > 0, open);
    }
}

static const struct CMUnitTest tests[] = {
    STAGE_TEST(what_moves_under_a_lamp_casts_and_leaves_nothing_behind),
    STAGE_TEST(a_moving_lamp_has_its_whole_map_in_every_frame),
    STAGE_TEST(things_that_come_go_and_settle_at_random_leave_no_stale_map),
    STAGE_TEST(a_lamp_that_casts_nothing_leaves_the_others_their_own_maps),
    STAGE_TEST(the_one_map_goes_to_the_lamp_by_the_focus_and_fades_across),
    STAGE_TEST(a_bulb_shadows_just_what_rays_say_through_all_six_faces),
    STAGE_TEST(foliage_has_no_shadow_on_any_face_where_all_over_it_is_holes),
    STAGE_TEST(a_lamp_that_waits_for_its_map_shines),
    STAGE_TEST(spots_narrow_and_wide_and_small_rectangles_do_too),
    STAGE_TEST(a_card_casts_from_either_side_and_its_holes_let_the_light_through),
    STAGE_TEST(a_lamp_in_a_hollow_vault_lights_nothing_outside),
};
const test_subject lamp_shadow_tests = {tests, DRIFT_COUNT(tests)};
