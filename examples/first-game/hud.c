// The score, the clock, the hint and the banners, laid out for a picture 720 high and then scaled.
#include "courtyard.h"

#include <stdio.h>

#define LAYOUT_HEIGHT 720.0f
#define LAYOUT_LEAST_WIDTH 960.0f
#define MARGIN 24.0f
#define BAR_HEIGHT 48.0f
#define PIP_SIZE 16.0f
#define PIP_SPACING 23.0f
#define HINT_SECONDS 6.0f
#define HURRY_SECONDS 10
#define FADE_SECONDS 0.4f

static const drift_vec4 ink = {0.012f, 0.016f, 0.035f, 0.84f};
static const drift_vec4 white = {1, 0.97f, 0.92f, 1};
static const drift_vec4 faint = {1, 1, 1, 0.14f};
static const drift_vec4 cyan = {0.12f, 0.85f, 1, 1};
static const drift_vec4 gold = {1, 0.68f, 0.16f, 1};
static const drift_vec4 red = {1, 0.22f, 0.14f, 1};

typedef struct canvas {
    drift_renderer *renderer;
    float scale, opacity;
    float width, height; // in the layout's units
} canvas;

// Panels and texts are both placed by their middles.
static void panel(const canvas *hud, drift_vec2 middle, drift_vec2 size, drift_vec4 color)
{
    const drift_vec2 corner = {(middle.x - size.x / 2) * hud->scale,
                               (middle.y - size.y / 2) * hud->scale};
    color.w *= hud->opacity;
    drift_render_panel(hud->renderer, corner,
                       (drift_vec2){size.x * hud->scale, size.y * hud->scale},
                       drift_min(size.y, BAR_HEIGHT) / 2 * hud->scale, color);
}

static void text(const canvas *hud, drift_vec2 middle, float size, drift_vec4 color,
                 const char *words)
{
    color.w *= hud->opacity;
    const drift_label label = {.position = {middle.x * hud->scale, middle.y * hud->scale},
                               .anchor = {0.5f, 0.5f},
                               .size = size * hud->scale,
                               .color = color};
    drift_render_text(hud->renderer, &label, words);
}

static void draw_score(const canvas *hud, const round_state *round)
{
    const float y = MARGIN + BAR_HEIGHT / 2;
    const float width = ORB_COUNT * PIP_SPACING + 104;
    panel(hud, (drift_vec2){MARGIN + width / 2, y}, (drift_vec2){width, BAR_HEIGHT}, ink);
    for (uint32_t i = 0; i < ORB_COUNT; ++i) {
        panel(hud, (drift_vec2){MARGIN + BAR_HEIGHT / 2 + (float)i * PIP_SPACING, y},
              (drift_vec2){PIP_SIZE, PIP_SIZE}, i < round->collected ? cyan : faint);
    }
    char score[32];
    snprintf(score, sizeof(score), "%u / %d", round->collected, ORB_COUNT);
    text(hud, (drift_vec2){MARGIN + width - 50, y}, 24, white, score);
}

static void draw_clock(const canvas *hud, const round_state *round)
{
    const drift_vec2 size = {108, BAR_HEIGHT};
    const drift_vec2 middle = {hud->width - MARGIN - size.x / 2, MARGIN + size.y / 2};
    const uint32_t seconds = (round->ticks_left + TICK_RATE - 1) / TICK_RATE;
    char clock[32];
    snprintf(clock, sizeof(clock), "%u:%02u", seconds / 60, seconds % 60);
    panel(hud, middle, size, ink);
    text(hud, middle, 28, seconds <= HURRY_SECONDS ? red : white, clock);
}

static void draw_hint(canvas hud, float seconds_played)
{
    const char *controls =
        "WASD to move     Space to jump     Click to look with the mouse     Esc frees it";
    const float size = 20;
    const float y = hud.height - MARGIN - 40;
    hud.opacity = drift_clamp((HINT_SECONDS - seconds_played) / FADE_SECONDS, 0, 1);
    panel(&hud, (drift_vec2){hud.width / 2, y},
          (drift_vec2){drift_measure_text(controls, size).x + BAR_HEIGHT, 80}, ink);
    text(&hud, (drift_vec2){hud.width / 2, y - 15}, size, gold,
         "Collect every orb. Topple the crates to bring the high ones down.");
    text(&hud, (drift_vec2){hud.width / 2, y + 15}, size, white, controls);
}

static void draw_banner(canvas hud, const round_state *round)
{
    const bool won = round->phase == PHASE_WON;
    char detail[96];
    if (won) {
        snprintf(detail, sizeof(detail), "Every orb in %.1f seconds. Press R to play again.",
                 (double)(ROUND_TICKS - round->ticks_left) / TICK_RATE);
    } else {
        snprintf(detail, sizeof(detail), "You had %u of %d orbs. Press R to try again.",
                 round->collected, ORB_COUNT);
    }
    const float size = 20;
    const drift_vec2 middle = {hud.width / 2, hud.height - MARGIN - 52};
    hud.opacity = drift_min((float)(round->ticks_since_end + 1) * TICK_SECONDS / FADE_SECONDS, 1);
    panel(&hud, middle, (drift_vec2){drift_measure_text(detail, size).x + 2 * BAR_HEIGHT, 104},
          ink);
    text(&hud, (drift_vec2){middle.x, middle.y - 16}, 44, won ? gold : red,
         won ? "You win!" : "Out of time");
    text(&hud, (drift_vec2){middle.x, middle.y + 26}, size, white, detail);
}

void draw_hud(const drift_entities *entities, const drift_game_frame *frame)
{
    const float width = (float)frame->width;
    const float height = (float)frame->height;
    const float scale = drift_min(height / LAYOUT_HEIGHT, width / LAYOUT_LEAST_WIDTH);
    const canvas hud = {frame->renderer, scale, 1, width / scale, height / scale};
    const round_state round = current_round(entities);
    const float seconds_played = (float)(ROUND_TICKS - round.ticks_left) * TICK_SECONDS;
    draw_score(&hud, &round);
    draw_clock(&hud, &round);
    if (round.phase != PHASE_PLAYING) {
        draw_banner(hud, &round);
    } else if (seconds_played < HINT_SECONDS) {
        draw_hint(hud, seconds_played);
    }
}
