// The last step's contacts and sensors: as events, and as a list to index.
#include "game/scripting/bindings/physics.h"

enum {
    EXIT = 2, // as ContactKind has them
    KINDS,
};

static drift_script_value entity_value(uint64_t user)
{
    return drift_script_entity(drift_entity_from_number(user));
}

static void emit_breaks(drift_game *game, const drift_world *world)
{
    uint32_t count;
    const drift_break_event *breaks = drift_world_breaks(world, &count);
    for (uint32_t i = 0; i < count; ++i) {
        const drift_script_value fields[] = {entity_value(breaks[i].user),
                                             drift_vector_value(breaks[i].force),
                                             drift_vector_value(breaks[i].torque)};
        drift_scripting_emit(game, "drift/physics::Broke", fields, DRIFT_COUNT(fields));
    }
}

// A handler may change the world, but its events last until the next step.
void drift_emit_contacts(drift_game *game)
{
    const drift_world *world = drift_game_world(game);
    for (int entering = 0; world && entering < 2; ++entering) {
        uint32_t count;
        const drift_sensor_event *visits =
            (entering ? drift_world_sensor_enters : drift_world_sensor_exits)(world, &count);
        for (uint32_t i = 0; i < count; ++i) {
            const drift_script_value fields[] = {entity_value(visits[i].sensor_user),
                                                 entity_value(visits[i].visitor_user)};
            drift_scripting_emit(game,
                                 entering ? "drift/physics::Entered" : "drift/physics::Exited",
                                 fields, DRIFT_COUNT(fields));
        }
        const drift_contact_event *contacts =
            (entering ? drift_world_contact_enters : drift_world_contact_exits)(world, &count);
        for (const drift_contact_event *each = contacts; count > 0; ++each, --count) {
            const drift_script_value fields[] = {
                entity_value(each->body_user), entity_value(each->other_user),
                drift_point_value(each->point), drift_vector_value(each->normal),
                drift_script_number(each->impulse)};
            drift_scripting_emit(game,
                                 entering ? "drift/physics::Touched" : "drift/physics::Parted",
                                 fields, entering ? DRIFT_COUNT(fields) : 2);
        }
    }
    if (world) {
        emit_breaks(game, world);
    }
}

typedef struct listed {
    uint32_t total, kind;
    uint64_t users[2];
} listed;

static listed find(const drift_world *world, double index)
{
    static const drift_contact_event *(*const contacts[KINDS])(const drift_world *, uint32_t *) = {
        drift_world_contact_enters, drift_world_contact_stays, drift_world_contact_exits};
    static const drift_sensor_event *(*const visits[KINDS])(const drift_world *, uint32_t *) = {
        drift_world_sensor_enters, drift_world_sensor_stays, drift_world_sensor_exits};
    listed found = {.kind = KINDS};
    for (uint32_t kind = 0; world && kind < KINDS; ++kind) {
        uint32_t count;
        const drift_contact_event *contact = contacts[kind](world, &count);
        if (index >= found.total && index < found.total + count) {
            contact += (uint32_t)index - found.total;
            found = (listed){found.total, kind, {contact->body_user, contact->other_user}};
        }
        found.total += count;
        const drift_sensor_event *visit = visits[kind](world, &count);
        if (index >= found.total && index < found.total + count) {
            visit += (uint32_t)index - found.total;
            found = (listed){found.total, kind, {visit->sensor_user, visit->visitor_user}};
        }
        found.total += count;
    }
    return found;
}

// Before the first step of a tick they are whatever a restore has left, which is no state.
static const drift_world *stepped_world(const drift_script_call *call)
{
    return drift_in_frame_realm(call) || drift_scripting_of(call->host)->ticking
               ? drift_game_world(call->host)
               : NULL;
}

bool drift_call_contact_count(drift_script_call *call)
{
    call->result.number = find(stepped_world(call), -1).total;
    return true;
}

bool drift_call_contact_kind(drift_script_call *call)
{
    const listed found = find(stepped_world(call), call->arguments[1].number);
    call->result.number = found.kind;
    return found.kind < KINDS || drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                                            "the index is %g, but there are %u contacts",
                                            call->arguments[1].number, found.total);
}

// Returns how many, and lists them unless `items` is NULL.
static uint32_t list_partners(const drift_world *world, uint64_t user, uint32_t total,
                              drift_script_value *items)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < total; ++index) {
        const listed found = find(world, index);
        if (found.kind != EXIT && found.users[0] == user) {
            if (items) {
                items[count] = entity_value(found.users[1]);
            }
            ++count;
        }
    }
    return count;
}

bool drift_call_touching(drift_script_call *call)
{
    const drift_world *world = stepped_world(call);
    const uint64_t user = drift_entity_to_number(call->arguments[0].entity);
    const uint32_t total = find(world, -1).total;
    const uint32_t count = list_partners(world, user, total, NULL);
    list_partners(world, user, total, drift_script_give_items(call, count));
    return drs_spend(call->scripts, (uint64_t)total * KINDS);
}

static bool give_body(drift_script_call *call, bool higher)
{
    const listed found = find(stepped_world(call), call->arguments[1].number);
    const double first = drift_body_number(call->host, found.users[0]);
    const double second = drift_body_number(call->host, found.users[1]);
    call->result.number = (first > second) == higher ? first : second;
    return true;
}

bool drift_call_contact_a(drift_script_call *call)
{
    return give_body(call, false);
}

bool drift_call_contact_b(drift_script_call *call)
{
    return give_body(call, true);
}
