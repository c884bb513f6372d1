// The game that a script belongs to: that of the nearest drift.json above it.
#include "base/file.h"
#include "base/json.h"
#include "game/flow/folder.h"
#include "tools/script/script.h"

#include <string.h>

enum {
    FASTEST_RATE = 1000
};

// A fault in it is for the game to report, when it runs.
static const drift_json *read_json(drift_arena *arena, const char *path)
{
    drift_bytes bytes;
    drift_error unused;
    return drift_file_read(arena, path, &bytes, &unused)
               ? drift_json_parse(arena, path, bytes.data, bytes.size, &unused)
               : NULL;
}

static uint32_t count_scripts(const drift_json *root)
{
    const drift_json *list = drift_json_find(root, "scripts");
    return list && list->type == DRIFT_JSON_ARRAY ? list->count : 0;
}

static const char **add_scripts(drift_arena *arena, const char *manifest, const char *path,
                                const drift_json *root, const char **names)
{
    for (uint32_t i = 0; i < count_scripts(root); ++i) {
        const drift_json *item = &drift_json_find(root, "scripts")->items[i];
        if (item->type == DRIFT_JSON_STRING) {
            *names++ = drift_path_from(arena, manifest, path, item->string);
        }
    }
    return names;
}

static uint32_t tick_rate_of(const drift_json *root, uint32_t otherwise)
{
    const drift_json *rate = drift_json_find(drift_json_find(root, "settings"), "tick_rate");
    return rate && rate->type == DRIFT_JSON_NUMBER && rate->number >= 1 &&
                   rate->number <= (double)FASTEST_RATE
               ? (uint32_t)rate->number
               : otherwise;
}

drift_script_project drift_script_project_of(drift_script_job *job, const char *path)
{
    drift_arena *arena = &job->arena;
    const bool whole = drift_folder_exists(path);
    drift_script_project project = {.desc = drift_game_program_defaults()};
    if (whole) {
        drift_buffer inside = {0};
        drift_buffer_print(&inside, "%s/", path);
        path = drift_path_beside(arena, drift_path_has_extension(path, "/") ? path : inside.bytes,
                                 DRIFT_MANIFEST);
        drift_buffer_release(&inside);
    }
    project.manifest = drift_manifest_above(arena, path, &project.name);
    project.desc.folder = drift_path_beside(arena, project.manifest ? project.manifest : path, "");
    project.desc.tick_rate = job->tick_rate;
    if (!project.manifest) {
        project.desc.file = project.name = path + strlen(project.desc.folder);
        return project;
    }
    // In the game's own order, which is that of its systems.
    const drift_json *root = read_json(arena, project.manifest);
    const char *scene_path =
        drift_path_beside(arena, project.manifest, drift_json_find_text(root, "scene"));
    const drift_json *scene = read_json(arena, scene_path);
    const char **names = DRIFT_ARENA_NEW(arena, const char *,
                                         (size_t)count_scripts(root) + count_scripts(scene) + 2);
    project.desc.more_files = names;
    names = add_scripts(arena, project.manifest, scene_path, scene, names);
    *add_scripts(arena, project.manifest, project.manifest, root, names) =
        whole ? NULL : project.name;
    project.desc.tick_rate = tick_rate_of(scene, tick_rate_of(root, job->tick_rate));
    return project;
}
