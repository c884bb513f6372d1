// Loads the models of the scenes to come in the background, behind a loading screen.
#include "base/file.h"
#include "game/assets/assets.h"
#include "game/assets/nodes.h"
#include "game/file_kind.h"
#include "game/flow/flow.h"

#include <string.h>

// These are in the picture's shorter side.
#define TEXT_SIZE 0.05f
#define BAR_WIDTH 0.5f
#define BAR_HEIGHT 0.012f

#define NEARLY_DONE 0.99f

static bool is_new(drift_preload *preload, const char *name)
{
    const bool seen = drift_map_find(&preload->seen, drift_hash_text(name), NULL);
    drift_map_set(&preload->seen, drift_hash_text(name), 0);
    return !seen;
}

// Both the variant that the simulation takes and the one that is drawn, which are mostly one.
static void list_model(drift_flow *flow, const char *name)
{
    drift_game *game = flow->game;
    drift_preload *preload = &flow->preload;
    const char *mark = drift_piece_mark(name);
    name = mark ? drift_arena_copy_text(&preload->arena, name, (size_t)(mark - name)) : name;
    if (!drift_map_find(&game->models_by_name, drift_hash_text(name), NULL) &&
        is_new(preload, name) &&
        drift_file_exists(drift_path_beside(&preload->arena, game->home, name))) {
        drift_assets *assets = drift_game_assets(game);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &preload->models,
                         drift_assets_pin_model(assets, name));
        DRIFT_ARRAY_PUSH(game->desc.allocator, &preload->models,
                         drift_assets_load_model(assets, name));
    }
}

static void list_within(drift_flow *flow, const drift_scene *scene, const drift_json *json)
{
    drift_arena *arena = &flow->preload.arena;
    const drift_json *file = drift_prefab_named_by(json);
    const char *name = file ? drift_scene_path(arena, scene, file->string) : NULL;
    const bool is_model = name && drift_names_model(name, strlen(name));
    if (is_model) {
        list_model(flow, name);
    }
    const drift_scene *prefab = name && !is_model && is_new(&flow->preload, name)
                                    ? drift_prefab_find(flow->game, name, &(drift_error){0})
                                    : NULL;
    if (prefab) {
        list_within(flow, prefab, prefab->list);
    }
    if (json->type == DRIFT_JSON_STRING && json->key && strcmp(json->key, "model") == 0) {
        list_model(flow, drift_scene_path(arena, scene, json->string));
    }
    const bool has_items = json->type == DRIFT_JSON_ARRAY || json->type == DRIFT_JSON_OBJECT;
    for (uint32_t i = 0; has_items && i < json->count; ++i) {
        list_within(flow, scene, &json->items[i]);
    }
}

// Its faults are for the load itself to report.
static void list_scene(drift_flow *flow, const char *name)
{
    const drift_scene *scene = drift_flow_open_scene(flow->game, name, &(drift_error){0});
    if (scene && is_new(&flow->preload, name)) {
        list_within(flow, scene, scene->list);
    }
}

static void list_saved(drift_flow *flow, const char *text)
{
    static const char *const lists[] = {"trail", "loaded"};
    const drift_json *save =
        drift_json_parse(&flow->preload.arena, "", text, strlen(text), &(drift_error){0});
    for (uint32_t k = 0; k < DRIFT_COUNT(lists); ++k) {
        const drift_json *list = drift_json_find(drift_json_find(save, "scenes"), lists[k]);
        for (uint32_t i = 0; list && list->type == DRIFT_JSON_ARRAY && i < list->count; ++i) {
            if (list->items[i].type == DRIFT_JSON_STRING) {
                list_scene(flow, list->items[i].string);
            }
        }
    }
}

static void list_wanted(drift_flow *flow, const char *save)
{
    drift_arena_reset(&flow->preload.arena);
    drift_map_clear(&flow->preload.seen);
    if (save) {
        list_saved(flow, save);
    }
    for (uint32_t i = 0; i < flow->asked->count; ++i) {
        const drift_asked_scene *asked = drift_state_read(flow->asked, i);
        if (asked->deed != DRIFT_SCENE_UNLOAD) {
            list_scene(flow, asked->deed == DRIFT_SCENE_RESTART ? drift_game_scene(flow->game, 0)
                                                                : asked->name.text);
        }
    }
}

// Those of the last plan are let go only once this one holds what it shares with them.
static void plan(drift_flow *flow)
{
    drift_preload *preload = &flow->preload;
    const char *save = drift_slots_next_load(flow);
    const uint32_t old = preload->models.count;
    if (save || flow->asked->count > 0) {
        list_wanted(flow, save);
    }
    for (uint32_t i = 0; i < preload->models.count; ++i) {
        if (i < old) {
            drift_asset_release(flow->game->assets, preload->models.items[i]);
        } else {
            preload->models.items[i - old] = preload->models.items[i];
        }
    }
    preload->models.count -= old;
    preload->share = 0;
}

static void look_at_models(drift_flow *flow)
{
    drift_preload *preload = &flow->preload;
    float share = 0;
    preload->waiting = false;
    for (uint32_t i = 0; i < preload->models.count; ++i) {
        const drift_asset_status status =
            drift_asset_get_status(flow->game->assets, preload->models.items[i]);
        preload->waiting |= status.state == DRIFT_ASSET_LOADING;
        share += status.progress / (float)preload->models.count;
    }
    preload->share = drift_clamp(share, preload->share, NEARLY_DONE);
}

bool drift_preload_step(drift_flow *flow)
{
    if (flow->preload.waiting) {
        drift_assets_update(flow->game->assets);
        flow->game->assets_updated = true;
    } else {
        plan(flow);
    }
    look_at_models(flow);
    return !flow->preload.waiting;
}

float drift_game_loading(const drift_game *game)
{
    const drift_flow *flow = drift_flow_of(game);
    return flow && flow->preload.waiting ? flow->preload.share : 1;
}

void drift_preload_draw(const drift_flow *flow, const drift_game_frame *frame)
{
    if (!flow->preload.waiting) {
        return;
    }
    const drift_vec2 whole = {(float)frame->width, (float)frame->height};
    const float side = drift_min(whole.x, whole.y);
    const drift_vec2 bar = {BAR_WIDTH * side, BAR_HEIGHT * side};
    const drift_vec2 corner = {(whole.x - bar.x) / 2, whole.y / 2 + 2 * bar.y};
    const drift_vec2 filled = {bar.y + (bar.x - bar.y) * flow->preload.share, bar.y};
    drift_label label = drift_label_defaults();
    label.size = TEXT_SIZE * side;
    label.position = (drift_vec2){whole.x / 2, whole.y / 2 - 2 * bar.y};
    label.anchor = (drift_vec2){0.5f, 1};
    drift_render_panel(frame->renderer, (drift_vec2){-1, -1},
                       (drift_vec2){whole.x + 2, whole.y + 2}, 0,
                       (drift_vec4){0.005f, 0.006f, 0.01f, 1});
    drift_render_text(frame->renderer, &label, "Loading");
    drift_render_panel(frame->renderer, corner, bar, bar.y / 2,
                       (drift_vec4){0.04f, 0.045f, 0.06f, 1});
    drift_render_panel(frame->renderer, corner, filled, bar.y / 2,
                       (drift_vec4){0.8f, 0.82f, 0.9f, 1});
}

void drift_preload_release(drift_preload *preload)
{
    DRIFT_ARRAY_FREE(preload->arena.allocator, &preload->models);
    drift_map_release(&preload->seen);
    drift_arena_release(&preload->arena);
}
