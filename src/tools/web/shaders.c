// A browser has no compiler, so each surface shader of a site gets a compiled file beside it.
#include "game/shaders/compiled.h"
#include "tools/shaders/compiler.h"
#include "tools/web/site.h"

#include <string.h>

// A C game's folder is taken whole, and may hold GLSL of other kinds.
static bool is_shader(const drift_site_file *file, const drift_options *options)
{
    static const char *const types[] = {"drift_surface", "drift_pixel", "drift_cell",
                                        "drift_vertex"};
    if (!file->path || !drift_path_has_extension(file->path, DRIFT_SHADER_SOURCE)) {
        return false;
    }
    bool ours = !options->program;
    for (uint32_t i = 0; i < DRIFT_COUNT(types); ++i) {
        ours = ours || strstr((const char *)file->bytes.data, types[i]);
    }
    return ours;
}

bool drift_site_add_shaders(drift_site *site, const drift_options *options, drift_error *error)
{
    drift_arena *arena = &site->arena;
    for (uint32_t i = 0; i < site->files.count; ++i) {
        const drift_site_file file = site->files.items[i];
        drift_bytes compiled;
        drift_error cause;
        if (!is_shader(&file, options)) {
            continue;
        }
        if (!drift_shader_build(arena, file.source, file.bytes, DRIFT_SHADER_WEB, &compiled,
                                &cause)) {
            if (options->has_target_system) {
                return drift_fail(error, cause.code, "%s", cause.message);
            }
            // The page reports it, and draws the rest.
            compiled = drift_shader_pack(arena, &(drift_shader_code){0}, file.bytes, cause.message);
        }
        drift_site_put(
            site, (drift_site_file){drift_arena_print(arena, "%s" DRIFT_COMPILED_SHADER, file.name),
                                    drift_arena_print(arena, "%s" DRIFT_COMPILED_SHADER, file.path),
                                    .bytes = compiled});
    }
    return true;
}
