// Compiled shaders are kept in the user's cache folder, named by a hash of all that made them.
#include "tools/cache.h"
#include "base/hash.h"
#include "drift/game.h"
#include "game/shaders/compiled.h"
#include "tools/shaders/compiler.h"

#include <inttypes.h>

enum {
    MOST_BYTES_KEPT = 256 << 20
};

// A cache that cannot be written costs only time.
static void keep(drift_arena *arena, const char *path, drift_bytes compiled)
{
    drift_cache_trim(drift_path_beside(arena, path, "."), MOST_BYTES_KEPT);
    drift_file_write(path, compiled.data, compiled.size, &(drift_error){0});
}

// NULL if there is no cache folder, or no compiler.
static const char *place_of(drift_arena *arena, drift_bytes source, uint32_t languages)
{
    uint64_t stamp;
    const char *folder = drift_shader_find_compilers(languages, &stamp, &(drift_error){0})
                             ? drift_cache_open(arena, "shaders")
                             : NULL;
    if (!folder) {
        return NULL;
    }
    const uint64_t parts[] = {stamp, languages, drift_hash_text(drift_shader_edition),
                              drift_shader_source_hash(source)};
    return drift_arena_print(arena, "%s/%016" PRIx64 DRIFT_COMPILED_SHADER, folder,
                             drift_hash_bytes(parts, sizeof(parts), 0));
}

static bool take_kept(drift_arena *arena, const char *path, drift_bytes source, drift_bytes *kept)
{
    drift_error ignored;
    drift_shader_code *code =
        drift_file_read_up_to(arena, path, DRIFT_LARGEST_COMPILED_SHADER, kept, &ignored)
            ? drift_shader_unpack(NULL, path, *kept, &source, &ignored)
            : NULL;
    const bool sound = code;
    drift_free(NULL, code);
    return sound;
}

bool drift_shader_build(drift_arena *arena, const char *name, drift_bytes source,
                        uint32_t languages, drift_bytes *compiled, drift_error *error)
{
    const char *path = place_of(arena, source, languages);
    drift_shader_code code;
    if (path && take_kept(arena, path, source, compiled)) {
        return true;
    }
    if (!drift_shader_compile(arena, name, source, languages, &code, error)) {
        return false;
    }
    *compiled = drift_shader_pack(arena, &code, source, NULL);
    if (path) {
        keep(arena, path, *compiled);
    }
    return true;
}

drift_shader_code *drift_shader_load_source(const char *path, const drift_allocator *allocator,
                                            drift_error *error)
{
    drift_arena arena = {.allocator = allocator};
    drift_shader_code *code = NULL;
    drift_bytes source;
    drift_bytes compiled;
    uint64_t stamp;
    const bool can_compile =
        drift_file_exists(path) && drift_shader_find_compilers(DRIFT_SHADER_NATIVE, &stamp, error);
    if (!can_compile &&
        drift_file_exists(drift_arena_print(&arena, "%s" DRIFT_COMPILED_SHADER, path))) {
        code = drift_shader_load_compiled(path, allocator, error);
    } else if (drift_file_read_up_to(&arena, path, DRIFT_LARGEST_SHADER, &source, error) &&
               drift_shader_build(&arena, path, source, DRIFT_SHADER_NATIVE, &compiled, error)) {
        code = drift_shader_unpack(allocator, path, compiled, NULL, error);
    }
    drift_arena_release(&arena);
    return code;
}
