// Numbers to and from text. The C library never sees a decimal point that we depend on, since its
// idea of one follows the user's locale.
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    KEPT_DIGITS = 780, // more can only matter by being zero or not
    EXACT_DIGITS = 15,
    EXACT_POWERS = 22,
    LARGEST_EXPONENT = 1 << 30,
};

// The value is digits * 10^exponent.
typedef struct decimal {
    char digits[KEPT_DIGITS + DRIFT_NUMBER_TEXT_SIZE];
    int count;
    long long exponent;
} decimal;

static bool at_digit(const char *text, const char *end)
{
    return text < end && *text >= '0' && *text <= '9';
}

static const char *read_digits(const char *text, const char *end, decimal *number, bool fraction)
{
    for (; at_digit(text, end); ++text) {
        number->exponent -= fraction;
        if (number->count == KEPT_DIGITS) {
            number->exponent += 1;
            if (*text != '0') {
                number->digits[KEPT_DIGITS - 1] = '1';
            }
        } else if (number->count > 0 || *text != '0') {
            number->digits[number->count++] = *text;
        }
    }
    return text;
}

static const char *read_exponent(const char *text, const char *end, decimal *number)
{
    const bool negative = text < end && *text == '-';
    text += text < end && (*text == '-' || *text == '+');
    if (!at_digit(text, end)) {
        return NULL;
    }
    long long exponent = 0;
    for (; at_digit(text, end); ++text) {
        exponent = exponent < LARGEST_EXPONENT ? 10 * exponent + (*text - '0') : exponent;
    }
    number->exponent += negative ? -exponent : exponent;
    return text;
}

static double to_double(decimal *number)
{
    if (number->count == 0) {
        return 0;
    }
    if (number->count > EXACT_DIGITS || llabs(number->exponent) > EXACT_POWERS) {
        snprintf(number->digits + number->count, DRIFT_NUMBER_TEXT_SIZE, "e%lld", number->exponent);
        return strtod(number->digits, NULL);
    }
    // Both operands are exact, so the one operation rounds correctly.
    double whole = 0;
    for (int i = 0; i < number->count; ++i) {
        whole = 10 * whole + (number->digits[i] - '0');
    }
    double power = 1;
    for (long long i = llabs(number->exponent); i > 0; --i) {
        power *= 10;
    }
    return number->exponent < 0 ? whole / power : whole * power;
}

static const char *parse(const char *text, const char *end, bool strict, double *value)
{
    const bool negative = text < end && *text == '-';
    text += negative || (!strict && text < end && *text == '+');
    if (strict && (!at_digit(text, end) || (*text == '0' && at_digit(text + 1, end)))) {
        return NULL;
    }
    decimal number;
    number.count = 0;
    number.exponent = 0;
    bool any_digits = at_digit(text, end);
    text = read_digits(text, end, &number, false);
    if (text < end && *text == '.') {
        any_digits = at_digit(text + 1, end) || (any_digits && !strict);
        text = read_digits(text + 1, end, &number, true);
    }
    if (text < end && (*text == 'e' || *text == 'E')) {
        text = read_exponent(text + 1, end, &number);
    }
    if (!any_digits || !text) {
        return NULL;
    }
    const double size = to_double(&number);
    *value = negative ? -size : size;
    return text;
}

const char *drift_parse_number(const char *text, const char *end, double *value)
{
    return parse(text, end, true, value);
}

uint32_t drift_parse_numbers(const char *text, double *values, uint32_t capacity)
{
    const char *end = text + strlen(text);
    for (uint32_t count = 0; count < capacity; ++count) {
        text = parse(text + strspn(text, " "), end, false, &values[count]);
        if (!text || !isfinite(values[count])) {
            return 0;
        }
        text += strspn(text, " ");
        if (*text != ',') {
            return text == end ? count + 1 : 0;
        }
        ++text;
    }
    return 0;
}

static void use_decimal_point(char *text)
{
    char *separator = text + strspn(text, "-0123456789");
    if (*separator && *separator != 'e') {
        const char *fraction = separator + strcspn(separator, "0123456789");
        *separator = '.';
        memmove(separator + 1, fraction, strlen(fraction) + 1);
    }
}

void drift_format_number(char text[DRIFT_NUMBER_TEXT_SIZE], double value, bool single)
{
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; ++digits) {
        snprintf(text, DRIFT_NUMBER_TEXT_SIZE, "%.*g", digits, value);
        if (!isfinite(value)) {
            return;
        }
        use_decimal_point(text);
        double read = 0;
        drift_parse_number(text, text + strlen(text), &read);
        if (single ? fabs(read) <= FLT_MAX && (float)read == (float)value : read == value) {
            return;
        }
    }
}
