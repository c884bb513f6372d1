// std/math, std/time, std/bits and drift/random.
#include "drift/math.h"
#include "sim/script/library/library.h"
#include "sim/script/program.h"

#define MILLISECONDS_A_SECOND 1000.0
#define TWO_TO_THE_32 4294967296.0

static double clamp(double x, double low, double high)
{
    return drs_min(high, drs_max(low, x));
}

// Adding a half first would round 0.49999999999999994 up.
static double round_up(double x)
{
    return copysign(x - floor(x) >= 0.5 ? floor(x) + 1 : floor(x), x);
}

static double ease(double t)
{
    return t * t * (3 - 2 * t);
}

static double approach(double from, double to, double step)
{
    return from < to ? drs_min(from + step, to) : drs_max(from - step, to);
}

// The engine's functions keep to finite results. A script's give NaN and infinities as C's do.
static double if_defined(bool defined, double value)
{
    return defined ? value : (double)NAN;
}

static double unbounded(double value)
{
    return fabs(value) == DBL_MAX ? copysign((double)INFINITY, value) : value;
}

static double logarithm(double x)
{
    return x == (double)INFINITY ? x : if_defined(x >= 0, unbounded(drift_log(x)));
}

static double power(double base, double exponent)
{
    if (base == 1 || exponent == 0 || (base == -1 && isinf(exponent))) {
        return 1;
    }
    const bool whole = floor(exponent) == exponent;
    if (isnan(base) || isnan(exponent) || (base < 0 && isfinite(base) && !whole)) {
        return (double)NAN;
    }
    const bool extreme = base == 0 || isinf(base) || isinf(exponent);
    const double size = !extreme ? unbounded(drift_pow(fabs(base), exponent))
                        : (fabs(base) > 1) == (exponent > 0) ? (double)INFINITY
                                                             : 0;
    return signbit(base) && fabs(fmod(exponent, 2)) == 1 ? -size : size;
}

static double angle_of(double y, double x)
{
    if (isnan(y) || isnan(x)) {
        return (double)NAN;
    }
    const bool diagonal = isinf(y) && isinf(x);
    const double across = diagonal || (y == 0 && x == 0) ? copysign(1, x) : x;
    return copysign(drift_atan2(diagonal ? 1 : fabs(y), across), y);
}

static double smoothstep(double low, double high, double x)
{
    return low == high ? x >= low : ease(clamp((x - low) / (high - low), 0, 1));
}

DRS_FUNCTION(call_exp, number, if_defined(!isnan(a[0].number), unbounded(drift_exp(a[0].number))))
DRS_FUNCTION(call_log, number, logarithm(a[0].number))
DRS_FUNCTION(call_pow, number, power(a[0].number, a[1].number))
DRS_FUNCTION(call_sin, number, if_defined(isfinite(a[0].number), drift_sin(a[0].number)))
DRS_FUNCTION(call_cos, number, if_defined(isfinite(a[0].number), drift_cos(a[0].number)))
DRS_FUNCTION(call_tan, number, if_defined(isfinite(a[0].number), drift_tan(a[0].number)))
DRS_FUNCTION(call_asin, number, if_defined(fabs(a[0].number) <= 1, drift_asin(a[0].number)))
DRS_FUNCTION(call_acos, number, if_defined(fabs(a[0].number) <= 1, drift_acos(a[0].number)))
DRS_FUNCTION(call_atan, number, angle_of(a[0].number, 1))
DRS_FUNCTION(call_atan2, number, angle_of(a[0].number, a[1].number))
DRS_FUNCTION(call_abs, number, fabs(a[0].number))
DRS_FUNCTION(call_min, number, drs_min(a[0].number, a[1].number))
DRS_FUNCTION(call_max, number, drs_max(a[0].number, a[1].number))
DRS_FUNCTION(call_pi, number, DRIFT_PI)
DRS_FUNCTION(call_clamp, number, clamp(a[0].number, a[1].number, a[2].number))
DRS_FUNCTION(call_lerp, number, a[0].number + (a[1].number - a[0].number) * a[2].number)
DRS_FUNCTION(call_round, number, round_up(a[0].number))
DRS_FUNCTION(call_trunc, number, trunc(a[0].number))
DRS_FUNCTION(call_sign, number, a[0].number > 0 ? 1 : a[0].number < 0 ? -1 : a[0].number)
DRS_FUNCTION(call_smoothstep, number, smoothstep(a[0].number, a[1].number, a[2].number))
DRS_FUNCTION(call_approach, number, approach(a[0].number, a[1].number, a[2].number))
DRS_FUNCTION(call_wrap_angle, number, remainder(a[0].number, 2 * DRIFT_PI))
DRS_FUNCTION(call_is_finite, truth, isfinite(a[0].number))

// The compiler makes each of the first six an operation, for floats.
static const drift_script_function math_functions[] = {
    {"sqrt(x: float) -> float", "pure", NULL, "The square root"},
    {"abs(x: float) -> float", "pure", call_abs, "Without its sign. It takes whole numbers too"},
    {"floor(x: float) -> float", "pure", NULL, "The whole number at or below it"},
    {"ceil(x: float) -> float", "pure", NULL, "The whole number at or above it"},
    {"min(a: float, b: float) -> float", "pure", call_min,
     "The lesser, of whole numbers too; NaN if either is"},
    {"max(a: float, b: float) -> float", "pure", call_max, "The greater, likewise"},
    {"round(x: float) -> float", "pure", call_round, "The nearest whole number; a half goes up"},
    {"trunc(x: float) -> float", "pure", call_trunc, "Without its fraction"},
    {"sign(x: float) -> float", "pure", call_sign, "-1, 0 or 1"},
    {"clamp(x: float, low: float, high: float) -> float", "pure", call_clamp,
     "Kept from low to high. It takes whole numbers too"},
    {"lerp(a: float, b: float, t: float) -> float", "pure", call_lerp,
     "a at 0 and b at 1, and on past them"},
    {"smoothstep(low: float, high: float, x: float) -> float", "pure", call_smoothstep,
     "From 0 at low to 1 at high, gently at both"},
    {"approach(from: float, to: float, step: float) -> float", "pure", call_approach,
     "A step nearer, and never past"},
    {"exp(x: float) -> float", "pure", call_exp, "e to the power x"},
    {"log(x: float) -> float", "pure", call_log, "The natural logarithm"},
    {"pow(base: float, exponent: float) -> float", "pure", call_pow, "base to that power"},
    {"pi() -> float", "pure", call_pi, "Half a turn, as `180deg` is"},
    {"sin(angle: float) -> float", "pure", call_sin, "The sine"},
    {"cos(angle: float) -> float", "pure", call_cos, "The cosine"},
    {"tan(angle: float) -> float", "pure", call_tan, "The tangent"},
    {"asin(x: float) -> float", "pure", call_asin, "The angle with that sine"},
    {"acos(x: float) -> float", "pure", call_acos, "The angle with that cosine"},
    {"atan(x: float) -> float", "pure", call_atan, "The angle with that tangent"},
    {"atan2(y: float, x: float) -> float", "pure", call_atan2,
     "The angle of a point, from the x axis"},
    {"wrapAngle(angle: float) -> float", "pure", call_wrap_angle,
     "The same direction, within half a turn of 0"},
    {"isFinite(x: float) -> bool", "pure", call_is_finite,
     "Whether it is neither infinite nor NaN"},
};
const drift_script_library drs_math = {"std/math", .functions = math_functions,
                                       .function_count = DRIFT_COUNT(math_functions)};

DRS_FUNCTION(call_seconds, number, a[0].number)
DRS_FUNCTION(call_milliseconds, number, MILLISECONDS_A_SECOND *a[0].number)
DRS_FUNCTION(call_progress, number, a[1].number == 0 ? 1 : clamp(a[0].number / a[1].number, 0, 1))

static const drift_script_function duration_functions[] = {
    {"seconds(duration: float) -> float", "pure", call_seconds, "Itself"},
    {"milliseconds(duration: float) -> float", "pure", call_milliseconds, "A thousand times it"},
    {"progress(elapsed: float, total: float) -> float", "pure", call_progress,
     "Their ratio, from 0 to 1; 1 if the total is 0"},
};
const drift_script_library drs_durations = {"std/time", .functions = duration_functions,
                                            .function_count = DRIFT_COUNT(duration_functions)};

static uint32_t bits_of(drift_script_value value)
{
    return (uint32_t)value.number;
}

DRS_FUNCTION(call_and, number, bits_of(a[0]) & bits_of(a[1]))
DRS_FUNCTION(call_or, number, bits_of(a[0]) | bits_of(a[1]))
DRS_FUNCTION(call_xor, number, bits_of(a[0]) ^ bits_of(a[1]))
DRS_FUNCTION(call_not, number, ~bits_of(a[0]))
DRS_FUNCTION(call_left, number, a[1].number < 32 ? bits_of(a[0]) << bits_of(a[1]) : 0)
DRS_FUNCTION(call_right, number, a[1].number < 32 ? bits_of(a[0]) >> bits_of(a[1]) : 0)

static const drift_script_function bit_functions[] = {
    {"and(a: u32, b: u32) -> u32", "pure", call_and, "The bits that both have"},
    {"or(a: u32, b: u32) -> u32", "pure", call_or, "The bits that either has"},
    {"xor(a: u32, b: u32) -> u32", "pure", call_xor, "The bits that only one has"},
    {"not(a: u32) -> u32", "pure", call_not, "The bits that it lacks"},
    {"shiftLeft(a: u32, places: u32) -> u32", "pure", call_left, "Bits that pass the top are lost"},
    {"shiftRight(a: u32, places: u32) -> u32", "pure", call_right,
     "Bits that pass the bottom are lost"},
};
const drift_script_library drs_bits = {"std/bits", .functions = bit_functions,
                                       .function_count = DRIFT_COUNT(bit_functions)};

// The first output of mulberry32, by Tommy Ettinger.
static double scatter(drift_script_value seed)
{
    uint32_t bits = bits_of(seed) + 0x6D2B79F5u;
    bits = (bits ^ bits >> 15) * (bits | 1);
    bits ^= bits + (bits ^ bits >> 7) * (bits | 61);
    return (bits ^ bits >> 14) / TWO_TO_THE_32;
}

DRS_FUNCTION(call_unit, number, scatter(a[0]))
DRS_FUNCTION(call_range, number, a[1].number + scatter(a[0]) * (a[2].number - a[1].number))
DRS_FUNCTION(call_index, number, floor(scatter(a[0]) * a[1].number))

static const drift_script_function random_functions[] = {
    {"unit(seed: u32) -> f32", "pure", call_unit, "From 0 to 1, and always the same for one seed"},
    {"range(seed: u32, low: f32, high: f32) -> f32", "pure", call_range, "From low to high"},
    {"index(seed: u32, count: u32) -> u32", "pure", call_index, "Below count; 0 if that is 0"},
};
const drift_script_library drift_script_random = {"drift/random", .functions = random_functions,
                                                  .function_count = DRIFT_COUNT(random_functions),
                                                  .source = drs_random_source};
