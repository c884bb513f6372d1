// A cinematic's black bars, and its lines of text.
#include "game/cinema/cinema.h"

#include <string.h>

// As shares of the screen's height.
#define TEXT_SIZE 0.042f
#define LEAST_MARGIN 0.04f
#define WIDEST_ROW 0.86f // of its width
#define ROW_PITCH 1.3f   // ems
#define BARS_SECONDS 0.5f

enum {
    ROW_SIZE = 256, // bytes
};

static bool continues_a_letter(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

// Copies as many words as fit, and returns the rest. A word that is too long by itself is split.
static const char *take_row(const char *text, float size, float width, char row[ROW_SIZE])
{
    size_t length = 0;
    size_t last_space = 0;
    while (text[length] && text[length] != '\n') {
        size_t next = length + 1;
        while (next < ROW_SIZE - 1 && continues_a_letter(text[next])) {
            ++next;
        }
        last_space = text[length] == ' ' ? length : last_space;
        memcpy(row + length, text + length, next - length);
        row[next] = 0;
        if (next == ROW_SIZE - 1 || (length > 0 && drift_measure_text(row, size).x > width)) {
            length = last_space > 0 ? last_space : length > 0 ? length : next;
            break;
        }
        length = next;
    }
    row[length] = 0;
    return text + length + (text[length] == ' ' || text[length] == '\n');
}

// In the middle of the lower bar if it fits there, and else rising from the foot of the screen.
static void draw_line(const drift_game_frame *frame, const char *text, float opacity, float bar)
{
    const float height = (float)frame->height;
    const float width = (float)frame->width * WIDEST_ROW;
    drift_label label = drift_label_defaults();
    label.size = height * TEXT_SIZE;
    label.anchor = (drift_vec2){0.5f, 0.5f};
    label.color.w = opacity;
    label.shadow = opacity;
    char row[ROW_SIZE];
    float rows = 0;
    for (const char *rest = text; *rest; rest = take_row(rest, label.size, width, row)) {
        rows += 1;
    }
    const float pitch = label.size * ROW_PITCH;
    const float margin = drift_max((bar - (rows - 1) * pitch) / 2, height * LEAST_MARGIN);
    label.position = (drift_vec2){(float)frame->width / 2, height - margin - (rows - 1) * pitch};
    while (*text) {
        text = take_row(text, label.size, width, row);
        drift_render_text(frame->renderer, &label, row);
        label.position.y += pitch;
    }
}

void drift_draw_captions(const drift_game *game, const drift_game_frame *frame)
{
    const drift_entity entity = drift_game_cinematic(game);
    if (!entity.generation || frame->free_view) {
        return;
    }
    drift_cinematic_component given;
    const drift_cinematic cinematic = drift_cinematic_read(game, entity, &given);
    const double time = drift_cinematic_shown_time(game, &given, frame->blend);
    const drift_cinematic_moment moment = drift_cinematic_sample(&cinematic, time);

    const float inside = drift_min((float)time, (float)(given.duration - time));
    const float share = drift_clamp(inside / BARS_SECONDS, 0, 1);
    const float whole_bar = given.bars * (float)frame->height;
    const float bar = roundf(whole_bar * share * (2 - share));
    if (bar > 0) {
        // A pixel beyond the screen, since a panel's edges are soft.
        const drift_vec2 size = {(float)frame->width + 2, bar + 1};
        const drift_vec4 black = {0, 0, 0, 1};
        drift_render_panel(frame->renderer, (drift_vec2){-1, -1}, size, 0, black);
        drift_render_panel(frame->renderer, (drift_vec2){-1, (float)frame->height - bar}, size, 0,
                           black);
    }
    if (moment.line != DRIFT_NONE) {
        draw_line(frame, cinematic.lines[moment.line].text, moment.line_opacity, whole_bar);
    }
}
