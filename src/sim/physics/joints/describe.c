// Every type of joint is the same six rows, each of them locked, limited or free.
#include "sim/physics/joints/describe.h"

#include "sim/physics/joints/fields.h"

#define UNLIMITED DRIFT_JOINT_UNLIMITED
#define MIN_AXIS_SINE 0.001f

enum {
    SLIDE = 1 << DRIFT_SLIDE,
    TURN = 1 << DRIFT_TURN,
    SLIDES = SLIDE | 1 << DRIFT_SLIDE_Y | 1 << DRIFT_SLIDE_Z,
    ALL = (1 << DRIFT_FREEDOM_COUNT) - 1,
};

// A bit for each row that a type lets the user set, and for each that it locks.
static const struct {
    uint32_t offered, locked;
} types[] = {
    [DRIFT_JOINT_BALL] = {0, SLIDES},
    [DRIFT_JOINT_HINGE] = {TURN, ALL - TURN},
    [DRIFT_JOINT_SLIDER] = {SLIDE, ALL - SLIDE},
    [DRIFT_JOINT_FIXED] = {0, ALL},
    [DRIFT_JOINT_DISTANCE] = {SLIDE, 0},
    [DRIFT_JOINT_SPRING] = {SLIDE, 0},
    [DRIFT_JOINT_CONE_TWIST] = {TURN, SLIDES},
    [DRIFT_JOINT_SIX_AXIS] = {ALL, 0},
    [DRIFT_JOINT_EXCLUDE] = {0, 0},
};

const char *const drift_joint_type_names[] = {"ball",     "hinge",  "slider",     "fixed",
                                              "distance", "spring", "cone-twist", "six-axis",
                                              "exclude",  NULL};
static const char *const freedom_names[] = {"slide", "slide_y", "slide_z",
                                            "turn",  "turn_y",  "turn_z"};

#define FREEDOM(member) DRIFT_FIELD(drift_freedom, member, F32)
static const drift_field freedom_fields[] = {
    {FREEDOM(lower), .initial = {-UNLIMITED}, DRIFT_RANGE(-UNLIMITED, UNLIMITED),
     .unit = "m or rad", .help = "The least that it reaches"},
    {FREEDOM(upper), .initial = {UNLIMITED}, DRIFT_RANGE(-UNLIMITED, UNLIMITED), .unit = "m or rad",
     .help = "The most; equal limits lock it"},
    {FREEDOM(motor_speed), DRIFT_SPEED_RANGE, .unit = "m/s or rad/s",
     .help = "What its motor aims for"},
    {FREEDOM(motor_force), DRIFT_RANGE(0, DRIFT_MAX_FORCE), .unit = "N or N m",
     .help = "The most that its motor gives"},
    {FREEDOM(stiffness), DRIFT_RANGE(0, DRIFT_MAX_FORCE), .unit = "N/m or N m/rad",
     .help = "Of a spring toward `rest`"},
    {FREEDOM(damping), DRIFT_RANGE(0, DRIFT_MAX_FORCE), .unit = "N s/m or N m s/rad",
     .help = "How it resists speed"},
    {FREEDOM(rest), DRIFT_RANGE(-DRIFT_PHYSICS_MAX_SIZE, DRIFT_PHYSICS_MAX_SIZE),
     .unit = "m or rad", .help = "Where its spring is slack"},
};
const drift_schema drift_freedom_schema =
    DRIFT_SCHEMA("freedom", drift_freedom, freedom_fields, NULL);

static const drift_field joint_fields[] = {
    DRIFT_JOINT_TYPE_FIELD(drift_joint_desc),
    {DRIFT_FIELD(drift_joint_desc, anchor, DVEC3), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "Where they are joined"},
    {DRIFT_FIELD(drift_joint_desc, end, DVEC3), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "A distance's or a spring's end on `a`"},
    DRIFT_JOINT_FIELDS(drift_joint_desc),
};
static const drift_schema joint_schema =
    DRIFT_SCHEMA("joint", drift_joint_desc, joint_fields, "Holds one body to another");

drift_freedom drift_freedom_defaults(void)
{
    drift_freedom freedom;
    drift_schema_defaults(&drift_freedom_schema, &freedom);
    return freedom;
}

drift_joint_desc drift_joint_defaults(void)
{
    drift_joint_desc desc;
    drift_schema_defaults(&joint_schema, &desc);
    return desc;
}

bool drift_freedoms_equal(const drift_freedom *a, const drift_freedom *b)
{
    return a->lower == b->lower && a->upper == b->upper && a->motor_speed == b->motor_speed &&
           a->motor_force == b->motor_force && a->stiffness == b->stiffness &&
           a->damping == b->damping && a->rest == b->rest;
}

static bool is_angle(float limit, float unlimited)
{
    return limit == unlimited || fabsf(limit) <= DRIFT_HALF_TURN;
}

static bool check_freedom(drift_joint_type type, drift_freedom_name name,
                          const drift_freedom *freedom, drift_error *error)
{
    const char *label = freedom_names[name];
    drift_schema schema = drift_freedom_schema;
    schema.name = label;
    drift_error cause;
    if (!drift_schema_check(&schema, freedom, &cause)) {
        return drift_fail(error, cause.code, "joint.%s", cause.message);
    }
    const drift_freedom unset = drift_freedom_defaults();
    if (!(types[type].offered >> name & 1) && !drift_freedoms_equal(freedom, &unset)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "joint.%s is set, but a %s joint has none; a six-axis joint has them all",
                          label, drift_joint_type_names[type]);
    }
    if (freedom->lower > freedom->upper) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "joint.%s.lower is %g, but must not be above its upper, %g", label,
                          freedom->lower, freedom->upper);
    }
    if (name >= DRIFT_TURN &&
        !(is_angle(freedom->lower, -UNLIMITED) && is_angle(freedom->upper, UNLIMITED) &&
          is_angle(freedom->rest, 0))) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "joint.%s is in radians, so its limits and its rest must be between -pi and pi", label);
    }
    if (drift_joint_form_of(type) == DRIFT_JOINT_LINE && freedom->upper < 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "joint.slide.upper is %g, but a length cannot be negative",
                          freedom->upper);
    }
    if (type == DRIFT_JOINT_SPRING && name == DRIFT_SLIDE && freedom->stiffness == 0 &&
        freedom->damping == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "joint.slide.stiffness is 0, but a spring needs some, or some damping");
    }
    return true;
}

static uint16_t with_bit(uint16_t bits, uint32_t bit, bool set)
{
    return (uint16_t)((bits & ~(1u << bit)) | (uint32_t)set << bit);
}

static void set_row(drift_joint_record *joint, drift_freedom_name name, drift_freedom freedom)
{
    const bool limited = freedom.lower > -UNLIMITED || freedom.upper < UNLIMITED;
    if (limited && name >= DRIFT_TURN) {
        freedom.lower = drift_max(freedom.lower, -DRIFT_HALF_TURN);
        freedom.upper = drift_min(freedom.upper, DRIFT_HALF_TURN);
    }
    const bool locked = freedom.lower == freedom.upper;
    joint->rows[name].freedom = freedom;
    joint->locked = with_bit(joint->locked, name, locked);
    joint->limited = with_bit(joint->limited, name, !locked && limited);
    joint->motored = with_bit(joint->motored, name, !locked && freedom.motor_force > 0);
    joint->sprung =
        with_bit(joint->sprung, name, !locked && freedom.stiffness + freedom.damping > 0);
}

bool drift_joint_describe_freedom(drift_joint_record *joint, drift_freedom_name name,
                                  const drift_freedom *freedom, drift_error *error)
{
    if ((uint32_t)name >= DRIFT_FREEDOM_COUNT) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a joint has no freedom %d", (int)name);
    }
    if (!check_freedom(joint->type, name, freedom, error)) {
        return false;
    }
    drift_freedom used = *freedom;
    if (joint->type == DRIFT_JOINT_DISTANCE && used.lower == -UNLIMITED &&
        used.upper == UNLIMITED) {
        used.lower = joint->rows[name].origin;
        used.upper = used.lower;
    }
    if (types[joint->type].offered >> name & 1) {
        set_row(joint, name, used);
    }
    return true;
}

static bool check_bodies(const drift_world *world, const drift_joint_desc *desc, drift_error *error)
{
    if (!drift_body_find(world, desc->a)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "joint.a is %s",
                          desc->a.generation ? "a body that has been destroyed"
                                             : "null, but must be a body");
    }
    if (desc->b.generation && !drift_body_find(world, desc->b)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "joint.b is a body that has been destroyed");
    }
    if (desc->type == DRIFT_JOINT_EXCLUDE && (!desc->b.generation || desc->collide)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "joint.type is exclude, which needs a `b` and cannot have `collide`");
    }
    if (desc->b.generation && desc->b.slot == desc->a.slot) {
        return drift_fail(
            error, DRIFT_ERROR_ARGUMENT,
            "joint.a and joint.b are the same body; leave `b` out to join it to the world");
    }
    return true;
}

static bool find_frame(const drift_joint_desc *desc, drift_quat *frame, drift_error *error)
{
    const drift_vec3 x = drift_vec3_normalize(desc->axis);
    if (drift_vec3_dot(x, x) == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "joint.axis is zero, but must have a direction");
    }
    drift_vec3 z = drift_vec3_cross(x, drift_vec3_normalize(desc->y_axis));
    if (drift_vec3_length(z) >= MIN_AXIS_SINE) {
        z = drift_vec3_normalize(z);
    } else if (desc->type != DRIFT_JOINT_SIX_AXIS) {
        z = drift_vec3_perpendicular(x);
    } else {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "joint.y_axis is zero or along joint.axis, but must point across it");
    }
    *frame = drift_quat_from_mat3(drift_mat3_make(x, drift_vec3_cross(z, x), z));
    return true;
}

static bool set_side(const drift_world *world, const drift_joint_desc *desc, drift_quat frame,
                     uint32_t side, drift_joint_record *joint, drift_error *error)
{
    const drift_body body = side ? desc->a : desc->b;
    const bool at_end = side && drift_joint_form_of(desc->type) == DRIFT_JOINT_LINE;
    const drift_dvec3 point = at_end ? desc->end : desc->anchor;
    const drift_quat inverse = drift_quat_inverse(drift_body_rotation(world, body));
    joint->frames[side] = drift_quat_normalize(drift_quat_multiply(inverse, frame));
    joint->bodies[side] = body.generation ? body.slot : DRIFT_NO_INDEX;
    joint->anchors[side] = point;
    if (!body.generation || !joint->holds) {
        return true;
    }
    const drift_vec3 arm = drift_dvec3_difference(point, drift_body_position(world, body));
    joint->anchors[side] = drift_dvec3_from(drift_quat_rotate(inverse, arm));
    return drift_vec3_length(arm) <= DRIFT_PHYSICS_MAX_SIZE ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "joint.%s is %g m from `%s`, but must be within %g",
                      at_end ? "end" : "anchor", drift_vec3_length(arm), side ? "a" : "b",
                      DRIFT_PHYSICS_MAX_SIZE);
}

static bool set_rows(const drift_joint_desc *desc, drift_joint_record *joint, drift_error *error)
{
    const drift_freedom *const given[] = {&desc->slide, &desc->slide_y, &desc->slide_z,
                                          &desc->turn,  &desc->turn_y,  &desc->turn_z};
    if (drift_joint_form_of(desc->type) == DRIFT_JOINT_LINE) {
        const float span = drift_vec3_length(drift_dvec3_difference(desc->end, desc->anchor));
        joint->rows[DRIFT_SLIDE].origin = desc->length > 0 ? desc->length : span;
    }
    for (drift_freedom_name name = 0; name < DRIFT_FREEDOM_COUNT; name++) {
        const bool locked = types[desc->type].locked >> name & 1;
        set_row(joint, name, locked ? (drift_freedom){0} : drift_freedom_defaults());
        if (!drift_joint_describe_freedom(joint, name, given[name], error)) {
            return false;
        }
    }
    // The solver points this row the way that the axis has swung.
    if (desc->type == DRIFT_JOINT_CONE_TWIST) {
        set_row(joint, DRIFT_TURN_Y, (drift_freedom){.lower = -desc->cone, .upper = desc->cone});
    }
    if (desc->type == DRIFT_JOINT_CONE_TWIST && desc->cone == 0) {
        set_row(joint, DRIFT_TURN_Z, (drift_freedom){0});
    }
    return true;
}

bool drift_joint_describe(const drift_world *world, const drift_joint_desc *desc,
                          drift_joint_record *joint, drift_error *error)
{
    drift_quat frame = drift_quat_identity();
    *joint = (drift_joint_record){.user = desc->user,
                                  .type = desc->type,
                                  .collide = desc->collide,
                                  .holds = desc->type != DRIFT_JOINT_EXCLUDE,
                                  .break_force = desc->break_force,
                                  .break_torque = desc->break_torque};
    // Its rows are checked next, under their own names.
    drift_joint_desc plain = *desc;
    plain.slide = plain.slide_y = plain.slide_z = drift_freedom_defaults();
    plain.turn = plain.turn_y = plain.turn_z = plain.slide;
    return drift_schema_check(&joint_schema, &plain, error) && check_bodies(world, desc, error) &&
           set_rows(desc, joint, error) && find_frame(desc, &frame, error) &&
           set_side(world, desc, frame, 0, joint, error) &&
           set_side(world, desc, frame, 1, joint, error);
}
