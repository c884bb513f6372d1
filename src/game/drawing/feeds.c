// The textures that cameras and shader passes draw to, and that maps show by name. Each keeps its
// last picture while nothing draws it.
#include "base/text.h"
#include "game/drawing/drawing.h"

#include <string.h>

static drift_feed *find(drift_game_drawer *drawer, const char *name)
{
    for (uint32_t i = 0; i < drawer->feeds.count; ++i) {
        if (strcmp(drawer->feeds.items[i].name, name) == 0) {
            return &drawer->feeds.items[i];
        }
    }
    return NULL;
}

static drift_feed *find_or_add(drift_game *game, drift_game_drawer *drawer, const char *name)
{
    if (!find(drawer, name)) {
        DRIFT_ARRAY_PUSH(
            game->desc.allocator, &drawer->feeds,
            (drift_feed){.name = drift_arena_copy_text(&game->arena, name, strlen(name))});
    }
    return find(drawer, name);
}

// Makes it of that size, unless it is taken. One that is not `wanted` is left as it is, if it has
// one.
static drift_texture take(drift_game *game, drift_game_drawer *drawer, drift_text name,
                          uint32_t width, uint32_t height, bool wanted)
{
    const char *text = drift_text_read(game->entities, name);
    drift_feed *feed = find_or_add(game, drawer, text);
    const bool draws = wanted && !feed->taken;
    feed->taken |= draws;
    if ((draws || feed->width == 0) && (feed->width != width || feed->height != height)) {
        drift_error cause;
        drift_texture_destroy(drawer->renderer, feed->texture);
        feed->width = width;
        feed->height = height;
        feed->texture = drift_texture_create_target(drawer->renderer, width, height, &cause);
        drawer->images.version += 1;
        if (!feed->texture.generation) {
            drift_report(game->desc.logger, DRIFT_LOG_WARNING, "the texture \"%s\" is missing: %s",
                         text, cause.message);
        }
    }
    return draws ? feed->texture : (drift_texture){0};
}

drift_texture drift_feed_take(drift_game *game, drift_game_drawer *drawer, drift_text name,
                              uint32_t width, uint32_t height)
{
    return name.id ? take(game, drawer, name, width, height, true) : (drift_texture){0};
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
        const drift_texture target =
            take(game, drawer, port.texture, port.texture_width, port.texture_height, port.shown);
        if (target.generation) {
            drift_views_add_camera(game, frame, camera, target);
        }
    }
}

drift_texture drift_feed_texture(drift_game *game, drift_game_drawer *drawer, const char *name)
{
    const drift_feed *known = find(drawer, name);
    if (known) {
        return known->texture;
    }
    drift_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < drawer->feeds.count; ++i) {
        if (drawer->feeds.items[i].width > 0) {
            drift_suggestion_offer(&suggestion, drawer->feeds.items[i].name);
        }
    }
    drift_report(game->desc.logger, DRIFT_LOG_WARNING,
                 "a map is missing: no viewport or shader_pass has the texture \"%s\"%s%s", name,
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
