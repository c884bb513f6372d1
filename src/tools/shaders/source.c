// Refuses, in a game's own terms, what the compiler would pass or would blame on the engine.
#include "base/encoding.h"
#include "tools/shaders/compiler.h"

#include <string.h>

#define SHADE "void shade(inout drift_surface surface)"
#define FINISH "void finish(inout drift_pixel pixel)"
#define OWN_INPUTS                                                                                 \
    "a game's shader cannot declare bindings, inputs or outputs; it has `values` and the drift_ "  \
    "functions"
#define DIRECTIVES " define undef if ifdef ifndef elif else endif error pragma "

static const struct {
    const char *words;
    bool only_at_top;
    const char *reason;
} refusals[] = {
    {" uniform layout buffer attribute varying ", false, OWN_INPUTS},
    {" in out ", true, OWN_INPUTS},
    {" main ", true, "the engine has that; write " SHADE ", or for the screen " FINISH},
    {" discard ", false,
     "to cut a hole, set surface.alpha to 0, in a material whose alpha_mode is mask"},
    {" gl_FragDepth gl_SampleMask gl_FragColor ", false,
     "a game's shader can change only its surface or its pixel"},
};

static const char *as_plain_text(drift_arena *arena, drift_bytes source, size_t *size)
{
    drift_buffer decoded = {0};
    drift_buffer_append_decoded(&decoded, source.data, source.size);
    char *text = drift_arena_take(arena, decoded.size + 1, 1);
    *size = 0;
    for (const char *at = decoded.bytes; at < decoded.bytes + decoded.size; ++at) {
        // What is copied from a web page is often indented with these.
        const bool no_break_space = strncmp(at, "\xC2\xA0", 2) == 0;
        if (no_break_space) {
            text[(*size)++] = ' ';
            ++at;
        } else if (*at != '\r') {
            text[(*size)++] = *at;
        } else if (at[1] != '\n') {
            text[(*size)++] = '\n';
        }
    }
    drift_buffer_release(&decoded);
    return text;
}

static const char *reason_against(drift_glsl_word word, bool at_top)
{
    for (uint32_t i = 0; i < DRIFT_COUNT(refusals); ++i) {
        if ((at_top || !refusals[i].only_at_top) && drift_glsl_is_among(word, refusals[i].words)) {
            return refusals[i].reason;
        }
    }
    return NULL;
}

static bool check_words(const char *name, const char *text, drift_error *error)
{
    int depth = 0;
    drift_glsl_word last = {.text = text, .line = 1};
    for (drift_glsl_word word = drift_glsl_next(last); word.length > 0;
         word = drift_glsl_next(word)) {
        const drift_glsl_word next = drift_glsl_next(word);
        const bool opens_directive =
            drift_glsl_is(word, "#") && (!last.in_directive || last.line != word.line);
        if (opens_directive && next.in_directive && next.length > 1 &&
            !drift_glsl_is_among(next, DIRECTIVES)) {
            return drift_fail(error, DRIFT_ERROR_FORMAT,
                              "%s:%u: a game's shader is one file of plain GLSL, with no #%.*s",
                              name, word.line, (int)next.length, next.text);
        }
        const char *reason = reason_against(word, depth == 0 && !word.in_directive);
        if (reason) {
            return drift_fail(error, DRIFT_ERROR_FORMAT, "%s:%u: '%.*s': %s", name, word.line,
                              (int)word.length, word.text, reason);
        }
        if (!word.in_directive) {
            depth += drift_glsl_is_among(word, " ( { ") - drift_glsl_is_among(word, " ) } ");
        }
        last = word;
    }
    return true;
}

static bool defines(const char *text, const char *function, const char *type)
{
    const char *const wanted[] = {"void", function, "(", "inout", type, NULL, ")", "{"};
    uint32_t met = 0;
    for (drift_glsl_word word = drift_glsl_next((drift_glsl_word){.text = text});
         word.length > 0 && met < DRIFT_COUNT(wanted); word = drift_glsl_next(word)) {
        met = !wanted[met] || drift_glsl_is(word, wanted[met]) ? met + 1
                                                               : drift_glsl_is(word, wanted[0]);
    }
    return met == DRIFT_COUNT(wanted);
}

// The last that it is on; 0 if there is none.
static uint32_t line_of(const char *text, const char *name)
{
    uint32_t line = 0;
    for (drift_glsl_word word = drift_glsl_next((drift_glsl_word){.text = text, .line = 1});
         word.length > 0; word = drift_glsl_next(word)) {
        line = drift_glsl_is(word, name) ? word.line : line;
    }
    return line;
}

void drift_shader_describe(const char *text, drift_shader_code *code)
{
    code->of_screen = defines(text, "finish", "drift_pixel");
    code->reads_distance = code->of_screen && line_of(text, "drift_distance_at") > 0;
}

static bool check_function(const char *name, const char *text, drift_error *error)
{
    if (defines(text, "shade", "drift_surface") || defines(text, "finish", "drift_pixel")) {
        return true;
    }
    const uint32_t shade = line_of(text, "shade");
    const uint32_t finish = line_of(text, "finish");
    const char *fault = finish  ? "'finish' must be written as " FINISH " { ... }"
                        : shade ? "'shade' must be written as " SHADE " { ... }"
                                : "there is no function 'shade'; write " SHADE
                                  " { ... }, or for the screen " FINISH " { ... }";
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s:%u: %s", name,
                      finish ? finish : drift_max_u32(shade, 1), fault);
}

const char *drift_shader_check_source(drift_arena *arena, const char *name, drift_bytes source,
                                      drift_error *error)
{
    if (source.size > DRIFT_LARGEST_SHADER) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "%s: this is over %d KiB, the limit for a shader",
                   name, DRIFT_LARGEST_SHADER >> 10);
        return NULL;
    }
    size_t size;
    const char *text = as_plain_text(arena, source, &size);
    if (strlen(text) != size) {
        drift_fail(error, DRIFT_ERROR_FORMAT, "%s: this is not text, so it is no shader", name);
        return NULL;
    }
    return check_words(name, text, error) && check_function(name, text, error) ? text : NULL;
}
