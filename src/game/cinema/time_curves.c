// Stretches of time that run unevenly, and end when they would have.
#include "drift/cinematic.h"
#include "game/cinema/ranges.h"

static const char *const kinds[] = {"hold", "ramp", "stutter", "reverse", NULL};

#define CURVE(member, kind) DRIFT_FIELD(drift_time_curve, member, kind)
static const drift_field fields[] = {
    {CURVE(kind, ENUM), .choices = kinds,
     .help = "Stand still, start slowly, go in jerks or run backward; and then catch up"},
    {CURVE(start, F32), DRIFT_SHOW_TIME, .help = "When it begins"},
    {CURVE(length, F32), .initial = {1}, DRIFT_RANGE(0.001, DRIFT_LONGEST_SHOW), .unit = "s",
     .help = "After which the time is what it would have been"},
    {CURVE(amount, F32), .initial = {0.5}, DRIFT_RANGE(0, 0.95), .help = "0 changes nothing"},
    {CURVE(steps, U32), .initial = {4}, DRIFT_RANGE(1, 1000), .help = "Of a stutter"},
};
DRIFT_DEFINE_SCHEMA("time_curve", drift_time_curve, fields, "A stretch of time that runs unevenly.")

bool drift_time_curves_check(const drift_time_curve *curves, uint32_t count, drift_error *error)
{
    for (uint32_t i = 0; i < count; ++i) {
        drift_error cause;
        if (!drift_schema_check(&drift_time_curve_schema, &curves[i], &cause)) {
            return drift_fail(error, cause.code, "curves[%u]: %s", i, cause.message);
        }
        const float free_from = i > 0 ? curves[i - 1].start + curves[i - 1].length : 0;
        if (curves[i].start < free_from - DRIFT_TIME_SLACK(free_from)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "curves[%u] starts at %g s, before curves[%u] ends, at %g s", i,
                              curves[i].start, i - 1, free_from);
        }
    }
    return true;
}

static double held(double share, double amount)
{
    return share <= amount ? 0 : (share - amount) / (1 - amount);
}

static double reversed(double share, double amount)
{
    const double thirds = 3 * share;
    if (thirds < 1) {
        return share;
    }
    return (thirds < 2 ? 1 - amount * (thirds - 1) : 1 - amount + (2 + amount) * (thirds - 2)) / 3;
}

// From 0 to 1, as `share` is.
static double shaped(const drift_time_curve *curve, double share)
{
    const double steps = drift_max_u32(curve->steps, 1);
    const double step = floor(share * steps);
    switch (curve->kind) {
    case DRIFT_TIME_RAMP:
        return share * (1 - curve->amount * (1 - share * share));
    case DRIFT_TIME_STUTTER:
        return (step + held(share * steps - step, curve->amount)) / steps;
    case DRIFT_TIME_REVERSE:
        return reversed(share, curve->amount);
    default:
        return held(share, curve->amount);
    }
}

double drift_time_curves_apply(const drift_time_curve *curves, uint32_t count, double time)
{
    for (uint32_t i = 0; i < count; ++i) {
        const double into = time - curves[i].start;
        if (into > 0 && into < curves[i].length) {
            return curves[i].start + curves[i].length * shaped(&curves[i], into / curves[i].length);
        }
    }
    return time;
}
