// Says in words where a game differs from a snapshot.
#include "game/game.h"
#include "game/names.h"

#include <stdio.h>

static void write_entity_difference(drift_buffer *text, const drift_game *game,
                                    const drift_entity_difference *found)
{
    drift_namer namer = {.entities = game->entities};
    const drift_schema_names names = drift_namer_names(&namer, NULL);
    const char *name = drift_entity_name(game->entities, found->entity);
    if (*name) {
        drift_buffer_print(text, "entity \"%s\"", name);
    } else {
        drift_buffer_print(text, "the entity in slot %u", found->entity.slot);
    }
    if (!found->component) {
        drift_buffer_print(text, " was made, destroyed, named or parked differently");
    } else if (!found->field) {
        drift_buffer_print(text, " gained or lost %s differently", found->component->name);
    } else {
        drift_buffer_print(text, " has %s.%s ", found->component->name, found->field->name);
        const bool both_readable = drift_field_parts(found->field) > 0 && !found->field->choices;
        if (both_readable) {
            drift_field_write(text, found->field, found->value, &names);
            drift_buffer_print(text, " in place of ");
            drift_field_write(text, found->field, found->saved, &names);
        } else {
            drift_buffer_print(text, "of another value");
        }
    }
}

bool drift_game_differs(const drift_game *game, const drift_snapshot *snapshot,
                        drift_game_difference *difference)
{
    drift_difference record;
    drift_entity_difference found;
    *difference = (drift_game_difference){0};
    if (!drift_state_differs(game->state, snapshot, &record)) {
        return false;
    }
    drift_buffer text = {.allocator = game->desc.allocator};
    if (drift_entities_differ(game->entities, snapshot, &found)) {
        difference->entity = found.entity;
        difference->component = found.component ? found.component->name : NULL;
        difference->field = found.field ? found.field->name : NULL;
        write_entity_difference(&text, game, &found);
    } else {
        drift_buffer_print(&text, "every entity is the same, but record %u of %s differs in its %s",
                           record.record, record.array, record.field ? record.field : "presence");
    }
    snprintf(difference->message, sizeof(difference->message), "%s", text.bytes);
    drift_buffer_release(&text);
    return true;
}
