#include "sim/physics/shelf.h"

#include <string.h>

// Nothing names the record at `to` any longer.
static void move(drift_world *world, const drift_shelf *shelf, uint32_t from, uint32_t to)
{
    drift_state_array *array = world->arrays.shelves[shelf->kind];
    if (from != to) {
        memcpy(drift_state_edit(array, to), drift_state_read(array, from), array->record_size);
        shelf->moved(world, from, to);
    }
}

static drift_world_record *edit_counts(drift_world *world)
{
    return drift_state_edit(world->arrays.world, 0);
}

uint32_t drift_shelf_add(drift_world *world, const drift_shelf *shelf)
{
    drift_state_array *array = world->arrays.shelves[shelf->kind];
    // An exchange goes through a spare row.
    drift_state_reserve(array, array->count + 2);
    drift_state_push(array);
    edit_counts(world)->disorder++;
    return array->count - 1;
}

void drift_shelf_remove(drift_world *world, const drift_shelf *shelf, uint32_t row)
{
    drift_state_array *array = world->arrays.shelves[shelf->kind];
    const uint32_t first_awake = drift_first_awake(world, shelf->kind);
    if (row < first_awake) {
        move(world, shelf, first_awake - 1, row);
        row = first_awake - 1;
        edit_counts(world)->sleeping[shelf->kind] = row;
    }
    move(world, shelf, array->count - 1, row);
    drift_state_resize(array, array->count - 1);
}

static void exchange(drift_world *world, const drift_shelf *shelf, uint32_t row, uint32_t other)
{
    drift_state_array *array = world->arrays.shelves[shelf->kind];
    const uint32_t spare = array->count;
    if (row != other) {
        drift_state_push(array);
        move(world, shelf, row, spare);
        move(world, shelf, other, row);
        move(world, shelf, spare, other);
        drift_state_resize(array, spare);
    }
}

uint32_t drift_shelf_set_awake(drift_world *world, const drift_shelf *shelf, uint32_t row,
                               bool awake)
{
    const uint32_t first_awake = drift_first_awake(world, shelf->kind);
    if (awake == (row >= first_awake)) {
        return row;
    }
    const uint32_t border = awake ? first_awake - 1 : first_awake;
    exchange(world, shelf, row, border);
    edit_counts(world)->sleeping[shelf->kind] = awake ? border : border + 1;
    edit_counts(world)->disorder++;
    return border;
}
