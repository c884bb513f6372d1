// Sets, and the lives and poses of their garments.
#include "base/wide.h"
#include "view/render/garments/garments.h"

#define LARGEST 1e6f      // of any number in a pose but its place
#define LEAST_SCALE 1e-6f // of a palette

static const drift_field stepping_fields[] = {
    {DRIFT_FIELD(drift_garment_stepping, rate, U32), .initial = {60}, DRIFT_RANGE(10, 240),
     .unit = "1/s", .help = "How often they are stepped"},
    {DRIFT_FIELD(drift_garment_stepping, substeps, U32), .initial = {6}, DRIFT_RANGE(1, 32),
     .help = "In each step; more make fine cloth stretch less"},
    {DRIFT_FIELD(drift_garment_stepping, most_steps, U32), .initial = {4}, DRIFT_RANGE(0, 240),
     .help = "In one frame, which drops the time past them; 0 takes up to a second's"},
    {DRIFT_FIELD(drift_garment_stepping, gravity, VEC3), .initial = {0, -9.81, 0},
     DRIFT_RANGE(-1000, 1000), .unit = "m/s^2", .help = "That pulls them"},
    {DRIFT_FIELD(drift_garment_stepping, compute, BOOL), .initial = {1},
     .help = "Solves them on the GPU, where it can"},
};
DRIFT_DEFINE_SCHEMA("garment_stepping", drift_garment_stepping, stepping_fields,
                    "What a set of garments shares")

drift_garment_set *drift_garment_set_create(drift_renderer *renderer,
                                            const drift_garment_stepping *stepping,
                                            drift_error *error)
{
    if (stepping && !drift_schema_check(&drift_garment_stepping_schema, stepping, error)) {
        return NULL;
    }
    drift_garment_set *set = drift_allocate(renderer->allocator, 1, sizeof(*set));
    set->renderer = renderer;
    set->stepping = stepping ? *stepping : drift_garment_stepping_defaults();
    set->stepping.compute &= drift_gpu_get_info(renderer->gpu).compute;
    set->garments = drift_pool_make(renderer->allocator, sizeof(drift_garment_entry));
    if (set->stepping.compute && !drift_garments_start_compute(set, error)) {
        drift_garment_set_destroy(set);
        return NULL;
    }
    return set;
}

void drift_garment_set_destroy(drift_garment_set *set)
{
    if (!set) {
        return;
    }
    for (uint32_t slot = 0; slot < set->garments.generations.count; ++slot) {
        drift_garment_destroy(set, (drift_garment){slot, set->garments.generations.items[slot]});
    }
    const drift_allocator *allocator = set->renderer->allocator;
    drift_garments_stop_compute(set);
    drift_pool_release(&set->garments);
    DRIFT_ARRAY_FREE(allocator, &set->jobs);
    DRIFT_ARRAY_FREE(allocator, &set->tape);
    drift_free(allocator, set);
}

bool drift_garment_set_computes(const drift_garment_set *set)
{
    return set->stepping.compute;
}

bool drift_garments_begin_rewrites(drift_garment_set *set)
{
    bool any = false;
    for (uint32_t slot = 0; slot < set->garments.generations.count; ++slot) {
        drift_garment_entry *garment = drift_garment_due(set, slot);
        drift_mesh_entry *mesh = garment ? drift_garment_mesh(set, garment) : NULL;
        if (mesh) {
            drift_mesh_begin_rewrite(set->renderer, mesh, drift_garment_bounds(garment));
            any = true;
        } else if (garment) {
            garment->due = false;
        }
    }
    // The set's clock stands while nothing moves.
    set->owed = any ? set->owed : 0;
    return any;
}

static void solve_here(const drift_garment_set *set, const drift_garment_entry *garment)
{
    const drift_garment_work work = {garment->job,       set->tape.items,
                                     garment->binding,   garment->cloth,
                                     garment->positions, (uint32_t *)garment->vertices};
#ifdef DRIFT_HAS_AVX2_KERNELS
    (drift_wide_has_avx2() ? drift_garment_solve_avx2 : drift_garment_solve_portable)(&work);
#else
    drift_garment_solve_portable(&work);
#endif
    const drift_mesh_entry *mesh = drift_garment_mesh(set, garment);
    drift_gpu_buffer_write(set->renderer->gpu, mesh->positions, 0, garment->positions,
                           mesh->vertex_count * sizeof(drift_vec3));
    drift_gpu_buffer_write(set->renderer->gpu, mesh->vertices, 0, garment->vertices,
                           mesh->vertex_count * sizeof(drift_vertex));
}

void drift_garment_set_advance(drift_garment_set *set, float seconds)
{
    set->owed += seconds > 0 ? drift_min(seconds, LARGEST) : 0;
    for (uint32_t slot = 0; slot < set->garments.generations.count; ++slot) {
        drift_garment_entry *garment = drift_pool_at(&set->garments, slot);
        if (garment) {
            garment->due |= garment->posed;
            garment->posed = false;
        }
    }
    if (set->stepping.compute || !drift_garments_begin_rewrites(set)) {
        return;
    }
    drift_garments_schedule(set);
    for (uint32_t slot = 0; slot < set->garments.generations.count; ++slot) {
        drift_garment_entry *garment = drift_garment_due(set, slot);
        if (garment) {
            solve_here(set, garment);
            garment->due = false;
        }
    }
}

static drift_garment_entry *find(const drift_garment_set *set, drift_garment garment)
{
    return drift_pool_find(&set->garments, garment.slot, garment.generation);
}

// The GPU takes the binding at once, and the cloth in the next frame.
static bool give_to_gpu(const drift_garment_set *set, drift_garment_entry *garment,
                        drift_error *error)
{
    if (set->cloth_texels > DRIFT_MOST_CLOTH_TEXELS) {
        return drift_fail(error, DRIFT_ERROR_LIMIT,
                          "a set on the GPU holds 128 MiB of cloth, which is about 290,000 "
                          "particles; start another set");
    }
    const drift_gpu_buffer_desc desc = {"garment's binding", drift_binding_bytes(garment),
                                        DRIFT_BUFFER_STORAGE, garment->binding};
    garment->binding_buffer = drift_gpu_buffer_create(set->renderer->gpu, &desc, error);
    drift_free(set->renderer->allocator, garment->binding);
    drift_free(set->renderer->allocator, garment->vertices);
    garment->binding = NULL;
    garment->vertices = NULL;
    return garment->binding_buffer.generation;
}

drift_garment drift_garment_create(drift_garment_set *set, const drift_tailoring *tailoring,
                                   const drift_geometry *mesh, drift_error *error)
{
    drift_garment handle = {0};
    if (!drift_tailoring_check(tailoring, mesh, error)) {
        return handle;
    }
    const drift_allocator *allocator = set->renderer->allocator;
    drift_garment_entry *garment = drift_pool_add(&set->garments, &handle.slot, &handle.generation);
    garment->memory.allocator = allocator;
    garment->fabric = tailoring->fabric;
    garment->restarts = true;
    const uint32_t room = mesh->vertex_count + DRIFT_LANES;
    const drift_bounds bounds = drift_geometry_bounds(mesh);
    garment->vertices = drift_allocate(allocator, room, sizeof(drift_vertex));
    for (uint32_t i = 0; i < mesh->vertex_count; ++i) {
        garment->vertices[i] = drift_vertex_pack(mesh, i, &bounds);
    }
    drift_garment_weave(garment, tailoring, mesh);
    set->cloth_texels += garment->cloth_texels;
    set->tape_texels += drift_garment_tape_texels(set, garment);
    DRIFT_ARRAY_RESERVE(allocator, &set->tape, set->tape_texels);
    DRIFT_ARRAY_RESERVE(allocator, &set->jobs, set->garments.generations.count);

    // It does its own skinning.
    drift_geometry plain = *mesh;
    plain.influences = NULL;
    garment->mesh = drift_mesh_make(set->renderer, &plain, set->stepping.compute, error);
    if (!garment->mesh.generation || (set->stepping.compute && !give_to_gpu(set, garment, error))) {
        drift_garment_destroy(set, handle);
        return (drift_garment){0};
    }
    if (!set->stepping.compute) {
        garment->positions = DRIFT_ARENA_NEW(&garment->memory, drift_vec3, room);
    }
    return handle;
}

void drift_garment_destroy(drift_garment_set *set, drift_garment garment)
{
    drift_garment_entry *entry = find(set, garment);
    if (!entry) {
        return;
    }
    drift_renderer *renderer = set->renderer;
    set->cloth_texels -= entry->cloth_texels;
    set->tape_texels -= drift_garment_tape_texels(set, entry);
    drift_mesh_destroy(renderer, entry->mesh);
    drift_gpu_buffer_destroy(renderer->gpu, entry->binding_buffer);
    drift_free(renderer->allocator, entry->cloth);
    drift_free(renderer->allocator, entry->binding);
    drift_free(renderer->allocator, entry->vertices);
    drift_arena_release(&entry->memory);
    drift_pool_remove(&set->garments, garment.slot);
}

drift_mesh drift_garment_get_mesh(const drift_garment_set *set, drift_garment garment)
{
    const drift_garment_entry *entry = find(set, garment);
    return entry ? entry->mesh : (drift_mesh){0};
}

drift_garment_pose drift_garment_pose_defaults(void)
{
    return (drift_garment_pose){.transform = drift_affine_identity()};
}

static bool all_moderate(const void *numbers, size_t bytes)
{
    bool moderate = true;
    for (size_t i = 0; i < bytes / sizeof(float); ++i) {
        moderate &= fabsf(((const float *)numbers)[i]) <= LARGEST;
    }
    return moderate;
}

static bool check_pose(const drift_garment_entry *garment, const drift_garment_pose *pose,
                       drift_error *error)
{
    if (!pose->palette || pose->joint_count < garment->joint_count) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "the garment is skinned to %u joints, but its palette has %u",
                          garment->joint_count, pose->palette ? pose->joint_count : 0);
    }
    const char *wrong = !all_moderate(pose->palette, garment->joint_count * sizeof(*pose->palette))
                            ? "palette"
                        : !all_moderate(&pose->transform.basis, sizeof(drift_mat3)) ||
                                !drift_dvec3_finite(pose->transform.origin)
                            ? "transform"
                        : !all_moderate(&pose->wind, sizeof(pose->wind)) ? "wind"
                                                                         : NULL;
    return !wrong || drift_fail(error, DRIFT_ERROR_ARGUMENT,
                                "a garment's %s is not finite, or is over a million", wrong);
}

static bool has_teleported(const drift_garment_entry *garment, const drift_wearer *wearer)
{
    const drift_vec3 move = drift_dvec3_difference(wearer->origin, garment->wearer.origin);
    const float half_cosine = fabsf(drift_quat_dot(wearer->rotation, garment->wearer.rotation));
    return drift_vec3_length(move) > garment->fabric.teleport_distance ||
           2 * drift_acos(half_cosine) > garment->fabric.teleport_angle;
}

static void take_palette(drift_garment_entry *garment, const drift_joint_matrix *palette)
{
    const float length = drift_vec3_length(drift_vec4_xyz(palette[garment->scale_joint].rows[0]));
    garment->job.scale = length > LEAST_SCALE ? length : 1;
    const float shrink = 1 / garment->job.scale;
    const float *given = (const float *)palette;
    float *kept = (float *)garment->palette;
    for (size_t i = 0; i < garment->joint_count * sizeof(*palette) / sizeof(float); ++i) {
        kept[i] = given[i] * shrink;
    }
}

bool drift_garment_set_pose(drift_garment_set *set, drift_garment garment,
                            const drift_garment_pose *pose, drift_error *error)
{
    drift_garment_entry *entry = find(set, garment);
    if (!entry || !check_pose(entry, pose, error)) {
        return !entry;
    }
    const drift_mat3 basis = pose->transform.basis;
    const drift_wearer wearer = {pose->transform.origin,
                                 drift_quat_look(drift_vec3_negate(basis.z), basis.y)};
    entry->restarts |= pose->teleported || has_teleported(entry, &wearer);
    entry->wearer = wearer;
    entry->wind = pose->wind;
    entry->posed = true;
    take_palette(entry, pose->palette);
    const drift_affine back = drift_affine_make(wearer.origin, drift_quat_inverse(wearer.rotation),
                                                drift_vec3_splat(entry->job.scale));
    entry->shape = drift_mat3_multiply(back.basis, basis);
    return true;
}

bool drift_garment_set_fabric(drift_garment_set *set, drift_garment garment,
                              const drift_garment_fabric *fabric, drift_error *error)
{
    if (!drift_schema_check(&drift_garment_fabric_schema, fabric, error)) {
        return false;
    }
    drift_garment_entry *entry = find(set, garment);
    if (entry) {
        entry->fabric = *fabric;
    }
    return true;
}

uint32_t drift_garment_get_particles(const drift_garment_set *set, drift_garment garment,
                                     drift_vec3 *positions, uint32_t room)
{
    const drift_garment_entry *entry = find(set, garment);
    if (!entry || set->stepping.compute) {
        return 0;
    }
    const garment_job *job = &entry->job;
    const drift_vec4 *skin =
        entry->cloth + (entry->started ? CLOTH_SKIN : CLOTH_REST) * job->particle_room;
    const drift_vec4 *shown = entry->cloth + CLOTH_SHOWN * job->particle_room;
    for (uint32_t i = 0; i < drift_min_u32(room, entry->particle_count); ++i) {
        const drift_vec3 place =
            drift_vec3_lerp(drift_vec4_xyz(skin[i]), drift_vec4_xyz(shown[i]), job->fade);
        positions[i] = drift_vec3_scale(place, entry->started ? job->scale : 1);
    }
    return entry->particle_count;
}
