// Parents and their children.
#include "sim/entities/core.h"

#include <string.h>

static const drift_field fields[] = {
    {DRIFT_FIELD(drift_parent, entity, ENTITY), .help = "The parent"},
    {DRIFT_FIELD(drift_parent, carries, BOOL), .initial = {1},
     .help = "Whether the transform is within the parent's. A body or a character starts there, "
             "and then moves by itself"},
};
const drift_schema drift_parent_schema =
    DRIFT_SCHEMA("parent", drift_parent, fields,
                 "A child moves with its parent, and is parked and destroyed with it.");

drift_parent drift_parent_defaults(void)
{
    return (drift_parent){.carries = true};
}

drift_parent drift_parent_of(const drift_entity_core *core, drift_entity child)
{
    drift_parent parent = {0};
    const uint32_t row = drift_table_row(core->parents, child);
    if (row != DRIFT_NO_ROW) {
        drift_table_read(core->parents, row, &parent);
    }
    return drift_core_alive(core, parent.entity) ? parent : (drift_parent){0};
}

drift_entity drift_entity_parent(const drift_entities *entities, drift_entity child)
{
    return drift_parent_of(entities->core, child).entity;
}

static drift_entity child_from(const drift_entity_core *core, drift_entity parent, uint32_t link)
{
    for (; link != 0; link = core->kin.items[link - 1].next) {
        const drift_entity child = drift_slot_entity(core, link - 1);
        if (drift_entity_equal(drift_parent_of(core, child).entity, parent)) {
            return child;
        }
    }
    return (drift_entity){0};
}

drift_entity drift_entity_first_child(const drift_entities *entities, drift_entity parent)
{
    const drift_entity_core *core = entities->core;
    return parent.generation && parent.slot < core->kin.count
               ? child_from(core, parent, core->kin.items[parent.slot].first_child)
               : (drift_entity){0};
}

drift_entity drift_entity_next_sibling(const drift_entities *entities, drift_entity child)
{
    const drift_entity_core *core = entities->core;
    const drift_entity parent = drift_parent_of(core, child).entity;
    return parent.generation ? child_from(core, parent, core->kin.items[child.slot].next) : parent;
}

static uint32_t generations_from(const drift_entity_core *core, drift_entity entity)
{
    uint32_t below = 0;
    for (drift_entity child = drift_entity_first_child(&core->root, entity); child.generation;
         child = drift_entity_next_sibling(&core->root, child)) {
        below = drift_max_u32(below, generations_from(core, child));
    }
    return below + 1;
}

bool drift_check_parent(const drift_entity_core *core, drift_entity child, drift_entity parent,
                        drift_error *error)
{
    if (parent.generation && !drift_core_alive(core, parent)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "parent.entity has been destroyed");
    }
    if (drift_entity_equal(parent, drift_parent_of(core, child).entity)) {
        return true;
    }
    uint32_t above = 0;
    for (drift_entity each = parent; each.generation; each = drift_parent_of(core, each).entity) {
        if (drift_entity_equal(each, child)) {
            return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                              "parent.entity is \"%s\", which would make \"%s\" its own ancestor",
                              drift_entity_name(&core->root, parent),
                              drift_entity_name(&core->root, child));
        }
        ++above;
    }
    return above + generations_from(core, child) <= DRIFT_MAX_FAMILY_DEPTH ||
           drift_fail(error, DRIFT_ERROR_LIMIT,
                      "parents are nested more than %d deep, which is the limit",
                      DRIFT_MAX_FAMILY_DEPTH);
}

// The links that lead to a listed slot: from the one before it, and from the one after.
static uint32_t *link_from_before(drift_kin *kin, const drift_kin *own)
{
    return own->previous ? &kin[own->previous - 1].next : &kin[own->listed_under - 1].first_child;
}

static uint32_t *link_from_after(drift_kin *kin, const drift_kin *own)
{
    return own->next ? &kin[own->next - 1].previous : &kin[own->listed_under - 1].last_child;
}

static void unlist(drift_kin *kin, uint32_t slot)
{
    drift_kin *own = &kin[slot];
    if (own->listed_under != 0) {
        *link_from_before(kin, own) = own->next;
        *link_from_after(kin, own) = own->previous;
        own->listed_under = 0;
    }
}

// In the order of slots, so that the order is the same however the cache was built.
static void list(drift_kin *kin, uint32_t slot, uint32_t parent_slot)
{
    drift_kin *own = &kin[slot];
    const drift_kin *parent = &kin[parent_slot];
    own->listed_under = parent_slot + 1;
    own->previous = parent->first_child > slot ? 0 : parent->last_child;
    while (own->previous > slot) {
        own->previous = kin[own->previous - 1].previous;
    }
    own->next = *link_from_before(kin, own);
    *link_from_before(kin, own) = slot + 1;
    *link_from_after(kin, own) = slot + 1;
}

void drift_relist_child(drift_entity_core *core, drift_entity child)
{
    if (core->kin.count < core->slots->capacity) {
        DRIFT_ARRAY_RESIZE(core->allocator, &core->kin, core->slots->capacity);
    }
    const drift_entity parent = drift_parent_of(core, child).entity;
    if (parent.generation && core->kin.items[child.slot].listed_under == parent.slot + 1) {
        return;
    }
    unlist(core->kin.items, child.slot);
    if (parent.generation) {
        list(core->kin.items, child.slot, parent.slot);
    }
}

// Slot by slot, each child goes at the end of its list.
static void relist_all(drift_entity_core *core)
{
    if (core->kin.count > 0) {
        memset(core->kin.items, 0, core->kin.count * sizeof(drift_kin));
    }
    for (uint32_t slot = 0; slot < core->slots->count; ++slot) {
        const drift_entity entity = drift_slot_entity(core, slot);
        if (drift_table_row(core->parents, entity) != DRIFT_NO_ROW) {
            drift_relist_child(core, entity);
        }
    }
}

void drift_family_restored(drift_entity_core *core)
{
    const uint32_t longest_mended_run = 4096;
    const drift_table *table = core->parents;
    const drift_state_array *const arrays[] = {table->owners, table->columns[0]};
    for (uint32_t i = 0; i < DRIFT_COUNT(arrays); ++i) {
        for (uint32_t first = 0, end = 0; drift_state_next_restored(arrays[i], &first, &end);) {
            if (end - first > longest_mended_run) {
                relist_all(core);
                return;
            }
            for (uint32_t row = first; row < end && row < table->owners->count; ++row) {
                drift_relist_child(core, drift_table_owner(table, row));
            }
        }
    }
}

bool drift_entity_set_parent(drift_entities *entities, drift_entity child, drift_entity parent,
                             drift_error *error)
{
    drift_entity_core *core = entities->core;
    if (!drift_table_use(entities, &drift_transform_schema, DRIFT_RIGHT_WRITE)) {
        return drift_refuse_for_system(entities, error);
    }
    const drift_transform place = drift_world_transform_of(core, child);
    const drift_transform frame = drift_world_transform_of(core, parent);
    const drift_transform within =
        parent.generation ? drift_transform_within(&frame, &place) : place;
    // Checked first, so that a refusal changes nothing.
    return drift_schema_check(&drift_transform_schema, &within, error) &&
           drift_entity_set(entities, child, &drift_parent_schema, &(drift_parent){parent, true},
                            error) &&
           drift_entity_set(entities, child, &drift_transform_schema, &within, error);
}
