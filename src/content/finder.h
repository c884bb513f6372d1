// Finds the files that a model names, which are often not quite where it says.
#ifndef DRIFT_CONTENT_FINDER_H
#define DRIFT_CONTENT_FINDER_H

#include "base/array.h"
#include "base/file.h"
#include "base/hash.h"

// Starts as {.arena = arena}. It lists each folder at most once.
typedef struct drift_finder {
    drift_arena *arena;
    drift_map places; // in `names`, by folder and name
    DRIFT_ARRAY(const char *) names;
} drift_finder;

// The path of what the file `from` calls `name`, or NULL. Slashes may lean either way, and ASCII
// letters be of either case. Failing that, ever shorter ends of the name are sought beside `from`
// and in the usual folders of textures; and then, for an image, with other extensions. An absolute
// name is never opened as it stands.
const char *drift_finder_find(drift_finder *finder, const char *from, const char *name,
                              bool is_image);
// Where to say that it is missing from, and to watch for it.
const char *drift_finder_expected(drift_finder *finder, const char *from, const char *name);
void drift_finder_release(drift_finder *finder);

#endif
