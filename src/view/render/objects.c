#include "base/sort.h"
#include "view/render/renderer.h"

// Keeps the difference of two cells within 32 bits.
#define FARTHEST_CELL 1e9

_Static_assert(sizeof(object_record) == OBJECT_TEXELS * sizeof(drift_vec4), "the shader's length");

drift_draw drift_draw_defaults(void)
{
    return (drift_draw){.transform = drift_affine_identity(),
                        .tint = {1, 1, 1, 1},
                        .glow = 1,
                        .visibility = 1,
                        .uv_cell.size = {1, 1},
                        .lightmap_region.size = {1, 1}};
}

bool drift_split_position(drift_dvec3 position, drift_cell_position *split)
{
    const double farthest = FARTHEST_CELL * CELL_METRES;
    if (!(fabs(position.x) < farthest && fabs(position.y) < farthest &&
          fabs(position.z) < farthest)) {
        return false;
    }
    const double per_metre = 1 / CELL_METRES;
    const drift_ivec4 cell = {(int32_t)(position.x * per_metre), (int32_t)(position.y * per_metre),
                              (int32_t)(position.z * per_metre), 0};
    const double size = CELL_METRES;
    split->cell = cell;
    split->offset = drift_dvec3_difference(
        position, drift_dvec3_make(cell.x * size, cell.y * size, cell.z * size));
    return true;
}

static object_record *edit_record(drift_renderer *renderer, uint32_t index)
{
    return drift_data_texture_edit(&renderer->objects.records, index * OBJECT_TEXELS);
}

int32_t drift_item_slots(const drift_item *item)
{
    const uint32_t ambient = item->ambient.generation ? item->ambient.slot + 1 : 0;
    return (int32_t)(item->material.slot | ambient << MATERIAL_SLOT_BITS);
}

static uint64_t signature_of(const drift_draw *draw, uint32_t version)
{
    const size_t unpadded = offsetof(drift_affine, basis) + sizeof(drift_mat3);
    const uint64_t mesh = (uint64_t)draw->mesh.slot << 32 | draw->mesh.generation;
    return drift_hash_mix(drift_hash_bytes(&draw->transform, unpadded, version) ^ mesh) | 1;
}

static uint32_t bits_of_color(drift_vec4 tint)
{
    const uint32_t odd = 0x9E3779B1u;
    return (drift_sort_key_from_float(tint.x) * odd + drift_sort_key_from_float(tint.y)) * odd +
           drift_sort_key_from_float(tint.z);
}

bool drift_item_make(drift_renderer *renderer, const drift_draw *draw, drift_item *item,
                     object_record *record)
{
    const drift_mesh_entry *mesh =
        drift_pool_find(&renderer->meshes, draw->mesh.slot, draw->mesh.generation);
    item->mesh = (drift_mesh){0};
    if (!mesh) {
        return false;
    }
    const drift_mat3 basis = draw->transform.basis;
    const float determinant = drift_mat3_determinant(basis);
    drift_cell_position place;
    if (!isfinite(determinant) || !drift_split_position(draw->transform.origin, &place)) {
        DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_TRANSFORM,
                        "a draw was left out: its transform is not finite, or is over 2e11 m away");
        return false;
    }
    const bool casts = !(draw->flags & (DRIFT_DRAW_NO_SHADOW | DRIFT_DRAW_VIEW_MODEL)) &&
                       mesh->topology == DRIFT_TRIANGLES;
    *item = (drift_item){
        .center = drift_affine_apply(&draw->transform, mesh->center),
        .half_size = drift_mat3_apply_extent(basis, mesh->half_size),
        .mesh = draw->mesh,
        .material = draw->material.generation ? draw->material : renderer->default_material,
        .ambient = draw->ambient,
        .color_bits = bits_of_color(draw->tint),
        .signature = casts ? signature_of(draw, mesh->version) : 0,
        .id = draw->id,
        .visibility = draw->visibility,
        .triangles = mesh->index_count / 3,
        .alpha_bits = drift_sort_key_from_float(draw->tint.w),
        .mesh_version = mesh->version,
        .mirrored = determinant < 0,
        .gathered = draw->flags & DRIFT_DRAW_GATHERED,
    };
    place.cell.w = drift_item_slots(item);
    *record = (object_record){
        .rows = {{basis.x.x, basis.y.x, basis.z.x, place.offset.x},
                 {basis.x.y, basis.y.y, basis.z.y, place.offset.y},
                 {basis.x.z, basis.y.z, basis.z.z, place.offset.z}},
        .cell_material = place.cell,
        .tint = draw->tint,
    };
    return true;
}

void drift_item_set_bounds(drift_item *item, const drift_affine *transform, drift_bounds bounds)
{
    item->center = drift_affine_apply(transform, drift_bounds_center(bounds));
    item->half_size = drift_mat3_apply_extent(transform->basis,
                                              drift_vec3_scale(drift_bounds_size(bounds), 0.5f));
}

static drift_item_dials *dials_at(drift_renderer *renderer, uint32_t index)
{
    drift_objects *objects = &renderer->objects;
    DRIFT_ARRAY_RESIZE(renderer->allocator, &objects->dials, objects->items.capacity);
    return &objects->dials.items[index];
}

static void write_item(drift_renderer *renderer, uint32_t index, const drift_draw *draw)
{
    drift_item *item = &renderer->objects.items.items[index];
    if (drift_item_make(renderer, draw, item, edit_record(renderer, index)) &&
        drift_draw_has_dials(draw)) {
        drift_dials_make(renderer, draw, item, dials_at(renderer, index));
    }
}

static void write_object(drift_renderer *renderer, drift_object object, const drift_draw *draw)
{
    write_item(renderer, object.slot, draw);
    renderer->objects.items.items[object.slot].id =
        drift_hash_mix((uint64_t)object.generation << 32 | object.slot);
}

drift_affine drift_record_pose(const object_record *record)
{
    const drift_vec4 *rows = record->rows;
    const drift_ivec4 cell = record->cell_material;
    const double size = CELL_METRES;
    return (drift_affine){
        .origin = {cell.x * size + rows[0].w, cell.y * size + rows[1].w, cell.z * size + rows[2].w},
        .basis = drift_mat3_transpose(drift_mat3_make(
            drift_vec4_xyz(rows[0]), drift_vec4_xyz(rows[1]), drift_vec4_xyz(rows[2])))};
}

void drift_item_follow_mesh(drift_renderer *renderer, uint32_t index)
{
    drift_item *item = &renderer->objects.items.items[index];
    const drift_mesh_entry *mesh = drift_pool_at(&renderer->meshes, item->mesh.slot);
    item->mesh_version = mesh->version;
    item->signature = item->signature ? drift_hash_mix(item->signature + mesh->version) | 1 : 0;
    if (item->member_count > 0) {
        return; // its list follows in the next frame
    }
    const drift_affine transform = drift_record_pose(edit_record(renderer, index));
    item->center = drift_affine_apply(&transform, mesh->center);
    item->half_size = drift_mat3_apply_extent(transform.basis, mesh->half_size);
    item->margin = 0;
    item->posed = false;
    item->triangles = mesh->index_count / 3;
}

void drift_item_use_default_material(drift_renderer *renderer, uint32_t index)
{
    drift_item *item = &renderer->objects.items.items[index];
    item->material = renderer->default_material;
    edit_record(renderer, index)->cell_material.w = drift_item_slots(item);
}

void drift_item_drop_ambient(drift_renderer *renderer, uint32_t index)
{
    drift_item *item = &renderer->objects.items.items[index];
    item->ambient = (drift_ambient){0};
    edit_record(renderer, index)->cell_material.w = drift_item_slots(item);
}

uint32_t drift_item_append(drift_renderer *renderer)
{
    const uint32_t index = renderer->objects.items.count;
    DRIFT_ARRAY_RESIZE(renderer->allocator, &renderer->objects.items, index + 1);
    return index;
}

void drift_render_draw(drift_renderer *renderer, const drift_draw *draw)
{
    const uint32_t index = drift_item_append(renderer);
    write_item(renderer, index, draw);
    const drift_item *item = &renderer->objects.items.items[index];
    if (draw->pose && item->mesh.generation && item->dialled) {
        drift_item_pose(renderer, index, draw);
    }
}

drift_object drift_object_create(drift_renderer *renderer, const drift_draw *draw)
{
    drift_objects *objects = &renderer->objects;
    const uint32_t old_slots = objects->slots.generations.count;
    drift_object object;
    drift_pool_add(&objects->slots, &object.slot, &object.generation);
    if (object.slot == old_slots) {
        // The first of this frame's draws, if any, is in the way.
        const uint32_t last = drift_item_append(renderer);
        objects->items.items[last] = objects->items.items[object.slot];
        const object_record displaced = *edit_record(renderer, object.slot);
        *edit_record(renderer, last) = displaced;
        if (objects->items.items[last].dialled) {
            drift_item_dials *moved = dials_at(renderer, last);
            *moved = objects->dials.items[object.slot];
        }
    }
    write_object(renderer, object, draw);
    return object;
}

void drift_object_update(drift_renderer *renderer, drift_object object, const drift_draw *draw)
{
    if (drift_pool_find(&renderer->objects.slots, object.slot, object.generation)) {
        write_object(renderer, object, draw);
    }
}

void drift_object_destroy(drift_renderer *renderer, drift_object object)
{
    if (drift_pool_find(&renderer->objects.slots, object.slot, object.generation)) {
        renderer->objects.items.items[object.slot].mesh = (drift_mesh){0};
        drift_pool_remove(&renderer->objects.slots, object.slot);
    }
}
