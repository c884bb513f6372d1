// Each function reduces its argument to a short interval and sums a power series there. The C
// library serves only for floor, fmod, frexp and ldexp, whose results are exact by definition.
#include "drift/math.h"

// Each constant is split so that a whole number times a leading part is exact.
#define HALF_PI_1 1.57079632673412561417e+00
#define HALF_PI_2 6.07710050630396597660e-11
#define HALF_PI_3 2.02226624879595063154e-21
#define LOG_2_HIGH 6.93147180369123816490e-01
#define LOG_2_LOW 1.90821492927058770002e-10

#define HALF_PI_REMAINDER 6.12323399573676603587e-17 // what DRIFT_PI / 2 lacks
#define LARGEST_EXACT_ANGLE 1.6e6
#define LARGEST_EXPONENT 709.782712893384
#define SMALLEST_EXPONENT (-745.2)
#define LARGEST_MULTIPLIED_POWER 16
#define SQUARE_ROOT_OF_HALF 0.70710678118654752440

static double polynomial(const double *coefficients, uint32_t count, double x)
{
    double sum = 0;
    while (count > 0) {
        sum = sum * x + coefficients[--count];
    }
    return sum;
}

static double sin_near_zero(double x)
{
    static const double terms[] = {
        -1.0 / 6,        1.0 / 120,        -1.0 / 5040,          1.0 / 362880,
        -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000, 1.0 / 355687428096000,
    };
    return x + x * (x * x) * polynomial(terms, DRIFT_COUNT(terms), x * x);
}

static double cos_near_zero(double x)
{
    static const double terms[] = {
        1.0 / 24,        -1.0 / 720,         1.0 / 40320,          -1.0 / 3628800,
        1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000,
    };
    const double square = x * x;
    return 1 - (square / 2 - square * square * polynomial(terms, DRIFT_COUNT(terms), square));
}

// The sine of `angle` plus a number of quarter turns.
static double shifted_sin(double angle, uint32_t quarter_turns)
{
    if (!isfinite(angle)) {
        return 0;
    }
    if (fabs(angle) > LARGEST_EXACT_ANGLE) {
        angle = fmod(angle, 2 * DRIFT_PI);
    }
    const double turns = floor(angle * (2 / DRIFT_PI) + 0.5);
    const double coarse = angle - turns * HALF_PI_1;
    const double head = coarse - turns * HALF_PI_2;
    const double lost_in_rounding = (coarse - head) - turns * HALF_PI_2;
    const double rest = head + (lost_in_rounding - turns * HALF_PI_3);
    const uint32_t quadrant = (uint32_t)(int32_t)turns + quarter_turns;
    const double value = quadrant & 1 ? cos_near_zero(rest) : sin_near_zero(rest);
    return quadrant & 2 ? -value : value;
}

double drift_sin(double angle)
{
    return shifted_sin(angle, 0);
}

double drift_cos(double angle)
{
    return shifted_sin(angle, 1);
}

double drift_tan(double angle)
{
    return isfinite(angle) ? drift_sin(angle) / drift_cos(angle) : 0;
}

// For a ratio from 0 to 1.
static double atan_of_fraction(double ratio)
{
    static const double at_quarters[] = {
        0, 0.24497866312686415417, 0.46364760900080611621, 0.64350110879328438680, DRIFT_PI / 4,
    };
    static const double terms[] = {
        -1.0 / 3, 1.0 / 5,   -1.0 / 7, 1.0 / 9,   -1.0 / 11, 1.0 / 13,  -1.0 / 15,
        1.0 / 17, -1.0 / 19, 1.0 / 21, -1.0 / 23, 1.0 / 25,  -1.0 / 27,
    };
    const int quarter = (int)(ratio * 4);
    const double known = quarter / 4.0;
    const double x = (ratio - known) / (1 + ratio * known);
    return at_quarters[quarter] + (x + x * (x * x) * polynomial(terms, DRIFT_COUNT(terms), x * x));
}

double drift_atan2(double y, double x)
{
    const bool steep = fabs(y) > fabs(x);
    const double ratio = steep ? fabs(x / y) : fabs(y / x);
    double angle = ratio <= 1 ? atan_of_fraction(ratio) : 0;
    if (steep) {
        angle = DRIFT_PI / 2 + (HALF_PI_REMAINDER + (x < 0 ? angle : -angle));
    } else if (x < 0) {
        angle = DRIFT_PI + (2 * HALF_PI_REMAINDER - angle);
    }
    return y < 0 ? -angle : angle;
}

static double other_side(double side)
{
    return fabs(side) < 1 ? sqrt((1 - side) * (1 + side)) : 0;
}

double drift_asin(double x)
{
    return drift_atan2(x, other_side(x));
}

double drift_acos(double x)
{
    return drift_atan2(other_side(x), x);
}

double drift_exp(double x)
{
    static const double terms[] = {
        1.0 / 2,     1.0 / 6,      1.0 / 24,      1.0 / 120,      1.0 / 720,       1.0 / 5040,
        1.0 / 40320, 1.0 / 362880, 1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
    };
    if (!(x > SMALLEST_EXPONENT)) {
        return 0;
    }
    if (x >= LARGEST_EXPONENT) {
        return DBL_MAX;
    }
    const double doublings = floor(x / (LOG_2_HIGH + LOG_2_LOW) + 0.5);
    const double rest = x - doublings * LOG_2_HIGH - doublings * LOG_2_LOW;
    const double tail = rest * rest * polynomial(terms, DRIFT_COUNT(terms), rest);
    return ldexp(1 + (rest + tail), (int)doublings);
}

double drift_log(double x)
{
    static const double terms[] = {
        2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11, 2.0 / 13,
        2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21, 2.0 / 23,
    };
    if (!(x > 0)) {
        return -DBL_MAX;
    }
    int doublings;
    double mantissa = frexp(x < DBL_MAX ? x : DBL_MAX, &doublings);
    if (mantissa < SQUARE_ROOT_OF_HALF) {
        mantissa *= 2;
        doublings -= 1;
    }
    // log(1 + f) is 2 atanh(s), and 2s is f - s f: leading with the exact f keeps the last bit.
    const double f = mantissa - 1;
    const double s = f / (2 + f);
    const double tail = s * s * polynomial(terms, DRIFT_COUNT(terms), s * s);
    return doublings * LOG_2_HIGH + (f - (s * (f - tail) - doublings * LOG_2_LOW));
}

static double multiplied_power(double base, uint32_t exponent)
{
    double result = 1;
    for (; exponent > 0; exponent /= 2) {
        result *= exponent & 1 ? base : 1;
        base *= base;
    }
    return result;
}

double drift_pow(double base, double exponent)
{
    const bool whole = floor(exponent) == exponent;
    if (exponent == 0) {
        return 1;
    }
    if (base < 0 && !whole) {
        return 0;
    }
    double size;
    if (whole && fabs(exponent) <= LARGEST_MULTIPLIED_POWER) {
        // So that squares and cubes are exact.
        size = multiplied_power(fabs(base), (uint32_t)fabs(exponent));
        size = exponent < 0 ? 1 / size : size;
        size = size < DBL_MAX ? size : DBL_MAX;
    } else {
        size = drift_exp(exponent * drift_log(fabs(base)));
    }
    return base < 0 && fmod(exponent, 2) != 0 ? -size : size;
}
