// Holds a system to what it declared.
#include "sim/entities/core.h"

drift_table *drift_table_use(const drift_entities *entities, const drift_schema *schema,
                             drift_right right)
{
    drift_table *table = drift_table_find(entities->core, schema);
    drift_access *access = entities->access;
    if (!table || !access || !access->rights) {
        return table;
    }
    const drift_right held = drift_right_to(entities, table);
    if (held < right && !access->failed) {
        const char *list = right == DRIFT_RIGHT_WRITE ? "writes" : "reads";
        access->failed = true;
        drift_fail(&access->failure, DRIFT_ERROR_ARGUMENT, "it %s %s, which is not among its `%s`",
                   list, schema->name, list);
    }
    return held < right || (access->failed && right == DRIFT_RIGHT_WRITE) ? NULL : table;
}

bool drift_may_restructure(const drift_entities *entities, const char *deed)
{
    drift_access *access = entities->access;
    if (access && !access->alone && !access->failed) {
        access->failed = true;
        drift_fail(&access->failure, DRIFT_ERROR_ARGUMENT, "to %s, it must set `alone`", deed);
    }
    return !drift_view_has_failed(entities);
}

bool drift_entities_check_alone(const drift_entities *entities, const char *deed,
                                drift_error *error)
{
    return !entities->core->shared ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "to %s, a system must set `alone`", deed);
}

// The schedule reports the failure, so a caller that gave no error need not hear of it twice.
bool drift_refuse_for_system(const drift_entities *entities, drift_error *error)
{
    if (error) {
        *error = entities->access->failure;
    }
    return false;
}

void drift_view_release(drift_entities *entities)
{
    const drift_allocator *allocator = entities->core->allocator;
    for (uint32_t i = 0; i < entities->indexes.count; ++i) {
        drift_point_index_destroy(allocator, entities->indexes.items[i]);
    }
    DRIFT_ARRAY_FREE(allocator, &entities->indexes);
}
