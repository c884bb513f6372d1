// Where the listener is, what echoes round it, and what is in the way.
#include "game/audio/sounds.h"

// So that the floor under a footstep is not in its way.
#define CLEAR_ENDS 0.2f // m

void drift_listener_hear(drift_sounds *self, const drift_view *view)
{
    drift_game *game = self->game;
    const drift_entity owner = drift_sounds_last_with(self, &drift_listener_component_schema);
    drift_dvec3 position = view ? view->position : self->ears.position;
    drift_quat rotation = view ? view->rotation : (drift_quat){0}; // which leaves it as it is
    const bool by_pictures = game->desc.hearing != DRIFT_HEARING_OFFLINE;
    const bool is_cut = view && (view->cut || (by_pictures && game->cameras.was_cut));
    bool warp = self->cut || (is_cut && !owner.generation);
    if (owner.generation) {
        drift_listener_component listener;
        drift_entity_get(game->entities, owner, &drift_listener_component_schema, &listener);
        const drift_transform shown = drift_game_shown_transform(game, owner, self->blend);
        const drift_quat own = drift_quat_normalize(shown.rotation);
        position = drift_dvec3_offset(shown.position, drift_quat_rotate(own, listener.offset));
        rotation = listener.turns ? own : rotation;
    }
    const drift_entity followed = drift_first_camera(game).follow;
    self->ears_owner = owner.generation      ? owner
                       : followed.generation ? followed
                                             : drift_main_camera(game);
    warp |= drift_track_follow(&self->ears, position, self->seconds);
    drift_audio_set_listener(self->mixer, position, rotation, warp);
}

static drift_zone_desc describe_zone(drift_sounds *self, drift_entity entity)
{
    drift_reverb_zone_component zone;
    drift_entity_get(self->game->entities, entity, &drift_reverb_zone_component_schema, &zone);
    const drift_transform shown = drift_game_shown_transform(self->game, entity, self->blend);
    const uint64_t bus = drift_sounds_bus_named_by(self, zone.bus, NULL);
    return (drift_zone_desc){drift_sounds_bus(self, bus, NULL, "reverb")->handle,
                             zone.level,
                             shown.position,
                             shown.rotation,
                             drift_vec3_multiply(zone.size, drift_vec3_abs(shown.scale)),
                             zone.radius,
                             zone.blend,
                             zone.by_source};
}

// The mixer's zones go by the components' rows, since they hold nothing of their own.
void drift_zones_hear(drift_sounds *self)
{
    const drift_entities *entities = self->game->entities;
    const drift_schema *schema = &drift_reverb_zone_component_schema;
    const uint32_t count = drift_component_count(entities, schema);
    while (self->zones.count > count) {
        drift_zone_destroy(self->mixer, self->zones.items[--self->zones.count].zone);
    }
    for (uint32_t row = 0; row < count; ++row) {
        const drift_zone_desc desc =
            describe_zone(self, drift_component_owner(entities, schema, row));
        drift_error ignored; // A transform that is not finite is physics' to report.
        if (row == self->zones.count) {
            DRIFT_ARRAY_PUSH(self->arena.allocator, &self->zones, (drift_heard_zone){0});
        }
        drift_heard_zone *heard = &self->zones.items[row];
        if (!heard->zone.generation || heard->desc.attached != desc.attached) {
            drift_zone_destroy(self->mixer, heard->zone);
            heard->zone = drift_zone_create(self->mixer, &desc, &ignored);
        }
        drift_zone_set(self->mixer, heard->zone, &desc, &ignored);
        heard->desc = desc;
    }
}

void drift_game_set_occlusion(drift_game *game, drift_occlusion_query *query, void *context)
{
    drift_sounds *self = drift_sounds_require(game, NULL);
    if (self) {
        self->occlusion = query;
        self->occlusion_context = context;
    }
}

float drift_sounds_occlusion(void *context, drift_dvec3 listener, drift_dvec3 source, uint64_t user)
{
    const drift_sounds *self = context;
    if (self->occlusion) {
        return self->occlusion(self->occlusion_context, listener, source, user);
    }
    const drift_vec3 whole = drift_dvec3_difference(listener, source);
    const float distance = drift_vec3_length(whole);
    if (!self->game->footing || !(distance > 2 * CLEAR_ENDS)) {
        return 0;
    }
    const drift_vec3 end = drift_vec3_scale(whole, CLEAR_ENDS / distance);
    const drift_cast cast = {.origin = drift_dvec3_offset(source, end),
                             .translation = drift_vec3_add_scaled(whole, end, -2)};
    return self->game->footing->occlusion(self->game, cast, drift_entity_from_number(user),
                                          self->ears_owner);
}
