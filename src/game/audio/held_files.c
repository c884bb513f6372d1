// A script's Sound is only a hash of its name, which a game that loads a checkpoint may never have
// seen. So the names of files go into the checkpoint beside it.
#include "game/audio/sounds.h"

#include <string.h>

static bool guard(void *user, drift_error *error)
{
    const drift_state_array *held = user;
    return held->count == 0 || *(const char *)drift_state_read(held, held->count - 1) == 0 ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "its list of sound files is cut short");
}

void drift_held_files_start(drift_sounds *self)
{
    self->held_files = drift_state_register(self->game->state, "sounds.files", 1, NULL, 0);
    self->held_files->describes = true;
    drift_state_guard(self->game->state, guard, self->held_files);
}

void drift_held_files_add(drift_sounds *self, const char *name)
{
    drift_state_array *held = self->held_files;
    const char *names = held->records;
    const uint32_t end = held->count;
    // What `draw` and `interface` hold is not saved.
    if (drift_sounds_maker(self) == DRIFT_MADE_BY_FRAME) {
        return;
    }
    for (size_t at = 0; at < end; at += strlen(names + at) + 1) {
        if (strcmp(names + at, name) == 0) {
            return;
        }
    }
    const uint32_t size = (uint32_t)strlen(name) + 1;
    drift_state_resize(held, end + size);
    memcpy(drift_state_edit_range(held, end, size), name, size);
}

void drift_held_files_load(drift_sounds *self)
{
    const char *names = self->held_files->records;
    drift_error ignored; // Its Sound is then silent.
    for (size_t at = 0; at < self->held_files->count; at += strlen(names + at) + 1) {
        if (drift_game_check_path(self->game, names + at, &ignored)) {
            drift_sounds_find(self, names + at, &ignored);
        }
    }
}
