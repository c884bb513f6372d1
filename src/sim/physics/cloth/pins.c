// Pins, and the tethers that keep a sheet from sagging away from them.
#include "sim/physics/cloth/sheet.h"
#include "sim/physics/guard.h"

enum {
    SWEEPS_A_TICK = 32
};

static drift_sheet_anchor *edit_anchor(drift_cloths *cloths, uint32_t slot, uint32_t point,
                                       bool held)
{
    drift_sheet *sheet = drift_state_edit(cloths->sheets, slot);
    drift_sheet_anchor *anchor =
        drift_state_edit(cloths->runs[DRIFT_RUN_ANCHORS], sheet->first[DRIFT_RUN_ANCHORS] + point);
    if (held != (anchor->held_by != DRIFT_HELD_BY_NOTHING)) {
        sheet->tethering = DRIFT_TETHERS_STALE;
    }
    return anchor;
}

bool drift_holder_pose(const drift_cloths *cloths, const drift_sheet_anchor *anchor,
                       drift_dvec3 *position, drift_quat *rotation)
{
    *position = (drift_dvec3){0};
    *rotation = drift_quat_identity();
    if (anchor->held_by == DRIFT_HELD_BY_BODY) {
        const drift_body body = {(uint32_t)(anchor->holder >> 32), (uint32_t)anchor->holder};
        *position = drift_body_position(cloths->world, body);
        *rotation = drift_body_rotation(cloths->world, body);
        return drift_body_alive(cloths->world, body);
    }
    return anchor->held_by == DRIFT_HELD_BY_WORLD ||
           (cloths->locate && cloths->locate(cloths->user, anchor->holder, position, rotation) &&
            drift_is_far_within(*position, DRIFT_PHYSICS_MAX_POSITION) &&
            drift_guard_is_rotation(*rotation));
}

static bool check_vertex(const drift_sheet *sheet, uint32_t vertex, drift_error *error)
{
    return !sheet || vertex < sheet->count[DRIFT_RUN_VERTICES] ||
           drift_fail(error, DRIFT_ERROR_ARGUMENT, "there is no vertex %u in a cloth of %u", vertex,
                      sheet->count[DRIFT_RUN_VERTICES]);
}

bool drift_cloth_pin(drift_cloths *cloths, drift_cloth cloth, const drift_pin *pin,
                     drift_error *error)
{
    const drift_sheet *sheet = drift_sheet_find(cloths, cloth);
    if (!check_vertex(sheet, pin->vertex, error)) {
        return false;
    }
    if (!drift_is_far_within(pin->position, DRIFT_PHYSICS_MAX_POSITION)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "pin.position must be finite, and within %g m",
                          DRIFT_PHYSICS_MAX_POSITION);
    }
    const bool on_body = pin->body.generation;
    const drift_sheet_anchor wanted = {
        .holder = on_body ? (uint64_t)pin->body.slot << 32 | pin->body.generation : pin->carrier,
        .held_by = on_body        ? DRIFT_HELD_BY_BODY
                   : pin->carrier ? DRIFT_HELD_BY_CARRIER
                                  : DRIFT_HELD_BY_WORLD};
    drift_dvec3 position;
    drift_quat rotation;
    if (!drift_holder_pose(cloths, &wanted, &position, &rotation)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "the pin's %s is gone, or is out of range",
                          on_body ? "body" : "carrier");
    }
    if (sheet) {
        drift_sheet_anchor *anchor = edit_anchor(
            cloths, cloth.slot, drift_point_of_vertex(cloths, sheet, pin->vertex), true);
        const drift_vec3 arm = drift_quat_rotate(drift_quat_inverse(rotation),
                                                 drift_dvec3_difference(pin->position, position));
        anchor->pin = wanted.holder ? drift_dvec3_from(arm) : pin->position;
        anchor->holder = wanted.holder;
        anchor->held_by = wanted.held_by;
    }
    return true;
}

void drift_anchor_release(drift_cloths *cloths, uint32_t slot, uint32_t point)
{
    edit_anchor(cloths, slot, point, false)->held_by = DRIFT_HELD_BY_NOTHING;
}

bool drift_cloth_release(drift_cloths *cloths, drift_cloth cloth, uint32_t vertex,
                         drift_error *error)
{
    const drift_sheet *sheet = drift_sheet_find(cloths, cloth);
    const bool sound = check_vertex(sheet, vertex, error);
    if (sound && sheet) {
        drift_anchor_release(cloths, cloth.slot, drift_point_of_vertex(cloths, sheet, vertex));
    }
    return sound;
}

static bool shorten(drift_sheet_anchor *anchor, const drift_sheet_anchor *by_way_of, float length)
{
    const float total = by_way_of->tether_length + length;
    const bool shorter = total < anchor->tether_length;
    if (shorter) {
        anchor->tether_length = total;
        anchor->tether = by_way_of->tether;
    }
    return shorter;
}

// A tether is never too short on the way, so a large sheet can take several ticks over this.
void drift_find_tethers(drift_cloths *cloths, drift_sheet *sheet)
{
    drift_sheet_anchor *anchors = drift_run_edit(cloths, sheet, DRIFT_RUN_ANCHORS);
    for (uint32_t i = 0;
         sheet->tethering == DRIFT_TETHERS_STALE && i < sheet->count[DRIFT_RUN_ANCHORS]; i++) {
        anchors[i].tether = (uint16_t)i;
        anchors[i].tether_length = anchors[i].held_by ? 0 : FLT_MAX;
    }
    const drift_sheet_link *links = drift_run_read(cloths, sheet, DRIFT_RUN_LINKS);
    bool changed = true;
    for (uint32_t sweep = 0; changed && sweep < SWEEPS_A_TICK; sweep++) {
        changed = false;
        for (uint32_t i = 0; i < sheet->count[DRIFT_RUN_LINKS]; i++) {
            drift_sheet_anchor *a = &anchors[links[i].points[0]];
            drift_sheet_anchor *b = &anchors[links[i].points[1]];
            changed |= shorten(a, b, links[i].length) || shorten(b, a, links[i].length);
        }
    }
    sheet->tethering = changed ? DRIFT_TETHERS_SHORTENING : DRIFT_TETHERS_FOUND;
}
