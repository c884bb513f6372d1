// The pipelines that draw meshes, for each class of material that there has been.
#include "view/render/pipelines.h"

#include "drift_render_shaders.h"

// All that a material's alpha, or its vertices' places, can depend on.
enum {
    USES_FOR_ALPHA = USES_MAPS | USES_PROJECTION | USES_LAYERS | USES_EFFECTS | USES_SWAY
};

typedef struct maker {
    drift_pipelines *pipelines;
    drift_gpu *gpu;
    drift_error *error;
    const drift_shader_code *shader;
} maker;

static uint64_t key_of(const drift_gpu_pipeline_desc *desc)
{
    const uint64_t parts[] = {(uintptr_t)desc->vertex,
                              (uintptr_t)desc->fragment,
                              desc->primitive,
                              desc->cull,
                              desc->blend,
                              desc->depth_compare,
                              desc->depth_write,
                              desc->colors[0],
                              desc->samples};
    return drift_hash_bytes(parts, sizeof(parts),
                            drift_hash_bytes(desc->constants, sizeof(desc->constants), 0));
}

static bool share(const maker *job, drift_gpu_pipeline *pipeline,
                  const drift_gpu_pipeline_desc *desc)
{
    drift_pipelines *pipelines = job->pipelines;
    const uint64_t key = key_of(desc);
    for (uint32_t i = 0; i < pipelines->shared.count; ++i) {
        if (pipelines->shared.items[i].key == key) {
            *pipeline = pipelines->shared.items[i].pipeline;
            return true;
        }
    }
    *pipeline = drift_gpu_pipeline_create(job->gpu, desc, job->error);
    const bool own = job->shader && (desc->fragment == &job->shader->stages[DRIFT_SHADER_COLOR] ||
                                     desc->fragment == &job->shader->stages[DRIFT_SHADER_CUTOUT]);
    const bool lit = desc->colors[0] == DRIFT_SCENE_FORMAT && !desc->alpha_to_coverage;
    if (pipeline->generation) {
        DRIFT_ARRAY_PUSH(pipelines->allocator, &pipelines->shared,
                         (drift_shared_pipeline){key, *pipeline, own ? job->shader : NULL, lit});
    }
    return pipeline->generation;
}

static drift_gpu_pipeline_desc position_desc(const drift_pipelines *pipelines)
{
    return (drift_gpu_pipeline_desc){
        .label = "depth",
        .vertex = &drift_shader_shadow_vert,
        .layouts = {pipelines->shadow_layout},
        .streams = {[DRIFT_STREAM_INSTANCES] = {sizeof(uint32_t), true},
                    [DRIFT_STREAM_POSITIONS] = {sizeof(drift_vec3), false}},
        .attributes = {{DRIFT_VERTEX_UINT, DRIFT_STREAM_INSTANCES, 0},
                       {DRIFT_VERTEX_FLOAT3, DRIFT_STREAM_POSITIONS, 0}},
        .depth = DRIFT_DEPTH_FORMAT,
        .depth_compare = DRIFT_COMPARE_GREATER_EQUAL,
        .depth_write = true,
        .samples = 1,
        .constants[CONSTANT_FEATURES] = pipelines->features & FEATURE_RIGS,
    };
}

static drift_gpu_pipeline_desc surface_desc(const drift_pipelines *pipelines, const char *label,
                                            const drift_gpu_shader *fragment, uint32_t uses)
{
    static const drift_gpu_attribute attributes[] = {
        {DRIFT_VERTEX_SNORM16X4, DRIFT_STREAM_VERTICES, offsetof(drift_vertex, normal)},
        {DRIFT_VERTEX_SNORM16X4, DRIFT_STREAM_VERTICES, offsetof(drift_vertex, tangent)},
        {DRIFT_VERTEX_FLOAT4, DRIFT_STREAM_VERTICES, offsetof(drift_vertex, uvs)},
        {DRIFT_VERTEX_UNORM16X4, DRIFT_STREAM_VERTICES, offsetof(drift_vertex, color)},
        {DRIFT_VERTEX_UNORM8X4, DRIFT_STREAM_VERTICES, offsetof(drift_vertex, shares)},
        {DRIFT_VERTEX_UNORM8X4, DRIFT_STREAM_VERTICES, offsetof(drift_vertex, other_shares)},
    };
    drift_gpu_pipeline_desc desc = position_desc(pipelines);
    desc.label = label;
    desc.vertex = &drift_shader_mesh_vert;
    desc.fragment = fragment;
    desc.layouts[1] = pipelines->map_layout;
    desc.streams[DRIFT_STREAM_VERTICES].stride = sizeof(drift_vertex);
    for (uint32_t i = 0; i < DRIFT_COUNT(attributes); ++i) {
        desc.attributes[DRIFT_STREAM_VERTICES + i] = attributes[i];
    }
    desc.constants[CONSTANT_USES] = uses;
    desc.constants[CONSTANT_TRIANGLES] = true;
    desc.constants[CONSTANT_FEATURES] |= ALL_FEATURES & ~FEATURE_RIGS;
    return desc;
}

static bool make_holes(const maker *job, drift_class_pipelines *made)
{
    const drift_material_class *class = &made->class;
    const bool by_alpha = class->masked || class->blended;
    const bool own = by_alpha && class->shader;
    const uint32_t masks = class->uses & USES_LAYERS ? USES_EXTRA_MAPS : 0;
    const uint32_t uses =
        own ? class->uses : class->uses & (by_alpha ? USES_FOR_ALPHA | masks : USES_SWAY);
    drift_gpu_pipeline_desc desc = surface_desc(
        job->pipelines, own ? class->shader->name : "holes",
        own ? &class->shader->stages[DRIFT_SHADER_CUTOUT] : &drift_shader_cutout_frag, uses);
    if (!share(job, &made->holes, &desc)) {
        return false;
    }
    made->early_holes = made->coverage = (drift_gpu_pipeline){0};
    desc.samples = job->pipelines->samples;
    if (class->blended) {
        return true;
    }
    if (!class->dithered || own || desc.samples == 1) {
        return share(job, &made->early_holes, &desc);
    }
    desc.fragment = &drift_shader_coverage_frag;
    desc.colors[0] = DRIFT_SCENE_FORMAT;
    desc.alpha_to_coverage = true;
    return share(job, &made->coverage, &desc);
}

static bool make_pane(const maker *job, drift_class_pipelines *made)
{
    drift_gpu_pipeline_desc desc =
        surface_desc(job->pipelines, "pane", &drift_shader_pane_frag, made->class.uses);
    desc.layouts[0] = job->pipelines->view_layout;
    desc.colors[0] = DRIFT_PANE_FORMAT;
    desc.blend = DRIFT_BLEND_MULTIPLY;
    desc.depth = DRIFT_FORMAT_NONE;
    desc.depth_compare = DRIFT_COMPARE_NONE;
    desc.depth_write = false;
    return !(made->class.uses & USES_GLASS) || share(job, &made->pane, &desc);
}

static bool make_lit(const maker *job, drift_class_pipelines *made, drift_topology topology)
{
    static const drift_gpu_primitive primitives[DRIFT_TOPOLOGIES] = {
        DRIFT_PRIMITIVE_TRIANGLES, DRIFT_PRIMITIVE_LINES, DRIFT_PRIMITIVE_POINTS};
    const drift_material_class *class = &made->class;
    const bool triangles = topology == DRIFT_TRIANGLES;
    const bool settled = triangles && !class->blended;
    drift_gpu_pipeline_desc desc = surface_desc(
        job->pipelines, class->shader ? class->shader->name : "forward",
        class->shader ? &class->shader->stages[DRIFT_SHADER_COLOR] : &drift_shader_forward_frag,
        class->uses);
    desc.layouts[0] = job->pipelines->view_layout;
    desc.constants[CONSTANT_BLENDED] = class->blended;
    desc.constants[CONSTANT_TRIANGLES] = triangles;
    desc.constants[CONSTANT_FEATURES] = job->pipelines->features;
    desc.primitive = primitives[topology];
    desc.blend = class->blended ? DRIFT_BLEND_PREMULTIPLIED : DRIFT_BLEND_NONE;
    desc.depth_compare = settled ? DRIFT_COMPARE_EQUAL : DRIFT_COMPARE_GREATER_EQUAL;
    desc.depth_write = !settled && class->depth_write;
    desc.colors[0] = DRIFT_SCENE_FORMAT;
    desc.samples = job->pipelines->samples;

    // Whether a draw is mirrored is not known until it is drawn.
    const bool culls = triangles && !class->double_sided;
    bool good = true;
    for (desc.cull = 0; good && (uint32_t)desc.cull < DRIFT_CULL_MODES; ++desc.cull) {
        good = (desc.cull != DRIFT_CULL_NONE) != culls ||
               share(job, &made->lit[topology][desc.cull], &desc);
    }
    return good;
}

static bool make_class(drift_pipelines *pipelines, drift_gpu *gpu, drift_class_pipelines *made,
                       drift_error *error)
{
    const maker job = {pipelines, gpu, error, made->class.shader};
    bool good = make_holes(&job, made) && make_pane(&job, made);
    for (uint32_t topology = 0; good && topology < DRIFT_TOPOLOGIES; ++topology) {
        good = !pipelines->topologies_in_use[topology] || make_lit(&job, made, topology);
    }
    return good;
}

static bool make_all(drift_pipelines *pipelines, drift_gpu *gpu, drift_error *error)
{
    const maker job = {pipelines, gpu, error, NULL};
    drift_gpu_pipeline_desc desc = position_desc(pipelines);
    bool good = true;
    for (desc.cull = 0; good && (uint32_t)desc.cull < DRIFT_CULL_MODES; ++desc.cull) {
        drift_gpu_pipeline_desc early = desc;
        early.samples = pipelines->samples;
        good = share(&job, &pipelines->depths[desc.cull], &desc) &&
               share(&job, &pipelines->early_depths[desc.cull], &early);
    }
    for (uint32_t i = 0; good && i < pipelines->classes.count; ++i) {
        drift_class_pipelines *each = &pipelines->classes.items[i];
        good = !each->in_use || make_class(pipelines, gpu, each, error);
    }
    return good;
}

static void drop(drift_pipelines *pipelines, drift_gpu *gpu, bool only_lit,
                 const drift_shader_code *only_of)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pipelines->shared.count; ++i) {
        const drift_shared_pipeline each = pipelines->shared.items[i];
        if ((only_lit && !each.lit) || (only_of && each.shader != only_of)) {
            pipelines->shared.items[kept++] = each;
        } else {
            drift_gpu_pipeline_destroy(gpu, each.pipeline);
        }
    }
    pipelines->shared.count = kept;
}

static bool same_class(const drift_material_class *a, const drift_material_class *b)
{
    return a->shader == b->shader && a->uses == b->uses && a->blended == b->blended &&
           a->depth_write == b->depth_write && a->double_sided == b->double_sided &&
           a->masked == b->masked && a->dithered == b->dithered;
}

uint32_t drift_pipelines_use_class(drift_pipelines *pipelines, drift_gpu *gpu,
                                   drift_material_class class, drift_error *error)
{
    uint32_t index = pipelines->classes.count;
    for (uint32_t i = 0; i < pipelines->classes.count; ++i) {
        const drift_class_pipelines *each = &pipelines->classes.items[i];
        if (each->in_use && same_class(&each->class, &class)) {
            return i;
        }
        index = each->in_use ? index : i;
    }
    if (index == DRIFT_MOST_CLASSES) {
        drift_fail(error, DRIFT_ERROR_LIMIT,
                   "materials have %d different sets of features already, which is the limit",
                   DRIFT_MOST_CLASSES);
        return DRIFT_NONE;
    }
    DRIFT_ARRAY_RESIZE(pipelines->allocator, &pipelines->classes,
                       drift_max_u32(pipelines->classes.count, index + 1));
    drift_class_pipelines *made = &pipelines->classes.items[index];
    *made = (drift_class_pipelines){.class = class};
    made->in_use = make_class(pipelines, gpu, made, error);
    return made->in_use ? index : DRIFT_NONE;
}

bool drift_pipelines_use_topology(drift_pipelines *pipelines, drift_gpu *gpu,
                                  drift_topology topology, drift_error *error)
{
    bool *in_use = &pipelines->topologies_in_use[topology];
    if (!*in_use) {
        *in_use = true;
        *in_use = make_all(pipelines, gpu, error);
    }
    return *in_use;
}

bool drift_pipelines_set_features(drift_pipelines *pipelines, drift_gpu *gpu, uint32_t features,
                                  drift_error *error)
{
    if (features == pipelines->features) {
        return true;
    }
    drop(pipelines, gpu, !((features ^ pipelines->features) & FEATURE_RIGS), NULL);
    pipelines->features = features;
    return make_all(pipelines, gpu, error);
}

void drift_pipelines_forget_shader(drift_pipelines *pipelines, drift_gpu *gpu,
                                   const drift_shader_code *shader)
{
    drop(pipelines, gpu, false, shader);
    for (uint32_t i = 0; i < pipelines->classes.count; ++i) {
        pipelines->classes.items[i].in_use &= pipelines->classes.items[i].class.shader != shader;
    }
}

bool drift_mesh_pipelines_remake(drift_pipelines *pipelines, drift_gpu *gpu, drift_error *error)
{
    drop(pipelines, gpu, false, NULL);
    return make_all(pipelines, gpu, error);
}

void drift_mesh_pipelines_release(drift_pipelines *pipelines, drift_gpu *gpu)
{
    drop(pipelines, gpu, false, NULL);
    DRIFT_ARRAY_FREE(pipelines->allocator, &pipelines->shared);
    DRIFT_ARRAY_FREE(pipelines->allocator, &pipelines->classes);
}
