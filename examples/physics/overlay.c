// What is drawn besides the things themselves: ropes, springs and words.
#include "playground.h"

#include <stdio.h>

#define CAPTION_REACH 50.0f
#define COIL_RADIUS 0.18f
#define COIL_STEP 0.5 // radians

enum {
    COIL_LINES = 140
};

static void draw_cord(const drift_game_frame *frame, drift_dvec3 start, drift_dvec3 end,
                      bool coiled)
{
    const drift_vec3 span = drift_dvec3_difference(end, start);
    const drift_vec3 along = drift_vec3_normalize(span);
    const drift_vec3 out =
        drift_vec3_scale(drift_vec3_perpendicular(along), coiled ? COIL_RADIUS : 0);
    const uint32_t count = coiled ? COIL_LINES : 1;
    drift_line line = {
        .end = start, .color = {0.02f, 0.02f, 0.02f, 1}, .width = (float)frame->height / 300};
    for (uint32_t i = 1; i <= count; ++i) {
        const drift_quat turn = drift_quat_axis_angle(along, (float)(COIL_STEP * i));
        line.start = line.end;
        line.end = drift_dvec3_offset(start, drift_vec3_add_scaled(drift_quat_rotate(turn, out),
                                                                   span, (float)i / (float)count));
        drift_render_line(frame->renderer, &line);
    }
}

void draw_cords(drift_game *game, const drift_game_frame *frame)
{
    const drift_entities *entities = drift_game_entities(game);
    const drift_schema *schema = &drift_joint_component_schema;
    for (uint32_t row = 0; row < drift_component_count(entities, schema); ++row) {
        drift_joint_component joint;
        drift_entity_get(entities, drift_component_owner(entities, schema, row), schema, &joint);
        const bool sprung = joint.slide.stiffness > 0;
        if (sprung || joint.type == DRIFT_JOINT_DISTANCE) {
            draw_cord(frame, joint.anchor,
                      drift_game_shown_transform(game, joint.a, frame->blend).position, sprung);
        }
    }
}

static void draw_plaque(const drift_game_frame *frame, const drift_label *label, const char *text)
{
    const drift_vec2 size = drift_measure_text(text, label->size);
    const float margin = label->size / 2;
    drift_render_panel(frame->renderer,
                       (drift_vec2){label->position.x - label->anchor.x * size.x - margin,
                                    label->position.y - label->anchor.y * size.y - margin},
                       (drift_vec2){size.x + 2 * margin, size.y + 2 * margin}, 0.7f * margin,
                       (drift_vec4){0, 0, 0, 0.5f});
    drift_render_text(frame->renderer, label, text);
}

void draw_captions(drift_game *game, const drift_game_frame *frame)
{
    const drift_entities *entities = drift_game_entities(game);
    const drift_view *view = &frame->view;
    const float focal_length =
        (float)frame->height / 2 / (float)drift_tan(drift_radians(view->fov) / 2);
    drift_label label = drift_label_defaults();
    label.size = (float)frame->height / 42;
    label.anchor = (drift_vec2){0.5f, 0.5f};
    for (uint32_t row = 0; row < drift_component_count(entities, &prop_schema); ++row) {
        prop each;
        drift_entity_get(entities, drift_component_owner(entities, &prop_schema, row), &prop_schema,
                         &each);
        const drift_vec3 seen = drift_quat_rotate(
            drift_quat_inverse(view->rotation),
            drift_dvec3_difference(drift_dvec3_from(each.caption_place), view->position));
        if (each.caption.id && seen.z < -view->near_distance && seen.z > -CAPTION_REACH) {
            label.position =
                (drift_vec2){(float)frame->width / 2 - focal_length * seen.x / seen.z,
                             (float)frame->height / 2 + focal_length * seen.y / seen.z};
            draw_plaque(frame, &label, drift_text_read(entities, each.caption));
        }
    }
}

void draw_help(drift_game *game, const drift_game_frame *frame)
{
    const drift_world_counts counts = drift_world_count(drift_game_world(game));
    char text[160];
    snprintf(text, sizeof(text),
             "1 shapes, 2 joints, 3 pyramid, 4 pile, 5 chains\n"
             "F throws, L outlines. %u bodies, %u awake",
             counts.bodies, counts.awake);
    drift_label label = drift_label_defaults();
    label.size = (float)frame->height / 36;
    label.position = (drift_vec2){label.size, label.size};
    draw_plaque(frame, &label, text);
}
