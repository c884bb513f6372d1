// Which of a cinematic, a path and a rig places a view, and when that is a cut.
#include "game/cinema/cinema.h"

#define SLACK_TICKS 2.5 // that a clock may be out by, before it counts as having been set

typedef struct shooting {
    drift_game *game;
    drift_camera_memory *memory;
    drift_direction *direction;
    float blend;
    double seconds; // of the game's own time since the last picture, so none while it is paused
} shooting;

// Returns whether it is another than the last picture's.
static bool begin_take(const shooting *self, drift_take take)
{
    const drift_take last = self->direction->take;
    const bool changed = take.kind != last.kind || take.shot != last.shot ||
                         !drift_entity_equal(take.entity, last.entity);
    self->direction->take = take;
    self->memory->cut |= changed;
    return changed;
}

static void follow_clock(const shooting *self, double clock, float speed)
{
    const double jump = clock - self->direction->clock - self->seconds * speed;
    const double slack = SLACK_TICKS * drift_tick_seconds(self->game) * drift_max(fabsf(speed), 1);
    self->memory->cut |= fabs(jump) > slack;
    self->direction->clock = clock;
}

static drift_camera_pose pose_within_parent(const shooting *self, drift_entity entity,
                                            const drift_camera_key *key)
{
    const drift_game *game = self->game;
    drift_camera_component camera;
    drift_entity_get(game->entities, entity, &drift_camera_component_schema, &camera);
    const drift_camera_pose pose =
        drift_camera_key_pose(key, drift_camera_up(game, &camera, (drift_entity){0}));
    drift_parent parent;
    if (!drift_entity_get(game->entities, entity, &drift_parent_schema, &parent) ||
        !parent.carries) {
        return pose;
    }
    const drift_transform outer =
        drift_game_shown_transform(game, drift_entity_parent(game->entities, entity), self->blend);
    const drift_transform inner = {pose.position, pose.rotation, drift_vec3_splat(1)};
    const drift_transform whole = drift_transform_combine(&outer, &inner);
    return (drift_camera_pose){whole.position, drift_quat_normalize(whole.rotation), pose.fov};
}

// Null unless one with shots is playing, and that is the camera that it takes over.
static drift_entity cinematic_on(const drift_game *game, drift_entity camera, float blend,
                                 double *time, drift_cinematic_moment *moment)
{
    const drift_entity entity = drift_game_cinematic(game);
    if (!entity.generation || !drift_entity_equal(camera, drift_main_camera(game))) {
        return (drift_entity){0};
    }
    drift_cinematic_component given;
    const drift_cinematic cinematic = drift_cinematic_read(game, entity, &given);
    *time = drift_cinematic_shown_time(game, &given, blend);
    *moment = drift_cinematic_sample(&cinematic, *time);
    return moment->shot == DRIFT_NONE ? (drift_entity){0} : entity;
}

static bool shoot_cinematic(const shooting *self, drift_camera_pose *pose)
{
    double time;
    drift_cinematic_moment moment;
    const drift_entity entity =
        cinematic_on(self->game, self->memory->camera, self->blend, &time, &moment);
    if (!entity.generation) {
        return false;
    }
    begin_take(self, (drift_take){&drift_cinematic_component_schema, entity, moment.shot});
    follow_clock(self, time, 1);
    *pose = pose_within_parent(self, entity, &moment.camera);
    return true;
}

// A write in play is checked field by field, and not as a whole.
static bool accept_path(const shooting *self, const drift_camera_path *path)
{
    const drift_entity camera = self->memory->camera;
    drift_error cause;
    const bool sound = drift_camera_path_check(path, &cause);
    if (!sound && !self->direction->refused) {
        drift_report(self->game->desc.logger, DRIFT_LOG_WARNING,
                     "camera %u \"%s\" goes without its path: camera_path.%s", camera.slot,
                     drift_entity_name(self->game->entities, camera), cause.message);
    }
    self->direction->refused = !sound;
    return sound;
}

static bool shoot_path(const shooting *self, drift_camera_pose *pose)
{
    const drift_game *game = self->game;
    const drift_entity camera = self->memory->camera;
    drift_camera_path_component given;
    if (!drift_entity_get(game->entities, camera, &drift_camera_path_component_schema, &given)) {
        return false;
    }
    const drift_camera_path path = drift_path_of(game, &given);
    if (!accept_path(self, &path)) {
        return false;
    }
    const double time = given.time - given.speed * drift_picture_lag(game, self->blend);
    begin_take(self, (drift_take){&drift_camera_path_component_schema, camera, 0});
    follow_clock(self, time, given.speed);
    const double in_lap = path.period > 0 ? time - floor(time / path.period) * path.period : time;
    const drift_camera_key key =
        drift_camera_path_sample(&path, drift_game_retime(game, camera, in_lap));
    *pose = pose_within_parent(self, camera, &key);
    return true;
}

static bool shoot_rig(const shooting *self, drift_camera_pose *pose)
{
    const drift_entity camera = self->memory->camera;
    drift_camera_rig_component rig;
    drift_camera_rig_state state;
    if (!drift_rig_read(self->game, camera, &rig, &state)) {
        return false;
    }
    const drift_take take = {&drift_camera_rig_component_schema, rig.subject, state.cuts};
    const bool afresh = begin_take(self, take) || !self->memory->settled || self->seconds < 0;
    if (afresh) {
        self->direction->rig = drift_rig_defaults();
    }
    *pose = drift_rig_show(self->game, camera, &self->direction->rig, self->blend,
                           (float)self->seconds, afresh);
    return true;
}

static drift_camera_pose shaken(const shooting *self, drift_camera_pose pose)
{
    drift_camera_shake shake;
    if (drift_entity_get(self->game->entities, self->memory->camera, &drift_camera_shake_schema,
                         &shake)) {
        drift_camera_shake_advance(&shake, -drift_picture_lag(self->game, self->blend));
    }
    return drift_camera_shake_apply(&shake, pose);
}

void drift_direct_view(drift_game *game, drift_camera_memory *memory, float blend, drift_view *view)
{
    drift_cinema *cinema = drift_cinema_of(game);
    DRIFT_ARRAY_RESIZE(game->desc.allocator, &cinema->directions, game->cameras.memories.count);
    drift_direction *direction = &cinema->directions.items[memory - game->cameras.memories.items];
    const double now =
        (double)drift_game_ticks(game) * drift_tick_seconds(game) - drift_picture_lag(game, blend);
    const shooting self = {game, memory, direction, blend, now - direction->game_time};
    direction->game_time = now;

    drift_camera_pose pose = {view->position, view->rotation, view->fov};
    if (!shoot_cinematic(&self, &pose) && !shoot_path(&self, &pose) && !shoot_rig(&self, &pose)) {
        begin_take(&self, (drift_take){0});
    }
    pose = shaken(&self, pose);
    view->position = pose.position;
    view->rotation = pose.rotation;
    memory->directed = direction->take.kind;
    memory->filmed = direction->take.kind == &drift_cinematic_component_schema;
    // An orthographic camera stays so, except in a cinematic, which was framed without it.
    view->fov = view->fov > 0 || memory->filmed ? pose.fov : 0;
    if (memory->filmed && !memory->camera.generation) { // Its depth was fitted to another place.
        view->near_distance = drift_view_defaults().near_distance;
        view->far_distance = 0;
    }
}

double drift_game_shot_age(drift_game *game, drift_entity camera)
{
    camera = drift_camera_or_main(game, camera);
    double time;
    drift_cinematic_moment moment;
    if (cinematic_on(game, camera, 1, &time, &moment).generation) {
        return moment.shot_age;
    }
    drift_camera_path_component path;
    if (drift_entity_get(game->entities, camera, &drift_camera_path_component_schema, &path)) {
        return path.time;
    }
    drift_camera_rig_component rig;
    drift_camera_rig_state state;
    return drift_rig_read(game, camera, &rig, &state) ? state.age : 0;
}
