// A game as a web site, in memory: the page, the program, the game's files and the list of them.
// Nothing else can be served or packaged, so nothing outside the game's folder ever is.
#ifndef DRIFT_TOOLS_SITE_H
#define DRIFT_TOOLS_SITE_H

#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/json.h"
#include "game/app/options.h"

#define DRIFT_SITE_MANIFEST "drift-web.json"
#define DRIFT_SITE_PAGE "index.html"

enum {
    DRIFT_SITE_MAX_FILES = 1 << 16,
    DRIFT_SITE_MAX_SIZE = 1 << 30,
};

typedef struct drift_site_file {
    const char *name; // in the site
    const char *path; // as the program knows it; NULL for the page's own
    drift_bytes bytes;
    const char *source; // on the disk; or NULL
    uint64_t stamp;     // of that and of its folder, before it was read
} drift_site_file;

// A file that went into one which was converted.
typedef struct drift_site_input {
    const char *source;
    uint64_t stamp;
} drift_site_input;

// Starts zeroed.
typedef struct drift_site {
    drift_arena arena;
    DRIFT_ARRAY(drift_site_file) files;
    DRIFT_ARRAY(drift_site_input) inputs;
    drift_map files_by_name;
    size_t size;
    uint32_t program; // among the files
    const char *title;
    DRIFT_ARRAY(const char *) args;
    bool needs_shaders; // so one that is named must be there
    bool unchecked;     // set this to take a game that would not start, for one that runs to refuse
} drift_site;

// The options name a scene, a model or a game's folder; a packaged site; or a program and its data.
bool drift_site_open(drift_site *site, const drift_options *options, drift_error *error);
void drift_site_release(drift_site *site);
// Reads the file `source` into it. `path` may be NULL.
bool drift_site_add(drift_site *site, const char *name, const char *path, const char *source,
                    drift_error *error);
// Whether a file has been written, or has come or gone beside one, since they were read.
bool drift_site_is_stale(const drift_site *site);
// Has that look at one more file. It suits drift_model_options.reading.
void drift_site_watch(void *site, const char *source);
// Adds it, or replaces the one of that name. All that it points to must lie in the site's arena.
void drift_site_put(drift_site *site, drift_site_file file);
// Both are copied.
void drift_site_add_bytes(drift_site *site, const char *name, drift_bytes bytes);
// Adds the manifest, last of all. `more` is further members for it, each after a comma.
void drift_site_finish(drift_site *site, const char *more);
// NULL if there is none.
const drift_site_file *drift_site_find(const drift_site *site, const char *name);
// 32-bit FNV-1a, which the page checks.
uint32_t drift_site_hash(drift_bytes bytes);

// ---- assets.c
// One of the game's files, if it needs that. It then names no others.
bool drift_site_convert(drift_site *site, drift_site_file file, drift_error *error);

// ---- shaders.c
// One that does not compile refuses a package. Any other site gets the message in its place.
bool drift_site_add_shaders(drift_site *site, const drift_options *options, drift_error *error);

// ---- gather.c
// A file, and every file that its JSON names, and so on. All must lie under its folder.
bool drift_site_add_with_needs(drift_site *site, const char *source, drift_error *error);
// The same from a game's drift.json, and then all that its scripts may name in play: each scene,
// prefab, model and panorama, the JSON in data/, and any other JSON whose path a script spells out.
// What starts with a dot or an underscore is passed by.
bool drift_site_add_game(drift_site *site, const char *manifest, drift_error *error);
// All of a folder, under its own name. Hidden files are left out.
bool drift_site_add_tree(drift_site *site, const char *source, drift_error *error);
// The path from `folder` to `source`, with links followed. Refuses one that leads outside.
const char *drift_site_path_within(drift_site *site, const char *folder, const char *source,
                                   drift_error *error);

#endif
