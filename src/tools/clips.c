#include "tools/clips.h"

#include "game/animation/animation.h"
#include "tools/command.h"

#include <stdio.h>

#define SHARE_OF_HEIGHT 0.024f
#define LINE_SPACING 1.45f
#define STEP (1.0 / 30) // seconds
#define KEYS "Up, Down: clip   Space: pause   Left, Right: step   B: bones"

enum {
    ROWS = 15,
    LONGEST_LINE = 96,
};

static const drift_animator_graph *graph_of(drift_game *game)
{
    return drift_game_animator(game, drift_subject_model(game), NULL, &(drift_error){0});
}

bool drift_clip_player_open(drift_clip_player *player, drift_game *game, const char *clip,
                            const float *time, drift_error *error)
{
    *player = (drift_clip_player){.time = time ? *time : 0, .paused = time};
    if ((clip || time) && !drift_subject_pose(game, clip, player->time, error)) {
        return false;
    }
    const drift_animator_graph *graph = graph_of(game);
    while (graph && drift_animator_graph_clip(graph, player->count)) {
        ++player->count;
    }
    if (player->count > 0) {
        player->chosen = clip ? drift_animator_graph_find(graph, DRIFT_ANIMATOR_CLIP, clip) : 0;
        player->shows_bones = game->models.items->model->part_count == 0;
    }
    return player->count == 0 || drift_subject_pose(game, clip, player->time, error);
}

void drift_clip_player_hear(drift_clip_player *player, const drift_event *event)
{
    const drift_button key =
        event->type == DRIFT_EVENT_BUTTON && event->down ? event->button : DRIFT_BUTTON_NONE;
    if (key == DRIFT_KEY_UP || key == DRIFT_KEY_DOWN) {
        player->chosen =
            (player->chosen + (key == DRIFT_KEY_UP ? player->count : 1)) % (player->count + 1);
        player->time = 0;
    } else if (key == DRIFT_KEY_LEFT || key == DRIFT_KEY_RIGHT) {
        player->time += key == DRIFT_KEY_LEFT ? -STEP : STEP;
        player->paused = true;
    }
    player->paused ^= key == DRIFT_KEY_SPACE;
    player->shows_bones ^= key == DRIFT_KEY_B;
}

static void draw_bones(drift_game *game, drift_renderer *renderer)
{
    const drift_shown_mesh shown = drift_show_mesh_of(game, drift_subject_model(game), 1);
    const drift_skeleton *skeleton = drift_animator_graph_skeleton(graph_of(game));
    const drift_model_pose *pose = drift_pose_of(game, &shown, 1);
    const drift_joint_matrix *nodes = pose ? pose->nodes : skeleton->rest_matrices;
    drift_line line = drift_line_defaults();
    line.color = (drift_vec4){1, 0.45f, 0.05f, 1};
    line.width = 2.5f;
    line.hidden = 0.8f;
    for (uint32_t i = 0; i < skeleton->joint_count; ++i) {
        if (skeleton->parents[i] != DRIFT_NONE) {
            line.start = drift_dvec3_from(drift_joint_matrix_origin(&nodes[skeleton->parents[i]]));
            line.end = drift_dvec3_from(drift_joint_matrix_origin(&nodes[i]));
            drift_render_line(renderer, &line);
        }
    }
}

static void describe(const drift_clip_player *player, const drift_animator_graph *graph,
                     uint32_t row, char text[LONGEST_LINE])
{
    const drift_clip *clip = drift_animator_graph_clip(graph, row);
    const char *name = drift_animator_graph_name(graph, DRIFT_ANIMATOR_CLIP, row);
    if (!clip || row != player->chosen) {
        snprintf(text, LONGEST_LINE, "%.48s", clip ? name : "At rest");
        return;
    }
    const double seconds = drift_max(drift_clip_seconds(clip), FLT_EPSILON);
    snprintf(text, LONGEST_LINE, "%.48s   %.2f of %.2f s", name,
             player->time - floor(player->time / seconds) * seconds, seconds);
}

static void draw_list(const drift_clip_player *player, const drift_animator_graph *graph,
                      const drift_game_frame *frame)
{
    const uint32_t rows = drift_min_u32(player->count + 1, ROWS);
    const uint32_t first = drift_min_u32(player->chosen - drift_min_u32(player->chosen, rows / 2),
                                         player->count + 1 - rows);
    drift_label label = drift_label_defaults();
    label.size = SHARE_OF_HEIGHT * (float)frame->height;
    label.shadow = 0.9f;
    label.position = (drift_vec2){label.size, label.size};
    drift_render_text(frame->renderer, &label, KEYS);
    label.position.y += label.size;
    for (uint32_t row = first; row < first + rows; ++row) {
        char text[LONGEST_LINE];
        describe(player, graph, row, text);
        label.position.y += LINE_SPACING * label.size;
        label.color =
            row == player->chosen ? (drift_vec4){1, 0.7f, 0.2f, 1} : (drift_vec4){1, 1, 1, 0.8f};
        drift_render_text(frame->renderer, &label, text);
    }
}

void drift_clip_player_show(drift_clip_player *player, drift_game *game,
                            const drift_game_frame *frame)
{
    if (player->count == 0) {
        return;
    }
    player->time += player->paused ? 0 : frame->seconds;
    const drift_animator_graph *graph = graph_of(game);
    const char *name = drift_animator_graph_name(graph, DRIFT_ANIMATOR_CLIP, player->chosen);
    if (name) {
        drift_subject_pose(game, name, player->time, NULL);
    } else {
        drift_entity_remove(game->entities, drift_subject_model(game),
                            &drift_animator_component_schema);
    }
    if (player->shows_bones) {
        draw_bones(game, frame->renderer);
    }
    draw_list(player, graph, frame);
}
