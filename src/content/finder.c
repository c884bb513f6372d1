#include "content/finder.h"

#include <stdio.h>
#include <string.h>

#define SEPARATORS "/\\"

enum {
    LONGEST_NAME = 255, // of one folder or file
    LONGEST_END = 4,    // the most folders and file that are kept of a path that leads nowhere
    LATIN_LETTERS = 32, // of each case, past ASCII
};

typedef struct listing {
    drift_finder *finder;
    uint64_t folder;
} listing;

// One spelling for a name in either case, and with its accents joined to their letters or, as macOS
// saves them, after them. It knows the letters of Latin-1.
static uint64_t loose_key_of(uint64_t folder, const char *name, size_t length)
{
    // For U+00E0 on: the plain letter, and the last byte in UTF-8 of the accent that follows it.
    static const char letters[] = "aaaaaa.ceeeeiiii.nooooo..uuuuy.y";
    static const char accents[] = "\x80\x81\x82\x83\x88\x8A.\xA7\x80\x81\x82\x88\x80\x81\x82\x88"
                                  ".\x83\x80\x81\x82\x83\x88..\x80\x81\x82\x88\x81.\x88";
    char folded[2 * LONGEST_NAME];
    size_t size = 0;
    length = length < LONGEST_NAME ? length : LONGEST_NAME;
    for (size_t i = 0; i < length; ++i) {
        if (name[i] == '\xC3' && i + 1 < length) {
            const uint32_t place = (uint8_t)name[++i] % LATIN_LETTERS;
            folded[size++] = letters[place];
            folded[size++] = '\xCC';
            folded[size++] = letters[place] == '.' ? (char)place : accents[place];
        } else {
            folded[size++] =
                name[i] >= 'A' && name[i] <= 'Z' ? (char)(name[i] - 'A' + 'a') : name[i];
        }
    }
    return drift_hash_bytes(folded, size, folder + 1);
}

static void note_name(void *user, const char *name)
{
    const listing *list = user;
    drift_finder *finder = list->finder;
    const size_t length = strlen(name);
    const uint64_t loose = loose_key_of(list->folder, name, length);
    // Folders list in no set order, so of names that differ only in case, the least stands.
    uint32_t rival = 0;
    if (!drift_map_find(&finder->places, loose, &rival) ||
        strcmp(name, finder->names.items[rival]) < 0) {
        drift_map_set(&finder->places, loose, finder->names.count);
    }
    drift_map_set(&finder->places, drift_hash_bytes(name, length, list->folder),
                  finder->names.count);
    DRIFT_ARRAY_PUSH(finder->arena->allocator, &finder->names,
                     drift_arena_copy_text(finder->arena, name, length));
}

// How the folder spells that name; NULL if it has none like it.
static const char *spelling(drift_finder *finder, const char *folder, const char *name,
                            size_t length)
{
    listing list = {finder, drift_hash_text(folder)};
    if (!drift_map_find(&finder->places, list.folder, NULL)) {
        drift_map_set(&finder->places, list.folder, 0);
        drift_folder_list(*folder ? folder : ".", note_name, &list, &(drift_error){0});
    }
    uint32_t place = 0;
    const bool found =
        drift_map_find(&finder->places, drift_hash_bytes(name, length, list.folder), &place) ||
        drift_map_find(&finder->places, loose_key_of(list.folder, name, length), &place);
    return found ? finder->names.items[place] : NULL;
}

static const char *follow(drift_finder *finder, const char *from, const char *relative)
{
    char path[DRIFT_PATH_SIZE];
    size_t size =
        (size_t)snprintf(path, sizeof(path), "%.*s", (int)(drift_path_name(from) - from), from);
    while (*relative && size < sizeof(path)) {
        const size_t length = strcspn(relative, SEPARATORS);
        const bool dots = length <= 2 && strspn(relative, ".") >= length;
        const char *name = dots ? ".." : spelling(finder, path, relative, length);
        if (!name) {
            return NULL;
        }
        relative += length;
        if (!dots || length == 2) {
            size += (size_t)snprintf(path + size, sizeof(path) - size, "%s%s", name,
                                     *relative ? "/" : "");
        }
        relative += *relative != '\0';
    }
    return size < sizeof(path) && drift_file_exists(path)
               ? drift_arena_copy_text(finder->arena, path, size)
               : NULL;
}

// On any system, whichever this is.
static bool is_absolute(const char *name)
{
    return strspn(name, SEPARATORS) > 0 || memchr(name, ':', strcspn(name, SEPARATORS));
}

// The last `count` parts of a path; or fewer, so as to leave out a root, a drive and any "..".
static const char *end_of(const char *name, uint32_t count)
{
    const char *end = name + strlen(name);
    for (const char *at = end; count > 0; --count) {
        const char *after = at;
        while (at > name && !strchr(SEPARATORS ":", at[-1])) {
            --at;
        }
        if (strspn(at, ".") >= (size_t)(after - at)) {
            break;
        }
        end = at;
        at -= at > name && at[-1] != ':';
    }
    return end;
}

static size_t stem_length(const char *path)
{
    const char *dot = strrchr(end_of(path, 1), '.');
    return dot ? (size_t)(dot - path) : strlen(path);
}

static const char *search(drift_finder *finder, const char *from, const char *name)
{
    // FBX exporters put a model's textures in a folder that is named after it.
    char own[LONGEST_NAME + 1];
    const char *model = drift_path_name(from);
    snprintf(own, sizeof(own), "%.*s.fbm", (int)stem_length(model), model);
    const char *const folders[] = {".", own, "textures", "tex", "maps", "images", "../textures"};
    const char *path = is_absolute(name) ? NULL : follow(finder, from, name);
    for (uint32_t count = LONGEST_END; !path && count > 0; --count) {
        for (uint32_t i = 0; !path && i < DRIFT_COUNT(folders); ++i) {
            char relative[DRIFT_PATH_SIZE];
            snprintf(relative, sizeof(relative), "%s/%s", folders[i], end_of(name, count));
            path = follow(finder, from, relative);
        }
    }
    return path;
}

const char *drift_finder_expected(drift_finder *finder, const char *from, const char *name)
{
    return drift_path_beside(finder->arena, from, is_absolute(name) ? end_of(name, 1) : name);
}

const char *drift_finder_find(drift_finder *finder, const char *from, const char *name,
                              bool is_image)
{
    static const char *const extensions[] = {"png",  "jpg",  "jpeg", "ktx2", "dds",
                                             "webp", "avif", "tga",  "bmp"};
    if (strlen(name) >= DRIFT_PATH_SIZE) {
        return NULL;
    }
    const char *path = drift_finder_expected(finder, from, name);
    if (!is_absolute(name) && drift_file_exists(path)) {
        return path;
    }
    finder->places.allocator = finder->arena->allocator;
    path = search(finder, from, name);
    for (uint32_t i = 0; !path && is_image && i < DRIFT_COUNT(extensions); ++i) {
        char other[DRIFT_PATH_SIZE];
        snprintf(other, sizeof(other), "%.*s.%s", (int)stem_length(name), name, extensions[i]);
        path = search(finder, from, other);
    }
    return path;
}

void drift_finder_release(drift_finder *finder)
{
    drift_map_release(&finder->places);
    DRIFT_ARRAY_FREE(finder->arena->allocator, &finder->names);
}
