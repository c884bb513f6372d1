// Calls a game's own passes at their moments.
#include "view/render/post/post.h"

static drift_pass_target target_for(const drift_renderer *renderer, drift_pass_moment moment,
                                    drift_output output)
{
    if (moment == DRIFT_PASS_OVER_PICTURE) {
        return (drift_pass_target){drift_output_format(renderer->gpu, output), DRIFT_FORMAT_NONE,
                                   1};
    }
    return (drift_pass_target){DRIFT_SCENE_FORMAT, DRIFT_DEPTH_FORMAT,
                               moment == DRIFT_PASS_IN_SCENE ? renderer->pipelines.samples : 1};
}

static bool set_up(drift_renderer *renderer, drift_pass_entry *entry, drift_pass_target target,
                   drift_error *error)
{
    entry->target = target;
    entry->ready =
        !entry->desc.set_up || entry->desc.set_up(entry->desc.user, renderer, target, error);
    return entry->ready;
}

static void release(drift_renderer *renderer, const drift_pass_entry *entry)
{
    if (entry->ready && entry->desc.release) {
        entry->desc.release(entry->desc.user, renderer);
    }
}

static void release_for_good(drift_renderer *renderer, const drift_pass_entry *entry)
{
    release(renderer, entry);
    if (entry->of_shader) {
        drift_shader_pass_free(renderer, entry->desc.user);
    }
}

drift_pass drift_pass_create(drift_renderer *renderer, const drift_pass_desc *desc,
                             drift_error *error)
{
    drift_passes *passes = &renderer->passes;
    if (desc->moment > DRIFT_PASS_OVER_PICTURE) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "pass.moment is not a drift_pass_moment");
        return (drift_pass){0};
    }
    const drift_output output = drift_usual_output(renderer->gpu);
    drift_pass_entry entry = {*desc, ++passes->last_serial, .enabled = true};
    // It may ask for motion in any frame.
    if (!drift_post_use_effects(renderer, DRIFT_EFFECT_CAMERA_MOTION, DRIFT_EFFECT_MOVERS, error) ||
        !set_up(renderer, &entry, target_for(renderer, desc->moment, output), error)) {
        return (drift_pass){0};
    }
    DRIFT_ARRAY_PUSH(renderer->allocator, &passes->entries, entry);
    return (drift_pass){.generation = entry.serial};
}

drift_pass_entry *drift_pass_find(const drift_passes *passes, drift_pass pass)
{
    for (uint32_t i = 0; i < passes->entries.count; ++i) {
        if (passes->entries.items[i].serial == pass.generation) {
            return &passes->entries.items[i];
        }
    }
    return NULL;
}

void drift_pass_move_last(drift_renderer *renderer, drift_pass pass)
{
    drift_passes *passes = &renderer->passes;
    drift_pass_entry *entry = drift_pass_find(passes, pass);
    if (entry) {
        drift_pass_entry *last = &passes->entries.items[passes->entries.count - 1];
        const drift_pass_entry moved = *entry;
        memmove(entry, entry + 1, (size_t)(last - entry) * sizeof(*entry));
        *last = moved;
    }
}

void drift_pass_destroy(drift_renderer *renderer, drift_pass pass)
{
    const drift_pass_entry *entry = drift_pass_find(&renderer->passes, pass);
    if (entry) {
        release_for_good(renderer, entry);
        drift_pass_move_last(renderer, pass);
        renderer->passes.entries.count -= 1;
    }
}

void drift_pass_enable(drift_renderer *renderer, drift_pass pass, bool enabled)
{
    drift_pass_entry *entry = drift_pass_find(&renderer->passes, pass);
    if (entry) {
        entry->enabled = enabled;
    }
}

void drift_passes_release(drift_renderer *renderer)
{
    for (uint32_t i = renderer->passes.entries.count; i-- > 0;) {
        release_for_good(renderer, &renderer->passes.entries.items[i]);
    }
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->passes.entries);
}

static drift_plan plan_for(drift_plan_context *context)
{
    const drift_frame_plan *frame = context->frame;
    return (drift_plan){.renderer = frame->renderer,
                        .gpu = frame->renderer->gpu,
                        .time = frame->desc->time,
                        .width = frame->width,
                        .height = frame->height,
                        .context = context};
}

static void follow_target(const drift_frame_plan *frame, drift_pass_entry *entry)
{
    drift_renderer *renderer = frame->renderer;
    const drift_pass_target target = target_for(renderer, entry->desc.moment, frame->output);
    // Nothing goes over a capture of radiance.
    if (target.color == DRIFT_FORMAT_RGBA32F ||
        (target.color == entry->target.color && target.samples == entry->target.samples)) {
        return;
    }
    release(renderer, entry);
    drift_error error = {0};
    if (!set_up(renderer, entry, target, &error)) {
        drift_report(renderer->logger, DRIFT_LOG_WARNING,
                     "a pass is left out, since it could not be set up again: %s", error.message);
    }
}

void drift_prepare_passes(drift_frame_plan *frame)
{
    drift_plan_context context = {.frame = frame};
    const drift_plan plan = plan_for(&context);
    for (uint32_t i = 0; i < frame->renderer->passes.entries.count; ++i) {
        drift_pass_entry *entry = &frame->renderer->passes.entries.items[i];
        follow_target(frame, entry);
        if (entry->ready && entry->enabled && entry->desc.prepare) {
            entry->desc.prepare(entry->desc.user, &plan);
        }
    }
}

static bool draws_at(const drift_pass_entry *entry, drift_pass_moment moment)
{
    return entry->ready && entry->enabled && entry->desc.draw && entry->desc.moment == moment;
}

bool drift_has_passes(const drift_renderer *renderer, drift_pass_moment moment)
{
    bool found = false;
    for (uint32_t i = 0; i < renderer->passes.entries.count; ++i) {
        found |= draws_at(&renderer->passes.entries.items[i], moment);
    }
    return found;
}

static void draw_passes(const drift_plan *plan, drift_pass_moment moment)
{
    for (uint32_t i = 0; i < plan->renderer->passes.entries.count; ++i) {
        const drift_pass_entry *entry = &plan->renderer->passes.entries.items[i];
        if (draws_at(entry, moment)) {
            entry->desc.draw(entry->desc.user, plan);
        }
    }
}

void drift_add_view_passes(drift_view_plan *view, drift_pass_moment moment,
                           drift_scene_targets targets)
{
    const bool in_scene = moment == DRIFT_PASS_IN_SCENE;
    const drift_camera *camera = in_scene ? &view->jittered : &view->camera;
    const drift_size size = in_scene ? view->drawn : view->size;
    drift_plan_context context = {view->frame, view, targets.picture};
    drift_plan plan = plan_for(&context);
    plan.width = size.width;
    plan.height = size.height;
    plan.color = targets.color;
    plan.depth = targets.depth;
    plan.view = view->index;
    plan.eye = camera->eye;
    plan.clip_from_eye = camera->clip_from_world;
    plan.jitter = in_scene ? view->jitter : (drift_vec2){0};
    plan.ahead = drift_distance_from_depth(camera);
    plan.nit = view->vantage.uniforms.exposure;
    plan.white = view->vantage.uniforms.unlit_exposure;
    draw_passes(&plan, moment);
}

void drift_add_picture_passes(drift_frame_plan *frame)
{
    drift_plan_context context = {frame, .picture = frame->target};
    drift_plan plan = plan_for(&context);
    plan.color = frame->target;
    if (frame->output != DRIFT_OUTPUT_RADIANCE) {
        draw_passes(&plan, DRIFT_PASS_OVER_PICTURE);
    }
}
