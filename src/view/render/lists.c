#include "view/render/frame.h"

enum {
    BATCH_INDICES = 16384,
    MOST_MEMBERS = 1 << 22, // of one list
    CURVE_BITS = 10,        // along each axis
};

typedef struct batch {
    uint32_t first, count; // of the list's draws
    uint32_t first_dials;  // among a showing's records, after all the members'
} batch;

// A list as it was last placed by one of a frame's calls.
typedef struct showing {
    uint64_t key;
    drift_range records;
    drift_item *items; // one for each batch
} showing;

typedef struct list_entry {
    DRIFT_ARRAY(drift_draw) draws;
    DRIFT_ARRAY(batch) batches;
    DRIFT_ARRAY(showing) showings;
    uint32_t record_count;
    uint32_t shown; // in that frame
    uint64_t frame;
    drift_crowd crowd;
} list_entry;

drift_lists drift_lists_make(const drift_allocator *allocator)
{
    return (drift_lists){.pool = drift_pool_make(allocator, sizeof(list_entry)),
                         .members = {.allocator = allocator, .label = "members of lists"},
                         .free_members = {.allocator = allocator}};
}

// Equal for draws that can be one call.
static uint64_t kind_of(const drift_draw *draw)
{
    const uint32_t parts[] = {draw->mesh.slot,
                              draw->mesh.generation,
                              draw->material.slot,
                              draw->material.generation,
                              draw->flags & ~(uint32_t)(DRIFT_DRAW_NO_FOG | DRIFT_DRAW_NO_LAMPS),
                              draw->visibility,
                              drift_mat3_determinant(draw->transform.basis) < 0};
    return drift_hash_bytes(parts, sizeof(parts), 0);
}

// Along Morton's curve, on which what is near in order is near in space.
static uint64_t place_on_curve(drift_vec3 offset, float size)
{
    const float parts[] = {offset.x, offset.y, offset.z};
    uint64_t place = 0;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const float share = parts[axis] / size;
        const uint32_t steps =
            share > 0 ? (uint32_t)(drift_min(share, 1) * ((1 << CURVE_BITS) - 1)) : 0;
        for (uint32_t bit = 0; bit < CURVE_BITS; ++bit) {
            place |= (uint64_t)(steps >> bit & 1) << (3 * bit + axis);
        }
    }
    return place;
}

// Such a draw is a batch by itself, since each is sorted or keeps its place in the order.
static bool is_blended(const drift_renderer *renderer, const drift_draw *draw)
{
    const drift_material_entry *material =
        drift_pool_find(&renderer->materials, draw->material.slot, draw->material.generation);
    return material && material->blended;
}

static void copy_in_order(drift_renderer *renderer, list_entry *list, const drift_draw *draws,
                          uint32_t count)
{
    uint64_t *keys = drift_allocate(renderer->allocator, 2 * (size_t)count, sizeof(*keys));
    drift_bounds bounds = drift_bounds_empty();
    for (uint32_t i = 0; i < count; ++i) {
        bounds = drift_bounds_include(
            bounds, drift_dvec3_difference(draws[i].transform.origin, draws->transform.origin));
    }
    const float size = drift_vec3_length(drift_bounds_size(bounds));
    for (uint32_t i = 0; i < count; ++i) {
        const drift_vec3 place =
            drift_dvec3_difference(draws[i].transform.origin, draws->transform.origin);
        const uint64_t order = is_blended(renderer, &draws[i])
                                   ? 0
                                   : place_on_curve(drift_vec3_subtract(place, bounds.min), size);
        keys[i] = order << DRIFT_KEY_INDEX_BITS | i;
    }
    drift_sort(keys, keys + count, count, DRIFT_KEY_INDEX_BITS);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t index = (uint32_t)keys[i];
        const uint64_t kind = is_blended(renderer, &draws[index]) ? 0 : kind_of(&draws[index]);
        keys[i] = kind << DRIFT_KEY_INDEX_BITS | index;
    }
    drift_sort(keys, keys + count, count, DRIFT_KEY_INDEX_BITS);
    DRIFT_ARRAY_RESIZE(renderer->allocator, &list->draws, count);
    for (uint32_t i = 0; i < count; ++i) {
        list->draws.items[i] = draws[(uint32_t)keys[i]];
        list->draws.items[i].overlay = NULL;
        list->draws.items[i].pose = NULL;
        list->draws.items[i].ambient = (drift_ambient){0};
    }
    drift_free(renderer->allocator, keys);
}

static uint32_t most_in_a_batch(const drift_renderer *renderer, const list_entry *list,
                                const drift_draw *draw)
{
    const drift_mesh_entry *mesh =
        drift_pool_find(&renderer->meshes, draw->mesh.slot, draw->mesh.generation);
    const uint32_t indices = drift_max_u32(mesh ? mesh->index_count : 0, 1);
    return is_blended(renderer, draw) ? 1
           : list->crowd.clocks       ? MOST_MEMBERS
                                      : (BATCH_INDICES - 1) / indices + 1;
}

static bool has_dials(const list_entry *list, const drift_draw *draw)
{
    return list->crowd.clocks || drift_draw_has_dials(draw);
}

static void cut_into_batches(drift_renderer *renderer, list_entry *list)
{
    const drift_draw *draws = list->draws.items;
    list->record_count = list->draws.count;
    for (uint32_t first = 0; first < list->draws.count;) {
        const uint64_t kind = kind_of(&draws[first]);
        const uint32_t most = drift_min_u32(most_in_a_batch(renderer, list, &draws[first]),
                                            list->draws.count - first);
        batch made = {first, 0, list->record_count};
        for (; made.count < most && kind_of(&draws[first + made.count]) == kind; ++made.count) {
            list->record_count += has_dials(list, &draws[first + made.count]);
        }
        DRIFT_ARRAY_PUSH(renderer->allocator, &list->batches, made);
        first += made.count;
    }
}

static drift_range take_records(drift_lists *lists, uint32_t count)
{
    drift_range records = {0};
    while (count > 0 && !drift_ranges_take(&lists->free_members, count, 1, &records)) {
        const uint32_t added = drift_max_u32(count, lists->room / 2);
        drift_ranges_give(&lists->free_members, (drift_range){lists->room, added});
        lists->room += added;
        drift_data_texture_reserve(&lists->members, (size_t)lists->room * OBJECT_TEXELS);
    }
    return records;
}

void drift_members_give(drift_renderer *renderer, drift_range *records)
{
    if (records->size > 0) {
        drift_ranges_give(&renderer->lists.free_members, *records);
    }
    *records = (drift_range){0};
}

void *drift_members_fit(drift_renderer *renderer, drift_range *records, uint64_t texels,
                        const char *what, drift_error *error)
{
    const uint64_t wanted = texels / OBJECT_TEXELS + 1;
    // Half of the texture, since it grows by half and holds others too.
    const uint64_t most =
        (uint64_t)drift_gpu_get_info(renderer->gpu).max_texture_side * DATA_WIDTH / 2;
    if (texels > most) {
        drift_fail(error, DRIFT_ERROR_LIMIT,
                   "too many %s for this GPU: they fill %llu texels, and it has room for %llu",
                   what, (unsigned long long)texels, (unsigned long long)most);
        return NULL;
    }
    if (wanted > records->size) {
        drift_members_give(renderer, records);
        *records = take_records(&renderer->lists, (uint32_t)wanted);
    }
    return drift_data_texture_edit_run(&renderer->lists.members,
                                       (uint32_t)records->offset * OBJECT_TEXELS, (uint32_t)texels);
}

static void add_showing(drift_renderer *renderer, list_entry *list)
{
    const showing made = {
        .records = take_records(&renderer->lists, list->record_count),
        .items = drift_allocate(renderer->allocator, list->batches.count, sizeof(drift_item))};
    DRIFT_ARRAY_PUSH(renderer->allocator, &list->showings, made);
}

void drift_crowd_release(drift_renderer *renderer, drift_crowd *crowd)
{
    for (uint32_t i = 0; i < crowd->meshes.count; ++i) {
        drift_mesh_destroy(renderer, crowd->meshes.items[i]);
    }
    DRIFT_ARRAY_FREE(renderer->allocator, &crowd->meshes);
    drift_free(renderer->allocator, crowd->clocks);
    drift_members_give(renderer, &crowd->clip);
}

drift_draw_list drift_crowd_list_create(drift_renderer *renderer, const drift_draw *draws,
                                        uint32_t count, const drift_crowd *crowd,
                                        drift_error *error)
{
    drift_draw_list handle = {0};
    if (count > MOST_MEMBERS) {
        drift_fail(error, DRIFT_ERROR_LIMIT, "a list has %u draws, and the limit is %d", count,
                   MOST_MEMBERS);
        return handle;
    }
    if (count > 0 && !draws) {
        drift_fail(error, DRIFT_ERROR_ARGUMENT, "a list has a count of %u, but no draws", count);
        return handle;
    }
    list_entry *list = drift_pool_add(&renderer->lists.pool, &handle.slot, &handle.generation);
    list->crowd = *crowd;
    copy_in_order(renderer, list, draws, count);
    cut_into_batches(renderer, list);
    add_showing(renderer, list);
    return handle;
}

drift_draw_list drift_draw_list_create(drift_renderer *renderer, const drift_draw *draws,
                                       uint32_t count, drift_error *error)
{
    return drift_crowd_list_create(renderer, draws, count, &(drift_crowd){0}, error);
}

// Its members' records may be another list's before the frame is drawn.
static void withdraw(drift_renderer *renderer, drift_range records)
{
    drift_objects *objects = &renderer->objects;
    for (uint32_t i = objects->slots.generations.count; i < objects->items.count; ++i) {
        drift_item *item = &objects->items.items[i];
        if (item->member_count > 0 && item->first_member - records.offset < records.size) {
            item->mesh = (drift_mesh){0};
        }
    }
    drift_ranges_give(&renderer->lists.free_members, records);
}

void drift_draw_list_destroy(drift_renderer *renderer, drift_draw_list list)
{
    list_entry *entry = drift_pool_find(&renderer->lists.pool, list.slot, list.generation);
    if (!entry) {
        return;
    }
    for (uint32_t i = 0; i < entry->showings.count; ++i) {
        if (entry->record_count > 0) {
            withdraw(renderer, entry->showings.items[i].records);
        }
        drift_free(renderer->allocator, entry->showings.items[i].items);
    }
    drift_crowd_release(renderer, &entry->crowd);
    DRIFT_ARRAY_FREE(renderer->allocator, &entry->draws);
    DRIFT_ARRAY_FREE(renderer->allocator, &entry->batches);
    DRIFT_ARRAY_FREE(renderer->allocator, &entry->showings);
    drift_pool_remove(&renderer->lists.pool, list.slot);
}

static drift_draw placed_by(const drift_renderer *renderer, drift_draw draw,
                            const drift_draw *placing)
{
    const drift_vec4 tint = placing->tint;
    draw.transform = drift_affine_multiply(&placing->transform, &draw.transform);
    draw.tint = (drift_vec4){draw.tint.x * tint.x, draw.tint.y * tint.y, draw.tint.z * tint.z,
                             draw.tint.w * tint.w};
    draw.flags |= placing->flags & DRIFT_DRAW_NO_SHADOW;
    draw.visibility = placing->visibility == 1 ? draw.visibility : placing->visibility;
    if (!drift_pool_find(&renderer->materials, draw.material.slot, draw.material.generation)) {
        draw.material = (drift_material){0};
    }
    return draw;
}

static void take_in(drift_item *whole, const drift_item *member)
{
    if (!whole->mesh.generation) {
        *whole = *member;
        return;
    }
    const drift_vec3 offset = drift_dvec3_difference(member->center, whole->center);
    const drift_bounds box =
        drift_bounds_union((drift_bounds){drift_vec3_negate(whole->half_size), whole->half_size},
                           (drift_bounds){drift_vec3_subtract(offset, member->half_size),
                                          drift_vec3_add(offset, member->half_size)});
    whole->center = drift_dvec3_offset(whole->center, drift_bounds_center(box));
    whole->half_size = drift_vec3_scale(drift_bounds_size(box), 0.5f);
    whole->signature =
        whole->signature ? drift_hash_mix(whole->signature + member->signature) | 1 : 0;
    whole->alpha_bits = whole->alpha_bits * 31 + member->alpha_bits;
    whole->triangles += member->triangles;
    whole->holed |= member->holed;
}

// Returns its rig.
static drift_ivec4 join_crowd(const drift_renderer *renderer, const drift_crowd *crowd,
                              const drift_draw *draw, drift_item *member)
{
    const drift_mesh_entry *mesh = drift_pool_at(&renderer->meshes, draw->mesh.slot);
    int32_t clock[2];
    memcpy(clock, &crowd->clocks[draw->id], sizeof(clock));
    drift_item_set_bounds(member, &draw->transform, crowd->bounds);
    member->restless = true;
    return (drift_ivec4){mesh->rig.skin, (int32_t)crowd->clip.offset * OBJECT_TEXELS, clock[0],
                         clock[1]};
}

// Writes its members' records, and returns the item that stands for them.
static drift_item place_batch(drift_renderer *renderer, const list_entry *list, const batch *each,
                              uint32_t first_record, const drift_draw *placing)
{
    drift_data_texture *members = &renderer->lists.members;
    uint32_t dials_texel = (first_record + each->first_dials) * OBJECT_TEXELS;
    drift_item whole = {0};
    for (uint32_t i = each->first; i < each->first + each->count; ++i) {
        const drift_draw draw = placed_by(renderer, list->draws.items[i], placing);
        object_record *record =
            drift_data_texture_edit(members, (first_record + i) * OBJECT_TEXELS);
        drift_item member;
        if (!drift_item_make(renderer, &draw, &member, record)) {
            *record = (object_record){0}; // which has no size
            continue;
        }
        drift_item_dials dials;
        if (has_dials(list, &draw)) {
            drift_dials_make(renderer, &draw, &member, &dials);
        }
        if (list->crowd.clocks) {
            dials.record.rig = join_crowd(renderer, &list->crowd, &draw, &member);
        }
        if (member.dialled) {
            dials.record.slots = record->cell_material.w;
            record->cell_material.w = (int32_t)(TOP_BIT | dials_texel);
            *(dial_record *)drift_data_texture_edit(members, dials_texel) = dials.record;
            dials_texel += OBJECT_TEXELS;
        }
        take_in(&whole, &member);
    }
    whole.dialled = false;
    whole.first_member = first_record + each->first;
    whole.member_count = each->count;
    return whole;
}

static bool is_current(const drift_renderer *renderer, const drift_item *item)
{
    const drift_mesh_entry *mesh =
        drift_pool_find(&renderer->meshes, item->mesh.slot, item->mesh.generation);
    return !mesh ||
           (mesh->version == item->mesh_version &&
            drift_pool_find(&renderer->materials, item->material.slot, item->material.generation));
}

static uint64_t key_of(const drift_draw *placing)
{
    const size_t unpadded = offsetof(drift_affine, basis) + sizeof(drift_mat3);
    return drift_hash_bytes(
               &placing->transform, unpadded,
               drift_hash_bytes(&placing->tint, sizeof(placing->tint),
                                (uint64_t)placing->visibility << 32 | placing->flags)) |
           1;
}

void drift_render_list(drift_renderer *renderer, drift_draw_list list, const drift_draw *placing)
{
    list_entry *entry = drift_pool_find(&renderer->lists.pool, list.slot, list.generation);
    if (!entry) {
        return;
    }
    entry->shown = entry->frame == renderer->lists.frame ? entry->shown : 0;
    entry->frame = renderer->lists.frame;
    if (entry->shown == entry->showings.count) {
        add_showing(renderer, entry);
    }
    showing *own = &entry->showings.items[entry->shown++];
    const uint64_t key = key_of(placing);
    for (uint32_t i = 0; i < entry->batches.count; ++i) {
        if (key != own->key || !is_current(renderer, &own->items[i])) {
            own->items[i] = place_batch(renderer, entry, &entry->batches.items[i],
                                        (uint32_t)own->records.offset, placing);
            const uint32_t names[] = {list.slot, list.generation, entry->shown, i};
            own->items[i].id = drift_hash_bytes(names, sizeof(names), 0);
        }
        const uint32_t index = drift_item_append(renderer);
        renderer->objects.items.items[index] = own->items[i];
    }
    own->key = key;
}

void drift_batch_follow_material(drift_renderer *renderer, const drift_item *item)
{
    drift_data_texture *members = &renderer->lists.members;
    for (uint32_t i = item->first_member; i < item->first_member + item->member_count; ++i) {
        object_record *record = drift_data_texture_edit(members, i * OBJECT_TEXELS);
        int32_t *slots = &record->cell_material.w;
        if ((uint32_t)*slots & TOP_BIT) {
            dial_record *dials = drift_data_texture_edit(members, (uint32_t)*slots & ~TOP_BIT);
            slots = &dials->slots;
        }
        *slots = drift_item_slots(item);
    }
}

bool drift_lists_upload(drift_renderer *renderer, drift_error *error)
{
    drift_lists *lists = &renderer->lists;
    if (!drift_data_texture_upload(&lists->members, renderer->gpu, error)) {
        return false;
    }
    if (lists->counted == lists->room) {
        return true;
    }
    uint32_t *counts = drift_allocate(renderer->allocator, lists->room, sizeof(*counts));
    for (uint32_t i = 0; i < lists->room; ++i) {
        counts[i] = TOP_BIT | i;
    }
    const drift_gpu_buffer_desc desc = {"members of lists", lists->room * sizeof(*counts),
                                        DRIFT_BUFFER_VERTEX, counts};
    drift_gpu_buffer_destroy(renderer->gpu, lists->counts);
    lists->counts = drift_gpu_buffer_create(renderer->gpu, &desc, error);
    lists->counted = lists->counts.generation ? lists->room : 0;
    drift_free(renderer->allocator, counts);
    return lists->counts.generation;
}

void drift_lists_release(drift_renderer *renderer)
{
    drift_lists *lists = &renderer->lists;
    for (uint32_t slot = 0; slot < lists->pool.generations.count; ++slot) {
        drift_draw_list_destroy(renderer,
                                (drift_draw_list){slot, lists->pool.generations.items[slot]});
    }
    drift_pool_release(&lists->pool);
}

void drift_members_release(drift_renderer *renderer)
{
    drift_lists *lists = &renderer->lists;
    drift_ranges_release(&lists->free_members);
    drift_data_texture_release(&lists->members, renderer->gpu);
    drift_gpu_buffer_destroy(renderer->gpu, lists->counts);
}
