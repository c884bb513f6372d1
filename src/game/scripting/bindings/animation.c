// drift/animation. A Skeleton is an entity that has a model, and a Clip or a Blend is that and an
// index. Those that `uses` gives are the first of the entity called "figure".
#include "game/scripting/bindings/animation.h"

enum {
    INDEX_SHIFT = 53 // over the entity
};
_Static_assert(DRIFT_MOST_ANIMATOR_CLIPS <= 1 << (64 - INDEX_SHIFT) &&
                   DRIFT_MOST_ANIMATOR_STATES <= 1 << (64 - INDEX_SHIFT),
               "a handle has room");

extern const char drift_animation_source[];

void drift_emit_passings(drift_game *game)
{
    uint32_t count;
    for (uint32_t i = 0; drift_game_animation_events(game, &count) && i < count; ++i) {
        const drift_animation_event event = drift_game_animation_events(game, &count)[i];
        const drift_script_value fields[] = {drift_script_entity(event.entity),
                                             drift_script_text(event.name)};
        drift_scripting_emit(game, "drift/animation::Passed", fields, DRIFT_COUNT(fields));
    }
}

// Of the first argument, which is an entity or one of the three handles.
static drift_entity entity_of(const drift_script_call *call)
{
    const drift_script_value *first = call->arguments;
    if (first->kind == DRIFT_SCRIPT_ENTITY) {
        return first->entity;
    }
    return first->handle ? drift_entity_from_number(first->handle % ((uint64_t)1 << INDEX_SHIFT))
                         : drift_entity_find(drift_game_entities(call->host), "figure");
}

static uint32_t index_of(const drift_script_call *call)
{
    return (uint32_t)(call->arguments[0].handle >> INDEX_SHIFT);
}

static float blend_of(const drift_script_call *call)
{
    return drift_in_frame_realm(call) ? drift_scripting_of(call->host)->frame_realm.frame->blend
                                      : 1;
}

static bool open_actor(drift_script_call *call, drift_actor *actor)
{
    return drift_actor_ask(actor, call->host, entity_of(call), blend_of(call), call->error) &&
           drs_spend(call->scripts, DRS_DEAR + actor->skeleton->joint_count);
}

// ---- Animators

static bool set_parameter(drift_script_call *call, double value)
{
    return drift_game_set_parameter(call->host, entity_of(call), call->arguments[1].text,
                                    drift_narrow(value), call->error) &&
           drs_spend(call->scripts, DRS_DEAR);
}

static bool call_set(drift_script_call *call)
{
    return set_parameter(call, call->arguments[2].number);
}

static bool call_flag(drift_script_call *call)
{
    return set_parameter(call, call->arguments[2].truth);
}

static bool call_trigger(drift_script_call *call)
{
    return set_parameter(call, 1);
}

static bool call_play(drift_script_call *call)
{
    return drift_game_play_state(call->host, entity_of(call), call->arguments[1].text,
                                 drift_narrow(call->arguments[2].number), call->error) &&
           drs_spend(call->scripts, DRS_DEAR);
}

// That the second argument names; or DRIFT_NONE.
static uint32_t open_item(drift_script_call *call, drift_actor *actor, drift_animator_item kind)
{
    return open_actor(call, actor) ? drift_animator_graph_require(
                                         actor->graph, kind, call->arguments[1].text, call->error)
                                   : DRIFT_NONE;
}

static bool call_get(drift_script_call *call)
{
    drift_actor actor;
    const uint32_t index = open_item(call, &actor, DRIFT_ANIMATOR_PARAMETER);
    call->result.number =
        index == DRIFT_NONE ? 0 : drift_narrow(actor.animator.parameters[index].value);
    return index != DRIFT_NONE;
}

static bool call_progress(drift_script_call *call)
{
    drift_actor actor;
    const uint32_t state = open_item(call, &actor, DRIFT_ANIMATOR_STATE);
    if (state == DRIFT_NONE) {
        return false;
    }
    const drift_animator_layer *layer =
        &actor.animator.layers[drift_animator_graph_layer(actor.graph, state)];
    if (layer->count > 0 && layer->plays[layer->count - 1].state == state) {
        call->result = drift_script_number(drift_narrow(layer->plays[layer->count - 1].phase));
    }
    return true;
}

static bool give_joint(drift_script_call *call, bool rotation)
{
    drift_transform placed = {0};
    const bool found = drift_game_joint_transform(
        call->host, entity_of(call), call->arguments[1].text, blend_of(call), &placed, call->error);
    call->result =
        rotation ? drift_rotation_value(placed.rotation) : drift_point_value(placed.position);
    return found && drs_spend(call->scripts, (uint64_t)10 * DRS_DEAR);
}

static bool call_joint_position(drift_script_call *call)
{
    return give_joint(call, false);
}

static bool call_joint_rotation(drift_script_call *call)
{
    return give_joint(call, true);
}

// ---- Finding things

static bool give_handle(drift_script_call *call, uint32_t index)
{
    call->result.handle = drift_entity_to_number(entity_of(call)) | (uint64_t)index << INDEX_SHIFT;
    return index != DRIFT_NONE;
}

static bool call_skeleton(drift_script_call *call)
{
    drift_actor actor;
    return open_actor(call, &actor) && give_handle(call, 0);
}

static bool call_clip(drift_script_call *call)
{
    drift_actor actor;
    return give_handle(call, open_item(call, &actor, DRIFT_ANIMATOR_CLIP));
}

static bool call_tree(drift_script_call *call)
{
    drift_actor actor;
    return give_handle(call, open_item(call, &actor, DRIFT_ANIMATOR_STATE));
}

static bool call_joint(drift_script_call *call)
{
    drift_actor actor;
    const uint32_t joint =
        open_actor(call, &actor)
            ? drift_skeleton_require(actor.skeleton, call->arguments[1].text, call->error)
            : DRIFT_NONE;
    call->result.number = joint;
    return joint != DRIFT_NONE;
}

static const drift_clip *open_clip(drift_script_call *call, drift_actor *actor)
{
    if (!open_actor(call, actor)) {
        return NULL;
    }
    const drift_clip *clip = drift_animator_graph_clip(actor->graph, index_of(call));
    if (!clip) {
        drift_fail(call->error, DRIFT_ERROR_ARGUMENT, "its entity has no such clip now");
    }
    return clip;
}

static bool call_seconds(drift_script_call *call)
{
    drift_actor actor;
    const drift_clip *clip = open_clip(call, &actor);
    call->result.number = clip ? drift_clip_seconds(clip) : 0;
    return clip;
}

// ---- Poses

static bool call_pose(drift_script_call *call)
{
    return drift_give_pose(call, NULL, (uint32_t)call->arguments[0].number);
}

static bool call_rest(drift_script_call *call)
{
    drift_actor actor;
    return open_actor(call, &actor) &&
           drift_give_pose(call, actor.skeleton->rest.joints, actor.skeleton->joint_count);
}

static bool call_to_rest(drift_script_call *call)
{
    drift_pose pose;
    if (!drift_pose_argument(call, 0, 0, NULL, &pose)) {
        return false;
    }
    for (uint32_t i = 0; i < pose.joint_count && i < call->arguments[1].number; ++i) {
        pose.joints[i] = drift_joint_pose_defaults();
    }
    return drift_store_pose(call, 0, &pose);
}

static bool call_sample(drift_script_call *call)
{
    drift_actor actor;
    drift_pose pose;
    const drift_clip *clip = open_clip(call, &actor);
    if (!clip || !drift_pose_argument(call, 2, 0, actor.skeleton, &pose)) {
        return false;
    }
    drift_clip_sample(clip, call->arguments[1].number, &pose);
    return drift_store_pose(call, 2, &pose);
}

static bool call_blend(drift_script_call *call)
{
    drift_pose a;
    drift_pose b;
    if (!drift_pose_argument(call, 0, 0, NULL, &a) || !drift_pose_argument(call, 1, 1, NULL, &b)) {
        return false;
    }
    if (a.joint_count != b.joint_count) {
        return drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                          "one pose has %u joints, and the other %u", a.joint_count, b.joint_count);
    }
    drift_pose_blend(&a, &a, &b, drift_narrow(call->arguments[2].number));
    return drift_store_pose(call, 3, &a);
}

// By itself, and with the parameters as they have been set, not as they have been eased.
static bool call_blend_at(drift_script_call *call)
{
    drift_actor actor;
    if (!open_actor(call, &actor)) {
        return false;
    }
    drift_animator alone = {0};
    for (uint32_t i = 0; i < DRIFT_MOST_ANIMATOR_PARAMETERS; ++i) {
        alone.parameters[i].value = actor.animator.parameters[i].wanted;
    }
    drift_animator_play(actor.graph, &alone, index_of(call), 0);
    drift_animator_seek(actor.graph, &alone,
                        drift_animator_graph_layer(actor.graph, index_of(call)),
                        call->arguments[1].number);
    return drift_store_pose(call, 2, drift_poser_pose(actor.poser, &alone, 1));
}

static bool call_reach(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    const drift_vec3 pole = drift_narrow_point(drift_point_at(a + 8));
    const drift_reach reach = {(uint32_t)a[2].number,
                               (uint32_t)a[3].number,
                               (uint32_t)a[4].number,
                               drift_narrow_point(drift_point_at(a + 5)),
                               &pole,
                               1};
    drift_actor actor;
    drift_pose pose;
    if (!open_actor(call, &actor) || !drift_pose_argument(call, 1, 0, actor.skeleton, &pose)) {
        return false;
    }
    call->result.truth = drift_pose_reach(actor.skeleton, &pose, &reach);
    return drift_store_pose(call, 1, &pose);
}

static bool call_show(drift_script_call *call)
{
    drift_actor actor;
    drift_pose pose;
    return open_actor(call, &actor) && drift_pose_argument(call, 1, 0, actor.skeleton, &pose) &&
           drs_spend(call->scripts, (uint64_t)pose.joint_count * DRS_DEAR / 10) &&
           drift_game_set_posture(call->host, actor.entity, &pose, call->error);
}

// ---- Root motion

static bool call_motion(drift_script_call *call)
{
    drift_script_value *fields = drift_script_give_items(call, 2);
    fields[0] = drift_vector_value((drift_vec3){0});
    fields[1] = drift_rotation_value(drift_quat_identity());
    return true;
}

static bool call_root_motion(drift_script_call *call)
{
    const drift_script_value *a = call->arguments;
    drift_actor actor;
    const drift_clip *clip = open_clip(call, &actor);
    if (clip) {
        drift_store_motion(
            call, 4, drift_clip_root_motion(clip, (uint32_t)a[1].number, a[2].number, a[3].number));
    }
    return clip;
}

static bool call_strip_root(drift_script_call *call)
{
    drift_actor actor;
    drift_pose pose;
    const drift_clip *clip = open_clip(call, &actor);
    if (!clip || !drift_pose_argument(call, 2, 0, actor.skeleton, &pose)) {
        return false;
    }
    drift_clip_strip_root(clip, (uint32_t)call->arguments[1].number, &pose);
    return drift_store_pose(call, 2, &pose);
}

DRS_FUNCTION(call_motion_x, number, drift_motion_part(call, 0))
DRS_FUNCTION(call_motion_y, number, drift_motion_part(call, 1))
DRS_FUNCTION(call_motion_z, number, drift_motion_part(call, 2))
DRS_FUNCTION(call_turn_x, number, drift_motion_part(call, 3))
DRS_FUNCTION(call_turn_y, number, drift_motion_part(call, 4))
DRS_FUNCTION(call_turn_z, number, drift_motion_part(call, 5))
DRS_FUNCTION(call_turn_w, number, drift_motion_part(call, 6))

#define READS "scene.read"
#define WRITES "animation.write"
static const drift_script_function functions[] = {
    {"set(e: Entity, parameter: String, value: f32)", WRITES, call_set, "One of its animator's"},
    {"flag(e: Entity, parameter: String, value: bool)", WRITES, call_flag, "Likewise"},
    {"trigger(e: Entity, parameter: String)", WRITES, call_trigger,
     "Sets it to 1, which for a trigger lasts a tick"},
    {"get(e: Entity, parameter: String) -> f32", READS, call_get, "As it has been eased"},
    {"play(e: Entity, name: String, fade: f32)", WRITES, call_play,
     "Fades into a state of any layer, from its start, in that many seconds"},
    {"progress(e: Entity, name: String) -> f32?", READS, call_progress,
     "The cycles that it has played of a state, if it is in that"},
    {"jointPosition(e: Entity, joint: String) -> Vec3", READS, call_joint_position, "In the world"},
    {"jointRotation(e: Entity, joint: String) -> Quat", READS, call_joint_rotation, "Likewise"},
    {"skeleton(e: Entity) -> Skeleton", READS, call_skeleton,
     "Of its model. For this and the next two, `uses` gives the first of the entity called "
     "\"figure\""},
    {"clip(e: Entity, name: String) -> Clip", READS, call_clip,
     "Of its model, or of its animator's file"},
    {"tree(e: Entity, name: String) -> Blend", READS, call_tree, "A state of its animator"},
    {"joint(s: Skeleton, name: String) -> u32", READS, call_joint, "Its index"},
    {"seconds(c: Clip) -> f32", READS, call_seconds, "Its length"},
    {"rest(s: Skeleton) -> Pose", READS " allocates", call_rest, "A new one, as the model rests"},
    {"pose(joints: u32) -> Pose", "pure allocates", call_pose,
     "A new one, with no joint moved, turned or scaled"},
    {"toRest(p: Pose, joints: u32)", WRITES, call_to_rest, "Makes that many of its joints so"},
    {"sample(c: Clip, time: f32, into: Pose)", WRITES, call_sample,
     "Writes what it has tracks for, and leaves the rest"},
    {"blend(a: Pose, b: Pose, amount: f32, into: Pose)", WRITES, call_blend,
     "From 0 to 1. `into` may be either"},
    {"blendSet(t: Blend, parameter: String, value: f32)", WRITES, call_set,
     "As `set`, for its entity"},
    {"blendAt(t: Blend, time: f32, into: Pose)", WRITES, call_blend_at,
     "That state alone, at that time"},
    {"reach(s: Skeleton, p: Pose, root: u32, mid: u32, tip: u32, targetX: f32, targetY: f32, "
     "targetZ: f32, poleX: f32, poleY: f32, poleZ: f32) -> bool",
     WRITES, call_reach,
     "Bends a limb to a point in the model's axes. False if it cannot, and then it points there"},
    {"show(e: Entity, p: Pose)", WRITES, call_show, "Makes that the joints of its `posture`"},
    {"motion() -> Motion", "pure allocates", call_motion, "A new one, that goes nowhere"},
    {"rootMotion(c: Clip, joint: u32, start: f32, end: f32, into: Motion)", WRITES,
     call_root_motion, "How that joint moves between two times. Loops add up"},
    {"stripRoot(c: Clip, joint: u32, p: Pose)", WRITES, call_strip_root,
     "Puts that joint where the clip starts it"},
    {"motionX(m: Motion) -> f32", "pure", call_motion_x, "Of its position"},
    {"motionY(m: Motion) -> f32", "pure", call_motion_y, "Likewise"},
    {"motionZ(m: Motion) -> f32", "pure", call_motion_z, "Likewise"},
    {"motionTurnX(m: Motion) -> f32", "pure", call_turn_x, "Of its rotation"},
    {"motionTurnY(m: Motion) -> f32", "pure", call_turn_y, "Likewise"},
    {"motionTurnZ(m: Motion) -> f32", "pure", call_turn_z, "Likewise"},
    {"motionTurnW(m: Motion) -> f32", "pure", call_turn_w, "Likewise"},
};
static const char *const types[] = {"Skeleton", "Clip", "Blend", NULL};
const drift_script_library drift_script_animation = {
    "drift/animation", types, functions, DRIFT_COUNT(functions), drift_animation_source};
