// Which files make a program. A scene that is being edited may be wrong in any way, so this takes
// what it can understand and passes over the rest.
#include "tools/script/lsp/server.h"

#include <string.h>

#define MANIFEST "drift.json"

enum {
    DEEPEST_FOLDER = 16,
    MOST_LISTED = 20000, // names, of any kind
    FASTEST_RATE = 1000,
};

typedef struct listing {
    drift_lsp_server *server;
    const char *folder, *extension;
    drift_lsp_paths *paths;
    uint32_t depth_left;
    uint32_t *names_left;
} listing;

static void list_name(void *user, const char *name)
{
    listing inner = *(const listing *)user;
    if (*name == '.' || *inner.names_left == 0) {
        return;
    }
    *inner.names_left -= 1;
    const char *path = drift_arena_print(&inner.server->scratch, "%s%s", inner.folder, name);
    if (drift_path_has_extension(name, inner.extension)) {
        DRIFT_ARRAY_PUSH(NULL, inner.paths, path);
    } else if (inner.depth_left-- > 0 && strcmp(name, "node_modules") != 0 &&
               drift_folder_exists(path)) {
        inner.folder = drift_arena_print(&inner.server->scratch, "%s/", path);
        drift_folder_list(path, list_name, &inner, &(drift_error){0});
    }
}

static const char *manifest_in(drift_lsp_server *server, const char *folder)
{
    const char *path = drift_arena_print(&server->scratch, "%s" MANIFEST, folder);
    return drift_file_exists(path) ? path : NULL;
}

void drift_lsp_list(drift_lsp_server *server, const char *folder, const char *extension,
                    drift_lsp_paths *paths)
{
    uint32_t names_left = MOST_LISTED;
    const uint32_t depth = manifest_in(server, folder) ? DEEPEST_FOLDER : 0;
    drift_folder_list(folder, list_name,
                      &(listing){server, folder, extension, paths, depth, &names_left},
                      &(drift_error){0});
}

const drift_json *drift_lsp_read_scene(drift_lsp_server *server, const char *path)
{
    drift_error unused;
    const drift_lsp_file *file = drift_lsp_read(server, path, &unused);
    const drift_json *root =
        file && strstr(file->text, "\"drift\"")
            ? drift_json_parse(&server->scratch, path, file->text, file->size, &unused)
            : NULL;
    return drift_json_find(root, "drift") ? root : NULL;
}

typedef struct project {
    drift_lsp_server *server;
    const char *folder;
    drift_lsp_paths files;
    uint32_t tick_rate;
} project;

static bool has_file(const project *p, const char *path)
{
    bool found = false;
    for (uint32_t i = 0; i < p->files.count; ++i) {
        found |= strcmp(p->files.items[i], path) == 0;
    }
    return found;
}

// Returns its root, or NULL.
static const drift_json *add_scene(project *p, const char *path)
{
    drift_lsp_server *server = p->server;
    const drift_json *root = drift_lsp_read_scene(server, path);
    const drift_json *scripts = drift_json_find(root, "scripts");
    for (uint32_t i = 0; scripts && scripts->type == DRIFT_JSON_ARRAY && i < scripts->count; ++i) {
        const drift_lsp_file *file =
            scripts->items[i].type != DRIFT_JSON_STRING
                ? NULL
                : drift_lsp_read(
                      server, drift_path_beside(&server->scratch, path, scripts->items[i].string),
                      &(drift_error){0});
        if (file) {
            DRIFT_ARRAY_PUSH(NULL, &p->files, file->path);
        }
    }
    uint32_t rate;
    if (drift_wire_read_count(drift_json_find(root, "settings"), "tick_rate", &rate) && rate > 0 &&
        rate <= FASTEST_RATE) {
        p->tick_rate = rate;
    }
    return root;
}

// The nearest that holds a drift.json; or NULL.
static const char *game_folder_of(drift_lsp_server *server, const char *path)
{
    for (size_t length = strlen(path); length-- > 0;) {
        const char *folder =
            path[length] == '/' ? drift_arena_print(&server->scratch, "%.*s", (int)length + 1, path)
                                : NULL;
        if (folder && manifest_in(server, folder)) {
            return folder;
        }
    }
    return NULL;
}

// With no game, the first scene beside it that lists it.
static void add_own_scene(project *p, const char *path)
{
    const uint32_t tick_rate = p->tick_rate;
    drift_lsp_paths scenes = {0};
    drift_lsp_list(p->server, p->folder, ".json", &scenes);
    for (uint32_t i = 0; i < scenes.count && p->files.count == 0; ++i) {
        add_scene(p, scenes.items[i]);
        if (!has_file(p, path)) {
            p->files.count = 0;
            p->tick_rate = tick_rate;
        }
    }
    DRIFT_ARRAY_FREE(NULL, &scenes);
}

static void add_users_of(project *p, const char *word)
{
    drift_lsp_server *server = p->server;
    drift_lsp_paths near = {0};
    drift_lsp_list(server, p->folder, ".drs", &near);
    for (uint32_t i = 0; i < server->documents.count; ++i) {
        const char *path = server->documents.items[i].file.path;
        if (strncmp(path, p->folder, strlen(p->folder)) == 0) {
            DRIFT_ARRAY_PUSH(NULL, &near, path);
        }
    }
    for (uint32_t i = 0; i < near.count; ++i) {
        const drift_lsp_file *file = drift_lsp_read(server, near.items[i], &(drift_error){0});
        if (file && strstr(file->text, word)) {
            DRIFT_ARRAY_PUSH(NULL, &p->files, file->path);
        }
    }
    DRIFT_ARRAY_FREE(NULL, &near);
}

static bool read_source(void *user, const char *path, const char **bytes, size_t *size,
                        drift_error *error)
{
    const drift_lsp_file *file = drift_lsp_read(user, path, error);
    *bytes = file ? file->text : NULL;
    *size = file ? file->size : 0;
    return file;
}

// As the folder names it.
static const char *name_in(const project *p, const char *path)
{
    const char *folder = p->folder;
    const char *ups = "";
    while (strncmp(path, folder, strlen(folder)) != 0) {
        ups = drift_arena_print(&p->server->scratch, "../%s", ups);
        folder = drift_path_beside(&p->server->scratch, drift_lsp_tidy(p->server, folder), "");
    }
    return drift_arena_print(&p->server->scratch, "%s%s", ups, path + strlen(folder));
}

drift_program_desc drift_lsp_program_of(drift_lsp_server *server, const drift_lsp_file *file,
                                        const char *word)
{
    drift_program_desc desc = drift_game_program_defaults();
    const char *game = game_folder_of(server, file->path);
    project p = {server, game ? game : drift_path_beside(&server->scratch, file->path, ""),
                 .tick_rate = desc.tick_rate};
    if (game) {
        const char *manifest = manifest_in(server, game);
        const char *scene = drift_json_find_text(drift_lsp_read_scene(server, manifest), "scene");
        add_scene(&p, manifest);
        add_scene(&p, drift_path_beside(&server->scratch, game, scene));
    } else {
        add_own_scene(&p, file->path);
    }
    if (word) {
        add_users_of(&p, word);
    }
    const char **names = DRIFT_ARENA_NEW(&server->scratch, const char *, p.files.count + 1);
    for (uint32_t i = 0; i < p.files.count; ++i) {
        names[i] = name_in(&p, p.files.items[i]);
    }
    DRIFT_ARRAY_FREE(NULL, &p.files);
    desc.folder = p.folder;
    desc.file = name_in(&p, file->path);
    desc.more_files = names;
    desc.tick_rate = p.tick_rate;
    desc.read = read_source;
    desc.user = server;
    return desc;
}
