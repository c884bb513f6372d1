// Reading IES LM-63: lines of keywords up to TILT=, and then numbers, wrapped anywhere.
#include "base/encoding.h"
#include "base/file.h"
#include "content/light/profile.h"
#include "drift/math.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define BLANKS " \t\f\v"
#define LINE_ENDS "\r\n"
#define SEPARATORS BLANKS LINE_ENDS ",;"
#define END_OF_FILE_MARK "\x1a"
#define LARGEST_NUMBER 1e12

enum {
    WORD_SIZE = 64,
    UNUSED_LAMP_NUMBERS = 2, // how many lamps, and the lumens of each
    UNUSED_SIZE_NUMBERS = 4, // units, width, length and height
};

typedef struct reader {
    const char *path;
    const char *start, *at;
    const char *word; // the last that was read, which a refusal points to
    drift_error *error;
} reader;

static bool refuse(const reader *in, drift_error_code code, const char *format, ...)
    DRIFT_PRINTF(3, 4);

static bool refuse(const reader *in, drift_error_code code, const char *format, ...)
{
    uint32_t line = 1;
    for (const char *at = in->start; at < in->word; ++at) {
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    }
    char cause[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    drift_fail(in->error, code, "%s:%u: %s", in->path, line, cause);
    return false;
}

// Steps over blanks and `prefix`, in either case, if that is what comes next.
static bool take(reader *in, const char *prefix)
{
    const char *at = in->at + strspn(in->at, BLANKS);
    char found[WORD_SIZE] = {0};
    strncpy(found, at, strlen(prefix));
    if (!drift_text_matches(found, prefix)) {
        return false;
    }
    in->at = at + strlen(prefix);
    return true;
}

// False at the end of the file. A word that is too long is cut, and then is no number.
static bool next_word(reader *in, char word[WORD_SIZE])
{
    in->at += strspn(in->at, SEPARATORS);
    const size_t length = strcspn(in->at, SEPARATORS);
    if (length == 0) {
        return false;
    }
    const bool fits = length < WORD_SIZE;
    snprintf(word, WORD_SIZE, "%.*s%s", fits ? (int)length : WORD_SIZE / 2, in->at,
             fits ? "" : "...");
    in->word = in->at;
    in->at += length;
    return true;
}

static bool read_number(reader *in, const char *what, double *value)
{
    char word[WORD_SIZE];
    if (!next_word(in, word)) {
        return refuse(in, DRIFT_ERROR_FORMAT, "the file ends where %s should be", what);
    }
    if (drift_parse_numbers(word, value, 1) != 1) {
        return refuse(in, DRIFT_ERROR_FORMAT, "%s should be a number, not \"%s\"", what, word);
    }
    return fabs(*value) <= LARGEST_NUMBER ||
           refuse(in, DRIFT_ERROR_LIMIT, "%s is %s; the limit is %g", what, word, LARGEST_NUMBER);
}

static bool skip_numbers(reader *in, const char *what, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        double unused = 0;
        if (!read_number(in, what, &unused)) {
            return false;
        }
    }
    return true;
}

static bool read_count(reader *in, const char *what, uint32_t least, uint32_t *count)
{
    double value = 0;
    if (!read_number(in, what, &value)) {
        return false;
    }
    if (value < least || value != floor(value)) {
        return refuse(in, DRIFT_ERROR_FORMAT, "%s is %g, and should be whole and at least %u", what,
                      value, least);
    }
    if (value > (double)DRIFT_LIGHT_PROFILE_MAX_ANGLES) {
        return refuse(in, DRIFT_ERROR_LIMIT, "%s is %g; the limit is %d", what, value,
                      DRIFT_LIGHT_PROFILE_MAX_ANGLES);
    }
    *count = (uint32_t)value;
    return true;
}

// Only the editions before 1995 have a ballast-lamp factor; later ones put other things there.
// They are also the ones whose first line does not name the standard.
static bool has_lamp_factor(reader in)
{
    in.at += strspn(in.at, BLANKS LINE_ENDS);
    const bool named =
        (take(&in, "IESNA") || take(&in, "IES")) && take(&in, ":") && take(&in, "LM-63-");
    return !named || take(&in, "1986") || take(&in, "1991");
}

static bool skip_keywords_and_tilt(reader *in)
{
    while (!(take(in, "TILT") && take(in, "="))) {
        in->at += strcspn(in->at, LINE_ENDS);
        if (!*in->at) {
            return refuse(in, DRIFT_ERROR_FORMAT, "not an IES file: no line starts with TILT=");
        }
        ++in->at;
    }
    in->word = in->at;
    const bool included = take(in, "INCLUDE") && strchr(SEPARATORS, *in->at);
    if (!included) {
        in->at += strcspn(in->at, LINE_ENDS);
        return true;
    }
    uint32_t count = 0;
    return skip_numbers(in, "the lamp's geometry", 1) &&
           read_count(in, "the number of tilt angles", 0, &count) &&
           skip_numbers(in, "a tilt angle", count) && skip_numbers(in, "a tilt factor", count);
}

// Files leave a factor at 0 when they have nothing to say.
static bool read_factor(reader *in, const char *what, double *scale)
{
    double factor = 0;
    if (!read_number(in, what, &factor)) {
        return false;
    }
    *scale *= factor > 0 ? factor : 1;
    return factor >= 0 || refuse(in, DRIFT_ERROR_FORMAT, "%s is negative: %g", what, factor);
}

static bool read_photometry(reader *in, drift_photometry *photometry)
{
    double type = 0;
    if (!read_number(in, "the photometric type", &type)) {
        return false;
    }
    if (type != floor(type) || type < (double)DRIFT_PHOTOMETRY_C ||
        type > (double)DRIFT_PHOTOMETRY_A) {
        return refuse(in, DRIFT_ERROR_FORMAT,
                      "the photometric type is %g, and should be 1 (C), 2 (B) or 3 (A)", type);
    }
    *photometry = (drift_photometry)type;
    return true;
}

static bool read_header(reader *in, drift_light_profile *profile, double *scale)
{
    const bool lamp_factor = has_lamp_factor(*in);
    return skip_keywords_and_tilt(in) &&
           skip_numbers(in, "the number of lamps or their lumens", UNUSED_LAMP_NUMBERS) &&
           read_factor(in, "the candela multiplier", scale) &&
           read_count(in, "the number of vertical angles", 2, &profile->vertical.count) &&
           read_count(in, "the number of horizontal angles", 1, &profile->horizontal.count) &&
           read_photometry(in, &profile->photometry) &&
           skip_numbers(in, "the lamp's size", UNUSED_SIZE_NUMBERS) &&
           read_factor(in, "the ballast factor", scale) &&
           (lamp_factor ? read_factor(in, "the ballast-lamp factor", scale)
                        : skip_numbers(in, "the file generation type", 1)) &&
           skip_numbers(in, "the input watts", 1);
}

static bool read_angles(reader *in, const char *what, double least, double most,
                        const drift_allocator *allocator, drift_profile_angles *angles)
{
    angles->degrees = drift_allocate(allocator, angles->count, sizeof(float));
    for (uint32_t i = 0; i < angles->count; ++i) {
        double angle = 0;
        if (!read_number(in, what, &angle)) {
            return false;
        }
        if (angle < least - DRIFT_PROFILE_SLACK_DEGREES ||
            angle > most + DRIFT_PROFILE_SLACK_DEGREES) {
            return refuse(in, DRIFT_ERROR_FORMAT, "%s is %g, outside %g to %g", what, angle, least,
                          most);
        }
        angles->degrees[i] = (float)angle;
        if (i > 0 && angles->degrees[i] < angles->degrees[i - 1]) {
            return refuse(in, DRIFT_ERROR_FORMAT, "%s of %g follows %g, but they should rise", what,
                          angle, (double)angles->degrees[i - 1]);
        }
    }
    return true;
}

static bool is_about(double angle, double wanted)
{
    return fabs(angle - wanted) <= DRIFT_PROFILE_SLACK_DEGREES;
}

static bool find_coverage(const reader *in, drift_light_profile *profile)
{
    const double first = profile->horizontal.degrees[0];
    const double last = profile->horizontal.degrees[profile->horizontal.count - 1];
    const double span = last - first;
    if (profile->photometry != DRIFT_PHOTOMETRY_C) {
        profile->coverage = is_about(first, 0) ? DRIFT_PROFILE_HALF : DRIFT_PROFILE_WHOLE;
        return span > 0 ||
               refuse(in, DRIFT_ERROR_FORMAT, "types A and B need more than one horizontal angle");
    }
    if (is_about(span, 0)) {
        profile->coverage = DRIFT_PROFILE_ONE_PLANE;
    } else if (is_about(span, 90) && is_about(first, 0)) {
        profile->coverage = DRIFT_PROFILE_QUARTER;
    } else if (is_about(span, 180)) {
        profile->coverage = DRIFT_PROFILE_HALF;
    } else if (span > 180 && span <= 360 + DRIFT_PROFILE_SLACK_DEGREES) {
        profile->coverage = DRIFT_PROFILE_WHOLE;
    } else {
        return refuse(in, DRIFT_ERROR_FORMAT,
                      "the horizontal angles run from %g to %g, which is not one plane, 0 to 90, "
                      "half a turn or a whole one",
                      first, last);
    }
    return true;
}

static bool read_candela(reader *in, drift_light_profile *profile, double scale)
{
    // Each value takes a byte at least, so a short file cannot ask for much memory.
    const size_t count = (size_t)profile->vertical.count * profile->horizontal.count;
    if (count > strlen(in->at)) {
        return refuse(in, DRIFT_ERROR_FORMAT, "the file ends before its %zu candela values", count);
    }
    profile->candela = drift_try_allocate(profile->allocator, count, sizeof(float));
    if (!profile->candela) {
        return refuse(in, DRIFT_ERROR_LIMIT, "there is no memory for %zu candela values", count);
    }
    for (size_t i = 0; i < count; ++i) {
        double value = 0;
        if (!read_number(in, "a candela value", &value)) {
            return false;
        }
        // An instrument's noise dips below zero.
        value = value * scale > 0 ? value * scale : 0;
        if (value > LARGEST_NUMBER) {
            return refuse(in, DRIFT_ERROR_LIMIT, "a value comes to %g candela; the limit is %g",
                          value, LARGEST_NUMBER);
        }
        profile->candela[i] = (float)value;
        profile->peak = drift_max(profile->peak, profile->candela[i]);
    }
    return profile->peak >= FLT_MIN ||
           refuse(in, DRIFT_ERROR_FORMAT, "the lamp gives no light: every candela value is 0");
}

// Words such as END may follow the table, but one more number means that it was misread.
static bool read_ending(reader *in)
{
    char word[WORD_SIZE];
    double value = 0;
    return !next_word(in, word) || drift_parse_numbers(word, &value, 1) != 1 ||
           refuse(in, DRIFT_ERROR_FORMAT,
                  "there are more candela values than angles: a count is wrong, or decimals are "
                  "written with commas");
}

static bool read_profile(reader *in, drift_light_profile *profile)
{
    double scale = 1;
    if (!read_header(in, profile, &scale)) {
        return false;
    }
    const bool type_c = profile->photometry == DRIFT_PHOTOMETRY_C;
    return read_angles(in, "a vertical angle", type_c ? 0 : -180, 180, profile->allocator,
                       &profile->vertical) &&
           read_angles(in, "a horizontal angle", -180, type_c ? 360 : 180, profile->allocator,
                       &profile->horizontal) &&
           find_coverage(in, profile) && read_candela(in, profile, scale) && read_ending(in);
}

drift_light_profile *drift_light_profile_read(const char *path, const void *bytes, size_t size,
                                              const drift_allocator *allocator, drift_error *error)
{
    if (size > DRIFT_LIGHT_PROFILE_MAX_SIZE) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "%s: it has %zu bytes; the limit is %d", path, size,
                   DRIFT_LIGHT_PROFILE_MAX_SIZE);
        return NULL;
    }
    drift_buffer text = {.allocator = allocator};
    drift_buffer_append_decoded(&text, bytes, size);
    drift_buffer_append(&text, END_OF_FILE_MARK, 1);
    for (size_t i = 0; i < text.size; ++i) {
        if (text.bytes[i] == '\0') {
            text.bytes[i] = ' '; // some writers pad their keywords with zeros
        }
    }
    text.bytes[strcspn(text.bytes, END_OF_FILE_MARK)] = '\0';

    drift_light_profile *profile = drift_allocate(allocator, 1, sizeof *profile);
    profile->allocator = allocator;
    reader in = {path, text.bytes, text.bytes, text.bytes, error};
    if (!read_profile(&in, profile)) {
        drift_light_profile_destroy(profile);
        profile = NULL;
    }
    drift_buffer_release(&text);
    return profile;
}

drift_light_profile *drift_light_profile_load(const char *path, const drift_allocator *allocator,
                                              drift_error *error)
{
    drift_arena arena = {.allocator = allocator};
    drift_bytes bytes;
    drift_light_profile *profile = NULL;
    if (drift_file_read_up_to(&arena, path, DRIFT_LIGHT_PROFILE_MAX_SIZE, &bytes, error)) {
        profile = drift_light_profile_read(path, bytes.data, bytes.size, allocator, error);
    }
    drift_arena_release(&arena);
    return profile;
}
