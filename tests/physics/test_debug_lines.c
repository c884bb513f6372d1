// The lines of joints, contacts and characters. Those of shapes are tested with the searches.
#include "physics/joints.h"

enum {
    KINDS = DRIFT_DEBUG_CONTACT + 1
};

// By kind.
typedef struct tracing {
    drift_bounds bounds[KINDS];
    uint32_t counts[KINDS];
} tracing;

static void trace_line(void *user, const drift_debug_line *line)
{
    tracing *trace = user;
    drift_bounds *bounds = &trace->bounds[line->kind];
    if (trace->counts[line->kind]++ == 0) {
        *bounds = drift_bounds_empty();
    }
    *bounds = drift_bounds_include(*bounds, drift_vec3_from(line->start));
    *bounds = drift_bounds_include(*bounds, drift_vec3_from(line->end));
}

static tracing trace_world(const drift_world *world, drift_debug_desc desc)
{
    tracing trace = {0};
    drift_world_debug_lines(world, &desc, trace_line, &trace);
    return trace;
}

// A ball of radius 0.5 at (2, 0, 0), held at the origin.
static tracing trace_joint(drift_joint_desc desc)
{
    drift_world *world = scene_weightless_world();
    desc.a = scene_add(world, scene_body(drift_shape_sphere(0.5f), AT(2, 0, 0)));
    const drift_joint joint = scene_join(world, desc);
    const tracing trace = trace_world(world, (drift_debug_desc){.joints = true});
    assert_int_equal(trace.counts[DRIFT_DEBUG_AWAKE], 0);
    assert_near(trace.bounds[DRIFT_DEBUG_JOINT].max.x, 2, 0.1);
    assert_near(trace.bounds[DRIFT_DEBUG_JOINT].min.x, 0, 0.1);
    drift_joint_destroy(world, joint);
    assert_int_equal(
        trace_world(world, (drift_debug_desc){.joints = true}).counts[DRIFT_DEBUG_JOINT], 0);
    drift_world_destroy(world);
    return trace;
}

TEST(a_joints_lines_show_its_anchor_its_axis_and_where_it_stops)
{
    drift_joint_desc desc = scene_joint(DRIFT_JOINT_BALL, WORLD, WORLD, AT(0, 0, 0));
    assert_int_equal(trace_joint(desc).counts[DRIFT_DEBUG_AXIS], 0);
    desc.type = DRIFT_JOINT_HINGE;
    assert_near(trace_joint(desc).bounds[DRIFT_DEBUG_AXIS].min.x, -0.5, 1e-6);
    assert_int_equal(trace_joint(desc).counts[DRIFT_DEBUG_LIMIT], 0);
    desc.turn.lower = -0.3f;
    desc.turn.upper = 1;
    drift_bounds limit = trace_joint(desc).bounds[DRIFT_DEBUG_LIMIT];
    assert_near(limit.min.z, 0.5 * sin(-0.3), 1e-6);
    assert_near(limit.max.z, 0.5 * sin(1), 1e-6);

    desc = scene_joint(DRIFT_JOINT_CONE_TWIST, WORLD, WORLD, AT(0, 0, 0));
    desc.cone = 0.4f;
    limit = trace_joint(desc).bounds[DRIFT_DEBUG_LIMIT];
    assert_near(limit.max.y / limit.max.x, tan(0.4), 1e-5);

    desc.slide.lower = 0.5f;
    desc.slide.upper = 3;
    desc.end = AT(2, 0, 0);
    for (uint32_t rope = 0; rope < 2; rope++) {
        desc.type = rope ? DRIFT_JOINT_DISTANCE : DRIFT_JOINT_SLIDER;
        limit = trace_joint(desc).bounds[DRIFT_DEBUG_LIMIT];
        assert_near(limit.min.x, 0.5, 1e-6);
        assert_near(limit.max.x, 3, 1e-6);
    }
}

TEST(contacts_are_marked_at_a_boxs_corners_once_it_lands_and_while_it_sleeps)
{
    drift_world *world = scene_world(true);
    scene_add(world, scene_ground());
    const drift_body box = scene_add(world, scene_body(BOX(2, 1, 4), AT(5, 0.53, 0)));
    const drift_debug_desc desc = {.contacts = true};
    scene_run(world, 1);
    assert_int_equal(trace_world(world, desc).counts[DRIFT_DEBUG_CONTACT], 0);
    scene_run(world, 120);
    assert_false(drift_body_awake(world, box));
    const drift_bounds marks = trace_world(world, desc).bounds[DRIFT_DEBUG_CONTACT];
    assert_vec3_near(marks.min, VEC(4, 0, -2), 0.06);
    assert_vec3_near(marks.max, VEC(6, 0.2, 2), 0.06);
    drift_world_destroy(world);
}

TEST(a_character_is_outlined_from_its_feet_to_its_head)
{
    drift_world *world = scene_weightless_world();
    scene_add_walker(world, scene_walker(AT(1, 2, 3)), VEC(0, 0, 0));
    const tracing trace = trace_world(world, (drift_debug_desc){.shapes = true});
    assert_vec3_near(trace.bounds[DRIFT_DEBUG_CHARACTER].min, VEC(0.65, 2, 2.65), 1e-4);
    assert_vec3_near(trace.bounds[DRIFT_DEBUG_CHARACTER].max, VEC(1.35, 3.8, 3.35), 1e-4);
    drift_world_destroy(world);
}

TEST(a_reach_leaves_out_far_bodies_and_the_far_part_of_a_level)
{
    drift_world *world = scene_weightless_world();
    scene_quads quads = {0};
    scene_grid(&quads, -30, -30, 60, 60, 1, 0);
    scene_add_mesh(world, &quads, AT(0, 0, 0));
    scene_add(world, scene_body(BOX(1, 1, 1), AT(20, 3, 0)));
    scene_add(world, scene_body(BOX(1, 1, 1), AT(-20, 3, 0)));
    const tracing trace =
        trace_world(world, (drift_debug_desc){.shapes = true, .center = {20, 1, 0}, .reach = 4.5f});
    assert_int_equal(trace.counts[DRIFT_DEBUG_AWAKE], 12);
    assert_vec3_near(trace.bounds[DRIFT_DEBUG_STATIC].min, VEC(15, 0, -5), 1);
    assert_vec3_near(trace.bounds[DRIFT_DEBUG_STATIC].max, VEC(25, 0, 5), 1);
    drift_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joints_lines_show_its_anchor_its_axis_and_where_it_stops),
        cmocka_unit_test(contacts_are_marked_at_a_boxs_corners_once_it_lands_and_while_it_sleeps),
        cmocka_unit_test(a_character_is_outlined_from_its_feet_to_its_head),
        cmocka_unit_test(a_reach_leaves_out_far_bodies_and_the_far_part_of_a_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
