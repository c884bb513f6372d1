// What a cinematic shows at each time, and what may be wrong with one.
#include "drift/cinematic.h"

#include "game/cinema/ranges.h"

#define LINE_FADE 0.25f // seconds

static bool check_move(const drift_cinematic_shot *shot, uint32_t index, float end,
                       drift_error *error)
{
    drift_error cause;
    if (!drift_camera_path_check(&(drift_camera_path){shot->keys, shot->key_count, 0}, &cause)) {
        return drift_fail(error, cause.code, "shots[%u].%s", index, cause.message);
    }
    if (drift_vec3_length(drift_dvec3_difference(shot->target, shot->eye)) != 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "shots[%u] has keys, so it cannot have an eye or a target too", index);
    }
    if (!(shot->ease >= 0 && shot->ease <= 1)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "shots[%u].ease is %g, but must be from 0 to 1", index, shot->ease);
    }
    const uint32_t last = shot->key_count - 1;
    return shot->start + shot->keys[last].time <= end + DRIFT_TIME_SLACK(end) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "shots[%u].keys[%u] is at %g s, beyond its shot, which lasts %g s; a key is "
                      "timed from its shot's start",
                      index, last, shot->keys[last].time, end - shot->start);
}

static bool check_fixed(const drift_cinematic_shot *shot, uint32_t index, drift_error *error)
{
    const drift_camera_key key = {shot->eye, shot->target, 0, shot->fov};
    if (drift_vec3_length(drift_dvec3_difference(shot->target, shot->eye)) == 0) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "shots[%u] needs keys, or an eye and a target that differ", index);
    }
    drift_error cause;
    return drift_schema_check(&drift_camera_key_schema, &key, &cause) ||
           drift_fail(error, cause.code, "shots[%u]: %s", index, cause.message);
}

static bool check_start(const drift_cinematic *cinematic, uint32_t index, drift_error *error)
{
    const drift_cinematic_shot *shot = &cinematic->shots[index];
    if (index == 0) {
        return shot->start == 0 ||
               drift_fail(error, DRIFT_ERROR_ARGUMENT, "shots[0] starts at %g s, but must at 0",
                          shot->start);
    }
    if (!(shot->start > shot[-1].start)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "shots[%u] starts at %g s, but must come after shots[%u], at %g s", index,
                          shot->start, index - 1, shot[-1].start);
    }
    return shot->start < cinematic->duration ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "shots[%u] starts at %g s, but the duration is %g s", index, shot->start,
                      cinematic->duration);
}

static bool check_shots(const drift_cinematic *cinematic, drift_error *error)
{
    bool sound = true;
    // First, or disorder would be taken for keys that lie beyond their shot.
    for (uint32_t i = 0; sound && i < cinematic->shot_count; ++i) {
        sound = check_start(cinematic, i, error);
    }
    for (uint32_t i = 0; sound && i < cinematic->shot_count; ++i) {
        const drift_cinematic_shot *shot = &cinematic->shots[i];
        const float end = i + 1 < cinematic->shot_count ? shot[1].start : cinematic->duration;
        sound = shot->key_count > 0 ? check_move(shot, i, end, error) : check_fixed(shot, i, error);
    }
    return sound;
}

static bool check_line(const drift_cinematic *cinematic, uint32_t index, drift_error *error)
{
    const drift_cinematic_line *line = &cinematic->lines[index];
    if (!line->text || !*line->text) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "lines[%u] has no text", index);
    }
    if (!(line->start >= 0 && line->end > line->start && line->end <= cinematic->duration)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "lines[%u] is from %g to %g s, but must end after it starts, and within "
                          "the duration of %g s",
                          index, line->start, line->end, cinematic->duration);
    }
    return index == 0 || line->start >= line[-1].end ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "lines[%u] starts at %g s, before lines[%u] ends, at %g s", index,
                      line->start, index - 1, line[-1].end);
}

static bool check_curves(const drift_cinematic *cinematic, drift_error *error)
{
    const uint32_t count = cinematic->curve_count;
    if (!drift_time_curves_check(cinematic->curves, count, error)) {
        return false;
    }
    const float end =
        count > 0 ? cinematic->curves[count - 1].start + cinematic->curves[count - 1].length : 0;
    return end <= cinematic->duration + DRIFT_TIME_SLACK(end) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "curves[%u] ends at %g s, but the duration is %g s", count - 1, end,
                      cinematic->duration);
}

bool drift_cinematic_check(const drift_cinematic *cinematic, drift_error *error)
{
    if (!(cinematic->duration > 0 && cinematic->duration <= DRIFT_LONGEST_SHOW)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "duration is %g s, but must be above 0 and at most %d",
                          cinematic->duration, DRIFT_LONGEST_SHOW);
    }
    bool sound = check_shots(cinematic, error);
    for (uint32_t i = 0; sound && i < cinematic->line_count; ++i) {
        sound = check_line(cinematic, i, error);
    }
    return sound && check_curves(cinematic, error);
}

static drift_camera_key camera_of(const drift_cinematic_shot *shot, double age)
{
    if (shot->key_count == 0) {
        return (drift_camera_key){shot->eye, shot->target, (float)age, shot->fov};
    }
    const double first = shot->keys[0].time;
    const double span = shot->keys[shot->key_count - 1].time - first;
    if (age > first && age < first + span) {
        const double share = (age - first) / span;
        age += shot->ease * span * (share * share * (3 - 2 * share) - share);
    }
    return drift_camera_path_sample(&(drift_camera_path){shot->keys, shot->key_count, 0}, age);
}

drift_cinematic_moment drift_cinematic_sample(const drift_cinematic *cinematic, double time)
{
    drift_cinematic_moment moment = {
        .shot = DRIFT_NONE, .line = DRIFT_NONE, .finished = time >= cinematic->duration};
    time = moment.finished ? cinematic->duration : time > 0 ? time : 0;
    const double shown = drift_time_curves_apply(cinematic->curves, cinematic->curve_count, time);
    for (uint32_t i = 0; i < cinematic->shot_count; ++i) {
        moment.shot = i == 0 || cinematic->shots[i].start <= shown ? i : moment.shot;
    }
    if (moment.shot != DRIFT_NONE) {
        moment.shot_age = shown - cinematic->shots[moment.shot].start;
        moment.camera = camera_of(&cinematic->shots[moment.shot], moment.shot_age);
    }
    for (uint32_t i = 0; i < cinematic->line_count; ++i) {
        const drift_cinematic_line *line = &cinematic->lines[i];
        if (time >= line->start && time < line->end) {
            const float inside = drift_min((float)(time - line->start), (float)(line->end - time));
            const float fade = drift_min(LINE_FADE, (line->end - line->start) / 4);
            moment.line = i;
            moment.line_opacity = drift_min(inside / fade, 1);
        }
    }
    return moment;
}
