// Solving a set on the GPU: one dispatch for all of its cloth, and then one for each mesh.
#include "drift_render_shaders.h"
#include "view/render/garments/garments.h"

#define MOST_THREADS 1024

_Static_assert(sizeof(garment_job) == DRIFT_GPU_UNIFORM_ALIGNMENT &&
                   JOBS_A_DISPATCH * sizeof(garment_job) <= DRIFT_GPU_MAX_UNIFORM_SIZE,
               "a dispatch can start at any job");

static drift_gpu_resource cloth_of(drift_gpu_buffer buffer, const drift_garment_entry *garment)
{
    return (drift_gpu_resource){buffer, garment->job.cloth * sizeof(drift_vec4),
                                .size = garment->cloth_texels * sizeof(drift_vec4)};
}

static void set_group(const drift_garment_set *set, uint32_t index, drift_gpu_layout layout,
                      const drift_gpu_resource *resources, uint32_t count, uint32_t offset)
{
    drift_renderer *renderer = set->renderer;
    drift_gpu_set_group(
        renderer->gpu, index,
        drift_group_cache_find(&renderer->groups, renderer->gpu, layout, resources, count), offset);
}

// Gives the garment the next place in the set's buffer. One that was in `old` is copied from it.
static void place(drift_garment_set *set, drift_garment_entry *garment, drift_gpu_buffer old)
{
    drift_gpu *gpu = set->renderer->gpu;
    const drift_gpu_resource from = cloth_of(old, garment);
    garment->job.cloth = (int)set->cloth_used;
    set->cloth_used += garment->cloth_texels;
    const drift_gpu_resource both[] = {from, cloth_of(set->cloth, garment)};
    if (garment->cloth) {
        drift_gpu_buffer_write(gpu, set->cloth, both[1].offset, garment->cloth, both[1].size);
        drift_free(set->renderer->allocator, garment->cloth);
        garment->cloth = NULL;
        return;
    }
    drift_gpu_set_pipeline(gpu, set->move);
    set_group(set, 0, set->move_layout, both, DRIFT_COUNT(both), 0);
    drift_gpu_dispatch(gpu, garment->cloth_texels / THREADS_A_GROUP, 1, 1);
}

// New garments go after the rest. When there is no room there, all go to a new buffer with no gaps.
static bool place_newcomers(drift_garment_set *set, drift_gpu_buffer *old, drift_error *error)
{
    size_t end = set->cloth_used;
    for (uint32_t slot = 0; slot < set->garments.generations.count; ++slot) {
        const drift_garment_entry *garment = drift_pool_at(&set->garments, slot);
        end += garment && garment->cloth ? garment->cloth_texels : 0;
    }
    if (end > set->cloth_room) {
        const uint32_t room =
            drift_min_u32((uint32_t)set->cloth_texels / 2 * 3, DRIFT_MOST_CLOTH_TEXELS);
        const drift_gpu_buffer_desc desc = {"cloth", room * sizeof(drift_vec4),
                                            DRIFT_BUFFER_STORAGE, NULL};
        const drift_gpu_buffer buffer = drift_gpu_buffer_create(set->renderer->gpu, &desc, error);
        if (!buffer.generation) {
            return false;
        }
        *old = set->cloth;
        set->cloth = buffer;
        set->cloth_room = room;
        set->cloth_used = 0;
    }
    for (uint32_t slot = 0; slot < set->garments.generations.count; ++slot) {
        drift_garment_entry *garment = drift_pool_at(&set->garments, slot);
        if (garment && (garment->cloth || old->generation)) {
            place(set, garment, *old);
        }
    }
    return true;
}

static bool upload(drift_garment_set *set, drift_error *error)
{
    drift_gpu *gpu = set->renderer->gpu;
    garment_job *jobs = set->jobs.items;
    for (uint32_t i = 0; i < set->jobs.count; ++i) {
        garment_job *first = &jobs[i - i % JOBS_A_DISPATCH];
        first->most_steps = (int)drift_max_u32(first->most_steps, jobs[i].step_count);
        first->most_colors = (int)drift_max_u32(first->most_colors, jobs[i].color_count);
    }
    return drift_frame_buffer_upload(
               &set->job_buffer, gpu, set->jobs.items, set->jobs.count * sizeof(garment_job),
               (set->jobs.capacity + JOBS_A_DISPATCH) * sizeof(garment_job), error) &&
           drift_frame_buffer_upload(&set->tape_buffer, gpu, set->tape.items,
                                     set->tape.count * sizeof(drift_vec4),
                                     set->tape.capacity * sizeof(drift_vec4), error);
}

static void start_at_job(const drift_garment_set *set, uint32_t job)
{
    const drift_gpu_resource resources[] = {
        {set->job_buffer.buffer, .size = JOBS_A_DISPATCH * sizeof(garment_job)},
        {.buffer = set->tape_buffer.buffer},
        {.buffer = set->cloth}};
    set_group(set, 0, set->set_layout, resources, DRIFT_COUNT(resources),
              job * sizeof(garment_job));
}

static void dispatch(const drift_garment_set *set, drift_gpu *gpu)
{
    drift_gpu_set_pipeline(gpu, set->solve);
    for (uint32_t job = 0; job < set->jobs.count; job += JOBS_A_DISPATCH) {
        start_at_job(set, job);
        drift_gpu_dispatch(gpu, drift_min_u32(set->jobs.count - job, JOBS_A_DISPATCH), 1, 1);
    }
    drift_gpu_set_pipeline(gpu, set->dress);
    for (uint32_t slot = 0, job = 0; slot < set->garments.generations.count; ++slot) {
        drift_garment_entry *garment = drift_garment_due(set, slot);
        if (garment) {
            const drift_mesh_entry *mesh = drift_garment_mesh(set, garment);
            const drift_gpu_resource resources[] = {{.buffer = garment->binding_buffer},
                                                    {.buffer = mesh->positions},
                                                    {.buffer = mesh->vertices}};
            start_at_job(set, job++);
            set_group(set, 1, set->dress_layout, resources, DRIFT_COUNT(resources), 0);
            drift_gpu_dispatch(gpu, (mesh->vertex_count + THREADS_A_GROUP - 1) / THREADS_A_GROUP, 1,
                               1);
            garment->due = false;
        }
    }
}

// All that changes the cloth is done here, so a frame that is refused leaves it owed.
static void record(void *user, drift_gpu *gpu, const drift_gpu_texture *reads)
{
    (void)reads;
    drift_garment_set *set = user;
    drift_gpu_buffer old = {0};
    drift_error error;
    bool ready = place_newcomers(set, &old, &error);
    if (ready) {
        drift_garments_schedule(set);
        ready = upload(set, &error);
    }
    if (ready) {
        dispatch(set, gpu);
    } else {
        DRIFT_WARN_ONCE(set->renderer, DRIFT_WARNED_OF_REFUSAL, "garments stand still: %s",
                        error.message);
    }
    drift_gpu_buffer_destroy(gpu, old);
}

static void prepare(void *user, const drift_plan *plan)
{
    drift_garment_set *set = user;
    if (drift_garments_begin_rewrites(set)) {
        drift_plan_add(plan,
                       &(drift_step){"garments", .compute = true, .record = record, .user = set});
    }
}

static bool make_layout(drift_gpu *gpu, drift_gpu_layout *layout, drift_gpu_binding_type first,
                        uint32_t count, drift_error *error)
{
    const drift_gpu_binding storage = {DRIFT_BINDING_STORAGE, DRIFT_STAGE_COMPUTE};
    const drift_gpu_binding bindings[] = {{first, DRIFT_STAGE_COMPUTE}, storage, storage};
    *layout = drift_gpu_layout_create(gpu, bindings, count, error);
    return layout->generation;
}

static bool make_pipeline(drift_gpu *gpu, drift_gpu_pipeline *pipeline,
                          const drift_gpu_shader *shader, drift_gpu_layout first,
                          drift_gpu_layout second, drift_error *error)
{
    const uint32_t threads = drift_min_u32(drift_gpu_get_info(gpu).max_workgroup, MOST_THREADS);
    const drift_gpu_pipeline_desc desc = {
        "garments", .compute = shader, .constants = {threads, threads}, .layouts = {first, second}};
    *pipeline = drift_gpu_pipeline_create(gpu, &desc, error);
    return pipeline->generation;
}

bool drift_garments_start_compute(drift_garment_set *set, drift_error *error)
{
    drift_gpu *gpu = set->renderer->gpu;
    const drift_gpu_layout none = {0};
    set->job_buffer = (drift_frame_buffer){"garments' jobs", .usage = DRIFT_BUFFER_UNIFORM};
    set->tape_buffer = (drift_frame_buffer){"garments' tape", .usage = DRIFT_BUFFER_STORAGE};
    if (make_layout(gpu, &set->set_layout, DRIFT_BINDING_UNIFORM_DYNAMIC, 3, error) &&
        make_layout(gpu, &set->dress_layout, DRIFT_BINDING_STORAGE, 3, error) &&
        make_layout(gpu, &set->move_layout, DRIFT_BINDING_STORAGE, 2, error) &&
        make_pipeline(gpu, &set->solve, &drift_shader_garment_solve_comp, set->set_layout, none,
                      error) &&
        make_pipeline(gpu, &set->dress, &drift_shader_garment_dress_comp, set->set_layout,
                      set->dress_layout, error) &&
        make_pipeline(gpu, &set->move, &drift_shader_garment_move_comp, set->move_layout, none,
                      error)) {
        set->pass = drift_pass_create(set->renderer,
                                      &(drift_pass_desc){.user = set, .prepare = prepare}, error);
    }
    return set->pass.generation;
}

void drift_garments_stop_compute(drift_garment_set *set)
{
    drift_gpu *gpu = set->renderer->gpu;
    drift_pass_destroy(set->renderer, set->pass);
    drift_gpu_pipeline_destroy(gpu, set->solve);
    drift_gpu_pipeline_destroy(gpu, set->dress);
    drift_gpu_pipeline_destroy(gpu, set->move);
    drift_gpu_layout_destroy(gpu, set->set_layout);
    drift_gpu_layout_destroy(gpu, set->dress_layout);
    drift_gpu_layout_destroy(gpu, set->move_layout);
    drift_gpu_buffer_destroy(gpu, set->job_buffer.buffer);
    drift_gpu_buffer_destroy(gpu, set->tape_buffer.buffer);
    drift_gpu_buffer_destroy(gpu, set->cloth);
}
