// Decides which lamps have shadow maps, and how sharp. A map belongs to a place and a direction and
// not to a lamp, so guessing wrongly which lamp has moved can only cost a redraw.
#include "base/sort.h"
#include "view/render/frame.h"

#define FADE_SECONDS 0.25f
#define SHORTEST_FRAME (1.0f / 240) // so that a fade ends even while time stands still
#define OUT_OF_VIEW_SHARE 0.1f
#define HOLDER_ADVANTAGE 1.3f // for each tier, so that two lamps do not keep changing places

enum {
    TIERS = 3
};

float drift_shadow_fade_step(const drift_frame_plan *frame)
{
    return drift_min(drift_max(frame->desc->seconds, SHORTEST_FRAME) / FADE_SECONDS, 1);
}

static void look_from(drift_lamp_holder *holder, const drift_lights *lights, uint32_t light)
{
    holder->light = light;
    holder->eye = drift_lamp_eye_of(lights, light);
    const uint64_t key = drift_hash_bytes(&holder->eye, sizeof(holder->eye), 0) | 1;
    holder->counted &= key == holder->key;
    holder->key = key;
}

static bool is_free_lamp_at(const drift_frame_plan *frame, uint32_t light, const drift_dvec3 *place)
{
    const drift_lights *lights = &frame->renderer->lights;
    if (light >= lights->bounds.count || frame->lamp_maps[light]) {
        return false;
    }
    const drift_light_bounds *each = &lights->bounds.items[light];
    return each->casts &&
           (!place || (each->position.x == place->x && each->position.y == place->y &&
                       each->position.z == place->z));
}

// The lamp in the map's own place, wherever it now is in the list.
static uint32_t find_unmoved(const drift_frame_plan *frame, const drift_lamp_holder *holder)
{
    if (is_free_lamp_at(frame, holder->light, &holder->eye.position)) {
        return holder->light;
    }
    for (uint32_t light = 0; light < frame->renderer->lights.bounds.count; ++light) {
        if (is_free_lamp_at(frame, light, &holder->eye.position)) {
            return light;
        }
    }
    return DRIFT_NONE;
}

void drift_lamp_maps_follow(drift_frame_plan *frame)
{
    drift_shadows *shadows = &frame->renderer->shadows;
    bool found[DRIFT_MOST_LAMP_MAPS] = {0};
    for (uint32_t map = 0; map < shadows->lamps.count; ++map) {
        drift_lamp_holder *holder = &shadows->lamps.items[map].holder;
        const uint32_t light = holder->held ? find_unmoved(frame, holder) : DRIFT_NONE;
        found[map] = light != DRIFT_NONE;
        if (found[map]) {
            holder->light = light;
            frame->lamp_maps[light] = (uint8_t)(map + 1);
        }
    }
    for (uint32_t map = 0; map < shadows->lamps.count; ++map) {
        drift_lamp_holder *holder = &shadows->lamps.items[map].holder;
        holder->held = found[map] || (holder->held && is_free_lamp_at(frame, holder->light, NULL));
        if (holder->held) {
            frame->lamp_maps[holder->light] = (uint8_t)(map + 1);
            look_from(holder, &frame->renderer->lights, holder->light);
            drift_lamp_map_take_changes(shadows, map);
        }
    }
}

static bool in_any_view(const drift_frame_plan *frame, const drift_light_bounds *light)
{
    bool seen = false;
    for (uint32_t i = 0; i < frame->view_count && !seen; ++i) {
        seen = drift_light_reaches(light, &frame->views[i].camera);
    }
    return seen;
}

static float importance_to_views(const drift_frame_plan *frame, const drift_light_bounds *light)
{
    float most = 0;
    for (uint32_t i = 0; i < frame->view_count; ++i) {
        const drift_dvec3 place =
            frame->desc->focus ? *frame->desc->focus : frame->views[i].camera.eye;
        most = drift_max(
            most, drift_light_importance(light, drift_dvec3_difference(light->position, place)));
    }
    return in_any_view(frame, light) ? most : most * OUT_OF_VIEW_SHARE;
}

// Fills the frame's keys with the lamps that want a map, the most important first.
static uint32_t rank(const drift_frame_plan *frame, const drift_dvec3 *place)
{
    const drift_lights *lights = &frame->renderer->lights;
    uint32_t count = 0;
    for (uint32_t i = 0; i < lights->bounds.count; ++i) {
        const drift_light_bounds *each = &lights->bounds.items[i];
        if (!each->casts || !(each->strength > 0)) {
            continue;
        }
        float importance =
            place ? drift_light_importance(each, drift_dvec3_difference(each->position, *place))
                  : importance_to_views(frame, each);
        if (frame->lamp_maps[i] && !frame->shadows_at_once) {
            for (uint32_t tier = drift_lamp_tier(frame->lamp_maps[i] - 1u); tier < TIERS; ++tier) {
                importance *= HOLDER_ADVANTAGE;
            }
        }
        frame->keys[count++] = drift_key_of(-importance, i);
    }
    drift_sort(frame->keys, frame->spare_keys, count, DRIFT_KEY_INDEX_BITS);
    return count;
}

// A shadow in view fades out before its map is given up.
static void fade(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    for (uint32_t map = 0; map < renderer->shadows.lamps.count; ++map) {
        drift_lamp_holder *holder = &renderer->shadows.lamps.items[map].holder;
        if (!holder->held) {
            continue;
        }
        const bool gradual = !frame->shadows_at_once && holder->drawn &&
                             in_any_view(frame, &renderer->lights.bounds.items[holder->light]);
        const float step = gradual ? drift_shadow_fade_step(frame) : 1;
        const bool wanted = holder->rank != DRIFT_NONE;
        holder->strength = drift_clamp(holder->strength + (wanted ? step : -step), 0, 1);
        if (!wanted && holder->strength == 0) {
            holder->held = false;
            frame->lamp_maps[holder->light] = 0;
        }
    }
}

// The first free map that is no sharper than the rank deserves, or else the last free one.
static void give_map(drift_frame_plan *frame, uint32_t light, uint32_t place_in_rank)
{
    drift_shadows *shadows = &frame->renderer->shadows;
    uint32_t chosen = DRIFT_NONE;
    for (uint32_t map = 0; map < shadows->lamps.count; ++map) {
        const bool settled =
            chosen != DRIFT_NONE && drift_lamp_tier(chosen) >= drift_lamp_tier(place_in_rank);
        chosen = !settled && !shadows->lamps.items[map].holder.held ? map : chosen;
    }
    if (chosen != DRIFT_NONE) {
        drift_lamp_holder *holder = &shadows->lamps.items[chosen].holder;
        *holder = (drift_lamp_holder){.held = true, .rank = place_in_rank};
        look_from(holder, &frame->renderer->lights, light);
        frame->lamp_maps[light] = (uint8_t)(chosen + 1);
    }
}

// Changes places with whichever holds a map of the tier that it deserves, and deserves it less.
static bool promote(drift_frame_plan *frame, uint32_t from)
{
    drift_shadows *shadows = &frame->renderer->shadows;
    drift_lamp_holder *rising = &shadows->lamps.items[from].holder;
    const uint32_t tier = drift_lamp_tier(rising->rank);
    for (uint32_t to = 0; tier < drift_lamp_tier(from) && to < from; ++to) {
        drift_lamp_holder *falling = &shadows->lamps.items[to].holder;
        if (drift_lamp_tier(to) != tier ||
            (falling->held && drift_lamp_tier(falling->rank) <= tier)) {
            continue;
        }
        const drift_lamp_holder risen = *rising;
        *rising = *falling;
        *falling = risen;
        rising->counted = falling->counted = false;
        frame->lamp_maps[falling->light] = (uint8_t)(to + 1);
        if (rising->held) {
            frame->lamp_maps[rising->light] = (uint8_t)(from + 1);
        }
        return true;
    }
    return false;
}

void drift_lamp_maps_assign(drift_frame_plan *frame, const drift_dvec3 *place)
{
    drift_shadows *shadows = &frame->renderer->shadows;
    if (!frame->renderer->settings.shadows || shadows->lamps.count == 0) {
        return;
    }
    const uint32_t wanted = drift_min_u32(rank(frame, place), shadows->lamps.count);
    for (uint32_t map = 0; map < shadows->lamps.count; ++map) {
        shadows->lamps.items[map].holder.rank = DRIFT_NONE;
    }
    for (uint32_t i = 0; i < wanted; ++i) {
        const uint32_t held = frame->lamp_maps[(uint32_t)frame->keys[i]];
        if (held) {
            shadows->lamps.items[held - 1].holder.rank = i;
        }
    }
    fade(frame);
    bool may_promote = true;
    for (uint32_t i = 0; i < wanted; ++i) {
        const uint32_t light = (uint32_t)frame->keys[i];
        if (!frame->lamp_maps[light]) {
            give_map(frame, light, i);
        }
        if (may_promote && frame->lamp_maps[light] &&
            promote(frame, frame->lamp_maps[light] - 1u)) {
            may_promote = frame->shadows_at_once;
        }
    }
}
