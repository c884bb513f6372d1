// It is the engine's names that change, so that a game's file is compiled as it was written.
#include "base/hash.h"
#include "tools/shaders/compiler.h"

#include <ctype.h>
#include <string.h>

#define PUBLIC_PREFIX "drift_"
#define HIDDEN_PREFIX "drift_engine_"

static bool is_public(drift_glsl_word word)
{
    return strncmp(word.text, PUBLIC_PREFIX, strlen(PUBLIC_PREFIX)) == 0;
}

static uint64_t key_of(drift_glsl_word word)
{
    return drift_hash_bytes(word.text, word.length, 0);
}

static bool declares(drift_glsl_word word, drift_glsl_word next)
{
    return isalpha((unsigned char)*word.text) && drift_glsl_is_among(next, " ( = ; , [ { ") &&
           !is_public(word) &&
           !drift_glsl_is_among(word, " layout main shade finish compute place paint ");
}

static void gather_names(drift_map *names, const char *stage)
{
    int depth = 0;
    bool in_value = false;
    bool in_uniform = false;
    drift_glsl_word word = drift_glsl_next((drift_glsl_word){.text = stage});
    while (word.length > 0) {
        const drift_glsl_word next = drift_glsl_next(word);
        if (depth == 0 && !in_value && declares(word, next)) {
            drift_map_set(names, key_of(word), 0);
        }
        // The members of a block of uniforms are at the top level too.
        depth += drift_glsl_is_among(word, in_uniform ? " ( [ " : " ( [ { ");
        depth -= depth > 0 && drift_glsl_is_among(word, " ) ] } ");
        if (depth == 0) {
            in_value =
                drift_glsl_is(word, "=") || (in_value && !drift_glsl_is_among(word, " ; , "));
            in_uniform =
                drift_glsl_is(word, "uniform") || (in_uniform && !drift_glsl_is(word, ";"));
        }
        word = next;
    }
}

// The members of a public struct keep their names, there and after the dot of a public variable.
void drift_shader_hide_names(drift_buffer *output, const char *stage)
{
    drift_map names = {0};
    gather_names(&names, stage);
    drift_glsl_word before = {.text = stage};
    drift_glsl_word last = before;
    bool in_public_struct = false;
    for (drift_glsl_word word = drift_glsl_next(last); word.length > 0;
         word = drift_glsl_next(word)) {
        const bool kept = in_public_struct || (drift_glsl_is(last, ".") && is_public(before));
        const char *gap = last.text + last.length;
        drift_buffer_append(output, gap, (size_t)(word.text - gap));
        if (!kept && drift_map_find(&names, key_of(word), NULL)) {
            drift_buffer_print(output, HIDDEN_PREFIX);
        }
        drift_buffer_append(output, word.text, word.length);
        in_public_struct = (drift_glsl_is(last, "struct") && is_public(word)) ||
                           (in_public_struct && !drift_glsl_is(word, "}"));
        before = last;
        last = word;
    }
    drift_map_release(&names);
}
