// How each of a view's pixels has moved since the last frame: by its depth, as the camera alone
// would have it, and then over that, whatever has moved by itself.
#include "view/render/post/post.h"

// What must be alike for movers to be one call.
typedef struct mover_kind {
    uint32_t mesh;
    float sway;
    bool held, layered, batch;
} mover_kind;

typedef struct mover_call {
    mover_kind kind;
    drift_instance_list run;
    uint32_t uniforms;
} mover_call;

typedef struct movers {
    const drift_view_plan *view;
    motion_values values; // that they all share
    bool windy;           // and the wind is not as it was
    uint32_t next_texel;
    mover_call *calls;
    uint32_t call_count;
} movers;

static bool same_camera(const drift_camera *a, const drift_camera *b)
{
    bool same = a->eye.x == b->eye.x && a->eye.y == b->eye.y && a->eye.z == b->eye.z;
    for (uint32_t column = 0; column < 4; ++column) {
        // Depth has no part in it.
        for (uint32_t row = 0; row < 4; row += 1 + (row == 1)) {
            same &=
                a->clip_from_world.m[4 * column + row] == b->clip_from_world.m[4 * column + row];
        }
    }
    return same;
}

// For positions from the view's eye, with distance ahead in place of depth.
static drift_mat4 past_from_world(const drift_view_plan *view, const drift_camera *past)
{
    drift_mat4 matrix = past->clip_from_world;
    const float ahead[] = {past->forward.x, past->forward.y, past->forward.z, 0};
    for (uint32_t column = 0; column < 4; ++column) {
        matrix.m[4 * column + 2] = ahead[column];
    }
    return drift_matrix_from_origin(&matrix, past->eye, view->camera.eye);
}

// The first of motion_values' two kinds of matrix, as the second.
static drift_mat4 past_from_ray(const drift_camera *camera, const drift_mat4 *from_world)
{
    const drift_vec3 across = drift_vec3_scale(camera->right, camera->half_size.x);
    const drift_vec3 up = drift_vec3_scale(camera->up, camera->half_size.y);
    const drift_vec3 middle = drift_camera_middle(camera);
    const drift_vec3 last = drift_vec3_scale(camera->forward, camera->orthographic);
    const drift_mat4 rays = {{across.x, across.y, across.z, 0, up.x, up.y, up.z, 0, middle.x,
                              middle.y, middle.z, camera->orthographic, last.x, last.y, last.z,
                              !camera->orthographic}};
    return drift_mat4_multiply(from_world, &rays);
}

static mover_kind kind_of(const movers *all, uint32_t index)
{
    const drift_renderer *renderer = all->view->frame->renderer;
    const drift_item *item = &renderer->objects.items.items[index];
    const drift_material_entry *material = drift_pool_at(&renderer->materials, item->material.slot);
    return (mover_kind){item->mesh.slot, material->sway, item->held, item->holed && !item->held,
                        item->member_count > 0};
}

static bool is_rewritten(const drift_renderer *renderer, const drift_mesh_entry *mesh)
{
    return mesh->rewritten == renderer->frames + 1;
}

static bool moves(const movers *all, uint32_t index, mover_kind kind)
{
    const drift_frame_plan *frame = all->view->frame;
    const drift_mesh_entry *mesh = drift_pool_at(&frame->renderer->meshes, kind.mesh);
    return mesh->topology == DRIFT_TRIANGLES &&
           (frame->past_poses[index] != DRIFT_NONE || is_rewritten(frame->renderer, mesh) ||
            (kind.sway != 0 && all->windy) ||
            (frame->renderer->objects.items.items[index].restless && all->values.seconds_ago != 0));
}

// The rows that take a place, from the eye, to how far from there it was; and then its rig, as in
// mover.vert.
static void write_displacement(movers *all, uint32_t index)
{
    const drift_frame_plan *frame = all->view->frame;
    drift_renderer *renderer = frame->renderer;
    drift_vec4 *rows = drift_data_texture_edit(&renderer->shading_data, all->next_texel);
    all->next_texel += MOVER_TEXELS;
    memset(rows, 0, MOVER_TEXELS * sizeof(*rows));
    if (frame->past_poses[index] == DRIFT_NONE) {
        return;
    }
    const drift_track *track = &renderer->tracks.now.tracks.items[index];
    const drift_track *before = &renderer->tracks.before.tracks.items[frame->past_poses[index]];
    if (before->pose_hash != track->pose_hash && before->mesh == track->mesh &&
        before->rig.x == track->rig.x) {
        const drift_ivec4 rig = drift_rig_placed(before->rig, frame->first_past_rig);
        memcpy(&rows[MOVER_TEXELS - 1], &rig, sizeof(rig));
    }
    const drift_affine *now = &track->pose;
    const drift_affine *past = &before->pose;
    drift_mat3 turn = drift_mat3_make(drift_vec3_subtract(past->basis.x, now->basis.x),
                                      drift_vec3_subtract(past->basis.y, now->basis.y),
                                      drift_vec3_subtract(past->basis.z, now->basis.z));
    turn = drift_mat3_multiply(turn, drift_mat3_inverse(now->basis));
    const drift_vec3 way = drift_vec3_subtract(
        drift_dvec3_difference(past->origin, now->origin),
        drift_mat3_apply(turn, drift_dvec3_difference(now->origin, all->view->camera.eye)));
    if (drift_vec3_finite(way)) {
        turn = drift_mat3_transpose(turn);
        rows[0] = drift_vec4_from(turn.x, way.x);
        rows[1] = drift_vec4_from(turn.y, way.y);
        rows[2] = drift_vec4_from(turn.z, way.z);
    }
}

static bool is_one_call(mover_kind a, mover_kind b)
{
    return !a.batch && !b.batch && a.mesh == b.mesh && a.sway == b.sway && a.held == b.held &&
           a.layered == b.layered;
}

static void start_call(movers *all, mover_kind kind)
{
    drift_renderer *renderer = all->view->frame->renderer;
    motion_values values = all->values;
    values.first_texel = (int32_t)all->next_texel;
    values.texels_an_instance = kind.batch ? 0 : MOVER_TEXELS;
    values.held = kind.held;
    values.layered = kind.layered;
    values.sway = kind.sway;
    all->calls[all->call_count++] =
        (mover_call){kind,
                     {renderer->instances.count, 0},
                     drift_push_uniforms(renderer, &values, sizeof(values))};
}

// Returns how many calls there would be, were all of them to move.
static uint32_t add_movers(movers *all, drift_instance_list list)
{
    drift_renderer *renderer = all->view->frame->renderer;
    uint32_t most_calls = 0;
    mover_kind last = {.batch = true};
    for (uint32_t i = list.first; i < list.first + list.count; ++i) {
        const uint32_t index = renderer->instances.items[i];
        const mover_kind kind = kind_of(all, index);
        most_calls += !is_one_call(kind, last);
        last = kind;
        if (!moves(all, index, kind)) {
            continue;
        }
        if (all->call_count == 0 || !is_one_call(kind, all->calls[all->call_count - 1].kind)) {
            start_call(all, kind);
        }
        DRIFT_ARRAY_PUSH(renderer->allocator, &renderer->instances, index);
        all->calls[all->call_count - 1].run.count += 1;
        write_displacement(all, index);
    }
    return most_calls;
}

static void record_movers(void *user, const drift_graph_pass *pass)
{
    const movers *all = user;
    drift_renderer *renderer = all->view->frame->renderer;
    drift_gpu *gpu = renderer->gpu;
    const drift_gpu_group group = drift_post_group(renderer, pass);
    drift_gpu_set_pipeline(gpu, renderer->post.effects[DRIFT_EFFECT_MOVERS]);
    drift_gpu_set_group(gpu, 0, drift_depth_group(renderer), all->view->sight.uniforms);
    for (const mover_call *call = all->calls; call < all->calls + all->call_count; ++call) {
        const drift_mesh_entry *mesh = drift_pool_at(&renderer->meshes, call->kind.mesh);
        drift_gpu_set_group(gpu, 1, group, call->uniforms);
        drift_gpu_set_stream(gpu, DRIFT_STREAM_VERTICES, mesh->vertices, 0);
        drift_gpu_set_stream(gpu, DRIFT_STREAM_PAST_POSITIONS,
                             is_rewritten(renderer, mesh) ? mesh->past_positions : mesh->positions,
                             0);
        drift_draw_run(renderer, (drift_item_state){call->kind.mesh, .batch = call->kind.batch},
                       call->run);
    }
}

static bool is_windy(const drift_view_plan *view)
{
    const drift_vec4 now = view->vantage.uniforms.wind_gusts;
    const drift_vec4 past = view->history->wind_gusts;
    const bool gusts = now.w > 0 && drift_vec3_length(drift_vec4_xyz(now)) > 0;
    return now.x != past.x || now.y != past.y || now.z != past.z || now.w != past.w ||
           (gusts && view->history->time != view->frame->desc->time);
}

// Its room is taken whether or not anything moves, so that no later frame allocates.
static void add_mover_pass(drift_view_plan *view, const motion_values *values,
                           drift_graph_texture depth, bool follows_on)
{
    drift_frame_plan *frame = view->frame;
    drift_renderer *renderer = frame->renderer;
    const uint32_t most = renderer->objects.items.capacity;
    movers *all = DRIFT_ARENA_NEW(&renderer->scratch, movers, 1);
    *all = (movers){view, *values, is_windy(view), drift_take_texels(frame, most * MOVER_TEXELS),
                    .calls = drift_arena_take_raw(&renderer->scratch, most, sizeof(mover_call))};
    if (follows_on) {
        const drift_instance_list gathered = {view->visible.blended.first,
                                              view->temporal ? view->visible.gathered : 0};
        const uint32_t most_calls =
            add_movers(all, view->visible.solid) + add_movers(all, gathered);
        frame->spare_uniforms +=
            (size_t)(most_calls - all->call_count) * DRIFT_GPU_UNIFORM_ALIGNMENT;
    }
    drift_graph_add(&renderer->graph,
                    &(drift_graph_pass){.label = drift_effect_label(DRIFT_EFFECT_MOVERS),
                                        .color = view->motion,
                                        .reads[DRIFT_READ_DEPTH] = depth,
                                        .record = record_movers,
                                        .user = all});
}

drift_graph_texture drift_view_motion(drift_view_plan *view, drift_graph_texture target)
{
    drift_renderer *renderer = view->frame->renderer;
    if (view->motion.id && !target.id) {
        return view->motion;
    }
    drift_track_items(view->frame);
    const drift_view_history *history = view->history;
    const bool follows_on = drift_view_follows_on(view, history->camera_frame);
    const drift_camera *past = follows_on ? &history->camera : &view->camera;
    const float seconds = (float)(view->frame->desc->time - history->time);
    const motion_values values = {
        .past = past_from_world(view, past),
        .ahead = drift_distance_from_depth(&view->camera),
        .past_wind = history->wind_gusts,
        .jitter_x = view->jittered.shift.x - view->camera.shift.x,
        .jitter_y = view->jittered.shift.y - view->camera.shift.y,
        .orthographic = view->camera.orthographic,
        .camera_moved = !same_camera(past, &view->camera),
        .seconds_ago = isfinite(seconds) ? seconds : 0,
    };
    motion_values of_rays = values;
    of_rays.past = past_from_ray(&view->camera, &values.past);

    const drift_graph_texture depth = view->temporal ? view->scene.depth : drift_steady_depth(view);
    const drift_effect_call call = {view->drawn, .reads[DRIFT_READ_DEPTH] = depth,
                                    DRIFT_VALUES(of_rays)};
    if (target.id) {
        drift_add_effect_to(renderer, DRIFT_EFFECT_CAMERA_MOTION,
                            (drift_graph_pass){.color = target}, &call);
    }
    view->motion =
        target.id ? target : drift_add_effect(renderer, DRIFT_EFFECT_CAMERA_MOTION, &call);
    add_mover_pass(view, &values, depth, follows_on);
    return view->motion;
}
