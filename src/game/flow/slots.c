// Save slots: asked for at any time, and attended to between ticks.
#include "drift/saving.h"
#include "game/flow/flow.h"

#include <string.h>

enum {
    MAX_ASKED_SLOTS = 256
};

static drift_store *store_of(drift_flow *flow, drift_error *error)
{
    const drift_game_desc *desc = &flow->game->desc;
    char folder[DRIFT_PATH_SIZE];
    if (!flow->store && !(desc->id && *desc->id)) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT,
                   "a game needs an id to keep saves under; add one to its drift.json, such as "
                   "\"id\": \"my-game\"");
    } else if (!flow->store && drift_data_folder(desc->id, folder, error)) {
        flow->store = drift_store_in_folder(desc->allocator, folder, error);
    }
    return flow->store;
}

void drift_game_keep_slots_in(drift_game *game, drift_store *store)
{
    drift_flow *flow = drift_flow_of(game);
    drift_store_destroy(flow ? flow->store : store);
    if (flow) {
        flow->store = store;
    }
}

static bool ask(drift_game *game, drift_slot_deed deed, const char *slot, drift_error *error)
{
    drift_flow *flow = drift_flow_require(game, error);
    if (!flow || !drift_entities_check_alone(game->entities, "use a save slot", error)) {
        return false;
    }
    const uint32_t count = flow->asked_slots.count;
    const bool again = count > 0 && flow->asked_slots.items[count - 1].deed == deed &&
                       strcmp(flow->asked_slots.items[count - 1].slot, slot) == 0;
    if (game->repeated || game->replaying || again) {
        return true;
    }
    // It is only reported, since a tick must come out the same when it is played again.
    if (count == MAX_ASKED_SLOTS) {
        drift_fail(&flow->slot_failure, DRIFT_ERROR_LIMIT,
                   "more than %d slots are asked for at once, which is the limit", MAX_ASKED_SLOTS);
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", flow->slot_failure.message);
        return true;
    }
    drift_asked_slot asked = {.deed = deed};
    memcpy(asked.slot, slot, strlen(slot) + 1);
    DRIFT_ARRAY_PUSH(game->desc.allocator, &flow->asked_slots, asked);
    return true;
}

bool drift_game_ask_for_slot(drift_game *game, drift_slot_deed deed, const char *slot,
                             drift_error *error)
{
    if (!*slot || strlen(slot) > DRIFT_STORE_MAX_KEY_SIZE) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "a slot's name must be from 1 to %d bytes",
                          DRIFT_STORE_MAX_KEY_SIZE);
    }
    return ask(game, deed, slot, error);
}

bool drift_game_ask_for_restart(drift_game *game, drift_error *error)
{
    return ask(game, DRIFT_SLOT_LOAD, "", error);
}

static bool attend_to(drift_flow *flow, const drift_asked_slot *asked, drift_error *error)
{
    if (!*asked->slot) {
        flow->game->view_cuts += 1;
        return drift_game_restart(flow->game, error);
    }
    drift_store *store = store_of(flow, error);
    if (!store) {
        return false;
    }
    if (asked->deed == DRIFT_SLOT_LOAD) {
        flow->game->view_cuts += 1;
        return drift_save_load(flow->game, store, asked->slot, DRIFT_SAVE_ACCEPT_PATCHES, error);
    }
    return asked->deed == DRIFT_SLOT_SAVE ? drift_save_store(flow->game, store, asked->slot, error)
                                          : drift_store_remove(store, asked->slot, error);
}

void drift_slots_attend(drift_flow *flow, bool may_load)
{
    while (flow->asked_slots.count > 0 &&
           (may_load || flow->asked_slots.items[0].deed != DRIFT_SLOT_LOAD)) {
        const drift_asked_slot asked = flow->asked_slots.items[0];
        flow->asked_slots.count -= 1;
        memmove(flow->asked_slots.items, flow->asked_slots.items + 1,
                flow->asked_slots.count * sizeof(asked));
        flow->slot_failure = (drift_error){0};
        if (!attend_to(flow, &asked, &flow->slot_failure)) {
            drift_report(flow->game->desc.logger, DRIFT_LOG_ERROR, "%s",
                         flow->slot_failure.message);
        }
    }
}

void drift_game_attend_to_slots(drift_game *game)
{
    drift_flow *flow = drift_flow_of(game);
    if (flow && drift_game_check_between_ticks(game, "attend to save slots", NULL)) {
        drift_slots_attend(flow, true);
    }
}

const char *drift_slots_next_load(drift_flow *flow)
{
    drift_error ignored; // The load itself reports it.
    const drift_asked_slot *next = flow->asked_slots.count ? flow->asked_slots.items : NULL;
    const char *text;
    return next && next->deed == DRIFT_SLOT_LOAD && store_of(flow, &ignored) &&
                   drift_store_get(flow->store, next->slot, &text, &ignored)
               ? text
               : NULL;
}

const char *drift_game_slot_failure(const drift_game *game)
{
    const drift_flow *flow = drift_flow_of(game);
    return flow ? flow->slot_failure.message : "";
}

// Keeps flow->slots in order.
static void set_listed(drift_flow *flow, const char *slot, bool listed)
{
    uint32_t at = flow->slots.count;
    while (at > 0 && strcmp(flow->slots.items[at - 1], slot) >= 0) {
        --at;
    }
    const uint32_t after = flow->slots.count - at;
    const bool is_listed = after > 0 && strcmp(flow->slots.items[at], slot) == 0;
    if (listed && !is_listed) {
        DRIFT_ARRAY_PUSH(flow->game->desc.allocator, &flow->slots, slot);
        memmove((void *)(flow->slots.items + at + 1), (const void *)(flow->slots.items + at),
                after * sizeof(slot));
        flow->slots.items[at] = slot;
    } else if (!listed && is_listed) {
        memmove((void *)(flow->slots.items + at), (const void *)(flow->slots.items + at + 1),
                (after - 1) * sizeof(slot));
        flow->slots.count -= 1;
    }
}

drift_store_keys drift_game_slots(drift_game *game)
{
    drift_flow *flow = drift_flow_of(game);
    drift_store_keys stored = {0};
    drift_error ignored; // A store that cannot be listed has nothing to load.
    if (!flow || !store_of(flow, &ignored) ||
        !drift_store_list(flow->store, "", &stored, &ignored)) {
        return (drift_store_keys){0};
    }
    flow->slots.count = 0;
    for (uint32_t i = 0; i < stored.count; ++i) {
        set_listed(flow, stored.keys[i], true);
    }
    for (uint32_t i = 0; i < flow->asked_slots.count; ++i) {
        const drift_asked_slot *asked = &flow->asked_slots.items[i];
        if (asked->deed != DRIFT_SLOT_LOAD) {
            set_listed(flow, asked->slot, asked->deed == DRIFT_SLOT_SAVE);
        }
    }
    return (drift_store_keys){flow->slots.items, flow->slots.count};
}
