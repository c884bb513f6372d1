// A camera on a spline.
#include "drift/cinematic.h"
#include "game/cinema/ranges.h"

#define KEY(member, kind) DRIFT_FIELD(drift_camera_key, member, kind)
static const drift_field fields[] = {
    {KEY(time, F32), DRIFT_SHOW_TIME, .help = "From the start of its path or its shot"},
    {KEY(eye, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .help = "Where the camera is"},
    {KEY(target, DVEC3), DRIFT_POSITION_RANGE, .unit = "m", .help = "What it looks at"},
    {KEY(fov, F32), .initial = {60}, DRIFT_FOV_RANGE,
     .help = "From the top of the picture to the bottom"},
};
DRIFT_DEFINE_SCHEMA("camera_key", drift_camera_key, fields, "A place that a camera passes through.")

static bool check_key(const drift_camera_key *keys, uint32_t index, drift_error *error)
{
    const drift_camera_key *key = &keys[index];
    drift_error cause;
    if (!drift_schema_check(&drift_camera_key_schema, key, &cause)) {
        return drift_fail(error, cause.code, "keys[%u]: %s", index, cause.message);
    }
    if (drift_vec3_length(drift_dvec3_difference(key->target, key->eye)) == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "keys[%u] has its eye at its target", index);
    }
    return index == 0 || key->time > key[-1].time ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "keys[%u] is at %g s, but must come after keys[%u], at %g s", index,
                      key->time, index - 1, key[-1].time);
}

bool drift_camera_path_check(const drift_camera_path *path, drift_error *error)
{
    if (path->key_count == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "keys is empty, but needs at least one");
    }
    for (uint32_t i = 0; i < path->key_count; ++i) {
        if (!check_key(path->keys, i, error)) {
            return false;
        }
    }
    const float span = path->keys[path->key_count - 1].time - path->keys[0].time;
    return path->period == 0 || (path->period > span && path->period <= DRIFT_LONGEST_SHOW) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "period is %g s, but must be 0, or more than the %g s from the first key to "
                      "the last and at most %d",
                      path->period, span, DRIFT_LONGEST_SHOW);
}

typedef struct knot {
    const drift_camera_key *key;
    double time;
} knot;

// Past its ends, a loop has the keys of the laps before and after, and any other path its end key.
static knot knot_at(const drift_camera_path *path, int64_t index)
{
    const int64_t count = path->key_count;
    if (!(path->period > 0)) {
        const drift_camera_key *key = &path->keys[index < 0       ? 0
                                                  : index < count ? index
                                                                  : count - 1];
        return (knot){key, key->time};
    }
    const int64_t lap = index < 0 ? -1 : index / count;
    const drift_camera_key *key = &path->keys[index - lap * count];
    return (knot){key, key->time + (double)lap * path->period};
}

// The last key that is not after that time, or the first.
static uint32_t key_before(const drift_camera_path *path, double time)
{
    uint32_t low = 0;
    uint32_t high = path->key_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(path->keys[middle].time <= time ? &low : &high) = middle;
    }
    return low;
}

static void add_share(drift_dvec3 *sum, drift_dvec3 point, drift_dvec3 origin, double share)
{
    sum->x += (point.x - origin.x) * share;
    sum->y += (point.y - origin.y) * share;
    sum->z += (point.z - origin.z) * share;
}

// A cubic from the second knot to the third. The slope at each is that between its neighbours.
static drift_camera_key join(const knot knots[4], double time)
{
    drift_camera_key key = *knots[1].key;
    const double length = knots[2].time - knots[1].time;
    if (!(length > 0 && time > knots[1].time && knots[0].time <= knots[1].time &&
          knots[2].time <= knots[3].time)) {
        return key;
    }
    const double t = (time - knots[1].time) / length;
    const double leaving = t * (1 - t) * (1 - t) * length / (knots[2].time - knots[0].time);
    const double arriving = t * t * (t - 1) * length / (knots[3].time - knots[1].time);
    const double shares[4] = {-leaving, 0, t * t * (3 - 2 * t) + leaving, arriving};
    double fov = key.fov;
    for (uint32_t i = 0; i < DRIFT_COUNT(shares); ++i) {
        add_share(&key.eye, knots[i].key->eye, knots[1].key->eye, shares[i]);
        add_share(&key.target, knots[i].key->target, knots[1].key->target, shares[i]);
        fov += (knots[i].key->fov - knots[1].key->fov) * shares[i];
    }
    key.fov = drift_clamp((float)fov, DRIFT_NARROWEST_FOV, DRIFT_WIDEST_FOV);
    return key;
}

drift_camera_key drift_camera_path_sample(const drift_camera_path *path, double time)
{
    if (path->key_count == 0) {
        return drift_camera_key_defaults();
    }
    if (path->period > 0) {
        time -= floor((time - path->keys[0].time) / path->period) * path->period;
    }
    const int64_t index = key_before(path, time);
    const knot knots[] = {knot_at(path, index - 1), knot_at(path, index), knot_at(path, index + 1),
                          knot_at(path, index + 2)};
    drift_camera_key key = join(knots, time);
    key.time = (float)time;
    return key;
}

drift_camera_pose drift_camera_key_pose(const drift_camera_key *key, drift_vec3 up)
{
    return (drift_camera_pose){
        key->eye, drift_quat_look(drift_dvec3_difference(key->target, key->eye), up), key->fov};
}
