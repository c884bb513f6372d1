// Finds where each item was in the last frame: by its id, or with none, by its turn among those of
// its mesh and material.
#include "view/render/post/post.h"

#define POSE_BYTES (offsetof(drift_affine, basis) + sizeof(drift_mat3))
#define FARTHEST_GUESS 4.0f // of its own radius, that a thing with no id is taken to have moved

// A batch moves as its first member does.
static drift_affine pose_of(const drift_renderer *renderer, uint32_t index)
{
    const drift_item *item = &renderer->objects.items.items[index];
    const drift_vec4 *texels =
        item->member_count > 0
            ? &renderer->lists.members.texels.items[(size_t)item->first_member * OBJECT_TEXELS]
            : &renderer->objects.records.texels.items[(size_t)index * OBJECT_TEXELS];
    return drift_record_pose((const object_record *)texels);
}

static uint64_t key_of(drift_tracks *tracks, const drift_item *item)
{
    if (item->id) {
        return item->id;
    }
    const uint64_t kind = drift_hash_mix((uint64_t)item->mesh.slot << 32 | item->material.slot) | 1;
    uint32_t turn = 0;
    drift_map_find(&tracks->counts, kind, &turn);
    drift_map_set(&tracks->counts, kind, turn + 1);
    return drift_hash_mix(kind + turn) | 1;
}

static void list_items(const drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    drift_track_list *now = &renderer->tracks.now;
    now->tracks.count = renderer->objects.items.count;
    for (uint32_t i = 0; i < now->tracks.count; ++i) {
        const drift_item *item = &renderer->objects.items.items[i];
        drift_track *track = &now->tracks.items[i];
        *track = (drift_track){0};
        if (frame->states[i].mesh == DRIFT_NONE) {
            continue;
        }
        *track = (drift_track){key_of(&renderer->tracks, item), item->mesh.slot,
                               .pose = pose_of(renderer, i)};
        if (item->posed) {
            track->rig = renderer->objects.dials.items[i].record.rig;
            track->pose_hash = renderer->objects.dials.items[i].pose_hash;
        }
        if (item->id && drift_map_find(&now->by_key, item->id, NULL)) {
            DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_SHARED_ID,
                            "two draws of one frame have the same id, so the second has no motion");
            track->key = 0;
        } else {
            drift_map_set(&now->by_key, track->key, i);
        }
    }
}

static uint64_t signature_of(const drift_track *track)
{
    return drift_hash_bytes(&track->pose, POSE_BYTES, track->mesh + track->pose_hash);
}

// A still thing that is only given earlier or later than before has not moved.
static bool was_there(drift_tracks *tracks, const drift_track *track)
{
    const bool listed = tracks->poses.count > 0;
    for (uint32_t i = 0; !listed && i < tracks->before.tracks.count; ++i) {
        drift_map_set(&tracks->poses, signature_of(&tracks->before.tracks.items[i]), i);
    }
    return drift_map_find(&tracks->poses, signature_of(track), NULL);
}

static uint32_t past_pose_of(drift_renderer *renderer, uint32_t index)
{
    drift_tracks *tracks = &renderer->tracks;
    const drift_track *track = &tracks->now.tracks.items[index];
    uint32_t past = index;
    const bool in_place =
        index < tracks->before.tracks.count && tracks->before.tracks.items[index].key == track->key;
    if (!track->key || (!in_place && !drift_map_find(&tracks->before.by_key, track->key, &past))) {
        return DRIFT_NONE;
    }
    const drift_affine *before = &tracks->before.tracks.items[past].pose;
    if (memcmp((const char *)before, (const char *)&track->pose, POSE_BYTES) == 0 &&
        tracks->before.tracks.items[past].pose_hash == track->pose_hash) {
        return DRIFT_NONE;
    }
    const drift_item *item = &renderer->objects.items.items[index];
    const float gone =
        drift_vec3_length(drift_dvec3_difference(before->origin, track->pose.origin));
    const bool same_thing =
        item->id ||
        (gone < FARTHEST_GUESS * drift_vec3_length(item->half_size) && !was_there(tracks, track));
    return same_thing ? past : DRIFT_NONE;
}

static void empty_map(const drift_renderer *renderer, drift_map *map)
{
    map->allocator = renderer->allocator;
    drift_map_clear(map);
    drift_map_reserve(map, renderer->objects.items.capacity);
}

void drift_track_items(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    drift_tracks *tracks = &renderer->tracks;
    if (frame->past_poses) {
        return;
    }
    const drift_track_list spent = tracks->before;
    tracks->before = tracks->now;
    tracks->now = spent;
    const uint32_t most = renderer->objects.items.capacity;
    DRIFT_ARRAY_RESERVE(renderer->allocator, &tracks->now.tracks, most);
    empty_map(renderer, &tracks->now.by_key);
    empty_map(renderer, &tracks->counts);
    empty_map(renderer, &tracks->poses);
    list_items(frame);

    const bool follows_on = drift_tracks_follow_on(tracks, renderer->frames);
    uint32_t *past_poses = drift_arena_take_raw(&renderer->scratch, most, sizeof(*past_poses));
    for (uint32_t i = 0; i < tracks->now.tracks.count; ++i) {
        past_poses[i] = follows_on ? past_pose_of(renderer, i) : DRIFT_NONE;
        renderer->stats.moving += past_poses[i] != DRIFT_NONE;
    }
    frame->past_poses = past_poses;
    frame->first_past_rig = drift_write_rig_texels(frame, &renderer->rigs.before);
    tracks->next_frame = renderer->frames + 1;
}

void drift_tracks_release(drift_renderer *renderer)
{
    drift_tracks *tracks = &renderer->tracks;
    DRIFT_ARRAY_FREE(renderer->allocator, &tracks->now.tracks);
    DRIFT_ARRAY_FREE(renderer->allocator, &tracks->before.tracks);
    drift_map_release(&tracks->now.by_key);
    drift_map_release(&tracks->before.by_key);
    drift_map_release(&tracks->counts);
    drift_map_release(&tracks->poses);
}
