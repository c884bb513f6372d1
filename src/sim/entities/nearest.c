// The entities nearest to a point, through a tree of boxes that is only a cache.
//
// Points are split at the median, so the tree needs no links: node n has children 2n and 2n + 1.
// One that moves stays where it is in the tree and stretches the boxes above it, and a newcomer
// waits in a short list, until there are enough of either to be worth fitting every box again. The
// points are split afresh only when the boxes have grown loose.
#include "sim/entities/core.h"

#define MOST_LOOSENESS 2.0

enum {
    AXES = 3,
    LEAF_POINTS = 8,
    MOST_NEWCOMERS = 64,
    MOST_FITS = 64, // between splits, in case one far point hides how loose the rest are
};

typedef struct point {
    double at[AXES];
    drift_entity entity;
} point;

typedef struct box {
    double low[AXES], high[AXES];
} box;

typedef struct drift_point_index {
    const drift_table *table;  // whose owners it holds
    DRIFT_ARRAY(point) points; // the tree's, and then the newcomers
    DRIFT_ARRAY(box) boxes;
    DRIFT_ARRAY(uint32_t) places; // by slot; true only if that point agrees
    uint32_t tree_count, stretches, fits;
    double snug_size; // of the leaves, when the points were last split
    uint64_t moves_seen;
} point_index;

typedef struct span {
    uint32_t node, first, end;
} span;

typedef struct seeker {
    const point_index *index;
    const drift_table *transforms, *barred;
    drift_entity ignore;
    double at[AXES];
    double reach; // squared, as the distances are until the end
    drift_neighbor *found;
    uint32_t count, capacity;
} seeker;

void drift_point_index_destroy(const drift_allocator *allocator, point_index *index)
{
    DRIFT_ARRAY_FREE(allocator, &index->points);
    DRIFT_ARRAY_FREE(allocator, &index->boxes);
    DRIFT_ARRAY_FREE(allocator, &index->places);
    drift_free(allocator, index);
}

static bool is_leaf(span of)
{
    return of.end - of.first <= LEAF_POINTS;
}

static span half_of(span whole, bool upper)
{
    const uint32_t middle = whole.first + (whole.end - whole.first) / 2;
    return upper ? (span){2 * whole.node + 1, middle, whole.end}
                 : (span){2 * whole.node, whole.first, middle};
}

static void stretch(box *bounds, const double *to)
{
    for (int axis = 0; axis < AXES; ++axis) {
        bounds->low[axis] = to[axis] < bounds->low[axis] ? to[axis] : bounds->low[axis];
        bounds->high[axis] = to[axis] > bounds->high[axis] ? to[axis] : bounds->high[axis];
    }
}

// Hoare's selection: leaves no point before `middle` further along the axis than any from there on.
static void split(point *points, int64_t low, int64_t high, int64_t middle, int axis)
{
    while (low < high) {
        const uint64_t chance = drift_hash_mix((uint64_t)(low + 2 * high));
        const double pivot = points[low + (int64_t)(chance % (uint64_t)(high - low + 1))].at[axis];
        int64_t left = low;
        int64_t right = high;
        while (left <= right) {
            while (points[left].at[axis] < pivot) {
                ++left;
            }
            while (points[right].at[axis] > pivot) {
                --right;
            }
            if (left <= right) {
                const point held = points[left];
                points[left++] = points[right];
                points[right--] = held;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
}

static box box_round(const point_index *index, span of)
{
    box bounds = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}};
    for (uint32_t i = of.first; i < of.end; ++i) {
        stretch(&bounds, index->points.items[i].at);
    }
    return bounds;
}

static double length_along(const box *bounds, int axis)
{
    return bounds->high[axis] > bounds->low[axis] ? bounds->high[axis] - bounds->low[axis] : 0;
}

static void arrange(point_index *index, span of)
{
    if (is_leaf(of)) {
        for (uint32_t i = of.first; i < of.end; ++i) {
            index->places.items[index->points.items[i].entity.slot] = i;
        }
        return;
    }
    const box bounds = box_round(index, of);
    int longest = 0;
    for (int axis = 1; axis < AXES; ++axis) {
        longest = length_along(&bounds, axis) > length_along(&bounds, longest) ? axis : longest;
    }
    split(index->points.items, of.first, of.end - 1, half_of(of, true).first, longest);
    arrange(index, half_of(of, false));
    arrange(index, half_of(of, true));
}

// Returns the sum of the leaves' sides.
static double fit(point_index *index, span of)
{
    box *boxes = index->boxes.items;
    box *bounds = &boxes[of.node];
    if (is_leaf(of)) {
        *bounds = box_round(index, of);
        return length_along(bounds, 0) + length_along(bounds, 1) + length_along(bounds, 2);
    }
    const span lower = half_of(of, false);
    const span upper = half_of(of, true);
    double size = fit(index, lower);
    size += fit(index, upper);
    *bounds = boxes[lower.node];
    stretch(bounds, boxes[upper.node].low);
    stretch(bounds, boxes[upper.node].high);
    return size;
}

static bool belongs(const point_index *index, drift_entity entity)
{
    return drift_table_row(index->table, entity) < index->table->active;
}

// Gives the entity's point its position, adding one if there is none, and returns its place.
static uint32_t update_point(const drift_entity_core *core, point_index *index, drift_entity entity)
{
    uint32_t *place = &index->places.items[entity.slot];
    if (*place >= index->points.count || index->points.items[*place].entity.slot != entity.slot) {
        *place = index->points.count++;
    }
    const drift_dvec3 at = drift_world_position_of(core, entity);
    index->points.items[*place] = (point){{at.x, at.y, at.z}, entity};
    return *place;
}

static void drop_leavers(point_index *index)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < index->points.count; ++i) {
        const point each = index->points.items[i];
        if (belongs(index, each.entity)) {
            index->places.items[each.entity.slot] = kept;
            index->points.items[kept++] = each;
        }
    }
    index->points.count = kept;
}

static void refresh(const drift_entity_core *core, point_index *index)
{
    const uint32_t room = index->table->owners->capacity;
    DRIFT_ARRAY_RESERVE(core->allocator, &index->points, room + MOST_NEWCOMERS);
    DRIFT_ARRAY_RESERVE(core->allocator, &index->boxes, 4 * (room / LEAF_POINTS + 1));
    drop_leavers(index);
    for (uint32_t row = 0; row < index->table->active; ++row) {
        update_point(core, index, drift_table_owner(index->table, row));
    }
    index->tree_count = index->points.count;
    index->stretches = 0;
    const span whole = {1, 0, index->tree_count};
    if (fit(index, whole) > MOST_LOOSENESS * index->snug_size || ++index->fits > MOST_FITS) {
        arrange(index, whole);
        index->snug_size = fit(index, whole);
        index->fits = 0;
    }
}

// False if it is time to refresh it all.
static bool follow(const drift_entity_core *core, point_index *index, drift_entity entity)
{
    if (!belongs(index, entity)) {
        return true;
    }
    const uint32_t place = update_point(core, index, entity);
    for (span of = {1, 0, index->tree_count}; place < index->tree_count;
         of = half_of(of, place >= half_of(of, true).first)) {
        stretch(&index->boxes.items[of.node], index->points.items[place].at);
        if (is_leaf(of)) {
            break;
        }
    }
    return ++index->stretches <= index->tree_count + MOST_NEWCOMERS &&
           index->points.count < index->tree_count + MOST_NEWCOMERS;
}

static const point_index *index_for(drift_entities *entities, const drift_table *table)
{
    const drift_entity_core *core = entities->core;
    point_index *index = NULL;
    for (uint32_t i = 0; i < entities->indexes.count; ++i) {
        index = entities->indexes.items[i]->table == table ? entities->indexes.items[i] : index;
    }
    // A tree that is mostly of entities that have left it is slow to search.
    bool sound = index && core->move_count - index->moves_seen <= DRIFT_MOVES_KEPT &&
                 table->active >= index->tree_count / 2;
    if (!index) {
        index = drift_allocate(core->allocator, 1, sizeof(*index));
        index->table = table;
        DRIFT_ARRAY_PUSH(core->allocator, &entities->indexes, index);
    }
    DRIFT_ARRAY_RESIZE(core->allocator, &index->places, core->slots->capacity);
    for (; sound && index->moves_seen < core->move_count; ++index->moves_seen) {
        sound = follow(core, index, core->moves[index->moves_seen % DRIFT_MOVES_KEPT]);
    }
    if (!sound) {
        refresh(core, index);
        index->moves_seen = core->move_count;
    }
    return index;
}

static double square_to_box(const seeker *s, const double *low, const double *high)
{
    double square = 0;
    for (int axis = 0; axis < AXES; ++axis) {
        const double below = low[axis] - s->at[axis];
        const double above = s->at[axis] - high[axis];
        const double gap = below > above ? below : above;
        square += gap > 0 ? gap * gap : 0;
    }
    return square;
}

static bool is_wanted(const seeker *s, drift_entity entity)
{
    return belongs(s->index, entity) && drift_table_row(s->transforms, entity) != DRIFT_NO_ROW &&
           drift_table_row(s->barred, entity) == DRIFT_NO_ROW &&
           !drift_entity_equal(entity, s->ignore);
}

static bool comes_before(drift_neighbor a, drift_neighbor b)
{
    return a.distance < b.distance || (a.distance == b.distance && a.entity.slot < b.entity.slot);
}

static void offer(seeker *s, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; ++i) {
        const point *each = &s->index->points.items[i];
        const drift_neighbor offered = {each->entity, square_to_box(s, each->at, each->at)};
        const bool full = s->count == s->capacity;
        if (offered.distance > s->reach ||
            (full && !comes_before(offered, s->found[s->count - 1])) ||
            !is_wanted(s, each->entity)) {
            continue;
        }
        uint32_t place = full ? s->count - 1 : s->count++;
        for (; place > 0 && comes_before(offered, s->found[place - 1]); --place) {
            s->found[place] = s->found[place - 1];
        }
        s->found[place] = offered;
        s->reach = s->count == s->capacity ? s->found[s->count - 1].distance : s->reach;
    }
}

static void seek(seeker *s, span of)
{
    if (is_leaf(of)) {
        offer(s, of.first, of.end);
        return;
    }
    double squares[2];
    for (int upper = 0; upper < 2; ++upper) {
        const box *bounds = &s->index->boxes.items[half_of(of, upper).node];
        squares[upper] = square_to_box(s, bounds->low, bounds->high);
    }
    const bool nearer = squares[1] < squares[0];
    if (squares[nearer] <= s->reach) {
        seek(s, half_of(of, nearer));
    }
    if (squares[!nearer] <= s->reach) {
        seek(s, half_of(of, !nearer));
    }
}

uint32_t drift_entities_nearest(drift_entities *entities, const drift_entity_search *search,
                                drift_neighbor *found, uint32_t capacity)
{
    const drift_table *transforms =
        drift_table_use(entities, &drift_transform_schema, DRIFT_RIGHT_READ);
    const drift_table *table =
        search->with ? drift_table_use(entities, search->with, DRIFT_RIGHT_READ) : transforms;
    if (!transforms || !table || capacity == 0 || !drift_dvec3_finite(search->point) ||
        !(search->radius >= 0)) {
        return 0;
    }
    seeker s = {
        .index = index_for(entities, table),
        .transforms = transforms,
        .barred = drift_table_find(entities->core, search->without),
        .ignore = search->ignore,
        .at = {search->point.x, search->point.y, search->point.z},
        .reach = search->radius > 0 ? search->radius * search->radius : DBL_MAX,
        .found = found,
        .capacity = capacity,
    };
    offer(&s, s.index->tree_count, s.index->points.count);
    seek(&s, (span){1, 0, s.index->tree_count});
    for (uint32_t i = 0; i < s.count; ++i) {
        found[i].distance = sqrt(found[i].distance);
    }
    return s.count;
}
