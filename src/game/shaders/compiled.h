// A game's shader that was compiled ahead, as an archive beside its source. The header has the
// engine's "edition", a hash of the "source", and the "sizes" of the body's parts: each stage's
// SPIR-V, GLSL and WGSL. It has "screen", "color" and "distance" where those are true of the code.
// Or it has the compiler's "error".
#ifndef DRIFT_GAME_SHADERS_COMPILED_H
#define DRIFT_GAME_SHADERS_COMPILED_H

#include "base/file.h"
#include "drift/surfaces.h"

#define DRIFT_SHADER_SOURCE ".glsl"
#define DRIFT_COMPILED_SHADER ".compiled" // follows the source's whole name

enum {
    DRIFT_LARGEST_COMPILED_SHADER = 64 << 20
};

// A hash of the engine's shaders and translators, made by the build.
extern const char drift_shader_edition[];

// The same whichever way its lines end.
uint32_t drift_shader_source_hash(drift_bytes source);
// Of `code`; or, given a `failure`, a file that refuses with that message.
drift_bytes drift_shader_pack(drift_arena *arena, const drift_shader_code *code, drift_bytes source,
                              const char *failure);
// One block, for drift_free(). Given a `source`, it refuses a file that was made from another.
drift_shader_code *drift_shader_unpack(const drift_allocator *allocator, const char *name,
                                       drift_bytes file, const drift_bytes *source,
                                       drift_error *error);

#endif
