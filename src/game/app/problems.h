// What has gone wrong, shown over a game that runs on.
#ifndef DRIFT_GAME_PROBLEMS_H
#define DRIFT_GAME_PROBLEMS_H

#include "drift/game.h"

enum {
    DRIFT_PROBLEMS_KEPT = 3,
    DRIFT_PROBLEMS_HEARD = 64,
};

// Zeroed to start with, but for `next`.
typedef struct drift_problems {
    const drift_logger *next; // hears each once
    char texts[DRIFT_PROBLEMS_KEPT][DRIFT_MESSAGE_SIZE];
    uint64_t heard[DRIFT_PROBLEMS_HEARD]; // hashes of the first lines of the latest
    uint32_t count, heard_count;
} drift_problems;

// A logger's `write`, whose `user` is the problems.
void drift_problems_hear(void *user, drift_log_level level, const char *message);
void drift_problems_draw(const drift_problems *problems, const drift_game_frame *frame);

#endif
