// What an insert's description may hold, and how it may change.
#include "view/audio/inserts/kinds.h"

#define SLOWEST_CUTOFF 320.0 // Hz
#define FASTEST_CUTOFF 18000.0
#define SHORTEST_REVERB 0.1f // seconds

static const char *const types[DRIFT_INSERT_TYPE_COUNT + 1] = {
    "low_pass", "high_pass", "band_pass",   "notch",      "peak", "low_shelf", "high_shelf",
    "delay",    "reverb",    "convolution", "compressor", "lift", "slam",      NULL};

#define FIELD(member, kind) DRIFT_FIELD(drift_insert_desc, member, kind)
static const drift_field fields[] = {
    {FIELD(type, ENUM), .choices = types, .help = "What it does; each reads only its own fields"},
    {FIELD(frequency, F32), .initial = {1000}, DRIFT_RANGE(10, DRIFT_OPEN_FREQUENCY), .unit = "Hz",
     .help = "A filter's corner or middle"},
    {FIELD(q, F32), .initial = {0.7071}, DRIFT_RANGE(0.1, 40),
     .help = "How narrow or resonant a filter is"},
    {FIELD(decibels, F32), DRIFT_RANGE(-60, 36), .unit = "dB",
     .help = "The gain of a peak or a shelf, or that added after a compressor"},
    {FIELD(seconds, F32), .initial = {1}, DRIFT_RANGE(0.001, 30), .unit = "s",
     .help = "Between echoes, or for a reverb or a convolution's noise to fall by 60 dB"},
    {FIELD(feedback, F32), .initial = {0.34}, DRIFT_RANGE(0, 0.98),
     .help = "Each echo's level, as a share of the last"},
    {FIELD(damping, F32), .initial = {0.5}, DRIFT_RANGE(0, 1),
     .help = "How much sooner the treble of echoes or of a reverb dies"},
    {FIELD(wet, F32), .initial = {1}, DRIFT_RANGE(0, 10),
     .help = "The level of the echoes or the reverb"},
    {FIELD(dry, F32), DRIFT_RANGE(0, 10),
     .help = "The level of what a delay, a reverb or a convolution is given"},
    {FIELD(threshold, F32), .initial = {-18}, DRIFT_RANGE(-80, 0), .unit = "dB",
     .help = "The peak level above which a compressor acts"},
    {FIELD(ratio, F32), .initial = {4}, DRIFT_RANGE(1, 100),
     .help = "Decibels into a compressor for each that comes out"},
    {FIELD(attack, F32), .initial = {0.005}, DRIFT_RANGE(0, 1), .unit = "s",
     .help = "The time constant with which a compressor turns down"},
    {FIELD(release, F32), .initial = {0.15}, DRIFT_RANGE(0.001, 5), .unit = "s",
     .help = "The time constant with which it recovers"},
    {FIELD(amount, F32), DRIFT_RANGE(0, 1), .help = "How much lift there is"},
    {FIELD(seed, U32), .initial = {1}, .help = "Chooses a convolution's noise"},
};
DRIFT_DEFINE_SCHEMA("insert", drift_insert_desc, fields, "What a bus does to its sound")

float drift_cutoff_for_speed(float speed)
{
    const double ratio = FASTEST_CUTOFF / SLOWEST_CUTOFF;
    return (float)(SLOWEST_CUTOFF * drift_pow(ratio, drift_clamp(speed, 0, 1)));
}

bool drift_insert_desc_check(const drift_insert_desc *desc, drift_error *error)
{
    if (!drift_schema_check(&drift_insert_desc_schema, desc, error)) {
        return false;
    }
    const bool delay = desc->type == DRIFT_INSERT_DELAY;
    const bool convolution = desc->type == DRIFT_INSERT_CONVOLUTION;
    if ((delay || convolution) && desc->seconds > DRIFT_LONGEST_KEPT) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "insert.seconds is %g, but a %s's must be at most %g", desc->seconds,
                          types[desc->type], DRIFT_LONGEST_KEPT);
    }
    if ((convolution || desc->type == DRIFT_INSERT_REVERB) && desc->seconds < SHORTEST_REVERB) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "insert.seconds is %g, but a %s's must be at least %g", desc->seconds,
                          types[desc->type], SHORTEST_REVERB);
    }
    return true;
}

bool drift_processor_check_change(const drift_insert_desc *built, const drift_insert_desc *wanted,
                                  drift_error *error)
{
    if (!drift_insert_desc_check(wanted, error)) {
        return false;
    }
    if (wanted->type != built->type) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "insert.type cannot change from %s to %s: add another insert",
                          types[built->type], types[wanted->type]);
    }
    if (built->type == DRIFT_INSERT_DELAY && wanted->seconds > drift_delay_room(built)) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "insert.seconds is %g, but this delay was made with room for %g",
                          wanted->seconds, drift_delay_room(built));
    }
    if (built->type == DRIFT_INSERT_CONVOLUTION &&
        (wanted->seconds != built->seconds || wanted->damping != built->damping ||
         wanted->seed != built->seed)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "a convolution's seconds, damping and seed cannot change: add another "
                          "insert, or use a reverb");
    }
    return true;
}
