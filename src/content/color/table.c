#include "content/color/table.h"

// A colour's place between two rows, along one axis.
typedef struct place {
    size_t below;
    float share;
} place;

static place find_place(float level, uint32_t side)
{
    const float position = drift_clamp(level, 0, 1) * (float)(side - 1);
    const uint32_t below = drift_min_u32((uint32_t)position, side - 2);
    return (place){below, position - (float)below};
}

static drift_vec3 blend_rows(const drift_vec3 *rows, place at)
{
    return drift_vec3_lerp(rows[at.below], rows[at.below + 1], at.share);
}

static drift_vec3 blend_plane(const drift_vec3 *plane, size_t side, place red, place green)
{
    const drift_vec3 *line = plane + green.below * side;
    return drift_vec3_lerp(blend_rows(line, red), blend_rows(line + side, red), green.share);
}

drift_vec3 drift_color_table_apply(const drift_color_table *table, drift_vec3 color)
{
    const size_t side = table->side;
    const place red = find_place(color.x, table->side);
    const place green = find_place(color.y, table->side);
    const place blue = find_place(color.z, table->side);
    const drift_vec3 *plane = table->colors + blue.below * side * side;
    return drift_vec3_lerp(blend_plane(plane, side, red, green),
                           blend_plane(plane + side * side, side, red, green), blue.share);
}

void drift_color_table_release(drift_color_table *table)
{
    drift_free(table->allocator, table->colors);
    *table = (drift_color_table){0};
}

bool drift_color_domain_is_unit(drift_bounds domain)
{
    return domain.min.x == 0 && domain.min.y == 0 && domain.min.z == 0 && domain.max.x == 1 &&
           domain.max.y == 1 && domain.max.z == 1;
}

static drift_vec3 within(drift_bounds domain, drift_vec3 color)
{
    const drift_vec3 above = drift_vec3_subtract(color, domain.min);
    const drift_vec3 size = drift_bounds_size(domain);
    return drift_vec3_make(above.x / size.x, above.y / size.y, above.z / size.z);
}

static drift_vec3 apply_stages(const drift_color_stage *curves, const drift_color_stage *cube,
                               drift_vec3 color)
{
    if (curves->side > 0) {
        color = within(curves->domain, color);
        color.x = blend_rows(curves->rows, find_place(color.x, curves->side)).x;
        color.y = blend_rows(curves->rows, find_place(color.y, curves->side)).y;
        color.z = blend_rows(curves->rows, find_place(color.z, curves->side)).z;
    }
    const drift_color_table table = {.side = cube->side, .colors = cube->rows};
    return cube->side > 0 ? drift_color_table_apply(&table, within(cube->domain, color)) : color;
}

static drift_vec3 node_color(uint32_t index, uint32_t side)
{
    const uint32_t line = index / side;
    const uint32_t plane = line / side;
    const float last = (float)(side - 1);
    return drift_vec3_make((float)(index % side) / last, (float)(line % side) / last,
                           (float)plane / last);
}

bool drift_color_table_bake(drift_color_table *table, const drift_color_stage *curves,
                            const drift_color_stage *cube)
{
    const bool as_it_is = curves->side == 0 && drift_color_domain_is_unit(cube->domain);
    const uint32_t side =
        as_it_is ? cube->side : drift_max_u32(cube->side, DRIFT_COLOR_TABLE_RESAMPLED_SIDE);
    const uint32_t count = side * side * side;
    table->side = side;
    table->colors = drift_try_allocate(table->allocator, count, sizeof *table->colors);
    if (!table->colors) {
        return false;
    }
    for (uint32_t i = 0; i < count; ++i) {
        const drift_vec3 color =
            as_it_is ? cube->rows[i] : apply_stages(curves, cube, node_color(i, side));
        table->colors[i] =
            drift_vec3_min(drift_vec3_max(color, drift_vec3_splat(0)), drift_vec3_splat(1));
    }
    return true;
}
