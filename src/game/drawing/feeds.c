// The textures that cameras draw to, and that maps show by name. Each keeps its last picture while
// no camera draws it.
#include "base/text.h"
#include "game/drawing/drawing.h"

static drift_feed *find(drift_game_drawer *drawer, const char *name)
{
    const uint64_t key = drift_hash_text(name);
    for (uint32_t i = 0; i < drawer->feeds.count; ++i) {
        if (drawer->feeds.items[i].name == key) {
            return &drawer->feeds.items[i];
        }
    }
    return NULL;
}

static drift_feed *find_or_add(drift_game *game, drift_game_drawer *drawer, const char *name)
{
    if (!find(drawer, name)) {
        DRIFT_ARRAY_PUSH(game->desc.allocator, &drawer->feeds,
                         (drift_feed){.name = drift_hash_text(name)});
    }
    return find(drawer, name);
}

static void fit(drift_game *game, drift_game_drawer *drawer, drift_feed *feed,
                const drift_viewport_component *port)
{
    if (feed->width == port->texture_width && feed->height == port->texture_height) {
        return;
    }
    drift_error cause;
    drift_texture_destroy(drawer->renderer, feed->texture);
    feed->width = port->texture_width;
    feed->height = port->texture_height;
    feed->texture =
        drift_texture_create_target(drawer->renderer, feed->width, feed->height, &cause);
    drawer->maps.version += 1;
    if (!feed->texture.generation) {
        drift_report(game->desc.logger, DRIFT_LOG_WARNING, "the texture \"%s\" is missing: %s",
                     drift_text_read(game->entities, port->texture), cause.message);
    }
}

// False past the last row.
static bool read_viewport(const drift_game *game, uint32_t row, drift_entity *entity,
                          drift_viewport_component *port)
{
    *entity = drift_component_owner(game->entities, &drift_viewport_component_schema, row);
    return drift_entity_get(game->entities, *entity, &drift_viewport_component_schema, port);
}

void drift_draw_feeds(drift_game *game, drift_game_drawer *drawer, const drift_game_frame *frame)
{
    for (uint32_t i = 0; i < drawer->feeds.count; ++i) {
        drawer->feeds.items[i].taken = false;
    }
    drift_entity camera;
    drift_viewport_component port;
    for (uint32_t row = 0; read_viewport(game, row, &camera, &port); ++row) {
        if (!port.texture.id ||
            !drift_entity_has(game->entities, camera, &drift_camera_component_schema)) {
            continue;
        }
        drift_feed *feed = find_or_add(game, drawer, drift_text_read(game->entities, port.texture));
        const bool draws = port.shown && !feed->taken;
        if (draws || feed->width == 0) {
            fit(game, drawer, feed, &port);
        }
        if (draws && feed->texture.generation) {
            drift_views_add_camera(game, frame, camera, feed->texture);
        }
        feed->taken |= draws;
    }
}

drift_texture drift_feed_texture(drift_game *game, drift_game_drawer *drawer, const char *name)
{
    const drift_feed *known = find(drawer, name);
    if (known) {
        return known->texture;
    }
    drift_suggestion suggestion = {.wrong = name};
    drift_entity camera;
    drift_viewport_component port;
    for (uint32_t row = 0; read_viewport(game, row, &camera, &port); ++row) {
        if (port.texture.id) {
            drift_suggestion_offer(&suggestion, drift_text_read(game->entities, port.texture));
        }
    }
    drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                 "a map is missing: no camera's viewport.texture is \"%s\"%s%s", name,
                 suggestion.nearest ? "; " : "",
                 suggestion.nearest ? drift_suggestion_advice(&suggestion) : "");
    return find_or_add(game, drawer, name)->texture;
}

void drift_release_feeds(drift_game *game, drift_game_drawer *drawer)
{
    for (uint32_t i = 0; i < drawer->feeds.count; ++i) {
        drift_texture_destroy(drawer->renderer, drawer->feeds.items[i].texture);
    }
    DRIFT_ARRAY_FREE(game->desc.allocator, &drawer->feeds);
}
