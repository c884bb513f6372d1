#include "game/app/problems.h"

#include "base/hash.h"

#include <stdio.h>
#include <string.h>

#define SHARE_OF_HEIGHT 0.024f
#define SMALLEST_SIZE 11.0f // pixels
#define LINE_SPACING 1.45f

enum {
    LINES_SHOWN = 4 // of each
};

// As a refusal does with the compiler's first line.
static bool quotes_a_problem(const drift_problems *problems, const char *message)
{
    const size_t length = strcspn(message, "\n");
    bool quotes = false;
    for (uint32_t i = 0; !quotes && i < problems->count; ++i) {
        const size_t quoted = strcspn(problems->texts[i], "\n");
        quotes =
            quoted <= length && memcmp(message + length - quoted, problems->texts[i], quoted) == 0;
    }
    return quotes;
}

// A fault in a frame comes again in every one.
static bool is_new(drift_problems *problems, const char *message)
{
    const uint64_t hash = drift_hash_bytes(message, strcspn(message, "\n"), 0);
    for (uint32_t i = 0; i < drift_min_u32(problems->heard_count, DRIFT_PROBLEMS_HEARD); ++i) {
        if (problems->heard[i] == hash) {
            return false;
        }
    }
    problems->heard[problems->heard_count++ % DRIFT_PROBLEMS_HEARD] = hash;
    return true;
}

void drift_problems_hear(void *user, drift_log_level level, const char *message)
{
    drift_problems *problems = user;
    if (level == DRIFT_LOG_ERROR &&
        (quotes_a_problem(problems, message) || !is_new(problems, message))) {
        return;
    }
    drift_report(problems->next, level, "%s", message);
    if (level == DRIFT_LOG_ERROR && problems->count < DRIFT_PROBLEMS_KEPT) {
        snprintf(problems->texts[problems->count++], DRIFT_MESSAGE_SIZE, "%s", message);
    }
}

typedef struct writer {
    const drift_game_frame *frame;
    drift_label label;
    bool drawing; // else it only measures
} writer;

// It breaks at a space, where the window is too narrow.
static void write_line(writer *w, const char *text, size_t length, drift_vec4 color)
{
    const float room = (float)w->frame->width - 2 * w->label.position.x;
    while (length > 0) {
        char piece[DRIFT_MESSAGE_SIZE];
        size_t taken = (size_t)snprintf(piece, sizeof(piece), "%.*s", (int)length, text);
        while (drift_measure_text(piece, w->label.size).x > room && strrchr(piece + 1, ' ')) {
            taken = (size_t)(strrchr(piece + 1, ' ') - piece);
            piece[taken] = 0;
        }
        w->label.color = color;
        if (w->drawing) {
            drift_render_text(w->frame->renderer, &w->label, piece);
        }
        w->label.position.y += w->label.size * LINE_SPACING;
        text += taken;
        length -= taken;
    }
}

static void write_all(writer *w, const drift_problems *problems)
{
    const drift_vec4 heading = {1, 0.42f, 0.36f, 1};
    const drift_vec4 detail = {0.8f, 0.8f, 0.8f, 1};
    w->label.position = (drift_vec2){w->label.size, w->label.size};
    for (uint32_t i = 0; i < problems->count; ++i) {
        const char *line = problems->texts[i];
        for (uint32_t shown = 0; *line && shown < LINES_SHOWN;) {
            const size_t length = strcspn(line, "\n");
            // The font's letters differ in width, so a row of carets would point at the wrong ones.
            if (strspn(line, " |^\t") < length) {
                write_line(w, line, length, shown++ ? detail : heading);
            }
            line += length + (line[length] != 0);
        }
        w->label.position.y += w->label.size / 2;
    }
    if (problems->heard_count > problems->count) {
        write_line(w, "There are more in the log.", strlen("There are more in the log."), detail);
    }
}

void drift_problems_draw(const drift_problems *problems, const drift_game_frame *frame)
{
    if (problems->count == 0) {
        return;
    }
    writer w = {frame, drift_label_defaults(), false};
    w.label.size = drift_max(SHARE_OF_HEIGHT * (float)frame->height, SMALLEST_SIZE);
    write_all(&w, problems);
    drift_render_panel(frame->renderer, (drift_vec2){-1, -1},
                       (drift_vec2){(float)frame->width + 2, w.label.position.y}, 0,
                       (drift_vec4){0.012f, 0.004f, 0.004f, 0.9f});
    w.drawing = true;
    write_all(&w, problems);
}
