// Finds the files of a game.
#include "base/system.h"
#include "content/finder.h"
#include "drift/components.h"
#include "drift/import.h"
#include "drift/script.h"
#include "game/assets/nodes.h"
#include "game/file_kind.h"
#include "game/shaders/compiled.h"
#include "tools/cache.h"
#include "tools/web/http.h"
#include "tools/web/site.h"

#include <string.h>

#define DATA_FOLDER "data/"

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
    const char *path =
        within ? drift_arena_print(&site->arena, "%s", inner.bytes + length + 1) : NULL;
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
    const char *name = drift_arena_print(&site->arena, "files/%s", path);
    return drift_site_find(site, name) ||
           (drift_site_add(site, name, path, source, error) &&
            drift_site_convert(site, *drift_site_find(site, name), error));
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
    return *relative == '/' ? relative
                            : drift_arena_print(&s->site->arena, "%s/%s", s->folder, relative);
}

static bool add_named(const seeker *s, const char *named)
{
    drift_site *site = s->site;
    const char *mark = drift_piece_mark(named);
    named = mark ? drift_arena_copy_text(&site->arena, named, (size_t)(mark - named)) : named;
    const char *source = source_of(s, named);
    const bool needed = site->needs_shaders && drift_path_has_extension(named, DRIFT_SHADER_SOURCE);
    if (!needed && !drift_file_exists(source)) {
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

// The keys that name a file in a scene, in drift.json, in an animator and in glTF.
static bool names_a_file(const char *key)
{
    static const char *const keys[] = {"scene",       "prefab",   "file",      "model",  "panorama",
                                       "environment", "uri",      "profile",   "cookie", "image",
                                       "grade",       "animator", "libraries", "sounds"};
    for (uint32_t i = 0; i < DRIFT_COUNT(keys); ++i) {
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

// Its keys, such as "color", name no file anywhere else.
static bool add_maps(const seeker *s, const drift_json *maps)
{
    bool added = true;
    for (uint32_t i = 0; added && i < maps->count; ++i) {
        const drift_json *each = &maps->items[i];
        const drift_field *field = drift_schema_find(&drift_maps_component_schema, each->key);
        const bool is_file = field && field->type == DRIFT_FIELD_PATH &&
                             each->type == DRIFT_JSON_STRING && each->count < DRIFT_PATH_SIZE;
        added = !is_file || add_named(s, each->string);
    }
    return added;
}

// It goes under the name that it has on the disk, and the page's reader searches for it likewise.
static bool add_uri(const seeker *s, const drift_json *uri)
{
    const char *model = drift_arena_print(&s->site->arena, "%s/%s", s->folder, s->path);
    drift_finder finder = {.arena = &s->site->arena};
    char decoded[DRIFT_PATH_SIZE];
    const char *found = drift_url_decode(decoded, uri->string, uri->count)
                            ? drift_finder_find(&finder, model, decoded, true)
                            : NULL;
    found = found ? found : drift_finder_find(&finder, model, uri->string, true);
    drift_finder_release(&finder);
    return !found || add_named(s, found + (drift_path_name(model) - model));
}

// An item of a list goes by that list's key.
static bool add_needs(const seeker *s, const drift_json *json, const char *key)
{
    if (json->type == DRIFT_JSON_ARRAY && json->key && strcmp(json->key, "scripts") == 0) {
        return add_scripts(s, json);
    }
    if (json->type == DRIFT_JSON_OBJECT && json->key && strcmp(json->key, "maps") == 0 &&
        !add_maps(s, json)) {
        return false;
    }
    if (json->type == DRIFT_JSON_STRING && key &&
        (names_a_file(key) || drift_names_sound(json->string)) && json->count < DRIFT_PATH_SIZE) {
        return strcmp(key, "uri") == 0 ? add_uri(s, json) : add_named(s, json->string);
    }
    const bool has_items = json->type == DRIFT_JSON_ARRAY || json->type == DRIFT_JSON_OBJECT;
    bool added = true;
    for (uint32_t i = 0; has_items && added && i < json->count; ++i) {
        added = add_needs(s, &json->items[i], json->items[i].key ? json->items[i].key : key);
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

static bool add_settings(const seeker *s)
{
    const bool is_model = drift_names_model(s->path, strlen(s->path));
    const char *own =
        drift_arena_print(&s->site->arena, "%s" DRIFT_ASSET_SETTINGS, drift_path_name(s->path));
    return (!is_model || add_named(s, DRIFT_FOLDER_SETTINGS)) &&
           (!(is_model || drift_names_image(s->path)) || add_named(s, own));
}

static void say_nothing(void *user, drift_log_level level, const char *message)
{
    (void)user;
    (void)level;
    (void)message;
}

// A node's extras are its components, each an object or the text of one.
static bool add_node_needs(const seeker *s, drift_arena *arena, const char *text)
{
    const drift_json *extras = json_of(arena, (drift_bytes){(const uint8_t *)text, strlen(text)});
    bool added = true;
    for (uint32_t i = 0; added && extras && extras->type == DRIFT_JSON_OBJECT && i < extras->count;
         ++i) {
        const drift_json *given = &extras->items[i];
        const drift_json *meant =
            given->type == DRIFT_JSON_STRING
                ? json_of(arena, (drift_bytes){(const uint8_t *)given->string, given->count})
                : given;
        if (meant && meant->type == DRIFT_JSON_OBJECT) {
            drift_json component = *meant;
            component.key = given->key;
            added = add_needs(s, &component, component.key);
        }
    }
    return added;
}

// One that cannot be read is for loading to refuse.
static bool add_extras(const seeker *s, drift_arena *arena, const char *source)
{
    const drift_model_options options = {.logger = &(drift_logger){say_nothing, NULL},
                                         .skip_images = true,
                                         .ignore_settings = true,
                                         .convert = drift_convert_in_cache};
    drift_model *model = drift_names_model(source, strlen(source))
                             ? drift_model_load(source, &options, &(drift_error){0})
                             : NULL;
    bool added = true;
    for (uint32_t i = 0; added && model && i < model->node_count; ++i) {
        added = !model->nodes[i].extras || add_node_needs(s, arena, model->nodes[i].extras);
    }
    drift_model_destroy(model);
    return added;
}

static bool add_with_needs(seeker s, const char *path, const char *source)
{
    drift_site *site = s.site;
    const uint32_t first = site->files.count;
    bool added = add_game_file(site, path, source, s.error);
    for (uint32_t i = first; added && i < site->files.count; ++i) {
        drift_arena arena = {0};
        const drift_json *json = json_of(&arena, site->files.items[i].bytes);
        s.path = site->files.items[i].path;
        added = add_settings(&s) && (!json || add_needs(&s, json, NULL)) &&
                add_extras(&s, &arena, site->files.items[i].source);
        drift_arena_release(&arena);
    }
    return added;
}

bool drift_site_add_with_needs(drift_site *site, const char *source, drift_error *error)
{
    const seeker s = {site, drift_path_beside(&site->arena, source, "."), NULL, error};
    return add_with_needs(s, drift_path_name(source), source);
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
    const char *kept = drift_arena_print(&list->site->arena, "%s", name);
    DRIFT_ARRAY_PUSH(NULL, &list->names, kept);
    for (const char **at = list->names.items + list->names.count - 1;
         at > list->names.items && strcmp(at[-1], kept) > 0; --at) {
        at[0] = at[-1];
        at[-1] = kept;
    }
}

static bool refuse_depth(const seeker *s, const char *source)
{
    return drift_fail(s->error, DRIFT_ERROR_LIMIT,
                      "%s: folders are nested more than %d deep, which is the limit", source,
                      DEEPEST_FOLDER);
}

static bool add_tree(const seeker *s, const char *source, const char *path, uint32_t depth)
{
    if (depth > DEEPEST_FOLDER) {
        return refuse_depth(s, source);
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
        added = add_tree(s, drift_arena_print(&s->site->arena, "%s/%s", source, name),
                         drift_arena_print(&s->site->arena, "%s%s%s", path, *path ? "/" : "", name),
                         depth + 1);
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

static bool has_key(const char *source, const char *key)
{
    drift_arena arena = {0};
    drift_bytes bytes;
    const bool found = drift_file_read(&arena, source, &bytes, &(drift_error){0}) &&
                       drift_json_find(json_of(&arena, bytes), key);
    drift_arena_release(&arena);
    return found;
}

static bool is_named_by_a_script(drift_site *site, const char *path)
{
    const char *quoted = drift_arena_print(&site->arena, "\"%s\"", path);
    const char *dotted = drift_arena_print(&site->arena, "\"./%s\"", path);
    const char *piece = drift_arena_print(&site->arena, "\"%s#", path);
    bool named = false;
    for (uint32_t i = 0; !named && i < site->files.count; ++i) {
        const drift_site_file *file = &site->files.items[i];
        const char *text = (const char *)file->bytes.data;
        named = file->path && drift_path_has_extension(file->path, ".drs") &&
                (strstr(text, quoted) || strstr(text, dotted) || strstr(text, piece));
    }
    return named;
}

// Other JSON may be a tool's settings or someone's keys, so it goes only where it is plainly data.
static bool add_if_playable(const seeker *s, const char *source, const char *path)
{
    drift_site *site = s->site;
    const bool is_json =
        drift_path_has_extension(path, ".json") || drift_path_has_extension(path, ".jsonc");
    if (drift_path_has_extension(path, ".gltf") || drift_path_has_extension(path, ".glb") ||
        drift_path_has_extension(path, ".drft") || drift_path_has_extension(path, ".hdr") ||
        (is_json && has_key(source, "drift")) ||
        ((drift_names_model(path, strlen(path)) || drift_names_image(path) ||
          drift_names_sound(path)) &&
         is_named_by_a_script(site, path))) {
        return add_with_needs(*s, path, source);
    }
    const bool is_data = is_json && (strncmp(path, DATA_FOLDER, strlen(DATA_FOLDER)) == 0 ||
                                     is_named_by_a_script(site, path));
    const bool is_shader = drift_path_has_extension(path, DRIFT_SHADER_SOURCE);
    const bool is_grade = drift_path_has_extension(path, ".cube");
    const bool is_wanted = is_data || ((is_shader || is_grade) && is_named_by_a_script(site, path));
    const bool is_animator = is_data && (has_key(source, "libraries") || has_key(source, "clips"));
    return !is_wanted || (is_animator ? add_with_needs(*s, path, source)
                                      : add_game_file(site, path, source, s->error));
}

// Another game, a package of this one, or what a tool has fetched.
static bool is_foreign_folder(drift_site *site, const char *source)
{
    return strcmp(drift_path_name(source), "node_modules") == 0 ||
           drift_file_exists(drift_arena_print(&site->arena, "%s/drift.json", source)) ||
           drift_file_exists(drift_arena_print(&site->arena, "%s/" DRIFT_SITE_MANIFEST, source));
}

// `folder` is from the game's, and is empty or ends in a slash.
static bool add_playable(const seeker *s, const char *folder, uint32_t depth)
{
    drift_site *site = s->site;
    listing list = {.site = site};
    bool added = drift_folder_list(drift_arena_print(&site->arena, "%s/%s", s->folder, folder),
                                   note_name, &list, s->error);
    for (uint32_t i = 0; added && i < list.names.count; ++i) {
        const char *path = drift_arena_print(&site->arena, "%s%s", folder, list.names.items[i]);
        const char *source = drift_arena_print(&site->arena, "%s/%s", s->folder, path);
        // A script cannot follow a link that leads out, either.
        const char *real = drift_site_path_within(site, s->folder, source, &(drift_error){0});
        if (!real || *list.names.items[i] == '_' || *real == '.' || strstr(real, "/.")) {
            continue;
        }
        if (drift_file_exists(source)) {
            added = add_if_playable(s, source, path);
        } else if (drift_folder_exists(source) && !is_foreign_folder(site, source)) {
            added = depth < DEEPEST_FOLDER
                        ? add_playable(s, drift_arena_print(&site->arena, "%s/", path), depth + 1)
                        : refuse_depth(s, source);
        }
    }
    DRIFT_ARRAY_FREE(NULL, &list.names);
    return added;
}

bool drift_site_add_game(drift_site *site, const char *manifest, drift_error *error)
{
    const seeker s = {site, drift_path_beside(&site->arena, manifest, "."), NULL, error};
    return drift_site_add_with_needs(site, manifest, error) && add_playable(&s, "", 0);
}
