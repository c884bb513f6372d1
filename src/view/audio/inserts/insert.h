// An insert as the audio thread has it: one piece of memory, aligned to 16, that starts with a
// drift_processor. It is built on the game's thread and may then be copied to another instance of
// the program, so it points only to functions and constants, and never into itself.
#ifndef DRIFT_AUDIO_INSERT_H
#define DRIFT_AUDIO_INSERT_H

#include "drift/inserts.h"
#include "view/audio/block.h"

typedef struct drift_processor drift_processor;
struct drift_processor {
    // In place. What it is given is finite, and within 1,000 of zero.
    void (*process)(drift_processor *self, drift_stereo_block *block);
    // The description has passed drift_processor_check_change().
    void (*set)(drift_processor *self, const drift_insert_desc *desc);
    void (*strike)(drift_processor *self, float strength); // may be NULL
    // After this many frames with no sound, change or strike, it has fallen by 120 dB and is no
    // longer run. A change may lengthen it, and it always covers a glide.
    uint32_t tail_frames;
};

typedef struct drift_processor_size {
    size_t whole;
    size_t built; // the first bytes; building leaves the rest zero, so they need no copying
} drift_processor_size;

// Refuses a description or an impulse that is out of range.
bool drift_processor_measure(const drift_insert_desc *desc, const drift_samples *impulse,
                             drift_processor_size *size, drift_error *error);
// Into zeroed memory. The allocator is for scratch.
void drift_processor_build(drift_processor *self, const drift_insert_desc *desc,
                           const drift_samples *impulse, const drift_allocator *allocator);
bool drift_processor_check_change(const drift_insert_desc *built, const drift_insert_desc *wanted,
                                  drift_error *error);

#endif
