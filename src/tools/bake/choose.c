#include "tools/bake/choose.h"

#include <ctype.h>
#include <string.h>

#define JOINERS "_-. "

enum {
    DEEPEST_FOLDER = 3,
    LEVEL_RANKS = 26,
};

// A name such as "tree_LOD2.fbx" or "car_lod_b.kn5". One with no such ending has rank 0.
typedef struct level_name {
    size_t base_length;
    uint32_t rank;
    const char *extension;
} level_name;

static level_name read_level_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    const size_t length = dot ? (size_t)(dot - name) : strlen(name);
    const level_name plain = {length, 0, name + length};
    const size_t word = strlen("lod");
    if (length < word + 3) {
        return plain;
    }
    const int mark = tolower((unsigned char)name[length - 1]);
    const bool apart = strchr(JOINERS, name[length - 2]);
    const size_t start = length - 1 - apart - word;
    char found[sizeof("lod")] = {0};
    memcpy(found, name + start, word);
    if (!drift_text_matches(found, "lod") || !strchr(JOINERS, name[start - 1]) ||
        !(isdigit(mark) || (apart && mark >= 'a' && mark <= 'z'))) {
        return plain;
    }
    return (level_name){start - 1, (uint32_t)(mark - (isdigit(mark) ? '0' : 'a')), plain.extension};
}

typedef struct level_search {
    drift_baker *baker;
    const char *name;
    level_name own;
    const char *by_rank[LEVEL_RANKS];
} level_search;

static void consider_level(void *user, const char *name)
{
    level_search *search = user;
    const level_name other = read_level_name(name);
    const char **found = &search->by_rank[other.rank];
    if (other.rank > search->own.rank && other.base_length == search->own.base_length &&
        strncmp(name, search->name, other.base_length) == 0 &&
        drift_text_matches(other.extension, search->own.extension) &&
        (!*found || strcmp(name, *found) < 0)) {
        *found = drift_arena_print(&search->baker->arena, "%s", name);
    }
}

uint32_t drift_baker_find_levels(drift_baker *baker, const char *paths[DRIFT_BAKE_MOST_LEVELS])
{
    const char *name = drift_path_name(baker->input);
    level_search search = {baker, name, .own = read_level_name(name)};
    drift_folder_list(drift_path_beside(&baker->arena, baker->input, "."), consider_level, &search,
                      &(drift_error){0});
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < LEVEL_RANKS && count < DRIFT_BAKE_MOST_LEVELS; ++rank) {
        if (search.by_rank[rank]) {
            paths[count++] = drift_path_beside(&baker->arena, baker->input, search.by_rank[rank]);
        }
    }
    return count;
}

typedef struct choice {
    const char *path;
    uint32_t rank; // the least is the best
    uint64_t size;
} choice;

typedef struct model_search {
    drift_baker *baker;
    const char *only; // an extension; NULL
    const char *folder;
    uint32_t depth, count;
    choice best;
} model_search;

// DRIFT_NONE for what is no model.
static uint32_t rank_of(const model_search *search, const char *name)
{
    // By how much of what its author made each can hold.
    static const char *const formats[] = {".glb",  ".gltf", ".blend", ".fbx", ".usdz",
                                          ".usdc", ".usda", ".usd",   ".kn5", ".dae",
                                          ".obj",  ".3mf",  ".ply",   ".stl"};
    const bool is_lesser =
        read_level_name(name).rank > 0 || drift_text_matches(name, "collider.kn5");
    const uint32_t penalty = is_lesser ? DRIFT_COUNT(formats) : 0;
    if (search->only) {
        return drift_path_has_extension(name, search->only) ? penalty : DRIFT_NONE;
    }
    for (uint32_t i = 0; i < DRIFT_COUNT(formats); ++i) {
        if (drift_path_has_extension(name, formats[i])) {
            return penalty + i;
        }
    }
    return DRIFT_NONE;
}

static bool is_better(choice a, choice b)
{
    if (!b.path || a.rank != b.rank) {
        return !b.path || a.rank < b.rank;
    }
    return a.size != b.size ? a.size > b.size : strcmp(a.path, b.path) < 0;
}

static void consider_model(void *user, const char *name)
{
    model_search *search = user;
    const char *folder = search->folder;
    const char *path = drift_arena_print(&search->baker->arena, "%s%s%s", folder,
                                         *drift_path_name(folder) ? "/" : "", name);
    drift_file_status status;
    if (*name == '.' || !drift_system_status(path, &status)) {
        return;
    }
    const choice found = {path, rank_of(search, name), status.size};
    if (status.kind == DRIFT_PATH_FOLDER && search->depth < DEEPEST_FOLDER) {
        search->folder = path;
        ++search->depth;
        drift_folder_list(path, consider_model, search, &(drift_error){0});
        --search->depth;
        search->folder = folder;
    } else if (status.kind == DRIFT_PATH_FILE && found.rank != DRIFT_NONE) {
        ++search->count;
        search->best = is_better(found, search->best) ? found : search->best;
    }
}

bool drift_baker_choose_input(drift_baker *baker)
{
    const char *from = baker->options.from;
    if (!drift_folder_exists(baker->input)) {
        return !from || drift_fail(&baker->error, DRIFT_ERROR_ARGUMENT,
                                   "--from chooses within a folder, and this is not one");
    }
    model_search search = {
        baker, from ? drift_arena_print(&baker->arena, ".%s", from + (*from == '.')) : NULL,
        .folder = baker->input};
    if (!drift_folder_list(baker->input, consider_model, &search, &baker->error)) {
        return false;
    }
    if (!search.best.path) {
        return drift_fail(&baker->error, DRIFT_ERROR_FILE, "there is no %s%smodel in this folder",
                          search.only ? search.only : "", search.only ? " " : "");
    }
    baker->input = search.best.path;
    if (search.count > 1) {
        drift_baker_note(baker, "Chose %s, of %u models in the folder; name a file for another",
                         drift_path_name(baker->input), search.count);
    } else {
        drift_baker_note(baker, "Chose %s, the folder's only %s%smodel",
                         drift_path_name(baker->input), search.only ? search.only : "",
                         search.only ? " " : "");
    }
    return true;
}
