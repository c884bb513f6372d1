#include "base/json.h"

#include "base/array.h"
#include "base/encoding.h"

#include <math.h>
#include <string.h>

typedef struct parser {
    drift_arena *arena;
    const char *file;
    drift_error *error;
    const char *at, *end; // with a zero at the end
    const char *counted;  // how far `place` has been counted
    drift_json_place place;
    uint32_t value_count;
    DRIFT_ARRAY(drift_json) open_items; // of every array and object not yet closed
    drift_buffer text;
} parser;

static drift_json_place here(parser *p)
{
    for (; p->counted < p->at; ++p->counted) {
        const char letter = *p->counted;
        if (letter == '\n' || (letter == '\r' && p->counted[1] != '\n')) {
            p->place = (drift_json_place){p->place.line + 1, 1};
        } else {
            p->place.column += (letter & 0xC0) != 0x80;
        }
    }
    return p->place;
}

static bool fail_here(parser *p, const char *message)
{
    return drift_json_fail(p->error, p->file, here(p), "%s", message);
}

static bool expected(parser *p, const char *wanted)
{
    if (p->at == p->end) {
        return drift_json_fail(p->error, p->file, here(p),
                               "the file ends where %s should be: is it cut short?", wanted);
    }
    if ((uint8_t)*p->at < ' ') {
        return drift_json_fail(p->error, p->file, here(p), "expected %s, but found the byte %d",
                               wanted, *p->at);
    }
    const char *after = p->at;
    drift_utf8_next(&after);
    return drift_json_fail(p->error, p->file, here(p), "expected %s, but found '%.*s'", wanted,
                           (int)(after - p->at), p->at);
}

static bool accept(parser *p, const char *word)
{
    const size_t length = strlen(word);
    const bool found = *p->at == *word && strncmp(p->at, word, length) == 0;
    p->at += found ? length : 0;
    return found;
}

static bool skip_space(parser *p)
{
    // Text copied from a web page often has these.
    static const char no_break_space[] = "\xC2\xA0";
    for (;;) {
        if (*p->at == ' ' || *p->at == '\n' || *p->at == '\r' || *p->at == '\t') {
            ++p->at;
        } else if (accept(p, "//")) {
            p->at += strcspn(p->at, "\r\n");
        } else if (p->at[0] == '/' && p->at[1] == '*') {
            const char *close = strstr(p->at + 2, "*/");
            if (!close) {
                return fail_here(p, "this comment is never closed");
            }
            p->at = close + 2;
        } else if (!accept(p, no_break_space)) {
            return true;
        }
    }
}

// Zero unless `text` starts with \uXXXX.
static uint32_t escaped_unit(const char *text)
{
    if (text[0] != '\\' || text[1] != 'u') {
        return 0;
    }
    static const char digits[] = "0123456789abcdefABCDEF";
    uint32_t unit = 0;
    for (int i = 2; i < 6; ++i) {
        const char *digit = text[i] ? strchr(digits, text[i]) : NULL;
        if (!digit) {
            return 0;
        }
        const uint32_t index = (uint32_t)(digit - digits);
        unit = 16 * unit + (index < 16 ? index : index - 6);
    }
    return unit;
}

static bool parse_escape(parser *p)
{
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const size_t unit_length = strlen("\\uXXXX");
    const char *letter = p->at[1] ? strchr(letters, p->at[1]) : NULL;
    if (letter) {
        drift_buffer_append(&p->text, &meanings[letter - letters], 1);
        p->at += 2;
        return true;
    }
    const uint32_t unit = escaped_unit(p->at);
    if (unit == 0) {
        return fail_here(p, "this escape is not allowed; for a path, write / or \\\\");
    }
    bool paired;
    char bytes[4];
    const uint32_t code_point =
        drift_utf16_decode(unit, escaped_unit(p->at + unit_length), &paired);
    drift_buffer_append(&p->text, bytes, drift_utf8_encode(bytes, code_point));
    p->at += paired ? 2 * unit_length : unit_length;
    return true;
}

// Starts after the opening quote.
static bool parse_string(parser *p, const char **string)
{
    p->text.size = 0;
    for (;;) {
        const size_t plain = strcspn(p->at, "\"\\\n\r");
        drift_buffer_append(&p->text, p->at, plain);
        p->at += plain;
        if (accept(p, "\"")) {
            *string = drift_arena_copy_text(p->arena, p->text.bytes, p->text.size);
            return true;
        }
        if (*p->at == '\n' || *p->at == '\r') {
            return fail_here(p, "this line's text has no closing quote");
        }
        if (!(*p->at == '\\' ? parse_escape(p) : expected(p, "a closing quote"))) {
            return false;
        }
    }
}

static bool parse_number(parser *p, drift_json *value)
{
    const char *after = drift_parse_number(p->at, p->end, &value->number);
    if (!after) {
        const bool like_number = *p->at && strchr("+-.0123456789", *p->at);
        return like_number
                   ? fail_here(p, "this number is malformed; write it like 5, -0.25 or 1e-3")
                   : expected(p, "a value");
    }
    if (!isfinite(value->number)) {
        return fail_here(p, "this number is too large");
    }
    value->type = DRIFT_JSON_NUMBER;
    p->at = after;
    return true;
}

static bool parse_key(parser *p, drift_json *item)
{
    item->key_place = here(p);
    if (!accept(p, "\"")) {
        return expected(p, "a name in double quotes");
    }
    return parse_string(p, &item->key) && skip_space(p) && (accept(p, ":") || expected(p, "':'")) &&
           skip_space(p);
}

static bool parse_value(parser *p, drift_json *value, uint32_t depth);

static void close_items(parser *p, drift_json *value, uint32_t first)
{
    value->count = p->open_items.count - first;
    p->open_items.count = first;
    if (value->count > 0) {
        void *items = drift_arena_take_raw(p->arena, value->count, sizeof(drift_json));
        value->items =
            memcpy(items, p->open_items.items + first, value->count * sizeof(drift_json));
    }
}

static bool parse_items(parser *p, drift_json *value, uint32_t depth)
{
    const bool object = value->type == DRIFT_JSON_OBJECT;
    const uint32_t first = p->open_items.count;
    for (bool separated = true; skip_space(p); separated = accept(p, ",")) {
        if (accept(p, object ? "}" : "]")) {
            close_items(p, value, first);
            return true;
        }
        if (!separated) {
            return expected(p, object ? "',' or '}'" : "',' or ']'");
        }
        drift_json item = {0};
        if ((object && !parse_key(p, &item)) || !parse_value(p, &item, depth) || !skip_space(p)) {
            return false;
        }
        DRIFT_ARRAY_PUSH(p->arena->allocator, &p->open_items, item);
    }
    return false;
}

static bool past_limit(parser *p, const char *what, int limit)
{
    const drift_json_place place = here(p);
    return drift_fail(p->error, DRIFT_ERROR_LIMIT, "%s:%u:%u: more than %d %s, which is the limit",
                      p->file, place.line, place.column, limit, what);
}

static bool parse_value(parser *p, drift_json *value, uint32_t depth)
{
    value->place = here(p);
    if (++p->value_count > DRIFT_JSON_MAX_VALUES) {
        return past_limit(p, "values", DRIFT_JSON_MAX_VALUES);
    }
    if (*p->at == '[' || *p->at == '{') {
        if (depth == DRIFT_JSON_MAX_DEPTH) {
            return past_limit(p, "levels of nesting", DRIFT_JSON_MAX_DEPTH);
        }
        value->type = *p->at++ == '[' ? DRIFT_JSON_ARRAY : DRIFT_JSON_OBJECT;
        return parse_items(p, value, depth + 1);
    }
    if (accept(p, "\"")) {
        const bool parsed = parse_string(p, &value->string);
        value->type = DRIFT_JSON_STRING;
        value->count = (uint32_t)p->text.size;
        return parsed;
    }
    value->boolean = accept(p, "true");
    if (value->boolean || accept(p, "false")) {
        value->type = DRIFT_JSON_BOOL;
        return true;
    }
    return accept(p, "null") || parse_number(p, value);
}

const drift_json *drift_json_parse(drift_arena *arena, const char *file, const void *bytes,
                                   size_t size, drift_error *error)
{
    if (size > DRIFT_JSON_MAX_SIZE) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "%s: more than %d bytes of JSON, which is the limit",
                   file, DRIFT_JSON_MAX_SIZE);
        return NULL;
    }
    drift_buffer source = {.allocator = arena->allocator};
    drift_buffer_append_decoded(&source, bytes, size);
    parser p = {
        .arena = arena,
        .file = file,
        .error = error,
        .at = source.bytes,
        .end = source.bytes + source.size,
        .counted = source.bytes,
        .place = {1, 1},
        .text = {.allocator = arena->allocator},
    };
    drift_json *root = DRIFT_ARENA_NEW(arena, drift_json, 1);
    bool parsed =
        source.size > 0 || drift_fail(error, DRIFT_ERROR_FORMAT, "%s: the file is empty", file);
    parsed = parsed && skip_space(&p) && parse_value(&p, root, 0) && skip_space(&p);
    parsed = parsed && (p.at == p.end || expected(&p, "the end of the file"));

    DRIFT_ARRAY_FREE(arena->allocator, &p.open_items);
    drift_buffer_release(&p.text);
    drift_buffer_release(&source);
    return parsed ? root : NULL;
}
