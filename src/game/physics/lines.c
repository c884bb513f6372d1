// Shows the physics' debug lines over a game's picture.
#include "game/physics/physics.h"

#define STATIC_OPACITY 0.3f // a level has many lines, which would drown the rest
#define OUTLINE_WIDTH 1.2f
#define MARK_WIDTH 2.0f
#define HIDDEN_OUTLINE 0.12f
#define HIDDEN_MARK 0.8f // joints and contacts mostly lie inside bodies

static void show_line(void *renderer, const drift_debug_line *from)
{
    static const drift_vec3 colors[] = {
        [DRIFT_DEBUG_AWAKE] = {0.1f, 1, 0.1f},     [DRIFT_DEBUG_SLEEPING] = {0.1f, 0.35f, 1},
        [DRIFT_DEBUG_KINEMATIC] = {0.6f, 0.2f, 1}, [DRIFT_DEBUG_STATIC] = {0.75f, 0.75f, 0.75f},
        [DRIFT_DEBUG_CHARACTER] = {1, 0.1f, 0.7f}, [DRIFT_DEBUG_SENSOR] = {0.5f, 1, 0.7f},
        [DRIFT_DEBUG_JOINT] = {1, 0.9f, 0},        [DRIFT_DEBUG_AXIS] = {0, 0.9f, 1},
        [DRIFT_DEBUG_LIMIT] = {1, 0.25f, 0},       [DRIFT_DEBUG_CONTACT] = {1, 0, 0},
    };
    const bool mark = from->kind >= DRIFT_DEBUG_JOINT;
    const bool scenery = from->kind == DRIFT_DEBUG_STATIC;
    const drift_line line = {.start = from->start,
                             .end = from->end,
                             .color =
                                 drift_vec4_from(colors[from->kind], scenery ? STATIC_OPACITY : 1),
                             .width = mark ? MARK_WIDTH : OUTLINE_WIDTH,
                             .hidden = mark ? HIDDEN_MARK : HIDDEN_OUTLINE};
    drift_render_line(renderer, &line);
}

void drift_game_draw_debug_lines(drift_game *game, const drift_game_frame *frame,
                                 drift_debug_lines which)
{
    // Not drift_game_world(), since a picture must not change the game.
    const drift_game_physics *physics = game->physics;
    const bool all = which == DRIFT_DEBUG_LINES_ALL;
    const drift_debug_desc desc = {.shapes = all || which == DRIFT_DEBUG_LINES_SHAPES,
                                   .joints = all || which == DRIFT_DEBUG_LINES_JOINTS,
                                   .contacts = all || which == DRIFT_DEBUG_LINES_CONTACTS,
                                   .center = frame->view.position,
                                   .reach =
                                       drift_renderer_get_settings(frame->renderer).debug_distance};
    if (physics) {
        drift_world_debug_lines(physics->world, &desc, show_line, frame->renderer);
    }
}
