// What a game's pass may add to the frame graph.
#include "view/render/post/post.h"

drift_plan_texture drift_plan_create(const drift_plan *plan, drift_gpu_texture_desc desc)
{
    return drift_graph_create(&plan->renderer->graph, desc);
}

drift_plan_texture drift_plan_import(const drift_plan *plan, drift_gpu_texture texture)
{
    return drift_graph_keep(&plan->renderer->graph, texture);
}

drift_plan_texture drift_plan_copy_color(const drift_plan *plan)
{
    drift_renderer *renderer = plan->renderer;
    if (!plan->context->view) {
        return (drift_plan_texture){0};
    }
    const resample_uniforms copying = {.gain = 1};
    const drift_plan_texture copy = drift_plan_create(
        plan, (drift_gpu_texture_desc){"copy", DRIFT_SCENE_FORMAT, .width = plan->width,
                                       .height = plan->height});
    drift_screen_draw draw =
        drift_screen_draw_make(renderer, renderer->pipelines.resample, &copying, sizeof(copying));
    draw.sampler = renderer->samplers.nearest;
    drift_add_screen_pass(
        (drift_graph_pass){.label = "copy", .color = copy, .reads = {plan->context->picture}},
        draw);
    return copy;
}

drift_plan_texture drift_plan_depth(const drift_plan *plan)
{
    return plan->context->view ? drift_steady_depth(plan->context->view) : (drift_plan_texture){0};
}

drift_plan_texture drift_plan_motion(const drift_plan *plan)
{
    const drift_plan_texture none = {0};
    return plan->context->view ? drift_view_motion(plan->context->view, none) : none;
}

// NULL if it can run.
static const char *fault_of(const drift_plan *plan, const drift_graph_pass *pass)
{
    const drift_graph_texture targets[] = {pass->color, pass->depth, pass->more_colors[0],
                                           pass->more_colors[1], pass->more_colors[2]};
    uint32_t highest = 0;
    bool reads_target = false;
    for (uint32_t i = 0; i < DRIFT_COUNT(targets); ++i) {
        for (uint32_t read = 0; read < DRIFT_GRAPH_MAX_READS; ++read) {
            const uint32_t id = pass->reads[read].id;
            highest = drift_max_u32(highest, drift_max_u32(id, targets[i].id));
            reads_target |= id && (id == targets[i].id || id == plan->color.id);
        }
    }
    if (highest > plan->renderer->graph.resources.count) {
        return "it names a texture that is not this frame's";
    }
    if (reads_target) {
        return "it reads what is drawn to; use drift_plan_copy_color() or drift_plan_depth()";
    }
    for (uint32_t read = 0; read < DRIFT_GRAPH_MAX_READS; ++read) {
        if (pass->reads[read].id &&
            !drift_graph_is_filled(&plan->renderer->graph, pass->reads[read])) {
            return "it reads a texture that no earlier step draws to";
        }
    }
    if (pass->compute && !drift_gpu_get_info(plan->gpu).compute) {
        return "this GPU does not compute; see drift_gpu_info";
    }
    const bool has_target = pass->color.id || pass->depth.id;
    return has_target == pass->compute ? "it must either compute or have a target" : NULL;
}

// Completes it, and says whether it can run.
static bool admit(const drift_plan *plan, drift_graph_pass *pass,
                  const drift_plan_texture colors[DRIFT_GPU_MAX_COLORS], const char *known_fault)
{
    pass->label = pass->label ? pass->label : "game";
    pass->color = colors[0];
    memcpy(pass->more_colors, colors + 1, sizeof(pass->more_colors));
    if (pass->color.id == plan->color.id && plan->color.id != plan->context->picture.id) {
        pass->resolve = plan->context->picture;
    }
    const char *fault = known_fault ? known_fault : fault_of(plan, pass);
    if (fault) {
        DRIFT_WARN_ONCE(plan->renderer, DRIFT_WARNED_OF_STEP, "the step \"%s\" is left out: %s",
                        pass->label, fault);
    }
    return !fault;
}

typedef struct kept_step {
    drift_renderer *renderer;
    void (*record)(void *user, drift_gpu *gpu, const drift_gpu_texture *reads);
    void *user;
} kept_step;

static void record(void *user, const drift_graph_pass *pass)
{
    const kept_step *step = user;
    drift_gpu_texture reads[DRIFT_STEP_MAX_READS];
    for (uint32_t i = 0; i < DRIFT_STEP_MAX_READS; ++i) {
        reads[i] = drift_graph_find(&step->renderer->graph, pass->reads[i]);
    }
    step->record(step->user, step->renderer->gpu, reads);
}

void drift_plan_add(const drift_plan *plan, const drift_step *step)
{
    kept_step *kept = DRIFT_ARENA_NEW(&plan->renderer->scratch, kept_step, 1);
    *kept = (kept_step){plan->renderer, step->record, step->user};
    drift_graph_pass pass = {.label = step->label,
                             .depth = step->depth,
                             .compute = step->compute,
                             .record = record,
                             .user = kept};
    memcpy(pass.reads, step->reads, sizeof(step->reads));
    if (admit(plan, &pass, step->colors, step->record ? NULL : "its `record` is NULL")) {
        drift_graph_add(&plan->renderer->graph, &pass);
    }
}

void drift_plan_add_screen(const drift_plan *plan, const drift_screen_step *step)
{
    drift_graph_pass pass = {.label = step->label, .reads[DRIFT_READ_DEPTH] = step->depth};
    memcpy(pass.reads, step->inputs, sizeof(step->inputs));
    const bool fits = step->size <= DRIFT_SCREEN_VALUES_SIZE && (step->values || step->size == 0);
    if (admit(plan, &pass, step->colors, fits ? NULL : "its values are NULL, or over 256 bytes")) {
        drift_add_post_pass(plan->renderer, pass,
                            (drift_post_draw){step->pipeline, step->values, .size = step->size});
    }
}
