#include "tools/bake/import/xml.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_ENTITY = 10,
    LAST_CODE_POINT = 0x10FFFF,
};

// Takes what comes before the letter, and the letter. With no such letter, that is all there is.
static drift_words take_until(drift_words *rest, char letter)
{
    const char *found = memchr(rest->at, letter, drift_words_size(*rest));
    const drift_words before = {rest->at, found ? found : rest->end};
    rest->at = found ? found + 1 : rest->end;
    return before;
}

static drift_words without_prefix(drift_words name)
{
    const char *colon = memchr(name.at, ':', drift_words_size(name));
    return (drift_words){colon ? colon + 1 : name.at, name.end};
}

// Just past the '>' that ends what starts here, or NULL.
static const char *find_end(drift_words rest)
{
    static const char *const sections[][2] = {{"!--", "-->"}, {"![CDATA[", "]]>"}, {"?", "?>"}};
    for (uint32_t i = 0; i < DRIFT_COUNT(sections); ++i) {
        if (drift_words_start_with(rest, sections[i][0])) {
            const char *end = drift_words_find(rest, sections[i][1]);
            return end ? end + strlen(sections[i][1]) : NULL;
        }
    }
    while (rest.at < rest.end) {
        const char letter = *rest.at++;
        if (letter == '>') {
            return rest.at;
        }
        if (letter == '"' || letter == '\'') {
            take_until(&rest, letter);
        }
    }
    return NULL;
}

bool drift_xml_take_tag(drift_words *rest, drift_xml_tag *tag)
{
    drift_words inside;
    do {
        take_until(rest, '<');
        const char *end = find_end(*rest);
        if (!end) {
            return false;
        }
        inside = (drift_words){rest->at, end - 1};
        rest->at = end;
    } while (inside.at == inside.end || *inside.at == '!' || *inside.at == '?');
    tag->opens = *inside.at != '/';
    tag->closes = !tag->opens || inside.end[-1] == '/';
    inside.at += !tag->opens;
    inside.end -= tag->opens && tag->closes;
    tag->name = without_prefix(drift_words_take(&inside));
    tag->attributes = inside;
    return true;
}

drift_words drift_xml_attribute(const drift_xml_tag *tag, const char *name)
{
    for (drift_words rest = tag->attributes; rest.at < rest.end;) {
        const drift_words key = drift_words_trim(take_until(&rest, '='));
        rest = drift_words_trim(rest);
        const char quote = rest.at < rest.end ? *rest.at++ : '"';
        const drift_words value = take_until(&rest, quote);
        if (drift_words_are(key, name) || drift_words_are(without_prefix(key), name)) {
            return value;
        }
    }
    return drift_words_of("");
}

// '?' for one that is not known.
static uint32_t code_point_of(drift_words entity)
{
    static const char *const names[] = {"amp", "lt", "gt", "quot", "apos"};
    for (uint32_t i = 0; i < DRIFT_COUNT(names); ++i) {
        if (drift_words_are(entity, names[i])) {
            return (uint32_t) "&<>\"'"[i];
        }
    }
    char digits[LONGEST_ENTITY + 1] = {0};
    if (drift_words_size(entity) > LONGEST_ENTITY) {
        return '?';
    }
    memcpy(digits, entity.at, drift_words_size(entity));
    const bool hexadecimal = digits[1] == 'x';
    const long code =
        digits[0] == '#' ? strtol(digits + 1 + hexadecimal, NULL, hexadecimal ? 16 : 10) : 0;
    return code > 0 && code <= LAST_CODE_POINT ? (uint32_t)code : '?';
}

drift_words drift_xml_unescape(drift_builder *builder, drift_words text)
{
    // No character is longer than its escape.
    char *plain = drift_builder_take(builder, drift_words_size(text) + 1, 1);
    if (!plain) {
        return drift_words_of("");
    }
    char *out = plain;
    while (text.at < text.end) {
        const char letter = *text.at++;
        if (letter == '&') {
            out += drift_utf8_encode(out, code_point_of(take_until(&text, ';')));
        } else {
            *out++ = letter;
        }
    }
    return (drift_words){plain, out};
}
