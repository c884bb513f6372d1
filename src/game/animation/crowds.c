// A `crowd`, as one list, which is baked again when anything that it was made from has changed.
#include "drift/crowd.h"
#include "drift/random.h"
#include "game/animation/animation.h"

#define SHORTEST_CLIP 0.001f

enum {
    MOST_BAKED_JOINTS = 1 << 22 // of all the frames
};

typedef struct muster {
    drift_crowd_component given;
    drift_actor actor; // only for its skeleton, and for faults
    const drift_clip *clip;
} muster;

static bool open_crowd(muster *work, drift_game *game, drift_entity entity, drift_error *error)
{
    drift_entity_get(game->entities, entity, &drift_crowd_component_schema, &work->given);
    drift_actor *actor = &work->actor;
    const drift_rules *rules =
        drift_actor_open(actor, game, entity, 1, error)
            ? drift_rules_find(game, actor->shown.model, drift_actor_text(actor, work->given.file),
                               error)
            : NULL;
    if (!rules) {
        return false;
    }
    const char *name = drift_actor_text(actor, work->given.clip);
    const bool first = !*name && drift_animator_graph_clip(rules->graph, 0);
    work->clip = drift_animator_graph_clip(
        rules->graph,
        first ? 0 : drift_animator_graph_require(rules->graph, DRIFT_ANIMATOR_CLIP, name, error));
    drift_actor_hide(actor, drift_poser_pose(actor->poser, &actor->animator, 1), "crowd.hidden",
                     work->given.hidden);
    return work->clip && !actor->refused;
}

bool drift_load_crowd(drift_game *game, drift_entity entity, drift_error *error)
{
    muster work;
    return !drift_is_crowd(game, entity) || open_crowd(&work, game, entity, error);
}

// Fills the desc's frames, for the caller to free.
static void bake(muster *work, drift_crowd_desc *desc)
{
    const drift_allocator *allocator = work->actor.game->desc.allocator;
    const drift_skeleton *skeleton = work->actor.skeleton;
    const uint32_t most = drift_min_u32(MOST_BAKED_JOINTS / drift_max_u32(skeleton->joint_count, 1),
                                        DRIFT_MOST_CROWD_FRAMES);
    desc->seconds = drift_max(drift_clip_seconds(work->clip), SHORTEST_CLIP);
    desc->frame_count =
        (uint32_t)drift_clamp(roundf(desc->seconds * work->given.frame_rate) + 1, 2, (float)most);
    drift_joint_matrix *frames = drift_allocate(
        allocator, (size_t)desc->frame_count * skeleton->joint_count + 1, sizeof(*frames));
    drift_pose pose = drift_pose_create(allocator, skeleton);
    for (size_t i = 0; i < desc->frame_count; ++i) {
        // Just short of its end, which is its start again.
        const double share = drift_min((float)i / (float)(desc->frame_count - 1), 1 - FLT_EPSILON);
        drift_clip_sample(work->clip, share * desc->seconds, &pose);
        drift_actor_hide(&work->actor, &pose, "crowd.hidden", work->given.hidden);
        drift_pose_resolve(skeleton, &pose, frames + i * skeleton->joint_count);
    }
    drift_pose_release(allocator, &pose);
    desc->frames = frames;
}

static uint32_t scatter_members(const muster *work, const drift_sowing *sowing,
                                drift_crowd_member *members)
{
    const drift_allocator *allocator = sowing->game->desc.allocator;
    drift_affine *places =
        drift_allocate(allocator, (size_t)sowing->scatter.count + 1, sizeof(*places));
    drift_vec4 *tints =
        drift_allocate(allocator, (size_t)sowing->scatter.count + 1, sizeof(*tints));
    const uint32_t count = drift_sowing_places(sowing, places, tints);
    drift_random random = {(uint32_t)drift_hash_mix(~(uint64_t)sowing->scatter.seed)};
    for (uint32_t i = 0; i < count; ++i) {
        members[i] = (drift_crowd_member){places[i], .tint = tints[i]};
        members[i].phase = drift_random_range(&random, work->given.phase.x, work->given.phase.y);
        members[i].rate = drift_random_range(&random, work->given.rate.x, work->given.rate.y);
    }
    drift_free(allocator, tints);
    drift_free(allocator, places);
    return count;
}

static drift_crowd_member member_at(const drift_crowd_place *place)
{
    return (drift_crowd_member){drift_affine_make(drift_dvec3_from(place->position),
                                                  drift_quat_yaw_pitch(place->yaw, 0),
                                                  drift_vec3_splat(place->scale)),
                                drift_vec4_from(place->tint, 1), place->phase, place->rate};
}

static drift_draw_list record(const drift_sowing *sowing, drift_error *error)
{
    drift_game *game = sowing->game;
    muster work;
    if (!open_crowd(&work, game, sowing->shown.entity, error) ||
        !drift_schema_check(&drift_crowd_component_schema, &work.given, error) ||
        !drift_schema_check(&drift_scatter_component_schema, &sowing->scatter, error)) {
        return (drift_draw_list){0};
    }
    uint32_t count;
    const drift_crowd_place *places =
        drift_list_read(game->entities, work.given.members, sizeof(*places), &count);
    drift_crowd_member *members =
        drift_allocate(game->desc.allocator, (size_t)(count ? count : sowing->scatter.count) + 1,
                       sizeof(*members));
    for (uint32_t i = 0; i < count; ++i) {
        members[i] = member_at(&places[i]);
    }
    drift_crowd_desc desc = {game->models.items[sowing->shown.model].model,
                             sowing->model,
                             sowing->shown.variant,
                             .draw = sowing->draw,
                             .members = members,
                             .member_count =
                                 count ? count : scatter_members(&work, sowing, members)};
    bake(&work, &desc);
    const drift_draw_list list = drift_crowd_create(sowing->drawer->renderer, &desc, error);
    drift_free(game->desc.allocator, (void *)desc.frames);
    drift_free(game->desc.allocator, members);
    return list;
}

// A handle is quick to look at, but after a restore it may name something else.
static uint64_t hash_crowd(const drift_sowing *sowing, drift_bake *bake)
{
    const drift_game *game = sowing->game;
    drift_crowd_component given;
    drift_entity_get(game->entities, bake->entity, &drift_crowd_component_schema, &given);
    const uint64_t seed = drift_sowing_hash(sowing) + game->reloads;
    const uint64_t eras = sowing->drawer->restores << 32 | drift_texts_era(game->entities);
    const uint64_t looked = drift_hash_bytes(&given, sizeof(given), seed + drift_hash_mix(eras));
    if (looked == bake->looked) {
        return bake->hash;
    }
    bake->looked = looked;
    uint32_t count;
    const void *members = drift_list_read(game->entities, given.members, 1, &count);
    const float numbers[] = {given.phase.x, given.phase.y, given.rate.x, given.rate.y,
                             given.frame_rate};
    uint64_t hash =
        drift_hash_bytes(members, count, drift_hash_bytes(numbers, sizeof(numbers), seed));
    hash = drift_hash_mix(hash + drift_hash_text(drift_text_read(game->entities, given.clip)));
    hash = drift_hash_mix(hash + drift_hash_text(drift_text_read(game->entities, given.file)));
    const drift_text *hidden =
        drift_list_read(game->entities, given.hidden, sizeof(*hidden), &count);
    for (uint32_t i = 0; i < count; ++i) {
        hash += drift_hash_text(drift_text_read(game->entities, hidden[i]));
    }
    return hash;
}

static void draw_crowd(drift_game *game, drift_bake *bake, float blend)
{
    drift_sowing sowing;
    if (!drift_sowing_begin(game, bake->entity, blend, &sowing)) {
        return;
    }
    drift_renderer *renderer = sowing.drawer->renderer;
    const uint64_t hash = hash_crowd(&sowing, bake);
    if (hash != bake->hash) {
        drift_error fault;
        drift_draw_list_destroy(renderer, bake->list);
        bake->hash = hash;
        bake->list = record(&sowing, &fault);
        if (!bake->list.generation) {
            drift_animation_report(game, bake->entity, &fault);
        }
    }
    drift_render_list(renderer, bake->list, &sowing.placing);
}

void drift_draw_crowds(drift_game *game, drift_game_animation *self, float blend)
{
    const drift_schema *schema = &drift_crowd_component_schema;
    const uint32_t count = drift_component_count(game->entities, schema);
    for (uint32_t row = 0; row < count; ++row) {
        const drift_entity entity = drift_component_owner(game->entities, schema, row);
        draw_crowd(game, drift_bake_in_row(game, &self->crowds, row, entity), blend);
    }
    drift_bakes_keep(self->renderer, &self->crowds, count);
}
