// One run of the baker: what every stage shares, and how it speaks.
#ifndef DRIFT_TOOLS_BAKE_BAKER_H
#define DRIFT_TOOLS_BAKE_BAKER_H

#include "base/system.h"
#include "content/model/store.h"
#include "tools/bake/memory_cap.h"
#include "tools/bake/options.h"

// It must not move once it has begun. All its memory is the C library's.
typedef struct drift_baker {
    drift_bake_options options;
    const char *input, *output; // the files, once they are chosen
    drift_jobs *jobs;
    drift_memory_cap *cap; // NULL
    drift_logger logger;
    drift_arena arena;
    drift_error error;

    drift_buffer notes;  // lines for the report
    bool quiet;          // while true, none is added
    drift_buffer inputs; // the other files, one a line
    drift_map seen_inputs;
    uint64_t bytes_read;

    drift_monitor *bar; // NULL if there is no terminal to show one
    const char *task;
    uint32_t done, total, shown;
} drift_baker;

void drift_baker_begin(drift_baker *baker, const drift_bake_options *options);
void drift_baker_end(drift_baker *baker);

// Adds a line to the report.
void drift_baker_note(drift_baker *baker, const char *format, ...) DRIFT_PRINTF(2, 3);
// Prints one line on standard error, which starts with the input's name.
void drift_baker_say(drift_baker *baker, drift_log_level level, const char *message);

// Shows a bar for so many steps, or takes it away if `task` is NULL.
void drift_baker_start_task(drift_baker *baker, const char *task, uint32_t steps);
// Any thread may call it.
void drift_baker_step(drift_baker *baker);
// Calls `each` side by side for every index below `count`. With a `task` it shows a bar.
typedef void drift_baker_work(void *user, uint32_t index);
void drift_baker_for_each(drift_baker *baker, const char *task, uint32_t count,
                          drift_baker_work *each, void *user);

// ---- reading.c
// Counts a file that was read or sought. `user` is the baker.
void drift_baker_hear_of(void *user, const char *path);
drift_model_options drift_baker_model_options(drift_baker *baker);
// With its PNG and JPEG files still encoded, and no settings applied.
drift_model *drift_baker_read_model(drift_baker *baker, const char *path);
bool drift_baker_read_image(drift_baker *baker, drift_image *image);

// ---- writing.c
// Names the output, and refuses one that cannot be written or is the input.
bool drift_baker_choose_output(drift_baker *baker);
// Writes the list of inputs, if that was asked for. So does each of the two below.
bool drift_baker_prepare_to_save(drift_baker *baker);
bool drift_baker_save(drift_baker *baker, const drift_data *data);
bool drift_baker_save_image(drift_baker *baker, const drift_image *image);

// ---- as_is.c, image.c, model.c and sound.c: each does a whole run
bool drift_bake_as_is(drift_baker *baker);
bool drift_bake_image(drift_baker *baker);
bool drift_bake_model(drift_baker *baker);
bool drift_bake_sound(drift_baker *baker);

static inline const char *drift_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
