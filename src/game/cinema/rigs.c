// The `camera_rig` component: which shot it is in, and what its subject is doing.
#include "game/cinema/cinema.h"

#define SLOWEST_TRAVEL 0.5f // m/s, that has a direction

static uint32_t count_shots(const drift_game *game, const drift_camera_rig_component *rig)
{
    uint32_t count;
    drift_list_read(game->entities, rig->shots, sizeof(drift_rig_shot), &count);
    return drift_max_u32(count, 1);
}

static drift_rig_shot shot_at(const drift_game *game, const drift_camera_rig_component *rig,
                              uint32_t index)
{
    uint32_t count;
    const drift_rig_shot *shots =
        drift_list_read(game->entities, rig->shots, sizeof(*shots), &count);
    return count > 0 ? shots[drift_min_u32(index, count - 1)] : drift_rig_shot_defaults();
}

static drift_vec3 front_of(drift_quat rotation)
{
    return drift_quat_rotate(drift_quat_normalize(rotation), drift_vec3_make(0, 0, -1));
}

static void observe(const drift_camera_rig_component *rig, const drift_transform *place,
                    drift_vec3 velocity, drift_camera_rig_state *state)
{
    state->position = place->position;
    state->velocity = velocity;
    if (!rig->by_travel) {
        state->forward = front_of(place->rotation);
    } else if (drift_vec3_length(velocity) > SLOWEST_TRAVEL) {
        state->forward = drift_vec3_normalize(velocity);
    }
}

static void mark(drift_camera_rig_state *state)
{
    state->mark_position = state->position;
    state->mark_velocity = state->velocity;
    state->mark_forward = state->forward;
}

static void cut(drift_camera_rig_state *state, uint32_t shot)
{
    mark(state);
    state->shot = shot;
    state->cuts += 1;
    state->age = 0;
}

// As if the rig had just been given this subject.
static void meet(drift_game *game, const drift_camera_rig_component *rig,
                 drift_camera_rig_state *state)
{
    const drift_transform place = drift_entity_world_transform(game->entities, rig->subject);
    drift_body_component body;
    drift_entity_get(game->entities, rig->subject, &drift_body_component_schema, &body);
    drift_character_component character;
    drift_entity_get(game->entities, rig->subject, &drift_character_component_schema, &character);
    state->subject = rig->subject;
    state->forward = front_of(place.rotation);
    observe(rig, &place, drift_vec3_add(body.velocity, character.velocity), state);
    cut(state, rig->shot);
}

bool drift_rig_read(drift_game *game, drift_entity camera, drift_camera_rig_component *rig,
                    drift_camera_rig_state *state)
{
    drift_entity_get(game->entities, camera, &drift_camera_rig_component_schema, rig);
    if (!drift_entity_alive(game->entities, rig->subject)) {
        return false;
    }
    drift_entity_get(game->entities, camera, &drift_camera_rig_state_schema, state);
    if (!drift_entity_equal(state->subject, rig->subject)) {
        meet(game, rig, state);
    }
    if (state->snapping) {
        const drift_transform place = drift_entity_world_transform(game->entities, rig->subject);
        observe(rig, &place, (drift_vec3){0}, state);
        mark(state);
    }
    if (state->shot != rig->shot) {
        cut(state, rig->shot);
    }
    return true;
}

static bool check_shot(const drift_game *game, const drift_camera_rig_component *rig, uint32_t shot,
                       drift_error *error)
{
    return shot < count_shots(game, rig) ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT,
                      "the camera_rig has no shot %u; its shots are numbered from 0 to %u", shot,
                      count_shots(game, rig) - 1);
}

bool drift_rig_check(const drift_game *game, drift_entity camera, drift_error *error)
{
    drift_camera_rig_component rig;
    return !drift_entity_get(game->entities, camera, &drift_camera_rig_component_schema, &rig) ||
           check_shot(game, &rig, rig.shot, error);
}

// What a teleport has put out of a field's range is left as it was.
static void keep(drift_game *game, drift_entity camera, const drift_camera_rig_state *state)
{
    drift_error ignored;
    drift_entity_set(game->entities, camera, &drift_camera_rig_state_schema, state, &ignored);
}

static void tick_rig(drift_game *game, drift_entity camera)
{
    drift_camera_rig_component rig;
    drift_camera_rig_state state;
    drift_entity_get(game->entities, camera, &drift_camera_rig_state_schema, &state);
    const drift_entity known = state.snapping ? (drift_entity){0} : state.subject;
    if (!drift_rig_read(game, camera, &rig, &state)) {
        drift_entity_remove(game->entities, camera, &drift_camera_rig_state_schema);
        return;
    }
    const double seconds = drift_tick_seconds(game);
    if (drift_entity_equal(known, rig.subject)) {
        const drift_transform place = drift_entity_world_transform(game->entities, rig.subject);
        const drift_vec3 moved = drift_dvec3_difference(place.position, state.position);
        observe(&rig, &place, drift_vec3_scale(moved, (float)game->desc.settings.tick_rate),
                &state);
    }
    state.snapping = false;
    state.age += seconds;
    const float hold = shot_at(game, &rig, state.shot).hold;
    const bool last = state.shot + 1 >= count_shots(game, &rig);
    if (hold > 0 && state.age + seconds / 2 >= hold && (rig.loops || !last)) {
        rig.shot = last ? 0 : state.shot + 1;
        cut(&state, rig.shot);
        drift_entity_set(game->entities, camera, &drift_camera_rig_component_schema, &rig, NULL);
    }
    keep(game, camera, &state);
}

void drift_rigs_tick(drift_game *game)
{
    const drift_schema *schema = &drift_camera_rig_component_schema;
    for (uint32_t row = 0; row < drift_component_count(game->entities, schema); ++row) {
        tick_rig(game, drift_component_owner(game->entities, schema, row));
    }
    // Or a rig that is given again would take all that its subject has done since for one move.
    schema = &drift_camera_rig_state_schema;
    for (uint32_t row = drift_component_count(game->entities, schema); row-- > 0;) {
        const drift_entity camera = drift_component_owner(game->entities, schema, row);
        if (!drift_entity_has(game->entities, camera, &drift_camera_rig_component_schema)) {
            drift_entity_remove(game->entities, camera, schema);
        }
    }
}

drift_camera_pose drift_rig_show(drift_game *game, drift_entity camera, drift_rig *springs,
                                 float blend, float seconds, bool is_cut)
{
    drift_camera_rig_component rig;
    drift_camera_rig_state state;
    if (!drift_rig_read(game, camera, &rig, &state)) {
        return (drift_camera_pose){.rotation = drift_quat_identity()};
    }
    const drift_camera_component given = drift_camera_of(game, camera);
    const drift_vec3 up = drift_camera_up(game, &given, rig.subject);
    const drift_transform place = drift_game_shown_transform(game, rig.subject, blend);
    const drift_rig_subject subject = {place.position, state.velocity,
                                       rig.by_travel ? state.forward : front_of(place.rotation),
                                       up};
    const drift_rig_subject then = {state.mark_position, state.mark_velocity, state.mark_forward,
                                    up};
    const double age = state.age - drift_picture_lag(game, blend);
    springs->position_rate = rig.position_rate;
    springs->aim_rate = rig.aim_rate;
    springs->boom.radius = rig.boom_radius;
    springs->boom.retract = rig.retract;
    springs->boom.recover = rig.recover;
    springs->shot = shot_at(game, &rig, state.shot);
    if (drift_entity_alive(game->entities, rig.anchor)) {
        springs->shot.anchor =
            drift_dvec3_offset(drift_game_shown_transform(game, rig.anchor, blend).position,
                               drift_vec3_from(springs->shot.anchor));
    }
    if (is_cut) {
        drift_rig_resume(springs, age, &then, &subject);
        seconds = 0;
    }
    springs->mark = then;
    springs->age = age - seconds;
    return drift_rig_update(springs, &subject, seconds,
                            drift_camera_obstruction(game, rig.boom_radius));
}

bool drift_game_cut_to_shot(drift_game *game, drift_entity camera, uint32_t shot,
                            drift_error *error)
{
    camera = drift_camera_or_main(game, camera);
    drift_camera_rig_component rig;
    drift_camera_rig_state state;
    if (!drift_rig_read(game, camera, &rig, &state)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the camera \"%s\" has no `camera_rig` with a subject",
                          drift_entity_name(game->entities, camera));
    }
    rig.shot = shot;
    if (!check_shot(game, &rig, shot, error) ||
        !drift_entity_set(game->entities, camera, &drift_camera_rig_component_schema, &rig,
                          error)) {
        return false;
    }
    cut(&state, shot);
    keep(game, camera, &state);
    return true;
}

void drift_game_snap_camera(drift_game *game, drift_entity camera)
{
    camera = drift_camera_or_main(game, camera);
    drift_entity subject = drift_camera_of(game, camera).follow;
    drift_camera_rig_component rig;
    drift_camera_rig_state state;
    if (drift_rig_read(game, camera, &rig, &state)) {
        subject = rig.subject;
        state.snapping = true;
        keep(game, camera, &state);
    }
    if (!game->silent && drift_entity_alive(game->entities, camera)) {
        drift_camera_land(game, camera, subject);
    }
}
