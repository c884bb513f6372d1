// The player's settings, pads and live actions, as a game reads them.
#include "game/game.h"

#include <string.h>

#define SENSITIVITY .initial = {1}, DRIFT_RANGE(0.05, 20)

static const drift_field fields[] = {
    {DRIFT_FIELD(drift_input_settings, dead_zone, F32), .initial = {0.2}, DRIFT_RANGE(0, 0.9),
     .help = "The share of a stick's reach that counts as none"},
    {DRIFT_FIELD(drift_input_settings, trigger_dead_zone, F32), .initial = {0.05},
     DRIFT_RANGE(0, 0.9), .help = "Likewise of a trigger's"},
    {DRIFT_FIELD(drift_input_settings, mouse_sensitivity, F32), SENSITIVITY,
     .help = "Scales how far the mouse turns the view"},
    {DRIFT_FIELD(drift_input_settings, stick_sensitivity, F32), SENSITIVITY,
     .help = "Likewise a stick or keys"},
    {DRIFT_FIELD(drift_input_settings, touch_sensitivity, F32), SENSITIVITY,
     .help = "Likewise a finger"},
    {DRIFT_FIELD(drift_input_settings, invert_x, BOOL), .help = "Right looks left"},
    {DRIFT_FIELD(drift_input_settings, invert_y, BOOL), .help = "Up looks down"},
    {DRIFT_FIELD(drift_input_settings, rumble, F32), .initial = {1}, DRIFT_RANGE(0, 1),
     .help = "Scales a pad's motors"},
};
DRIFT_DEFINE_SCHEMA("input", drift_input_settings, fields,
                    "How the controls feel, until the player changes that.")

void drift_input_changed(drift_game *game)
{
    if (game->local.save) {
        game->local.save(game);
    }
}

bool drift_setting_differs(const drift_field *field, const drift_input_settings *one,
                           const drift_input_settings *other)
{
    return memcmp((const char *)one + field->offset, (const char *)other + field->offset,
                  drift_field_size(field)) != 0;
}

drift_input_settings drift_game_input_settings(const drift_game *game)
{
    return game->local.settings;
}

bool drift_game_set_input_settings(drift_game *game, const drift_input_settings *settings,
                                   drift_error *error)
{
    if (!drift_schema_check(&drift_input_settings_schema, settings, error)) {
        return false;
    }
    // A menu may set them in every picture.
    bool differ = false;
    for (uint32_t i = 0; i < DRIFT_COUNT(fields); ++i) {
        differ |= drift_setting_differs(&fields[i], settings, &game->local.settings);
    }
    game->local.settings = *settings;
    if (differ) {
        drift_input_changed(game);
    }
    return true;
}

drift_pad drift_game_pad(const drift_game *game, uint32_t player)
{
    return player < DRIFT_MAX_PADS ? game->local.pads[player] : (drift_pad){0};
}

drift_input_device drift_game_device(const drift_game *game, uint32_t player)
{
    return player == 0 ? game->local.device : DRIFT_DEVICE_PAD;
}

bool drift_game_rumble(drift_game *game, uint32_t player, drift_rumble rumble)
{
    drift_error cause;
    if (!drift_entities_check_alone(game->entities, "rumble a pad", &cause)) {
        drift_report(game->desc.logger, DRIFT_LOG_ERROR, "%s", cause.message);
        return false;
    }
    const bool can_rumble = drift_game_pad(game, player).can_rumble;
    if (can_rumble && !game->silent) {
        const float scale = game->local.settings.rumble;
        game->local.rumbles[player] = (drift_rumble){
            drift_min(1, rumble.strong) * scale, drift_min(1, rumble.weak) * scale, rumble.seconds};
        game->local.rumbles_asked[player] = true;
    }
    return can_rumble;
}

drift_vec2 drift_game_live_action(const drift_game *game, uint32_t player, const char *name)
{
    const uint32_t action = drift_action_or_warning(game, name);
    return player < DRIFT_MAX_PLAYERS && action != DRIFT_NONE
               ? game->live.actions[0].values[player][action]
               : (drift_vec2){0};
}

bool drift_live_consume(drift_game *game, uint32_t player, uint32_t action)
{
    drift_actions *both = game->live.actions;
    return player < DRIFT_MAX_PLAYERS && action != DRIFT_NONE &&
           drift_consume_press(both[0].values[player][action], &both[1].values[player][action]);
}

bool drift_game_live_consume(drift_game *game, uint32_t player, const char *name)
{
    return drift_live_consume(game, player, drift_action_or_warning(game, name));
}
