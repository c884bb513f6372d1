// A line of JSON for each tick, with the fingerprint and the watched entities.
#ifndef DRIFT_GAME_TRACE_H
#define DRIFT_GAME_TRACE_H

#include "base/file.h"
#include "base/text.h"
#include "drift/game.h"

// A zeroed trace is off, and each call does nothing.
typedef struct drift_trace {
    drift_file_writer *writer;
    drift_buffer names; // each ended by a zero
    drift_buffer line;
} drift_trace;

// `watch` is names with commas between, or NULL. Refuses a name that no entity has.
bool drift_trace_begin(drift_trace *trace, drift_game *game, const char *path, const char *watch,
                       drift_error *error);
void drift_trace_add(drift_trace *trace, drift_game *game);
// The file appears only if `keep` is true.
bool drift_trace_end(drift_trace *trace, bool keep, drift_error *error);

#endif
