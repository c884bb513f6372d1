#include "tools/web/site.h"
#include "tools/cache.h"

#include "base/system.h"
#include "game/flow/folder.h"
#include "tools/web/http.h"

#include <stdlib.h>
#include <string.h>

#define PROGRAM "game.wasm"

enum {
    MANIFEST_VERSION = 1
};

static const char *const page_files[] = {DRIFT_SITE_PAGE, "drift.js"};

const drift_site_file *drift_site_find(const drift_site *site, const char *name)
{
    uint32_t index;
    const bool found = drift_map_find(&site->files_by_name, drift_hash_text(name), &index);
    return found ? &site->files.items[index] : NULL;
}

static void add_file(drift_site *site, drift_site_file file)
{
    drift_map_set(&site->files_by_name, drift_hash_text(file.name), site->files.count);
    DRIFT_ARRAY_PUSH(NULL, &site->files, file);
    site->size += file.bytes.size;
}

void drift_site_put(drift_site *site, drift_site_file file)
{
    uint32_t index;
    if (drift_map_find(&site->files_by_name, drift_hash_text(file.name), &index)) {
        site->size += file.bytes.size - site->files.items[index].bytes.size;
        site->files.items[index] = file;
    } else {
        add_file(site, file);
    }
}

void drift_site_add_bytes(drift_site *site, const char *name, drift_bytes bytes)
{
    const char *kept = drift_arena_copy_text(&site->arena, (const char *)bytes.data, bytes.size);
    add_file(site, (drift_site_file){drift_arena_print(&site->arena, "%s", name),
                                     .bytes = {(const uint8_t *)kept, bytes.size}});
}

static uint64_t stamp_of(const char *source)
{
    char folder[DRIFT_PATH_SIZE];
    snprintf(folder, sizeof(folder), "%.*s.", (int)(drift_path_name(source) - source), source);
    return drift_file_stamp(source) + 2 * drift_file_stamp(folder);
}

bool drift_site_is_stale(const drift_site *site)
{
    bool stale = false;
    for (uint32_t i = 0; !stale && i < site->files.count; ++i) {
        const drift_site_file *file = &site->files.items[i];
        stale = file->source && stamp_of(file->source) != file->stamp;
    }
    for (uint32_t i = 0; !stale && i < site->inputs.count; ++i) {
        stale = stamp_of(site->inputs.items[i].source) != site->inputs.items[i].stamp;
    }
    return stale;
}

void drift_site_watch(void *site, const char *source)
{
    drift_site *self = site;
    const char *copy = drift_arena_print(&self->arena, "%s", source);
    DRIFT_ARRAY_PUSH(NULL, &self->inputs, (drift_site_input){copy, stamp_of(source)});
}

bool drift_site_add(drift_site *site, const char *name, const char *path, const char *source,
                    drift_error *error)
{
    drift_file_status status = {0};
    drift_system_status(source, &status);
    if (site->files.count == DRIFT_SITE_MAX_FILES ||
        status.size + site->size > DRIFT_SITE_MAX_SIZE) {
        return drift_fail(
            error, DRIFT_ERROR_LIMIT,
            "%s: with this the game is over %d files or 1 GiB, which are the limits for the web",
            source, DRIFT_SITE_MAX_FILES);
    }
    drift_site_file file = {name, path, .source = drift_arena_print(&site->arena, "%s", source),
                            .stamp = stamp_of(source)};
    const bool read = drift_file_read(&site->arena, source, &file.bytes, error);
    if (read) {
        add_file(site, file);
    }
    return read;
}

// What `make web` leaves beside this command, unless DRIFT_WEB names another folder.
static const char *runtime_folder(drift_site *site)
{
    const char *chosen = getenv("DRIFT_WEB");
    drift_buffer self = {0};
    drift_system_real_path("/proc/self/exe", &self);
    const char *folder =
        chosen ? chosen : drift_path_beside(&site->arena, self.bytes ? self.bytes : "", "web");
    drift_buffer_release(&self);
    return folder;
}

static bool add_runtime(drift_site *site, const char *program, drift_error *error)
{
    const char *folder = runtime_folder(site);
    const char *player = drift_arena_print(&site->arena, "%s/drift-run.wasm", folder);
    if (!drift_file_exists(player)) {
        return drift_fail(error, DRIFT_ERROR_FILE,
                          "%s: the web build is not there; run `make web` first", folder);
    }
    bool added = true;
    for (uint32_t i = 0; added && i < DRIFT_COUNT(page_files); ++i) {
        added =
            drift_site_add(site, page_files[i], NULL,
                           drift_arena_print(&site->arena, "%s/%s", folder, page_files[i]), error);
    }
    site->program = site->files.count;
    if (!added || !drift_site_add(site, PROGRAM, PROGRAM, program ? program : player, error)) {
        return false;
    }
    const drift_bytes bytes = site->files.items[site->program].bytes;
    return (bytes.size > 4 && memcmp(bytes.data, "\0asm", 4) == 0) ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "%s: this is not a WebAssembly program",
                      program ? program : player);
}

// Without its folder or extension.
static const char *title_of(drift_site *site, const char *path)
{
    drift_buffer real = {0};
    const char *name = drift_path_name(drift_system_real_path(path, &real) ? real.bytes : path);
    const char *dot = drift_folder_exists(path) ? NULL : strrchr(name, '.');
    const char *title =
        drift_arena_copy_text(&site->arena, name, dot ? (size_t)(dot - name) : strlen(name));
    drift_buffer_release(&real);
    return title;
}

// Starting it here finds a fault sooner, and says more of it, than a browser would.
static bool open_scene(drift_site *site, const drift_options *options, drift_error *error)
{
    const char *path = options->file;
    drift_game_desc desc;
    if (!drift_game_for_file(path, &desc, error)) {
        return false;
    }
    // A reload should be quick, but a package must be whole.
    desc.skip_images = !options->has_target_system;
    site->needs_shaders = options->has_target_system;
    desc.hearing = options->has_target_system ? DRIFT_HEARING_OFFLINE : DRIFT_HEARING_NONE;
    desc.require_images = true;
    desc.convert = drift_convert_in_cache;
    desc.scripting = drift_scripting_defaults();
    drift_game *game = site->unchecked ? NULL : drift_game_create(&desc, error);
    const bool has_title = game && game->desc.title != desc.title;
    site->title =
        has_title ? drift_arena_print(&site->arena, "%s", game->desc.title) : title_of(site, path);
    drift_game_destroy(game);
    const char *first =
        drift_folder_exists(path) ? drift_arena_print(&site->arena, "%s/drift.json", path) : path;
    const char *name = NULL;
    const char *manifest = desc.scene ? drift_manifest_above(&site->arena, first, &name) : NULL;
    DRIFT_ARRAY_PUSH(
        NULL, &site->args,
        drift_arena_print(&site->arena, "./%s", manifest ? name : drift_path_name(first)));
    return (game || site->unchecked) && add_runtime(site, NULL, error) &&
           (manifest ? drift_site_add_game(site, manifest, error)
                     : drift_site_add_with_needs(site, first, error)) &&
           drift_site_add_shaders(site, options, error);
}

static bool add_listed(drift_site *site, const char *folder, const char *name, const char *path,
                       drift_error *error)
{
    const char *source = drift_arena_print(&site->arena, "%s/%s", folder, name);
    return drift_site_path_within(site, folder, source, error) &&
           drift_site_add(site, name, path, source, error);
}

static bool open_package(drift_site *site, const char *folder, const char *path, drift_error *error)
{
    drift_bytes bytes;
    const drift_json *manifest =
        drift_file_read(&site->arena, path, &bytes, error)
            ? drift_json_parse(&site->arena, path, bytes.data, bytes.size, error)
            : NULL;
    const drift_json *title =
        manifest ? drift_json_expect_member(manifest, "title", DRIFT_JSON_STRING, path, error)
                 : NULL;
    const drift_json *args =
        title ? drift_json_expect_member(manifest, "args", DRIFT_JSON_ARRAY, path, error) : NULL;
    const drift_json *files =
        args ? drift_json_expect_member(manifest, "files", DRIFT_JSON_ARRAY, path, error) : NULL;
    bool opened = files;
    for (uint32_t i = 0; opened && i < args->count; ++i) {
        opened = drift_json_expect(&args->items[i], DRIFT_JSON_STRING, path, "an argument", error);
        DRIFT_ARRAY_PUSH(NULL, &site->args, opened ? args->items[i].string : "");
    }
    for (uint32_t i = 0; opened && i < DRIFT_COUNT(page_files); ++i) {
        opened = add_listed(site, folder, page_files[i], NULL, error);
    }
    site->title = title ? title->string : "";
    site->program = site->files.count;
    opened = opened && add_listed(site, folder, PROGRAM, PROGRAM, error);
    for (uint32_t i = 0; opened && i < files->count; ++i) {
        const drift_json *own =
            drift_json_expect_member(&files->items[i], "path", DRIFT_JSON_STRING, path, error);
        opened = own &&
                 add_listed(site, folder, drift_arena_print(&site->arena, "files/%s", own->string),
                            own->string, error);
    }
    return opened;
}

bool drift_site_open(drift_site *site, const drift_options *options, drift_error *error)
{
    const char *path = options->file;
    if (options->program) {
        site->title = title_of(site, options->program);
        return add_runtime(site, options->program, error) &&
               (!path ||
                (drift_folder_exists(path) ? drift_site_add_tree(site, path, error)
                                           : drift_site_add_with_needs(site, path, error))) &&
               drift_site_add_shaders(site, options, error);
    }
    const char *manifest = drift_arena_print(&site->arena, "%s/" DRIFT_SITE_MANIFEST, path);
    return drift_file_exists(manifest) ? open_package(site, path, manifest, error)
                                       : open_scene(site, options, error);
}

uint32_t drift_site_hash(drift_bytes bytes)
{
    uint32_t hash = 0x811C9DC5;
    for (size_t i = 0; i < bytes.size; ++i) {
        hash = (hash ^ bytes.data[i]) * 0x01000193;
    }
    return hash;
}

static void write_entry(drift_buffer *text, const drift_site_file *file)
{
    drift_buffer_print(text, "{\"path\": ");
    drift_json_write_string(text, file->path);
    drift_buffer_print(text, ", \"url\": \"");
    drift_url_encode(text, file->name);
    drift_buffer_print(text, "\", \"size\": %zu, \"hash\": %u}", file->bytes.size,
                       drift_site_hash(file->bytes));
}

void drift_site_finish(drift_site *site, const char *more)
{
    drift_buffer text = {0};
    drift_buffer_print(&text, "{\"version\": %d, \"title\": ", MANIFEST_VERSION);
    drift_json_write_string(&text, site->title);
    drift_buffer_print(&text, "%s, \"args\": [", more);
    for (uint32_t i = 0; i < site->args.count; ++i) {
        drift_buffer_print(&text, "%s", i ? ", " : "");
        drift_json_write_string(&text, site->args.items[i]);
    }
    drift_buffer_print(&text, "],\n \"program\": ");
    write_entry(&text, &site->files.items[site->program]);
    drift_buffer_print(&text, ",\n \"files\": [");
    for (uint32_t i = site->program + 1; i < site->files.count; ++i) {
        drift_buffer_print(&text, "%s\n  ", i > site->program + 1 ? "," : "");
        write_entry(&text, &site->files.items[i]);
    }
    drift_buffer_print(&text, "]}\n");
    drift_site_add_bytes(site, DRIFT_SITE_MANIFEST,
                         (drift_bytes){(uint8_t *)text.bytes, text.size});
    drift_buffer_release(&text);
}

void drift_site_release(drift_site *site)
{
    DRIFT_ARRAY_FREE(NULL, &site->files);
    DRIFT_ARRAY_FREE(NULL, &site->inputs);
    DRIFT_ARRAY_FREE(NULL, &site->args);
    drift_map_release(&site->files_by_name);
    drift_arena_release(&site->arena);
    *site = (drift_site){0};
}
