// Where each kind of shot wants the camera, and the springs that take it there.
#include "drift/camera_rig.h"
#include "game/camera/easing.h"
#include "game/cinema/ranges.h"

#define FASTEST_RIDE 60.0f // m/s
#define USUAL_FLY_BY 3.0f  // seconds, for one with no hold
#define SLOWEST_RATE 0.01f // below which the solution loses its precision
#define SHORTEST_HEADING 1e-3f

static const char *const kinds[] = {"chase",    "low_wide", "orbit", "fly_by",
                                    "overhead", "anchor",   NULL};

#define SHOT(member, kind) DRIFT_FIELD(drift_rig_shot, member, kind)
#define OWN(member, ...) DRIFT_OPTIONAL(drift_rig_shot, member, F32, __VA_ARGS__)
static const drift_field shot_fields[] = {
    {SHOT(kind, ENUM), .choices = kinds,
     .help = "Each has its own distance, height, fov and angle, unless those are given"},
    OWN(distance, .initial = {6}, DRIFT_RANGE(0, 10000), .unit = "m",
        .help = "From the subject, along the ground"),
    OWN(height, .initial = {2}, DRIFT_RANGE(-10000, 10000), .unit = "m", .help = "Above it"),
    OWN(fov, .initial = {70}, DRIFT_FOV_RANGE, .help = "From the top of the picture to the bottom"),
    OWN(angle, DRIFT_RANGE(-1000, 1000), .unit = "rad",
        .help = "From behind the subject, round to its right"),
    {SHOT(aim_height, F32), .initial = {1}, DRIFT_RANGE(-10000, 10000), .unit = "m",
     .help = "How far above the subject's position it looks"},
    {SHOT(turn_speed, F32), .initial = {0.5}, DRIFT_RANGE(-100, 100), .unit = "rad/s",
     .help = "Of an orbit"},
    {SHOT(anchor, DVEC3), DRIFT_POSITION_RANGE, .unit = "m",
     .help = "What an `anchor` shot looks at: from the rig's `anchor`, or in the world"},
    {SHOT(roll, F32), DRIFT_RANGE(-7, 7), .unit = "rad", .help = "Tips the camera to the right"},
    {SHOT(hold, F32), DRIFT_SHOW_TIME, .help = "Until the cut to the next; 0 is for ever"},
};
DRIFT_DEFINE_SCHEMA("rig_shot", drift_rig_shot, shot_fields, "One way to frame a subject.")

static drift_rig_shot completed(drift_rig_shot shot)
{
    static const struct {
        float distance, height, fov, angle;
    } usual[] = {
        [DRIFT_SHOT_CHASE] = {6, 2, 70, 0},     [DRIFT_SHOT_LOW_WIDE] = {4, 0.4f, 85, 2.3f},
        [DRIFT_SHOT_ORBIT] = {7, 2.5f, 55, 0},  [DRIFT_SHOT_FLY_BY] = {5, 1.5f, 45, DRIFT_PIF / 2},
        [DRIFT_SHOT_OVERHEAD] = {0, 16, 50, 0}, [DRIFT_SHOT_ANCHOR] = {6, 2, 55, 0.3f},
    };
    const uint32_t kind = (uint32_t)shot.kind < DRIFT_COUNT(usual) ? shot.kind : DRIFT_SHOT_CHASE;
    shot.distance = shot.has_distance ? shot.distance : usual[kind].distance;
    shot.height = shot.has_height ? shot.height : usual[kind].height;
    shot.fov = shot.has_fov ? shot.fov : usual[kind].fov;
    shot.angle = shot.has_angle ? shot.angle : usual[kind].angle;
    shot.has_distance = shot.has_height = shot.has_fov = shot.has_angle = true;
    return shot;
}

drift_rig_shot drift_rig_shot_of(drift_shot_kind kind)
{
    drift_rig_shot shot = drift_rig_shot_defaults();
    shot.kind = kind;
    return completed(shot);
}

drift_rig drift_rig_defaults(void)
{
    return (drift_rig){.position_rate = 6,
                       .aim_rate = 9,
                       .boom = drift_boom_defaults(),
                       .shot = drift_rig_shot_of(DRIFT_SHOT_CHASE),
                       .forward = {0, 0, -1},
                       .facing = drift_quat_identity()};
}

// Along the ground, and of unit length; zero if it points nearly along `up`.
static drift_vec3 flattened(drift_vec3 way, drift_vec3 up)
{
    way = drift_vec3_normalize(way);
    way = drift_vec3_add_scaled(way, up, -drift_vec3_dot(way, up));
    return drift_vec3_length(way) > SHORTEST_HEADING ? drift_vec3_normalize(way) : (drift_vec3){0};
}

static drift_vec3 either(drift_vec3 first, drift_vec3 second)
{
    return drift_vec3_dot(first, first) > 0 ? first : second;
}

static drift_rig_subject tidied(drift_rig_subject subject, drift_vec3 last_forward)
{
    const drift_vec3 up = either(drift_vec3_normalize(subject.up), drift_vec3_make(0, 1, 0));
    const float speed = drift_vec3_length(subject.velocity);
    return (drift_rig_subject){
        subject.position,
        drift_vec3_scale(subject.velocity, FASTEST_RIDE / drift_max(speed, FASTEST_RIDE)),
        either(flattened(subject.forward, up),
               either(flattened(last_forward, up), drift_vec3_perpendicular(up))),
        up,
    };
}

typedef struct framing {
    drift_dvec3 eye, aim;
    drift_dvec3 pivot;             // of the boom
    drift_vec3 eye_ride, aim_ride; // the velocities at which they are carried along
} framing;

static framing frame_shot(const drift_rig *rig, const drift_rig_subject *subject)
{
    const drift_rig_shot shot = completed(rig->shot);
    const drift_rig_subject mark = tidied(rig->mark, subject->forward);
    const drift_vec3 up = shot.kind == DRIFT_SHOT_FLY_BY ? mark.up : subject->up;
    const drift_vec3 lift = drift_vec3_scale(up, shot.aim_height);
    framing wanted = {.aim = drift_dvec3_offset(subject->position, lift),
                      .eye_ride = subject->velocity,
                      .aim_ride = subject->velocity};
    drift_dvec3 base = subject->position;
    drift_vec3 forward = subject->forward;
    double angle = shot.angle;
    if (shot.kind == DRIFT_SHOT_ORBIT) {
        forward = either(flattened(mark.forward, up), forward);
        angle += fmod(shot.turn_speed * rig->age, 2 * DRIFT_PI);
    } else if (shot.kind == DRIFT_SHOT_FLY_BY) {
        const float ahead = (shot.hold > 0 ? shot.hold : USUAL_FLY_BY) / 2;
        const drift_vec3 travel =
            drift_vec3_add_scaled(mark.velocity, up, -drift_vec3_dot(mark.velocity, up));
        base = drift_dvec3_offset(mark.position, drift_vec3_scale(travel, ahead));
        forward = mark.forward;
        wanted.eye_ride = (drift_vec3){0};
    } else if (shot.kind == DRIFT_SHOT_ANCHOR) {
        forward = either(flattened(drift_dvec3_difference(shot.anchor, base), up), forward);
        wanted.aim = shot.anchor;
        wanted.aim_ride = (drift_vec3){0};
    }
    const drift_vec3 outward =
        drift_vec3_add_scaled(drift_vec3_scale(forward, -(float)drift_cos(angle)),
                              drift_vec3_cross(forward, up), (float)drift_sin(angle));
    wanted.eye = drift_dvec3_offset(
        base, drift_vec3_add_scaled(drift_vec3_scale(up, shot.height), outward, shot.distance));
    wanted.pivot = drift_dvec3_offset(base, lift);
    return wanted;
}

// x'' = rate^2 (target - x) + 2 rate (ride - x'), solved exactly for a target that has moved evenly
// since the last call. So the frame rate makes no difference, and what keeps to `ride` has no lag.
static void pull(drift_rig_spring *spring, drift_dvec3 target, drift_vec3 ride, float rate,
                 float seconds)
{
    if (!(rate > 0)) {
        *spring = (drift_rig_spring){target, target, ride};
    }
    if (!(rate > 0 && seconds > 0)) {
        return;
    }
    rate = drift_max(rate, SLOWEST_RATE);
    const drift_vec3 pace =
        drift_vec3_scale(drift_dvec3_difference(target, spring->target), 1 / seconds);
    const drift_vec3 lead = drift_vec3_scale(drift_vec3_subtract(ride, pace), 2 / rate);
    const drift_vec3 gap =
        drift_vec3_subtract(drift_dvec3_difference(spring->position, spring->target), lead);
    const drift_vec3 drift = drift_vec3_subtract(spring->velocity, pace);
    const drift_vec3 slope = drift_vec3_add_scaled(drift, gap, rate);
    const float left = drift_share_left(rate, seconds);
    spring->position = drift_dvec3_offset(
        target, drift_vec3_add_scaled(lead, drift_vec3_add_scaled(gap, slope, seconds), left));
    spring->velocity =
        drift_vec3_add_scaled(pace, drift_vec3_add_scaled(drift, slope, -rate * seconds), left);
    spring->target = target;
}

static void place(drift_rig *rig, const drift_rig_subject *given)
{
    const drift_rig_subject subject = tidied(*given, rig->forward);
    const framing wanted = frame_shot(rig, &subject);
    rig->eye = (drift_rig_spring){wanted.eye, wanted.eye, wanted.eye_ride};
    rig->aim = (drift_rig_spring){wanted.aim, wanted.aim, wanted.aim_ride};
    rig->forward = subject.forward;
    rig->facing = drift_quat_look(subject.forward, subject.up);
    rig->boom.settled = false;
    rig->placed = true;
}

void drift_rig_cut(drift_rig *rig, const drift_rig_shot *shot, const drift_rig_subject *subject)
{
    rig->shot = *shot;
    drift_rig_resume(rig, 0, subject, subject);
}

void drift_rig_resume(drift_rig *rig, double age, const drift_rig_subject *mark,
                      const drift_rig_subject *subject)
{
    rig->age = age;
    rig->mark = *mark;
    place(rig, subject);
}

void drift_rig_snap(drift_rig *rig, const drift_rig_subject *subject)
{
    drift_rig_subject resting = *subject;
    resting.velocity = (drift_vec3){0};
    drift_rig_resume(rig, rig->age, &resting, &resting);
}

drift_camera_pose drift_rig_update(drift_rig *rig, const drift_rig_subject *subject, float seconds,
                                   drift_obstruction obstruction)
{
    if (!rig->placed) {
        drift_rig_resume(rig, 0, subject, subject);
        seconds = 0;
    }
    const drift_rig_subject now = tidied(*subject, rig->forward);
    rig->age += seconds;
    rig->forward = now.forward;
    const framing wanted = frame_shot(rig, &now);
    pull(&rig->eye, wanted.eye, wanted.eye_ride, rig->position_rate, seconds);
    pull(&rig->aim, wanted.aim, wanted.aim_ride, rig->aim_rate, seconds);
    rig->facing = drift_quat_blend(drift_quat_look(now.forward, now.up), rig->facing,
                                   drift_share_left(rig->position_rate, seconds));
    const drift_dvec3 eye = drift_boom_extend(
        &rig->boom, wanted.pivot, drift_dvec3_difference(rig->eye.position, wanted.pivot), seconds,
        obstruction);
    const drift_vec3 top =
        rig->shot.kind == DRIFT_SHOT_OVERHEAD ? (drift_vec3){0, 0, -1} : (drift_vec3){0, 1, 0};
    const drift_quat level = drift_quat_look(drift_dvec3_difference(rig->aim.position, eye),
                                             drift_quat_rotate(rig->facing, top));
    const drift_quat roll = drift_quat_axis_angle(drift_vec3_make(0, 0, -1), rig->shot.roll);
    return (drift_camera_pose){eye, drift_quat_multiply(level, roll), completed(rig->shot).fov};
}

bool drift_rig_shot_is_over(const drift_rig *rig)
{
    return rig->shot.hold > 0 && rig->age >= rig->shot.hold;
}
