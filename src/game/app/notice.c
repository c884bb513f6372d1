#include "game/app/app.h"

#include <stdio.h>

#define SECONDS_SHOWN 8.0f
#define SHARE_OF_HEIGHT 0.028f
#define SHARE_OF_WIDTH 0.92f

void drift_notice_show(drift_notice *notice, const char *text)
{
    snprintf(notice->text, sizeof(notice->text), "%s", text);
    notice->seconds_left = SECONDS_SHOWN;
}

void drift_notice_draw(drift_notice *notice, const drift_game_frame *frame)
{
    notice->seconds_left = drift_max(notice->seconds_left - frame->seconds, 0);
    if (notice->seconds_left == 0) {
        return;
    }
    const float opacity = drift_min(notice->seconds_left, 1);
    const drift_vec2 ems = drift_measure_text(notice->text, 1);
    drift_label label = drift_label_defaults();
    label.size = drift_min(SHARE_OF_HEIGHT * (float)frame->height,
                           SHARE_OF_WIDTH * (float)frame->width / ems.x);
    label.position = (drift_vec2){(float)frame->width / 2, (float)frame->height - 3 * label.size};
    label.anchor = (drift_vec2){0.5f, 0.5f};
    label.color.w = opacity;
    const drift_vec2 size = {(ems.x + 2) * label.size, (ems.y + 1.4f) * label.size};
    const drift_vec2 corner = {label.position.x - size.x / 2, label.position.y - size.y / 2};
    drift_render_panel(frame->renderer, corner, size, label.size / 2,
                       (drift_vec4){0.005f, 0.006f, 0.01f, 0.7f * opacity});
    drift_render_text(frame->renderer, &label, notice->text);
}
