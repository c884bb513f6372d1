// Finds the files of a game.
#include "base/system.h"
#include "drift/script.h"
#include "tools/web/http.h"
#include "tools/web/site.h"

#include <string.h>

enum {
    DEEPEST_FOLDER = 32,
    GLB_JSON_SIZE_AT = 12,
    GLB_JSON_AT = 20,
};

const char *drift_site_path_within(drift_site *site, const char *folder, const char *source,
                                   drift_error *error)
{
    drift_buffer outer = {0};
    drift_buffer inner = {0};
    const bool exists =
        drift_system_real_path(folder, &outer) && drift_system_real_path(source, &inner);
    const size_t length = outer.size > 1 ? outer.size : 0;
    const bool within =
        exists && strncmp(inner.bytes, outer.bytes, length) == 0 && inner.bytes[length] == '/';
    const char *path = within ? drift_site_print(site, "%s", inner.bytes + length + 1) : NULL;
    if (!within) {
        drift_fail(
            error, DRIFT_ERROR_FILE,
            exists
                ? "%s: this lies outside the game's folder, so it cannot go on the web; move it in"
                : "%s: there is no such file",
            source);
    }
    drift_buffer_release(&outer);
    drift_buffer_release(&inner);
    return path;
}

static bool add_game_file(drift_site *site, const char *path, const char *source,
                          drift_error *error)
{
    const char *name = drift_site_print(site, "files/%s", path);
    return drift_site_find(site, name) || drift_site_add(site, name, path, source, error);
}

// Without "." and "..", as the page will look for it. NULL if it climbs out or is absolute.
static const char *tidy(drift_site *site, const char *path)
{
    char *tidied = drift_arena_take(&site->arena, strlen(path) + 1, 1);
    size_t size = 0;
    for (const char *name = path; *name;) {
        const size_t length = strcspn(name, "/");
        const bool up = length == 2 && strncmp(name, "..", length) == 0;
        if ((up && size == 0) || *path == '/') {
            return NULL;
        }
        if (up) {
            const char *slash = strrchr(tidied, '/');
            size = slash ? (size_t)(slash - tidied) : 0;
        } else if (length > 0 && strncmp(name, ".", length) != 0) {
            size += (size_t)snprintf(tidied + size, length + 2, "%s%.*s", size ? "/" : "",
                                     (int)length, name);
        }
        tidied[size] = 0;
        name += length + (name[length] == '/');
    }
    return tidied;
}

typedef struct seeker {
    drift_site *site;
    const char *folder; // the game's
    const char *path;   // of the file being read, from there
    drift_error *error;
} seeker;

static const char *source_of(const seeker *s, const char *named)
{
    const char *relative = drift_path_beside(&s->site->arena, s->path, named);
    return *relative == '/' ? relative : drift_site_print(s->site, "%s/%s", s->folder, relative);
}

static bool add_named(const seeker *s, const char *named)
{
    drift_site *site = s->site;
    const char *source = source_of(s, named);
    if (!drift_file_exists(source)) {
        return true; // A model that the game adds by name, or a fault that loading has its own
                     // words for.
    }
    if (!drift_site_path_within(site, s->folder, source, s->error)) {
        return false;
    }
    const char *path = tidy(site, drift_path_beside(&site->arena, s->path, named));
    return path ? add_game_file(site, path, source, s->error)
                : drift_fail(
                      s->error, DRIFT_ERROR_FILE,
                      "%s: name this from within the game's folder, as a browser has no other",
                      named);
}

// The keys that name a file in a scene, in drift.json and in glTF.
static bool names_a_file(const char *key)
{
    static const char *const keys[] = {"scene",    "prefab",      "file", "model",
                                       "panorama", "environment", "uri"};
    for (uint32_t i = 0; key && i < DRIFT_COUNT(keys); ++i) {
        if (strcmp(key, keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

typedef struct script_reader {
    const seeker *seeker;
    drift_arena arena;
    bool refused;
} script_reader;

static bool add_and_read(void *user, const char *path, const char **bytes, size_t *size,
                         drift_error *error)
{
    script_reader *reader = user;
    const seeker *s = reader->seeker;
    reader->refused = reader->refused || !add_named(s, path);
    drift_bytes file = {0};
    const bool read = reader->refused
                          ? drift_fail(error, DRIFT_ERROR_FILE, "%s", s->error->message)
                          : drift_file_read_up_to(&reader->arena, source_of(s, path),
                                                  DRIFT_SCRIPT_MAX_FILE_SIZE, &file, error);
    *bytes = (const char *)file.data;
    *size = file.size;
    return read;
}

static void ignore(void *user, const drift_diagnostic *diagnostic)
{
    (void)user;
    (void)diagnostic;
}

// The compiler finds what they import. It need not succeed, as a C game has libraries of its own.
static bool add_scripts(const seeker *s, const drift_json *list)
{
    script_reader reader = {.seeker = s};
    const char **files = DRIFT_ARENA_NEW(&reader.arena, const char *, (size_t)list->count + 1);
    for (uint32_t i = 0; i < list->count && list->items[i].type == DRIFT_JSON_STRING; ++i) {
        files[i] = list->items[i].string;
    }
    drift_program_desc desc = drift_program_defaults();
    desc.more_files = files;
    desc.read = add_and_read;
    desc.diagnose = ignore;
    desc.user = &reader;
    drift_program_destroy(drift_program_compile(&desc, &(drift_error){0}));
    drift_arena_release(&reader.arena);
    return !reader.refused;
}

static bool add_needs(const seeker *s, const drift_json *json)
{
    if (json->type == DRIFT_JSON_ARRAY && json->key && strcmp(json->key, "scripts") == 0) {
        return add_scripts(s, json);
    }
    if (json->type == DRIFT_JSON_STRING && names_a_file(json->key) &&
        json->count < DRIFT_PATH_SIZE) {
        char decoded[DRIFT_PATH_SIZE];
        const bool is_uri =
            strcmp(json->key, "uri") == 0 && drift_url_decode(decoded, json->string, json->count);
        return add_named(s, json->string) && (!is_uri || add_named(s, decoded));
    }
    const bool has_items = json->type == DRIFT_JSON_ARRAY || json->type == DRIFT_JSON_OBJECT;
    bool added = true;
    for (uint32_t i = 0; has_items && added && i < json->count; ++i) {
        added = add_needs(s, &json->items[i]);
    }
    return added;
}

// NULL for a file that has none.
static const drift_json *json_of(drift_arena *arena, drift_bytes bytes)
{
    uint32_t size;
    if (bytes.size > GLB_JSON_AT && memcmp(bytes.data, "glTF", 4) == 0) {
        memcpy(&size, bytes.data + GLB_JSON_SIZE_AT, sizeof(size));
        bytes = (drift_bytes){bytes.data + GLB_JSON_AT,
                              size < bytes.size - GLB_JSON_AT ? size : bytes.size - GLB_JSON_AT};
    }
    return drift_json_parse(arena, "", bytes.data, bytes.size, &(drift_error){0});
}

bool drift_site_add_with_needs(drift_site *site, const char *source, drift_error *error)
{
    seeker s = {site, drift_path_beside(&site->arena, source, "."), NULL, error};
    const uint32_t first = site->files.count;
    bool added = add_game_file(site, drift_path_name(source), source, error);
    for (uint32_t i = first; added && i < site->files.count; ++i) {
        drift_arena arena = {0};
        const drift_json *json = json_of(&arena, site->files.items[i].bytes);
        s.path = site->files.items[i].path;
        added = !json || add_needs(&s, json);
        drift_arena_release(&arena);
    }
    return added;
}

typedef struct listing {
    drift_site *site;
    DRIFT_ARRAY(const char *) names;
} listing;

// In order, so that the same game gives the same package.
static void note_name(void *user, const char *name)
{
    listing *list = user;
    if (*name == '.') {
        return;
    }
    const char *kept = drift_site_print(list->site, "%s", name);
    DRIFT_ARRAY_PUSH(NULL, &list->names, kept);
    for (const char **at = list->names.items + list->names.count - 1;
         at > list->names.items && strcmp(at[-1], kept) > 0; --at) {
        at[0] = at[-1];
        at[-1] = kept;
    }
}

static bool add_tree(const seeker *s, const char *source, const char *path, uint32_t depth)
{
    if (depth > DEEPEST_FOLDER) {
        return drift_fail(s->error, DRIFT_ERROR_LIMIT,
                          "%s: folders are nested more than %d deep, which is the limit", source,
                          DEEPEST_FOLDER);
    }
    if (depth > 0 && !drift_site_path_within(s->site, s->folder, source, s->error)) {
        return false;
    }
    if (!drift_folder_exists(source)) {
        return add_game_file(s->site, path, source, s->error);
    }
    listing list = {.site = s->site};
    bool added = drift_folder_list(source, note_name, &list, s->error);
    for (uint32_t i = 0; added && i < list.names.count; ++i) {
        const char *name = list.names.items[i];
        added =
            add_tree(s, drift_site_print(s->site, "%s/%s", source, name),
                     drift_site_print(s->site, "%s%s%s", path, *path ? "/" : "", name), depth + 1);
    }
    DRIFT_ARRAY_FREE(NULL, &list.names);
    return added;
}

bool drift_site_add_tree(drift_site *site, const char *source, drift_error *error)
{
    size_t length = strlen(source);
    while (length > 1 && source[length - 1] == '/') {
        --length;
    }
    source = drift_arena_copy_text(&site->arena, source, length);
    const char *name = tidy(site, drift_path_name(source));
    return add_tree(&(seeker){site, source, NULL, error}, source, name ? name : "", 0);
}
