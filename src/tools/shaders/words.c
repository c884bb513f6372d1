#include "tools/shaders/compiler.h"

#include <ctype.h>
#include <string.h>

static bool is_letter(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

// Where the space or comment at `at` ends; `at` itself if there is none.
static const char *end_of_gap(const char *at)
{
    if (strncmp(at, "/*", 2) == 0) {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    if (strncmp(at, "//", 2) == 0) {
        while (*at && (*at != '\n' || at[-1] == '\\')) {
            ++at;
        }
        return at;
    }
    return strncmp(at, "\\\n", 2) == 0 ? at + 2 : at + (isspace((unsigned char)*at) != 0);
}

drift_glsl_word drift_glsl_next(drift_glsl_word word)
{
    word.text += word.length;
    for (const char *end = end_of_gap(word.text); end != word.text; end = end_of_gap(end)) {
        word.in_directive &= *word.text != '\n';
        for (; word.text < end; ++word.text) {
            word.line += *word.text == '\n';
        }
    }
    word.in_directive |= *word.text == '#';
    word.length = *word.text != 0;
    while (is_letter(*word.text) && is_letter(word.text[word.length])) {
        ++word.length;
    }
    return word;
}

bool drift_glsl_is(drift_glsl_word word, const char *text)
{
    return strlen(text) == word.length && memcmp(word.text, text, word.length) == 0;
}

bool drift_glsl_is_among(drift_glsl_word word, const char *list)
{
    for (const char *at = list; word.length > 0 && at; at = strchr(at + 1, ' ')) {
        if (strncmp(at + 1, word.text, word.length) == 0 && at[word.length + 1] == ' ') {
            return true;
        }
    }
    return false;
}
