// A camera in its character's head, or pressed close to it by a wall, which must not see that
// character.
//
// A draw shows in the views that share one of its bits. So to be left out of one view, it takes the
// bits that all the others have to themselves.
#include "game/cinema/cinema.h"

void drift_first_person_amend(const drift_game *game, drift_entity entity,
                              drift_camera_component *camera)
{
    drift_first_person_component eyes;
    if (drift_entity_get(game->entities, entity, &drift_first_person_component_schema, &eyes)) {
        camera->height = eyes.eye_height;
        camera->pitch = eyes.pitch;
        camera->distance = 0;
        camera->shoulder = 0;
        camera->faces_view = true;
    }
}

static uint32_t count_views(const drift_game *game)
{
    return drift_min_u32(game->cameras.views.count, DRIFT_VIEWS_WITH_BITS);
}

static uint32_t bit_of(uint32_t view)
{
    return 1u << (DRIFT_FIRST_VIEW_BIT + view);
}

static bool is_too_near(drift_game *game, drift_entity entity)
{
    drift_first_person_component eyes;
    if (drift_entity_get(game->entities, entity, &drift_first_person_component_schema, &eyes)) {
        return eyes.hides_body;
    }
    const drift_camera_component camera = drift_camera_of(game, entity);
    const float share = drift_camera_recall(game, entity)->boom.share;
    return camera.follow.generation && share < 1 && share * camera.distance < camera.hide_within;
}

void drift_find_hidden_body(drift_game *game, drift_entity camera)
{
    drift_cinema *self = drift_cinema_of(game);
    const uint32_t place = game->cameras.views.count - 1;
    if (place >= DRIFT_VIEWS_WITH_BITS || !is_too_near(game, camera) ||
        drift_camera_recall(game, camera)->directed) {
        return;
    }
    for (uint32_t i = 0; !game->cameras.hiding && i < DRIFT_VIEWS_WITH_BITS; ++i) {
        self->hidden[i] = (drift_entity){0};
    }
    self->hidden[place] = drift_camera_of(game, camera).follow;
    game->cameras.hiding = true;
}

void drift_give_views_their_bits(drift_game *game)
{
    for (uint32_t i = 0; i < count_views(game); ++i) {
        game->cameras.views.items[i].visibility |= bit_of(i);
    }
}

// What a camera carries is there to be seen.
static bool is_part_of(const drift_entities *entities, drift_entity entity, drift_entity body)
{
    while (entity.generation && !drift_entity_equal(entity, body)) {
        entity = drift_entity_has(entities, entity, &drift_camera_component_schema)
                     ? (drift_entity){0}
                     : drift_entity_parent(entities, entity);
    }
    return entity.generation;
}

uint32_t drift_body_visibility(const drift_game *game, drift_entity entity, uint32_t asked)
{
    const drift_cinema *self = drift_cinema_of(game);
    uint32_t seen = 0;
    bool hidden = false;
    for (uint32_t i = 0; i < DRIFT_VIEWS_WITH_BITS; ++i) {
        const bool own =
            self->hidden[i].generation && is_part_of(game->entities, entity, self->hidden[i]);
        // A view that the game has yet to add is taken to see the usual bit.
        const uint32_t sees = i < count_views(game) ? game->cameras.views.items[i].visibility : 1;
        seen |= !own && (sees & asked) ? bit_of(i) : 0;
        hidden |= own;
    }
    return hidden ? seen : asked;
}
