// A model's named nodes, each as a model of its own about its own pivot: "ship.glb#Turret".
#ifndef DRIFT_GAME_NODES_H
#define DRIFT_GAME_NODES_H

#include "base/arena.h"
#include "base/hash.h"
#include "drift/model.h"
#include "drift/transform.h"

// A named node, with the unnamed ones below it. The first is the model's own origin, with no name.
typedef struct drift_piece {
    const char *name; // unique, and with no slash
    uint32_t node;    // DRIFT_NONE for the first
    uint32_t parent;  // an earlier piece
    drift_transform local, world;
    uint32_t first_part, part_count; // in the list below
} drift_piece;

typedef struct drift_pieces {
    drift_arena arena;
    const drift_model *model;
    drift_piece *items;
    uint32_t count;
    uint32_t *parts; // the model's, piece by piece
    drift_map by_name;
} drift_pieces;

drift_pieces *drift_pieces_make(const drift_allocator *allocator, const drift_model *model);
void drift_pieces_destroy(drift_pieces *pieces);
// Refuses with the nearest name, and gives NULL.
const drift_piece *drift_pieces_find(const drift_pieces *pieces, const char *name,
                                     drift_error *error);
// It has only parts, and borrows all that those use. It lasts as the pieces do.
const drift_model *drift_piece_model(drift_pieces *pieces, const drift_piece *piece);

// Where the file's path ends in such a name, at its '#'; or NULL if it names a whole model.
const char *drift_piece_mark(const char *name);

#endif
