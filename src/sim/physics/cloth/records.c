// The sheets' arrays: their layout, and the check of those that came from a file.
#include "sim/physics/cloth/sheet.h"
#include "sim/physics/guard.h"

#define SHEET(member) DRIFT_STATE_FIELD(drift_sheet, member)
static const drift_state_field sheet_layout[] = {
    SHEET(origin), SHEET(air),  SHEET(generation), SHEET(first),     SHEET(count),
    SHEET(fabric), SHEET(wind), SHEET(gusts),      SHEET(tethering), SHEET(unused)};
#define POINT(member) DRIFT_STATE_FIELD(drift_sheet_point, member)
static const drift_state_field point_layout[] = {POINT(position), POINT(velocity), POINT(before)};
#define ANCHOR(member) DRIFT_STATE_FIELD(drift_sheet_anchor, member)
static const drift_state_field anchor_layout[] = {
    ANCHOR(pin),           ANCHOR(holder), ANCHOR(rest),   ANCHOR(area),
    ANCHOR(tether_length), ANCHOR(tether), ANCHOR(held_by)};
#define TRIANGLE(member) DRIFT_STATE_FIELD(drift_sheet_triangle, member)
static const drift_state_field triangle_layout[] = {TRIANGLE(points), TRIANGLE(unused),
                                                    TRIANGLE(area)};
#define LINK(member) DRIFT_STATE_FIELD(drift_sheet_link, member)
static const drift_state_field link_layout[] = {LINK(points), LINK(length), LINK(give)};
#define HINGE(member) DRIFT_STATE_FIELD(drift_sheet_hinge, member)
static const drift_state_field hinge_layout[] = {HINGE(points), HINGE(shares), HINGE(gap),
                                                 HINGE(give)};

static const struct {
    const char *name;
    const drift_state_field *layout;
    uint32_t field_count, size;
    uint32_t points; // that each record begins with
} runs[DRIFT_RUN_KINDS] = {
    {"cloth.points", point_layout, DRIFT_COUNT(point_layout), sizeof(drift_sheet_point), 0},
    {"cloth.anchors", anchor_layout, DRIFT_COUNT(anchor_layout), sizeof(drift_sheet_anchor), 0},
    {"cloth.vertices", NULL, 0, sizeof(uint16_t), 1},
    {"cloth.triangles", triangle_layout, DRIFT_COUNT(triangle_layout), sizeof(drift_sheet_triangle),
     3},
    {"cloth.links", link_layout, DRIFT_COUNT(link_layout), sizeof(drift_sheet_link), 2},
    {"cloth.hinges", hinge_layout, DRIFT_COUNT(hinge_layout), sizeof(drift_sheet_hinge), 4},
};

void drift_cloths_register(drift_cloths *cloths)
{
    drift_state *state = cloths->world->state;
    cloths->sheets = DRIFT_STATE_REGISTER(state, "cloth.sheets", drift_sheet, sheet_layout);
    for (uint32_t kind = 0; kind < DRIFT_RUN_KINDS; kind++) {
        cloths->runs[kind] = drift_state_register(state, runs[kind].name, runs[kind].size,
                                                  runs[kind].layout, runs[kind].field_count);
    }
}

static bool between(float value, float least, float most)
{
    return value >= least && value <= most;
}

static bool has_sound_numbers(drift_run_kind kind, const void *record, uint32_t row,
                              uint32_t points)
{
    const drift_sheet_point *point = record;
    const drift_sheet_anchor *anchor = record;
    const drift_sheet_link *link = record;
    const drift_sheet_hinge *hinge = record;
    const float reach = DRIFT_SHEET_REACH;
    switch (kind) {
    case DRIFT_RUN_POINTS:
        return drift_is_within(point->position, reach) && drift_is_within(point->before, reach) &&
               drift_is_within(point->velocity, (float)DRIFT_CLOTH_MAX_SPEED);
    case DRIFT_RUN_ANCHORS:
        return drift_is_far_within(anchor->pin, 4 * DRIFT_GUARD_POSITION) &&
               drift_is_within(anchor->rest, reach) &&
               between(anchor->area, DRIFT_SHEET_MIN_AREA, FLT_MAX) &&
               between(anchor->tether_length, 0, FLT_MAX) && anchor->tether < points &&
               anchor->held_by <= DRIFT_HELD_BY_CARRIER;
    case DRIFT_RUN_VERTICES:
        return *(const uint16_t *)record <= row;
    case DRIFT_RUN_TRIANGLES:
        return between(((const drift_sheet_triangle *)record)->area, 0, reach * reach);
    case DRIFT_RUN_LINKS:
        return between(link->length, 0, reach) && between(link->give, 0, FLT_MAX);
    default:
        return drift_is_within(drift_vec3_make(hinge->shares[0], hinge->shares[1], 0),
                               DRIFT_HINGE_MAX_SHARE) &&
               between(hinge->gap, 0, 4 * DRIFT_HINGE_MAX_SHARE * reach) &&
               between(hinge->give, 0, FLT_MAX);
    }
}

static bool refuse(drift_error *error, const char *array, uint32_t row)
{
    return drift_fail(error, DRIFT_ERROR_FORMAT, "%s[%u] is impossible", array, row);
}

static bool check_run(const drift_cloths *cloths, const drift_sheet *sheet, drift_run_kind kind,
                      drift_error *error)
{
    const uint32_t points = sheet->count[DRIFT_RUN_POINTS];
    for (uint32_t row = 0; row < sheet->count[kind]; row++) {
        const void *record = drift_state_read(cloths->runs[kind], sheet->first[kind] + row);
        bool sound = has_sound_numbers(kind, record, row, points);
        for (uint32_t i = 0; i < runs[kind].points; i++) {
            sound = sound && ((const uint16_t *)record)[i] < points;
        }
        if (!sound) {
            return refuse(error, runs[kind].name, sheet->first[kind] + row);
        }
    }
    return true;
}

static bool sheet_is_sound(const drift_sheet *sheet)
{
    const uint32_t points = sheet->count[DRIFT_RUN_POINTS];
    const uint32_t vertices = sheet->count[DRIFT_RUN_VERTICES];
    drift_error ignored;
    const bool lives = sheet->generation & 1;
    return lives == (points > 0) && points == sheet->count[DRIFT_RUN_ANCHORS] &&
           points <= vertices && vertices <= DRIFT_CLOTH_MAX_VERTICES &&
           drift_is_far_within(sheet->origin, DRIFT_GUARD_POSITION) &&
           drift_is_far_within(sheet->air, DRIFT_AIR_REACH) &&
           drift_is_within(sheet->wind, DRIFT_MAX_WIND) && between(sheet->gusts, 0, 1) &&
           sheet->tethering <= DRIFT_TETHERS_STALE &&
           (!lives || drift_schema_check(&drift_fabric_schema, &sheet->fabric, &ignored));
}

bool drift_cloths_guard(void *user, drift_error *error)
{
    const drift_cloths *cloths = user;
    uint32_t next[DRIFT_RUN_KINDS] = {0};
    for (uint32_t slot = 0; slot < cloths->sheets->count; slot++) {
        const drift_sheet *sheet = drift_state_read(cloths->sheets, slot);
        for (drift_run_kind kind = 0; kind < DRIFT_RUN_KINDS; kind++) {
            if (!sheet_is_sound(sheet) || sheet->first[kind] != next[kind] ||
                sheet->count[kind] > cloths->runs[kind]->count - next[kind]) {
                return refuse(error, "cloth.sheets", slot);
            }
            if (!check_run(cloths, sheet, kind, error)) {
                return false;
            }
            next[kind] += sheet->count[kind];
        }
    }
    for (uint32_t kind = 0; kind < DRIFT_RUN_KINDS; kind++) {
        if (next[kind] != cloths->runs[kind]->count) {
            return refuse(error, runs[kind].name, next[kind]);
        }
    }
    return true;
}
