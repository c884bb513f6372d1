// From the devices to each action's value, for one who reads at its own pace: ticks, or pictures.
//
// A reader counts each action's presses as they happen, and gives them out one at a time with a
// release between. So none is missed or seen twice, however the events fall among the readings.
#ifndef DRIFT_GAME_READER_H
#define DRIFT_GAME_READER_H

#include "game/input/devices.h"

enum {
    DRIFT_MAX_WAITING_PRESSES = 16
};

typedef struct drift_latch {
    bool read_down;  // as of the last reading
    uint8_t presses; // that have not been read
} drift_latch;

// Zeroed to start with.
typedef struct drift_reader {
    drift_latch latches[DRIFT_MAX_PADS][DRIFT_MAX_ACTIONS][DRIFT_BUTTON_PARTS];
    bool muted[DRIFT_MAX_PADS][DRIFT_BUTTON_COUNT]; // until it is released
    drift_vec2 turn;                                // by the pointer since the last reading
} drift_reader;

// After each event. A `deaf` reader never learns of a press, even if that outlasts its deafness.
void drift_reader_latch(drift_reader *reader, const drift_devices *devices, const drift_game *game,
                        bool deaf);
// Of the presses that wait, each action keeps at most so many.
void drift_reader_forget(drift_reader *reader, uint8_t kept);
// By the stick and the buttons as they are now, without the pointer. It takes no presses.
drift_vec2 drift_reader_peek(const drift_reader *reader, const drift_devices *devices,
                             const drift_game *game, uint32_t pad, uint32_t action);
// Sets every action of each pad's player. The pointer's turn is taken to have lasted `seconds`.
void drift_reader_read(drift_reader *reader, const drift_devices *devices, const drift_game *game,
                       float seconds, drift_vec2 values[DRIFT_MAX_PLAYERS][DRIFT_MAX_ACTIONS]);
// With `sensitivity`, and inverted as the settings ask.
drift_vec2 drift_scale_look(const drift_input_settings *settings, drift_vec2 look,
                            float sensitivity);

#endif
