// Which scenes are loaded, and what each has made.
#include "game/flow/flow.h"

#include <string.h>

static const drift_state_field scene_fields[] = {DRIFT_STATE_FIELD(drift_loaded_scene, made_count),
                                                 DRIFT_STATE_FIELD(drift_loaded_scene, news)};
static const drift_state_field made_fields[] = {DRIFT_STATE_FIELD(drift_made_entity, entity),
                                                DRIFT_STATE_FIELD(drift_made_entity, stands_in)};
static const drift_state_field asked_fields[] = {DRIFT_STATE_FIELD(drift_asked_scene, name),
                                                 DRIFT_STATE_FIELD(drift_asked_scene, deed)};

static const drift_loaded_scene *scene_at(const drift_flow *flow, uint32_t index)
{
    return drift_state_read(flow->scenes, index);
}

// Of an array whose records each start with a name.
static bool names_are_sound(const drift_state_array *array)
{
    bool sound = array->count <= DRIFT_MAX_LOADED_SCENES;
    for (uint32_t i = 0; sound && i < array->count; ++i) {
        const drift_scene_name *name = drift_state_read(array, i);
        sound = name->text[DRIFT_SCENE_NAME_SIZE - 1] == 0;
    }
    return sound;
}

static bool guard(void *user, drift_error *error)
{
    const drift_flow *flow = user;
    bool sound = flow->scenes->count == drift_max_u32(flow->names->count, 1) &&
                 names_are_sound(flow->names) && names_are_sound(flow->trail) &&
                 names_are_sound(flow->asked);
    uint64_t made = 0;
    for (uint32_t i = 0; i < flow->scenes->count; ++i) {
        made += scene_at(flow, i)->made_count;
    }
    for (uint32_t i = 0; sound && i < flow->asked->count; ++i) {
        const drift_asked_scene *asked = drift_state_read(flow->asked, i);
        sound = asked->deed <= DRIFT_SCENE_RESTART;
    }
    return (sound && made == flow->made->count) ||
           drift_fail(error, DRIFT_ERROR_FORMAT, "its list of scenes is impossible");
}

void drift_ledger_start(drift_flow *flow)
{
    drift_state *state = flow->game->state;
    flow->scenes = DRIFT_STATE_REGISTER(state, "flow.scenes", drift_loaded_scene, scene_fields);
    flow->made = DRIFT_STATE_REGISTER(state, "flow.made", drift_made_entity, made_fields);
    flow->names = drift_state_register(state, "flow.names", sizeof(drift_scene_name), NULL, 0);
    flow->trail = drift_state_register(state, "flow.trail", sizeof(drift_scene_name), NULL, 0);
    flow->asked = DRIFT_STATE_REGISTER(state, "flow.asked", drift_asked_scene, asked_fields);
    flow->scenes->describes = true;
    flow->made->describes = true;
    drift_state_push(flow->scenes);
    drift_state_guard(state, guard, flow);
}

bool drift_scene_name_make(drift_scene_name *name, const char *text, drift_error *error)
{
    while (text[0] == '.' && (text[1] == '/' || text[1] == '\\')) {
        text += 2;
    }
    *name = (drift_scene_name){0};
    if (strlen(text) >= DRIFT_SCENE_NAME_SIZE) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a scene's path is over %d bytes, which is the limit",
                          DRIFT_SCENE_NAME_SIZE - 1);
    }
    for (size_t i = 0; text[i]; ++i) {
        name->text[i] = text[i] == '\\' ? '/' : text[i];
    }
    return true;
}

static const char *written_name(const drift_flow *flow, uint32_t index)
{
    return index < flow->names->count
               ? ((const drift_scene_name *)drift_state_read(flow->names, index))->text
               : "";
}

bool drift_ledger_has_first(const drift_flow *flow)
{
    return *written_name(flow, 0) == 0;
}

const char *drift_game_scene(const drift_game *game, uint32_t index)
{
    const drift_flow *flow = drift_flow_of(game);
    if (index >= (flow ? flow->scenes->count : 1)) {
        return NULL;
    }
    return flow && *written_name(flow, index) ? written_name(flow, index) : game->first_scene;
}

uint32_t drift_ledger_find(const drift_flow *flow, const char *name)
{
    for (uint32_t i = 0; i < flow->scenes->count; ++i) {
        if (strcmp(drift_game_scene(flow->game, i), name) == 0) {
            return i;
        }
    }
    return DRIFT_NONE;
}

static uint32_t first_made(const drift_flow *flow, uint32_t scene)
{
    uint32_t first = 0;
    for (uint32_t i = 0; i < scene; ++i) {
        first += scene_at(flow, i)->made_count;
    }
    return first;
}

const drift_made_entity *drift_ledger_made(const drift_flow *flow, uint32_t scene, uint32_t *count)
{
    *count = scene_at(flow, scene)->made_count;
    return *count ? drift_state_read(flow->made, first_made(flow, scene)) : NULL;
}

// Puts room for `count` records in place of `old` at `first`. NULL if there is nothing from there.
static void *splice(drift_state_array *array, uint32_t first, uint32_t old, uint32_t count)
{
    const size_t size = array->record_size;
    const uint32_t after = array->count - first - old;
    const uint32_t span = drift_max_u32(old, count) + after;
    if (span == 0) {
        return NULL;
    }
    drift_state_resize(array, first + span);
    char *room = drift_state_edit_range(array, first, span);
    memmove(room + count * size, room + old * size, after * size);
    drift_state_resize(array, first + count + after);
    return room;
}

drift_made_entity *drift_ledger_remake(drift_flow *flow, uint32_t scene, uint32_t count)
{
    drift_loaded_scene *loaded = drift_state_edit(flow->scenes, scene);
    const uint32_t old = loaded->made_count;
    loaded->made_count = count;
    return splice(flow->made, first_made(flow, scene), old, count);
}

void drift_ledger_append(drift_flow *flow, const drift_scene_name *name)
{
    drift_state_resize(flow->names, flow->scenes->count);
    *(drift_scene_name *)drift_state_push(flow->names) = *name;
    *(drift_loaded_scene *)drift_state_push(flow->scenes) =
        (drift_loaded_scene){.news = DRIFT_SCENE_FRESH};
}

void drift_ledger_remove(drift_flow *flow, uint32_t scene)
{
    drift_ledger_remake(flow, scene, 0);
    drift_state_resize(flow->names, flow->scenes->count);
    splice(flow->names, scene, 1, 0);
    splice(flow->scenes, scene, 1, 0);
}
