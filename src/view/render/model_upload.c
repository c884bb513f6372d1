// Sends a whole model to the GPU in steps: part by part, whatever each still lacks.
#include "content/image/texels.h"
#include "content/maps.h"
#include "view/render/model.h"

enum {
    MEANING_COUNT = DRIFT_IMAGE_NORMAL + 1,
    PARTS_A_STEP = 1024, // that lack nothing
};

typedef struct drift_model_upload {
    const drift_model *model;
    drift_texture *textures; // for each image and meaning
    drift_texture texture;   // this one or the next is on its way; or neither
    drift_mesh mesh;
    uint32_t next_part;
    drift_drawn_part *parts;
} upload;

// Each of these that gives PENDING has done one step's work.
typedef struct sender {
    drift_renderer *renderer;
    drift_model_entry *entry;
    upload *job;
    drift_error *error;
} sender;

static drift_gpu_progress begun(uint32_t generation)
{
    return generation ? DRIFT_GPU_PENDING : DRIFT_GPU_FAILED;
}

static drift_gpu_progress find_map(const sender *work, const drift_model_material *material,
                                   drift_map_kind kind, drift_material_map *found)
{
    const drift_model_map *map = &material->maps[kind];
    const drift_image *image =
        map->image == DRIFT_NONE ? NULL : &work->job->model->images[map->image];
    found->mapping = map->mapping;
    if (!image || !image->pixels) {
        return DRIFT_GPU_READY;
    }
    const drift_image_meaning meaning = drift_map_meaning(kind, material->surface.alpha_mode);
    drift_texture *texture = &work->job->textures[map->image * MEANING_COUNT + (uint32_t)meaning];
    if (!texture->generation) {
        *texture = drift_texture_begin_upload(work->renderer, image, meaning, work->error);
        work->job->texture = *texture;
        return begun(texture->generation);
    }
    found->texture = *texture;
    return DRIFT_GPU_READY;
}

static drift_gpu_progress make_material(const sender *work, uint32_t index)
{
    if (index == DRIFT_NONE || work->entry->materials.items[index].generation) {
        return DRIFT_GPU_READY;
    }
    const drift_model_material *material = &work->job->model->materials[index];
    drift_material_desc desc = {.surface = material->surface};
    for (uint32_t kind = 0; kind < DRIFT_MAP_COUNT; ++kind) {
        const drift_gpu_progress progress = find_map(work, material, kind, &desc.maps[kind]);
        if (progress != DRIFT_GPU_READY) {
            return progress;
        }
    }
    // Mips do not thin a slope of alpha, so thickening it would only move its edge.
    if (desc.maps[DRIFT_MAP_COLOR].texture.generation &&
        desc.surface.alpha_mode == DRIFT_ALPHA_MASK &&
        drift_image_alpha_is_graded(
            &work->job->model->images[material->maps[DRIFT_MAP_COLOR].image])) {
        desc.maps[DRIFT_MAP_COLOR].mapping.strength = 0;
    }
    work->entry->materials.items[index] = drift_material_create(work->renderer, &desc, work->error);
    return begun(work->entry->materials.items[index].generation);
}

static drift_gpu_progress make_mesh(const sender *work, drift_mesh *mesh,
                                    const drift_geometry *geometry)
{
    if (mesh->generation) {
        return DRIFT_GPU_READY;
    }
    *mesh = drift_mesh_begin_upload(work->renderer, geometry, work->error);
    work->job->mesh = *mesh;
    return begun(mesh->generation);
}

static drift_gpu_progress make_rigged_mesh(const sender *work, uint32_t index)
{
    const drift_model *model = work->job->model;
    const drift_model_primitive *primitive = &model->primitives[model->parts[index].primitive];
    drift_mesh *mesh = drift_model_rig_mesh(work->entry, model, index);
    const drift_gpu_progress progress =
        mesh ? make_mesh(work, mesh, &primitive->geometry) : DRIFT_GPU_READY;
    if (!mesh || progress != DRIFT_GPU_READY) {
        return progress;
    }
    work->entry->rig.parts[index].mesh = *mesh;
    const drift_mesh_entry *made =
        drift_pool_find(&work->renderer->meshes, mesh->slot, mesh->generation);
    return made->rig.morphs.count == primitive->morph_count
               ? DRIFT_GPU_READY
               : begun(drift_mesh_set_morphs(work->renderer, *mesh, primitive->morphs,
                                             primitive->morph_count, work->error));
}

static drift_material material_at(const drift_model_entry *entry, uint32_t index)
{
    return index == DRIFT_NONE ? (drift_material){0} : entry->materials.items[index];
}

// Parts that share a geometry share these too.
static drift_gpu_progress make_variants(const sender *work, const drift_model_part *part)
{
    drift_model_entry *entry = work->entry;
    if (!part->variant_materials || entry->first_variants.items[part->geometry] != DRIFT_NONE) {
        return DRIFT_GPU_READY;
    }
    for (uint32_t i = 0; i < entry->variant_count; ++i) {
        const drift_gpu_progress progress = make_material(work, part->variant_materials[i]);
        if (progress != DRIFT_GPU_READY) {
            return progress;
        }
    }
    entry->first_variants.items[part->geometry] = entry->variants.count;
    for (uint32_t i = 0; i < entry->variant_count; ++i) {
        DRIFT_ARRAY_PUSH(work->renderer->allocator, &entry->variants,
                         material_at(entry, part->variant_materials[i]));
    }
    return DRIFT_GPU_READY;
}

static drift_gpu_progress make_part(const sender *work, uint32_t index)
{
    const drift_model *model = work->job->model;
    const drift_model_part *part = &model->parts[index];
    drift_mesh *mesh = &work->entry->meshes.items[part->geometry];
    drift_gpu_progress progress = make_material(work, part->material);
    progress = progress == DRIFT_GPU_READY ? make_variants(work, part) : progress;
    progress = progress == DRIFT_GPU_READY
                   ? make_mesh(work, mesh, model->geometries[part->geometry])
                   : progress;
    progress = progress == DRIFT_GPU_READY ? make_rigged_mesh(work, index) : progress;
    if (progress == DRIFT_GPU_READY) {
        drift_draw draw = drift_draw_defaults();
        draw.transform = part->transform;
        draw.material = material_at(work->entry, part->material);
        draw.mesh = *mesh;
        work->job->parts[index] = (drift_drawn_part){draw, part->geometry};
    }
    return progress;
}

static drift_gpu_progress step(const sender *work)
{
    upload *job = work->job;
    if (job->texture.generation || job->mesh.generation) {
        const drift_gpu_progress progress =
            job->mesh.generation
                ? drift_mesh_upload_step(work->renderer, job->mesh, work->error)
                : drift_texture_upload_step(work->renderer, job->texture, work->error);
        if (progress == DRIFT_GPU_READY) {
            job->texture = (drift_texture){0};
            job->mesh = (drift_mesh){0};
        }
        return begun(progress != DRIFT_GPU_FAILED);
    }
    const uint32_t end = drift_min_u32(job->next_part + PARTS_A_STEP, job->model->part_count);
    for (; job->next_part < end; ++job->next_part) {
        const drift_gpu_progress progress = make_part(work, job->next_part);
        if (progress != DRIFT_GPU_READY) {
            return progress;
        }
    }
    return end == job->model->part_count ? DRIFT_GPU_READY : DRIFT_GPU_PENDING;
}

static void show(drift_renderer *renderer, drift_model_entry *entry)
{
    const drift_model *model = entry->upload->model;
    entry->parts.items = entry->upload->parts;
    entry->parts.count = entry->parts.capacity = model->part_count;
    entry->upload->parts = NULL;
    for (uint32_t i = 0; i < model->node_count; ++i) {
        const drift_model_node *node = &model->nodes[i];
        if (node->in_scene && node->light != DRIFT_NONE) {
            DRIFT_ARRAY_PUSH(renderer->allocator, &entry->lights,
                             (drift_model_light){model->lights[node->light], node->world, i});
        }
    }
}

// The materials keep the textures that they use.
void drift_model_end_upload(drift_renderer *renderer, drift_model_entry *entry)
{
    upload *job = entry->upload;
    if (!job) {
        return;
    }
    for (uint32_t i = 0; i < job->model->image_count * MEANING_COUNT; ++i) {
        drift_texture_destroy(renderer, job->textures[i]);
    }
    drift_free(renderer->allocator, job->textures);
    drift_free(renderer->allocator, job->parts);
    drift_free(renderer->allocator, job);
    entry->upload = NULL;
}

drift_render_model drift_render_model_begin_upload(drift_renderer *renderer,
                                                   const drift_model *model)
{
    const drift_allocator *allocator = renderer->allocator;
    drift_render_model handle;
    drift_model_entry *entry = drift_pool_add(&renderer->models, &handle.slot, &handle.generation);
    entry->original = handle;
    entry->variant_count = model->variant_count;
    entry->upload = drift_allocate(allocator, 1, sizeof(upload));
    *entry->upload = (upload){
        model, drift_allocate(allocator, model->image_count, MEANING_COUNT * sizeof(drift_texture)),
        .parts = drift_allocate(allocator, model->part_count, sizeof(drift_drawn_part))};
    DRIFT_ARRAY_RESIZE(allocator, &entry->meshes, model->geometry_count);
    DRIFT_ARRAY_RESIZE(allocator, &entry->materials, model->material_count);
    for (uint32_t i = 0; i < model->geometry_count; ++i) {
        DRIFT_ARRAY_PUSH(allocator, &entry->first_variants, DRIFT_NONE);
    }
    drift_model_rig_make(renderer, entry, model);
    return handle;
}

drift_gpu_progress drift_render_model_upload_step(drift_renderer *renderer,
                                                  drift_render_model model, float *share,
                                                  drift_error *error)
{
    drift_model_entry *entry = drift_pool_find(&renderer->models, model.slot, model.generation);
    if (!entry) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "the model is null or has been destroyed");
        return DRIFT_GPU_FAILED;
    }
    upload *job = entry->upload;
    const drift_gpu_progress progress =
        job ? step(&(sender){renderer, entry, job, error}) : DRIFT_GPU_READY;
    if (share) {
        *share = progress == DRIFT_GPU_PENDING
                     ? (float)job->next_part / (float)job->model->part_count
                     : 1;
    }
    if (progress == DRIFT_GPU_FAILED) {
        drift_render_model_destroy(renderer, model);
    } else if (job && progress == DRIFT_GPU_READY) {
        show(renderer, entry);
        drift_model_end_upload(renderer, entry);
    }
    return progress;
}

drift_render_model drift_render_model_create(drift_renderer *renderer, const drift_model *model,
                                             drift_error *error)
{
    const drift_render_model handle = drift_render_model_begin_upload(renderer, model);
    drift_gpu_progress progress = DRIFT_GPU_PENDING;
    while (progress == DRIFT_GPU_PENDING) {
        progress = drift_render_model_upload_step(renderer, handle, NULL, error);
    }
    return progress == DRIFT_GPU_READY ? handle : (drift_render_model){0};
}
