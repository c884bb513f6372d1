// std/vector, and the operators on rotations. They work in doubles, so a position keeps its bits.
#include "drift/math.h"
#include "sim/script/library/library.h"
#include "sim/script/runtime/runtime.h"

#include <string.h>

enum {
    LANES = 4, // those that a vector lacks are 0
    W = 3,
};

#define NEARLY_ALIGNED 0.9995 // as a cosine, past which a blend of rotations is a straight one

typedef struct lanes {
    double at[LANES];
} lanes;

static lanes lanes_of(const drift_script_value *value)
{
    return (lanes){{value->vector[0], value->vector[1], value->vector[2], value->vector[W]}};
}

static double dot(lanes a, lanes b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2] + a.at[W] * b.at[W];
}

static lanes mix(lanes a, double of_a, lanes b, double of_b)
{
    for (uint32_t i = 0; i < LANES; ++i) {
        a.at[i] = a.at[i] * of_a + b.at[i] * of_b;
    }
    return a;
}

static lanes scale(lanes a, double factor)
{
    return (lanes){{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor, a.at[W] * factor}};
}

static double length(lanes a)
{
    return sqrt(dot(a, a));
}

static lanes normalize(lanes a)
{
    const double size = length(a);
    return size > 0 ? (lanes){{a.at[0] / size, a.at[1] / size, a.at[2] / size, a.at[W] / size}} : a;
}

static lanes limit(lanes a, double longest)
{
    return length(a) > longest ? scale(normalize(a), longest) : a;
}

static lanes cross(lanes a, lanes b)
{
    return (lanes){{a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                    a.at[0] * b.at[1] - a.at[1] * b.at[0], 0}};
}

static lanes compose(lanes a, lanes b)
{
    lanes both = mix(mix(b, a.at[W], a, b.at[W]), 1, cross(a, b), 1);
    both.at[W] = a.at[W] * b.at[W] - a.at[0] * b.at[0] - a.at[1] * b.at[1] - a.at[2] * b.at[2];
    return both;
}

static lanes axis_angle(lanes axis, double angle)
{
    lanes turn = scale(normalize(axis), drift_sin(angle / 2));
    turn.at[W] = length(axis) > 0 ? drift_cos(angle / 2) : 1;
    return turn;
}

static lanes slerp(lanes a, lanes b, double t)
{
    b = dot(a, b) < 0 ? scale(b, -1) : b;
    if (dot(a, b) > NEARLY_ALIGNED) {
        return normalize(mix(a, 1 - t, b, t));
    }
    const double angle = drift_acos(dot(a, b));
    return normalize(mix(a, drift_sin((1 - t) * angle), b, drift_sin(t * angle)));
}

static lanes approach(lanes from, lanes to, double step)
{
    const lanes way = mix(to, 1, from, -1);
    return length(way) > step ? mix(from, 1, normalize(way), step) : to;
}

static drift_vec3 direction(const drift_script_value *value)
{
    const lanes unit = normalize(lanes_of(value));
    return drift_vec3_make((float)unit.at[0], (float)unit.at[1], (float)unit.at[2]);
}

static lanes from_quat(drift_quat q)
{
    return (lanes){{q.x, q.y, q.z, q.w}};
}

DRS_SERVICE(compose)
{
    lanes both[2];
    memcpy(both, words, sizeof(both));
    both[0] = compose(both[0], both[1]);
    memcpy(words, both, sizeof(lanes));
}

DRS_SERVICE(rotate)
{
    lanes turn;
    memcpy(&turn, words, sizeof(turn));
    const lanes point = {{words[LANES].real, words[LANES + 1].real, words[LANES + 2].real, 0}};
    const lanes twice = scale(cross(turn, point), 2);
    const lanes turned = mix(mix(point, 1, twice, turn.at[W]), 1, cross(turn, twice), 1);
    memcpy(words, &turned, W * sizeof(*words));
}

#define VECTOR_FUNCTION(name, value)                                                               \
    static bool name(drift_script_call *call)                                                      \
    {                                                                                              \
        const drift_script_value *a = call->arguments;                                             \
        const lanes result = (value);                                                              \
        memcpy(call->result.vector, result.at, sizeof(result));                                    \
        return true;                                                                               \
    }

DRS_FUNCTION(call_dot, number, dot(lanes_of(a), lanes_of(a + 1)))
DRS_FUNCTION(call_length, number, length(lanes_of(a)))
DRS_FUNCTION(call_distance, number, length(mix(lanes_of(a), 1, lanes_of(a + 1), -1)))
VECTOR_FUNCTION(call_normalize, normalize(lanes_of(a)))
VECTOR_FUNCTION(call_limit, limit(lanes_of(a), a[1].number))
VECTOR_FUNCTION(call_lerp, mix(lanes_of(a), 1 - a[2].number, lanes_of(a + 1), a[2].number))
VECTOR_FUNCTION(call_approach, approach(lanes_of(a), lanes_of(a + 1), a[2].number))
VECTOR_FUNCTION(call_reflect,
                mix(lanes_of(a), 1, lanes_of(a + 1), -2 * dot(lanes_of(a), lanes_of(a + 1))))
VECTOR_FUNCTION(call_cross, cross(lanes_of(a), lanes_of(a + 1)))
VECTOR_FUNCTION(call_axis_angle, axis_angle(lanes_of(a), a[1].number))
VECTOR_FUNCTION(call_yaw_pitch,
                from_quat(drift_quat_yaw_pitch((float)a[0].number, (float)a[1].number)))
VECTOR_FUNCTION(call_yaw, from_quat(drift_quat_yaw_pitch((float)a[0].number, 0)))
VECTOR_FUNCTION(call_look, from_quat(drift_quat_look(direction(a), direction(a + 1))))
VECTOR_FUNCTION(call_inverse,
                ((lanes){{-a->vector[0], -a->vector[1], -a->vector[2], a->vector[W]}}))
VECTOR_FUNCTION(call_slerp, slerp(lanes_of(a), lanes_of(a + 1), a[2].number))

static const drift_script_function functions[] = {
    {"dot(a: vector, b: vector) -> float", "pure", call_dot,
     "The sum of the products of their parts"},
    {"length(v: vector) -> float", "pure", call_length, "How long it is"},
    {"distance(a: vector, b: vector) -> float", "pure", call_distance, "From one to the other"},
    {"normalize(v: vector) -> vector", "pure", call_normalize, "Of length 1; zero stays zero"},
    {"limit(v: vector, longest: float) -> vector", "pure", call_limit,
     "Shortened, if it is longer"},
    {"lerp(a: vector, b: vector, t: float) -> vector", "pure", call_lerp, "a at 0 and b at 1"},
    {"approach(from: vector, to: vector, step: float) -> vector", "pure", call_approach,
     "A step nearer, and never past"},
    {"reflect(v: vector, normal: vector) -> vector", "pure", call_reflect,
     "Bounced off a surface, whose normal has length 1"},
    {"cross(a: Vec3, b: Vec3) -> Vec3", "pure", call_cross,
     "At right angles to both, by the right hand"},
    {"axisAngle(axis: Vec3, angle: float) -> Quat", "pure", call_axis_angle,
     "A turn about an axis, by the right hand"},
    {"yaw(angle: float) -> Quat", "pure", call_yaw, "Turns -Z toward +X. `yaw(0)` is no turn"},
    {"yawPitch(yaw: float, pitch: float) -> Quat", "pure", call_yaw_pitch,
     "Turns -Z toward +X by the yaw, and up by the pitch"},
    {"look(forward: Vec3, up: Vec3) -> Quat", "pure", call_look, "Turns -Z to face that way"},
    {"inverse(turn: Quat) -> Quat", "pure", call_inverse, "The turn that undoes it"},
    {"slerp(a: Quat, b: Quat, t: float) -> Quat", "pure", call_slerp,
     "From a at 0 to b at 1, the short way and at a steady rate"},
};
const drift_script_library drs_vectors = {"std/vector", .functions = functions,
                                          .function_count = DRIFT_COUNT(functions)};
