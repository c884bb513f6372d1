// Refuses, in a game's own terms, what the compiler would pass or would blame on the engine.
#include "base/encoding.h"
#include "tools/shaders/compiler.h"

#include <string.h>

#define OWN_INPUTS                                                                                 \
    "a game's shader cannot declare bindings, inputs or outputs; it has `values` and the drift_ "  \
    "functions"
#define DIRECTIVES " define undef if ifdef ifndef elif else endif error pragma "

// The functions that the engine calls.
typedef enum entry {
    SHADE,
    FINISH,
    COMPUTE,
    PLACE,
    PAINT,
    ENTRIES,
} entry;

static const struct {
    const char *name, *type;
    drift_shader_kind kind;
} entries[ENTRIES] = {
    {"shade", "drift_surface", DRIFT_SHADER_OF_SURFACE},
    {"finish", "drift_pixel", DRIFT_SHADER_OF_SCREEN},
    {"compute", "drift_cell", DRIFT_SHADER_OF_PASS},
    {"place", "drift_vertex", DRIFT_SHADER_OF_PASS},
    {"paint", "drift_fragment", DRIFT_SHADER_OF_PASS},
};

static const struct {
    const char *words;
    bool only_at_top;
    const char *reason;
} refusals[] = {
    {" uniform layout buffer attribute varying ", false, OWN_INPUTS},
    {" in out ", true, OWN_INPUTS},
    {" main ", true,
     "the engine has that; write shade(), finish(), compute(), or place() and paint()"},
    {" discard ", false, "to cut a hole, set the alpha to 0, where the alpha_mode is mask"},
    {" gl_FragDepth gl_SampleMask gl_FragColor gl_Position gl_PointSize ", false,
     "a game's shader can change only what its function is given"},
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

static bool defines(const char *text, entry which)
{
    const char *const wanted[] = {
        "void", entries[which].name, "(", "inout", entries[which].type, NULL, ")", "{"};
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

// ENTRIES if it has none.
static entry first_defined(const char *text)
{
    uint32_t which = 0;
    while (which < ENTRIES && !defines(text, which)) {
        ++which;
    }
    return which;
}

void drift_shader_describe(const char *text, drift_shader_code *code)
{
    code->kind = entries[first_defined(text) % ENTRIES].kind;
    code->computes = defines(text, COMPUTE);
    code->draws = defines(text, PLACE);
    code->reads_color = line_of(text, "drift_color_at") > 0;
    code->reads_distance = line_of(text, "drift_distance_at") > 0;
}

static bool refuse_form(const char *name, uint32_t line, const char *fault, entry which,
                        drift_error *error)
{
    const char *type = entries[which].type;
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s:%u: '%s' %s void %s(inout %s %s) { ... }",
                      name, line, entries[which].name, fault, entries[which].name, type,
                      type + strlen("drift_"));
}

// A file that names an entry's type means to have that entry.
static bool check_each_function(const char *name, const char *text, entry first, drift_error *error)
{
    for (uint32_t which = 0; which < ENTRIES; ++which) {
        const uint32_t named = line_of(text, entries[which].name);
        const uint32_t typed = line_of(text, entries[which].type);
        const uint32_t line = named ? named : typed;
        const bool meant = typed > 0 || (named > 0 && first == ENTRIES && which <= COMPUTE);
        if (meant && !defines(text, which)) {
            return refuse_form(name, line, "must be written as", which, error);
        }
        if (meant && entries[which].kind != entries[first].kind) {
            return drift_fail(error, DRIFT_ERROR_FORMAT, "%s:%u: %s() and %s() need a file each",
                              name, line, entries[first].name, entries[which].name);
        }
    }
    return true;
}

static bool check_functions(const char *name, const char *text, drift_error *error)
{
    const entry first = first_defined(text);
    if (!check_each_function(name, text, first, error)) {
        return false;
    }
    if (first == ENTRIES) {
        return drift_fail(
            error, DRIFT_ERROR_FORMAT,
            "%s:1: there is no function 'shade'; write void shade(inout drift_surface surface) { "
            "... }, or for the screen finish(), or for a pass compute() or place()",
            name);
    }
    const entry missing = defines(text, PLACE) ? PAINT : PLACE;
    return defines(text, PLACE) == defines(text, PAINT) ||
           refuse_form(name, 1, "is missing; write", missing, error);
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
    return check_words(name, text, error) && check_functions(name, text, error) ? text : NULL;
}
