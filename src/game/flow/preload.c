// Loads the models, images and sounds of the scenes to come behind a loading screen, and frees
// those of the scenes that have gone.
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
#define SOUND_SECONDS_A_FRAME 3.0 // of sound, after which no other file is decoded

static bool is_new(drift_preload *preload, const char *name)
{
    const bool seen = drift_map_find(&preload->seen, drift_hash_text(name), NULL);
    drift_map_set(&preload->seen, drift_hash_text(name), 0);
    return !seen;
}

// One that is not there is for the load itself to report.
static bool is_new_file(drift_flow *flow, const char *name)
{
    drift_preload *preload = &flow->preload;
    return is_new(preload, name) &&
           drift_file_exists(drift_path_beside(&preload->arena, flow->game->home, name));
}

static void list_model(drift_flow *flow, const char *name)
{
    drift_game *game = flow->game;
    const char *mark = drift_piece_mark(name);
    name = mark ? drift_arena_copy_text(&flow->preload.arena, name, (size_t)(mark - name)) : name;
    const bool has =
        drift_models_whole_named(game, name) != DRIFT_NONE && !drift_models_has_freed(game, name);
    if (!has && is_new_file(flow, name)) {
        drift_assets *assets = drift_game_assets(game);
        DRIFT_ARRAY_PUSH(game->desc.allocator, &flow->preload.assets,
                         drift_asset_pin(assets, drift_assets_load_model_ahead(assets, name)));
    }
}

static void list_image(drift_flow *flow, const drift_scene *scene, const drift_json *name,
                       drift_image_use use)
{
    drift_game *game = flow->game;
    drift_arena *arena = &flow->preload.arena;
    if (!name || name->type != DRIFT_JSON_STRING || !drift_names_image(name->string) ||
        drift_names_feed(name->string)) {
        return;
    }
    const char *path = drift_scene_path(arena, scene, name->string);
    if (is_new(&flow->preload,
               drift_arena_print(arena, "%u %u %s", use.meaning, use.slices, path))) {
        DRIFT_ARRAY_PUSH(game->desc.allocator, &flow->preload.assets,
                         drift_assets_load_image(drift_game_assets(game), path, use));
    }
}

// An override may tell only part of how a map is used. One that is loaded amiss is read again.
static void list_images(drift_flow *flow, const drift_scene *scene, const drift_json *entity)
{
    static const struct {
        const char *component, *field;
        uint32_t slices;
    } lights[] = {{"environment", "panorama", 1},
                  {"reflection_probe", "panorama", 1},
                  {"light", "cookie", 0},
                  {"decal", "image", 0}};
    for (uint32_t i = 0; i < DRIFT_COUNT(lights); ++i) {
        list_image(flow, scene,
                   drift_json_find(drift_json_find(entity, lights[i].component), lights[i].field),
                   (drift_image_use){DRIFT_IMAGE_DATA, .slices = lights[i].slices});
    }
    const drift_json *maps = drift_json_find(entity, "maps");
    const drift_schema *schema = maps ? drift_component_find(flow->game->entities, "maps") : NULL;
    if (!schema || schema->size != sizeof(drift_maps_component)) {
        return;
    }
    const drift_json *material = drift_json_find(entity, "material");
    const drift_json *mode = drift_json_find(material, "alpha_mode");
    const bool has_alpha = mode && mode->type == DRIFT_JSON_STRING
                               ? strcmp(mode->string, "opaque") != 0
                               : !material && drift_json_find(entity, "baked_decal");
    const drift_json *count = drift_json_find(maps, "slices");
    const double slices = count && count->type == DRIFT_JSON_NUMBER ? count->number : 1;
    for (const drift_field *field = schema->fields; field < schema->fields + schema->field_count;
         ++field) {
        if (field->type == DRIFT_FIELD_PATH) {
            list_image(flow, scene, drift_json_find(maps, field->name),
                       drift_map_use((drift_map_kind)(field->offset / sizeof(drift_text)),
                                     has_alpha ? DRIFT_ALPHA_BLEND : DRIFT_ALPHA_OPAQUE,
                                     (uint32_t)drift_clamp((float)slices, 1, DRIFT_MAX_SLICES)));
        }
    }
}

// The component may be only its file's name.
static void list_sound(drift_flow *flow, const drift_scene *scene, const drift_json *component)
{
    drift_preload *preload = &flow->preload;
    const drift_json *file =
        component->type == DRIFT_JSON_OBJECT ? drift_json_find(component, "file") : component;
    const drift_json *ambisonic = drift_json_find(component, "ambisonic");
    if (!flow->game->ears || !file || file->type != DRIFT_JSON_STRING ||
        !drift_names_sound(file->string)) {
        return;
    }
    const char *path = drift_scene_path(&preload->arena, scene, file->string);
    if (is_new_file(flow, path)) {
        const drift_awaited_sound sound = {drift_arena_print(&preload->arena, "%s", path),
                                           ambisonic && ambisonic->type == DRIFT_JSON_BOOL &&
                                               ambisonic->boolean};
        DRIFT_ARRAY_PUSH(flow->game->desc.allocator, &preload->sounds, sound);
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
                                    ? drift_prefab_skim(flow->game, name, &(drift_error){0})
                                    : NULL;
    if (prefab) {
        list_within(flow, prefab, prefab->list);
    }
    if (json->type == DRIFT_JSON_STRING && json->key && strcmp(json->key, "model") == 0) {
        list_model(flow, drift_scene_path(arena, scene, json->string));
    } else if (json->key && (strcmp(json->key, "sound") == 0 || strcmp(json->key, "music") == 0)) {
        list_sound(flow, scene, json);
    } else if (json->type == DRIFT_JSON_OBJECT && !flow->game->desc.skip_images) {
        list_images(flow, scene, json);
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
    const uint32_t old = preload->assets.count;
    preload->sounds.count = preload->sounds_done = 0;
    if (save || flow->asked->count > 0) {
        list_wanted(flow, save);
    }
    for (uint32_t i = 0; i < preload->assets.count; ++i) {
        if (i < old) {
            drift_asset_release(flow->game->assets, preload->assets.items[i]);
        } else {
            preload->assets.items[i - old] = preload->assets.items[i];
        }
    }
    preload->assets.count -= old;
    preload->share = 0;
}

static void load_sounds(drift_flow *flow)
{
    drift_preload *preload = &flow->preload;
    double seconds = 0;
    while (preload->sounds_done < preload->sounds.count && seconds < SOUND_SECONDS_A_FRAME) {
        const drift_awaited_sound *sound = &preload->sounds.items[preload->sounds_done++];
        seconds += flow->game->ears->preload(flow->game->sounds, sound->file, sound->ambisonic);
    }
}

static void look_at_progress(drift_flow *flow)
{
    drift_preload *preload = &flow->preload;
    const uint32_t count = preload->assets.count + preload->sounds.count;
    float done = (float)preload->sounds_done;
    preload->waiting = preload->sounds_done < preload->sounds.count;
    for (uint32_t i = 0; i < preload->assets.count; ++i) {
        const drift_asset_status status =
            drift_asset_get_status(flow->game->assets, preload->assets.items[i]);
        preload->waiting |= status.state == DRIFT_ASSET_LOADING;
        done += status.progress;
    }
    preload->share =
        drift_clamp(done / (float)drift_max_u32(count, 1), preload->share, NEARLY_DONE);
}

bool drift_preload_step(drift_flow *flow)
{
    if (!flow->preload.waiting) {
        plan(flow);
    } else if (flow->preload.assets.count > 0) {
        drift_assets_update(flow->game->assets);
        flow->game->assets_updated = true;
    }
    load_sounds(flow);
    look_at_progress(flow);
    return !flow->preload.waiting;
}

// The component is found by name, so that a game with no physics links none.
static void mark_named(const drift_game *game, const char *component, bool *named)
{
    drift_entities *entities = game->entities;
    const drift_schema *schema = drift_component_find(entities, component);
    const drift_field *field = schema ? drift_schema_find(schema, "model") : NULL;
    if (!field || field->type != DRIFT_FIELD_PATH) {
        return;
    }
    drift_query query = {.with = {schema}, .parked_too = true};
    while (drift_query_next(entities, &query)) {
        const drift_text *names = drift_query_read(&query, 0, field->offset);
        for (uint32_t i = 0; i < query.count; ++i) {
            const uint32_t whole =
                drift_models_whole_named(game, drift_text_read(entities, names[i]));
            if (whole != DRIFT_NONE) {
                named[whole] = true;
            }
        }
    }
}

void drift_preload_sweep(drift_flow *flow)
{
    drift_game *game = flow->game;
    if (!flow->preload.scene_has_gone) {
        return;
    }
    flow->preload.scene_has_gone = false;
    game->scene_has_gone = true;
    if (game->ears) {
        game->ears->plan_sweep(game->sounds);
    }
    bool *named = drift_allocate(game->desc.allocator, game->models.count, sizeof(bool));
    mark_named(game, "mesh", named);
    mark_named(game, "collider", named);
    for (uint32_t i = 0; i < game->models.count; ++i) {
        if (!named[i]) {
            drift_models_free(game, i);
        }
    }
    drift_free(game->desc.allocator, named);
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
    DRIFT_ARRAY_FREE(preload->arena.allocator, &preload->assets);
    DRIFT_ARRAY_FREE(preload->arena.allocator, &preload->sounds);
    drift_map_release(&preload->seen);
    drift_arena_release(&preload->arena);
}
