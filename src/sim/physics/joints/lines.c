// Outlines each joint: its anchors, the axes that it moves along or about, and their limits.
#include "sim/physics/debug_lines.h"
#include "sim/physics/joints/describe.h"
#include "sim/physics/joints/graph.h"
#include "sim/physics/shape.h"

// A joint is drawn as large as its body, within these.
#define LEAST_SIZE 0.05f
#define GREATEST_SIZE 0.8f
#define MARK_SHARE 0.12f // of that, for an anchor or a stop
#define FARTHEST_STOP 1000.0f

enum {
    CONE_SPOKES = 8
};

// With the pen's origin at the anchor on `b`.
typedef struct sketch {
    drift_pen *pen;
    const drift_joint_record *joint;
    drift_vec3 axes[2][3]; // as each side carries them
    float size;
} sketch;

static const drift_vec3 origin = {0, 0, 0};

static void draw_spoke(const sketch *of, drift_debug_kind kind, drift_vec3 end)
{
    of->pen->line.kind = kind;
    drift_pen_line(of->pen, origin, end);
}

static void draw_stop(const sketch *of, drift_vec3 axis, float limit)
{
    if (fabsf(limit) < FARTHEST_STOP) {
        const drift_vec3 u =
            drift_vec3_scale(drift_vec3_perpendicular(axis), 3 * MARK_SHARE * of->size);
        of->pen->line.kind = DRIFT_DEBUG_LIMIT;
        drift_pen_arc(of->pen, drift_vec3_scale(axis, limit), u, drift_vec3_cross(axis, u), 0,
                      2 * DRIFT_PIF);
    }
}

static void draw_slide(const sketch *of, uint32_t row)
{
    const drift_freedom *freedom = &of->joint->rows[row].freedom;
    const drift_vec3 axis = of->axes[0][row];
    const float from = freedom->lower > -FARTHEST_STOP ? freedom->lower : -2 * of->size;
    const float to = freedom->upper < FARTHEST_STOP ? freedom->upper : 2 * of->size;
    of->pen->line.kind = DRIFT_DEBUG_AXIS;
    drift_pen_line(of->pen, drift_vec3_scale(axis, from), drift_vec3_scale(axis, to));
    draw_stop(of, axis, freedom->lower);
    draw_stop(of, axis, freedom->upper);
}

static drift_vec3 turned(drift_vec3 u, drift_vec3 v, float angle)
{
    return drift_vec3_add_scaled(drift_vec3_scale(u, (float)drift_cos(angle)), v,
                                 (float)drift_sin(angle));
}

// Its axis, a needle that turns with `a`, and the fan that the needle keeps within.
static void draw_turn(const sketch *of, uint32_t row)
{
    const drift_freedom *freedom = &of->joint->rows[row].freedom;
    const drift_vec3 axis = of->axes[0][row - DRIFT_TURN];
    const uint32_t needle = row == DRIFT_TURN ? 1 : 0;
    of->pen->line.kind = DRIFT_DEBUG_AXIS;
    drift_pen_line(of->pen, drift_vec3_scale(axis, -of->size), drift_vec3_scale(axis, of->size));
    draw_spoke(of, DRIFT_DEBUG_AXIS, drift_vec3_scale(of->axes[1][needle], of->size));
    if (of->joint->limited >> row & 1) {
        const drift_vec3 u = drift_vec3_scale(of->axes[0][needle], of->size);
        const drift_vec3 v = drift_vec3_cross(axis, u);
        draw_spoke(of, DRIFT_DEBUG_LIMIT, turned(u, v, freedom->lower));
        draw_spoke(of, DRIFT_DEBUG_LIMIT, turned(u, v, freedom->upper));
        drift_pen_arc(of->pen, origin, u, v, freedom->lower, freedom->upper);
    }
}

static void draw_cone(const sketch *of)
{
    const float angle = of->joint->rows[DRIFT_TURN_Y].freedom.upper;
    const float length = 2 * of->size;
    const drift_vec3 center = drift_vec3_scale(of->axes[0][0], length * (float)drift_cos(angle));
    const drift_vec3 u = drift_vec3_scale(of->axes[0][1], length * (float)drift_sin(angle));
    const drift_vec3 v = drift_vec3_cross(of->axes[0][0], u);
    draw_spoke(of, DRIFT_DEBUG_AXIS, drift_vec3_scale(of->axes[1][0], length));
    for (uint32_t spoke = 0; spoke < CONE_SPOKES; spoke++) {
        const drift_vec3 out = turned(u, v, 2 * DRIFT_PIF * (float)spoke / (float)CONE_SPOKES);
        draw_spoke(of, DRIFT_DEBUG_LIMIT, drift_vec3_add(center, out));
    }
    drift_pen_arc(of->pen, center, u, v, 0, 2 * DRIFT_PIF);
}

static void draw_freedoms(const sketch *of, drift_vec3 span)
{
    const drift_joint_record *joint = of->joint;
    const drift_joint_form form = drift_joint_form_of(joint->type);
    if (form == DRIFT_JOINT_LINE && joint->limited && drift_vec3_length(span) > 0) {
        draw_stop(of, drift_vec3_normalize(span), joint->rows[DRIFT_SLIDE].freedom.lower);
        draw_stop(of, drift_vec3_normalize(span), joint->rows[DRIFT_SLIDE].freedom.upper);
    }
    const bool coned = joint->type == DRIFT_JOINT_CONE_TWIST;
    const uint32_t rows = coned ? DRIFT_TURN_Y : DRIFT_FREEDOM_COUNT;
    for (uint32_t row = 0; form == DRIFT_JOINT_FRAME && row < rows; row++) {
        if (!(joint->locked >> row & 1)) {
            (row < DRIFT_TURN ? draw_slide : draw_turn)(of, row);
        }
    }
    if (coned) {
        draw_cone(of);
    }
}

static void draw_joint(const drift_world *world, const drift_joint_record *joint, drift_pen *pen)
{
    const drift_joint_pose pose = drift_joint_pose_of(world, joint);
    if (!drift_pen_reaches(pen, pose.anchors[0]) && !drift_pen_reaches(pen, pose.anchors[1])) {
        return;
    }
    const drift_shape_record *shape = &drift_body_at(world, joint->bodies[1])->shape;
    sketch of = {
        .pen = pen,
        .joint = joint,
        .size = drift_clamp(drift_shape_swing(shape) + shape->radius, LEAST_SIZE, GREATEST_SIZE)};
    pen->origin = pose.anchors[0];
    pen->line = (drift_debug_line){.body = drift_body_handle(world, joint->bodies[1]),
                                   .kind = DRIFT_DEBUG_JOINT};
    const drift_vec3 span = drift_dvec3_difference(pose.anchors[1], pose.anchors[0]);
    drift_pen_line(pen, origin, span);
    for (uint32_t side = 0; side < 2; side++) {
        const drift_mat3 axes = drift_mat3_from_quat(pose.frames[side]);
        of.axes[side][0] = axes.x;
        of.axes[side][1] = axes.y;
        of.axes[side][2] = axes.z;
        const drift_vec3 anchor = side ? span : origin;
        drift_pen_cross(pen, anchor, MARK_SHARE * of.size);
        if (drift_slot_is_dynamic(world, joint->bodies[side])) {
            const drift_place *place =
                drift_place_of(world, drift_body_at(world, joint->bodies[side]));
            drift_pen_line(pen, anchor, drift_dvec3_difference(place->position, pen->origin));
        }
    }
    draw_freedoms(&of, span);
}

void drift_outline_joints(const drift_world *world, drift_pen *pen)
{
    for (uint32_t slot = 0; slot < world->arrays.joints.records->count; slot++) {
        const drift_joint_record *joint = drift_joint_at(world, slot);
        if ((joint->generation & 1) && joint->holds) {
            draw_joint(world, joint, pen);
        }
    }
}
