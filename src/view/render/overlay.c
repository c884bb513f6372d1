#include "base/text.h"
#include "content/font.h"
#include "view/render/frame.h"

#include <string.h>

#define SHADOW_DROP 0.045f // of an em
#define SHADOW_BLUR 0.09f

enum {
    EXPECTED_QUADS = 1024
};

bool drift_overlay_create(drift_renderer *renderer, drift_error *error)
{
    drift_overlay *overlay = &renderer->overlay;
    const drift_font *font = drift_font_built_in();
    const drift_gpu_texture_desc desc = {"font", DRIFT_FORMAT_R8, font->atlas_width,
                                         font->atlas_height, .usage = DRIFT_TEXTURE_SAMPLED};
    overlay->buffer = (drift_frame_buffer){.label = "overlay", .usage = DRIFT_BUFFER_VERTEX};
    DRIFT_ARRAY_RESERVE(renderer->allocator, &overlay->quads, EXPECTED_QUADS);
    overlay->font_atlas = drift_gpu_texture_create(renderer->gpu, &desc, error);
    if (overlay->font_atlas.generation) {
        uint8_t *atlas = drift_font_draw_atlas(font, renderer->allocator);
        drift_gpu_texture_write(renderer->gpu, overlay->font_atlas, (drift_gpu_region){0}, atlas);
        drift_free(renderer->allocator, atlas);
    }
    return overlay->font_atlas.generation;
}

void drift_overlay_release(drift_renderer *renderer)
{
    drift_gpu_texture_destroy(renderer->gpu, renderer->overlay.font_atlas);
    drift_gpu_buffer_destroy(renderer->gpu, renderer->overlay.buffer.buffer);
    DRIFT_ARRAY_FREE(renderer->allocator, &renderer->overlay.quads);
}

drift_label drift_label_defaults(void)
{
    return (drift_label){.size = 24, .color = {1, 1, 1, 1}, .shadow = 0.5f};
}

drift_vec4 drift_color_for_display(drift_vec4 color)
{
    return (drift_vec4){drift_linear_to_srgb(drift_clamp(color.x, 0, 1)),
                        drift_linear_to_srgb(drift_clamp(color.y, 0, 1)),
                        drift_linear_to_srgb(drift_clamp(color.z, 0, 1)),
                        drift_clamp(color.w, 0, 1)};
}

// Steps through one line of text, in ems.
typedef struct line_walk {
    const char *next;
    const drift_glyph *glyph;
    float pen; // where `glyph` starts; at the end, the line's width
} line_walk;

static bool walk_line(line_walk *walk)
{
    const drift_font *font = drift_font_built_in();
    const drift_glyph *previous = walk->glyph;
    walk->pen += previous ? previous->advance : 0;
    walk->next += strspn(walk->next, "\r");
    if (*walk->next == 0 || *walk->next == '\n') {
        return false;
    }
    walk->glyph = drift_font_glyph(font, drift_utf8_next(&walk->next));
    walk->pen += previous ? drift_font_kerning(font, previous, walk->glyph) : 0;
    return true;
}

static float line_width(const char *line)
{
    line_walk walk = {.next = line};
    while (walk_line(&walk)) {
    }
    return walk.pen;
}

static const char *next_line(const char *line)
{
    const char *end = strchr(line, '\n');
    return end ? end + 1 : NULL;
}

drift_vec2 drift_measure_text(const char *text, float size)
{
    const drift_font *font = drift_font_built_in();
    drift_vec2 ems = {0, font->cap_height - font->line_height};
    for (const char *line = text; line; line = next_line(line)) {
        ems = (drift_vec2){drift_max(ems.x, line_width(line)), ems.y + font->line_height};
    }
    return (drift_vec2){ems.x * size, ems.y * size};
}

// `edge` is the ems over which a letter fades.
static void add_glyphs(drift_renderer *renderer, const drift_label *label, const char *text,
                       float edge)
{
    const drift_font *font = drift_font_built_in();
    const float size = label->size;
    const drift_vec4 color = drift_color_for_display(label->color);
    float baseline = label->position.y - label->anchor.y * drift_measure_text(text, size).y +
                     font->cap_height * size;
    for (const char *line = text; line; line = next_line(line)) {
        const float left = label->position.x - label->anchor.x * line_width(line) * size;
        for (line_walk walk = {.next = line}; walk_line(&walk);) {
            const drift_glyph *glyph = walk.glyph;
            const drift_overlay_quad quad = {
                .pixels = {left + (walk.pen + glyph->corner.x) * size,
                           roundf(baseline) + glyph->corner.y * size, glyph->size.x * size,
                           glyph->size.y * size},
                .places = {glyph->uv_corner.x, glyph->uv_corner.y, glyph->uv_size.x,
                           glyph->uv_size.y},
                .color = color,
                .shape.x = drift_max(font->distance_range / edge, 1),
            };
            DRIFT_ARRAY_PUSH(renderer->allocator, &renderer->overlay.quads, quad);
        }
        baseline += font->line_height * size;
    }
}

void drift_render_text(drift_renderer *renderer, const drift_label *label, const char *text)
{
    if (!(label->size > 0)) {
        return;
    }
    if (label->shadow > 0) {
        drift_label shadow = *label;
        shadow.position.y += SHADOW_DROP * label->size;
        shadow.color = (drift_vec4){0, 0, 0, label->shadow * label->color.w};
        add_glyphs(renderer, &shadow, text, SHADOW_BLUR);
    }
    add_glyphs(renderer, label, text, 1 / label->size);
}

void drift_render_panel(drift_renderer *renderer, drift_vec2 corner, drift_vec2 size,
                        float corner_radius, drift_vec4 color)
{
    // A pixel wider all round, for the soft edge.
    const drift_vec2 half = {size.x / 2, size.y / 2};
    const drift_overlay_quad quad = {
        .pixels = {corner.x - 1, corner.y - 1, size.x + 2, size.y + 2},
        .places = {-half.x - 1, -half.y - 1, size.x + 2, size.y + 2},
        .color = drift_color_for_display(color),
        .shape = {0, half.x, half.y, drift_clamp(corner_radius, 0, drift_min(half.x, half.y))},
    };
    if (size.x > 0 && size.y > 0) {
        DRIFT_ARRAY_PUSH(renderer->allocator, &renderer->overlay.quads, quad);
    }
}

void drift_render_hide_overlay(drift_renderer *renderer, bool hidden)
{
    renderer->overlay.hidden = hidden;
}

static void record(void *user, const drift_graph_pass *pass)
{
    (void)pass;
    const drift_screen_draw *draw = user;
    const drift_overlay *overlay = &draw->renderer->overlay;
    drift_screen_bind(draw, overlay->font_atlas, (drift_gpu_texture){0});
    drift_gpu_set_stream(draw->renderer->gpu, 0, overlay->buffer.buffer, 0);
    if (overlay->quads.count > 0 && !overlay->hidden && draw->pipeline.generation) {
        drift_gpu_draw(draw->renderer->gpu, 0, DRIFT_QUAD_VERTICES, overlay->quads.count);
    }
}

// It runs even with nothing to draw: then the first text needs nothing new, and a frame with no
// view is cleared.
bool drift_add_overlay_pass(drift_frame_plan *frame, drift_error *error)
{
    drift_renderer *renderer = frame->renderer;
    drift_overlay *overlay = &renderer->overlay;
    const overlay_uniforms values = {.frame = {(float)frame->width, (float)frame->height, 0, 0}};
    drift_screen_draw *draw = DRIFT_ARENA_NEW(&renderer->scratch, drift_screen_draw, 1);
    *draw = (drift_screen_draw){.renderer = renderer,
                                .pipeline = renderer->pipelines.overlays[frame->output],
                                .uniforms = drift_push_uniforms(renderer, &values, sizeof(values))};
    drift_graph_add(&renderer->graph, &(drift_graph_pass){.label = "overlay",
                                                          .color = frame->target,
                                                          .record = record,
                                                          .user = draw});
    const size_t quad = sizeof(drift_overlay_quad);
    return drift_frame_buffer_upload(&overlay->buffer, renderer->gpu, overlay->quads.items,
                                     overlay->quads.count * quad, overlay->quads.capacity * quad,
                                     error);
}
