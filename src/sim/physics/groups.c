// Bodies that come and go together, such as the colliders of one cell of a streamed world.
#include "sim/physics/body.h"

bool drift_world_add_group(drift_world *world, uint64_t group, const drift_body_desc *descs,
                           uint32_t count, drift_body *bodies, drift_error *error)
{
    for (uint32_t index = 0; index < count; index++) {
        drift_error cause;
        if (!drift_body_check(&descs[index], &cause)) {
            return drift_fail(error, cause.code, "body %u of the group: %s", index, cause.message);
        }
    }
    for (uint32_t index = 0; index < count; index++) {
        const drift_body body = drift_body_create(world, &descs[index], NULL);
        *(drift_group_member *)drift_state_push(world->arrays.members) =
            (drift_group_member){group, body};
        if (bodies) {
            bodies[index] = body;
        }
    }
    return true;
}

uint32_t drift_world_remove_group(drift_world *world, uint64_t group)
{
    drift_state_array *members = world->arrays.members;
    uint32_t removed = 0;
    // From the end, so that the row that fills each gap has already been seen.
    for (uint32_t row = members->count; row-- > 0;) {
        const drift_group_member *member = drift_state_read(members, row);
        if (member->group == group) {
            removed += drift_body_alive(world, member->body);
            drift_body_destroy(world, member->body);
            drift_state_swap_remove(members, row);
        }
    }
    return removed;
}
