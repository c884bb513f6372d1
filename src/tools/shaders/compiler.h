// Makes a game's shader into the renderer's stages, by running the compilers as
// programs.
#ifndef DRIFT_TOOLS_SHADERS_COMPILER_H
#define DRIFT_TOOLS_SHADERS_COMPILER_H

#include "base/file.h"
#include "base/text.h"
#include "drift/surfaces.h"
#include "tools/process/process.h"

enum {
    DRIFT_SHADER_SPIRV = 1,
    DRIFT_SHADER_GLSL = 2,
    DRIFT_SHADER_WGSL = 4,
    DRIFT_SHADER_NATIVE = DRIFT_SHADER_SPIRV | DRIFT_SHADER_GLSL,
    DRIFT_SHADER_WEB = DRIFT_SHADER_GLSL | DRIFT_SHADER_WGSL,
};

enum {
    DRIFT_LARGEST_SHADER = 128 << 10, // bytes of source
    DRIFT_SHADER_SECONDS = 120,       // for each program
};

// ---- compile.c
// `name` is for messages. The code lies in `arena`.
bool drift_shader_compile(drift_arena *arena, const char *name, drift_bytes source,
                          uint32_t languages, drift_shader_code *code, drift_error *error);
// Refuses if a program that these languages need is absent. `stamp` changes when one of them does.
bool drift_shader_find_compilers(uint32_t languages, uint64_t *stamp, drift_error *error);

// ---- source.c
// The file as plain text. NULL if it is too large, has none of the functions that the engine calls,
// or has what only a whole stage may.
const char *drift_shader_check_source(drift_arena *arena, const char *name, drift_bytes source,
                                      drift_error *error);
// Says what kind of shader that text is.
void drift_shader_describe(const char *text, drift_shader_code *code);

// ---- stage.c
// Appends a stage of the engine's, with its top-level names changed so that a game may use them.
void drift_shader_hide_names(drift_buffer *output, const char *stage);

// ---- words.c
// Walks GLSL, past its comments. Starts as {.text = source, .line = 1}.
typedef struct drift_glsl_word {
    const char *text;
    size_t length; // of a name or a number, or else one character; 0 at the end
    uint32_t line;
    bool in_directive;
} drift_glsl_word;
drift_glsl_word drift_glsl_next(drift_glsl_word word);
bool drift_glsl_is(drift_glsl_word word, const char *text);
// `list` has a space before and after each word.
bool drift_glsl_is_among(drift_glsl_word word, const char *list);

// ---- cache.c, in `drift` alone
// The bytes of a compiled file, from the user's cache folder if they have been made before.
bool drift_shader_build(drift_arena *arena, const char *name, drift_bytes source,
                        uint32_t languages, drift_bytes *compiled, drift_error *error);
// A game's `load_shader`. With no compilers, it takes the compiled file beside the source.
drift_shader_code *drift_shader_load_source(const char *path, const drift_allocator *allocator,
                                            drift_error *error);

#endif
