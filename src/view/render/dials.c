// What few draws have: a fade, a depth layer, a part of their maps, an overlay, a pose. Each frame
// lays them end to end in the shading data.
#include "view/render/frame.h"

enum {
    MOST_DEPTH_LAYERS = 255
};

_Static_assert(sizeof(dial_record) == DIAL_TEXELS * sizeof(drift_vec4) &&
                   DIAL_TEXELS <= OBJECT_TEXELS &&
                   sizeof(overlay_record) <= OVERLAY_TEXELS * sizeof(drift_vec4),
               "the shader's lengths");

static drift_vec4 packed(drift_uv_region region)
{
    return (drift_vec4){region.corner.x, region.corner.y, region.size.x, region.size.y};
}

static bool check(const drift_draw *draw, drift_error *error)
{
    const drift_vec4 cell = packed(draw->uv_cell);
    const drift_vec4 region = packed(draw->lightmap_region);
    if (!isfinite(cell.x + cell.y + cell.z + cell.w + region.x + region.y + region.z + region.w +
                  draw->fade + draw->glow)) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT, "its fade, glow or a region is not finite");
    }
    if (draw->depth_layer > MOST_DEPTH_LAYERS) {
        return drift_fail(error, DRIFT_ERROR_ARGUMENT,
                          "its depth_layer is %u, but must be at most %d", draw->depth_layer,
                          MOST_DEPTH_LAYERS);
    }
    return !draw->overlay || drift_schema_check(&drift_mesh_overlay_schema, draw->overlay, error);
}

static overlay_record record_of(const drift_mesh_overlay *overlay)
{
    return (overlay_record){
        drift_vec4_from(overlay->rim_color, overlay->rim),
        {overlay->rim_falloff, overlay->rim_noise, overlay->rim_pulse, overlay->rim_painted},
        drift_vec4_from(overlay->dissolve_color, overlay->dissolve),
        drift_vec4_from(overlay->wrinkles, overlay->dissolve_edge),
        drift_vec4_from(overlay->other_wrinkles, overlay->noise_scale),
    };
}

void drift_dials_make(drift_renderer *renderer, const drift_draw *draw, drift_item *item,
                      drift_item_dials *dials)
{
    drift_error error;
    if (!check(draw, &error)) {
        DRIFT_WARN_ONCE(renderer, DRIFT_WARNED_OF_DIALS, "a draw is shown plainly, since %s",
                        error.message);
        return;
    }
    dials->record = (dial_record){
        .drawn = (draw->flags & DRIFT_DRAW_NO_FOG ? DRAWN_NO_FOG : 0) |
                 (draw->flags & DRIFT_DRAW_NO_LAMPS ? DRAWN_NO_LAMPS : 0),
        .held = (draw->flags & DRIFT_DRAW_VIEW_MODEL) != 0,
        .uv_cell = packed(draw->uv_cell),
        .lightmap_region = packed(draw->lightmap_region),
        .fade = drift_clamp(draw->fade, -1, 1),
        .glow = drift_max(draw->glow, 0),
        .depth_layer = (float)draw->depth_layer,
    };
    drift_vec4 holes[] = {dials->record.uv_cell, {0, 0, 0, 0}};
    if (draw->overlay) {
        dials->overlay = record_of(draw->overlay);
        holes[1].x = draw->overlay->dissolve;
        holes[1].y = holes[1].x > 0 ? draw->overlay->noise_scale : 0;
    }
    item->dialled = true;
    item->depth_layer = (uint8_t)draw->depth_layer;
    item->overlaid = draw->overlay;
    item->held = dials->record.held;
    item->holed = item->held || draw->fade != 0 || draw->depth_layer > 0 || holes[1].x > 0;
    item->alpha_bits = (uint32_t)drift_hash_bytes(holes, sizeof(holes), item->alpha_bits);
}

void drift_write_dials(drift_frame_plan *frame)
{
    drift_renderer *renderer = frame->renderer;
    drift_objects *objects = &renderer->objects;
    uint32_t next = drift_take_texels(frame, frame->dial_count * DIAL_TEXELS);
    uint32_t next_overlay = drift_take_texels(frame, frame->overlay_count * OVERLAY_TEXELS);
    const uint32_t first_rig = drift_write_rig_texels(frame, &renderer->rigs.now);
    renderer->stats.palettes = renderer->rigs.palette_count;
    for (uint32_t i = 0; frame->dial_count > 0 && i < objects->items.count; ++i) {
        const drift_item *item = &objects->items.items[i];
        if (frame->states[i].mesh == DRIFT_NONE || !item->dialled) {
            continue;
        }
        dial_record *record =
            drift_data_texture_edit_run(&renderer->shading_data, next, DIAL_TEXELS);
        *record = objects->dials.items[i].record;
        record->slots = drift_item_slots(item);
        record->rig = item->posed ? drift_rig_placed(record->rig, first_rig) : (drift_ivec4){0};
        if (item->overlaid) {
            record->overlay = (int32_t)next_overlay;
            *(overlay_record *)drift_data_texture_edit(&renderer->shading_data, next_overlay) =
                objects->dials.items[i].overlay;
            next_overlay += OVERLAY_TEXELS;
        }
        object_record *object = drift_data_texture_edit(&objects->records, i * OBJECT_TEXELS);
        object->cell_material.w = (int32_t)(TOP_BIT | next);
        next += DIAL_TEXELS;
    }
}
