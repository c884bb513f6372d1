// What to tell a player to press.
#include "game/game.h"

#include <stdio.h>
#include <string.h>

enum {
    LABELLED = DRIFT_PAD_RIGHT_TRIGGER - DRIFT_PAD_SOUTH + 1
};

#define DIRECTIONS "D-pad up", "D-pad down", "D-pad left", "D-pad right"

// clang-format off
// In the order of drift_button, from the south button.
static const char *const pad_labels[DRIFT_FAMILY_RAW][LABELLED] = {
    [DRIFT_FAMILY_GENERIC] = {"South", "East", "West", "North", DIRECTIONS, "Left shoulder",
                              "Right shoulder", "Left stick press", "Right stick press", "Start",
                              "Select", "Left trigger", "Right trigger"},
    [DRIFT_FAMILY_XBOX] = {"A", "B", "X", "Y", DIRECTIONS,
                           "LB", "RB", "LS", "RS", "Menu", "View", "LT", "RT"},
    [DRIFT_FAMILY_PLAYSTATION] = {"Cross", "Circle", "Square", "Triangle", DIRECTIONS,
                                  "L1", "R1", "L3", "R3", "Options", "Share", "L2", "R2"},
    [DRIFT_FAMILY_NINTENDO] = {"B", "A", "Y", "X", DIRECTIONS,
                               "L", "R", "L stick press", "R stick press", "+", "-", "ZL", "ZR"},
    [DRIFT_FAMILY_STEAM] = {"A", "B", "X", "Y", DIRECTIONS,
                            "L1", "R1", "L3", "R3", "Menu", "View", "L2", "R2"},
};

// Those that are not just their names, spelt as words.
static const char *const labels[DRIFT_BUTTON_COUNT] = {
    [DRIFT_KEY_ESCAPE] = "Esc",
    [DRIFT_KEY_LEFT_CONTROL] = "Left Ctrl", "Right Ctrl",
    [DRIFT_KEY_MINUS] = "-", "=", "[", "]", "\\", ";", "'", "`", ",", ".", "/",
    [DRIFT_MOUSE_LEFT] = "Left click", "Right click", "Middle click", "Mouse 4", "Mouse 5",
    [DRIFT_TOUCH_TAP] = "Tap", "Hold", "Flick up", "Flick down", "Flick left", "Flick right",
};
// clang-format on

static void append(drift_prompt *prompt, const char *text)
{
    const size_t length = strlen(prompt->text);
    snprintf(prompt->text + length, sizeof(prompt->text) - length, "%s", text);
}

// "page_up" is "Page Up".
static void append_as_words(drift_prompt *prompt, const char *name)
{
    append(prompt, name);
    bool starts_word = true;
    for (char *letter = prompt->text; *letter; ++letter) {
        if (starts_word && *letter >= 'a' && *letter <= 'z') {
            *letter = (char)(*letter - 'a' + 'A');
        }
        starts_word = *letter == '_';
        if (starts_word) {
            *letter = ' ';
        }
    }
}

static void append_pad_label(drift_prompt *prompt, drift_button button, drift_pad_family family)
{
    const bool raw = (uint32_t)family >= DRIFT_FAMILY_RAW;
    for (uint32_t index = 0; index < DRIFT_RAW_PAD_BUTTONS; ++index) {
        if (drift_pad_raw_button(index) == button && (raw || button >= DRIFT_PAD_RAW_12)) {
            // Such pads count from 1.
            snprintf(prompt->text, sizeof(prompt->text), "Button %u", index + 1);
            return;
        }
    }
    append(prompt, pad_labels[raw ? DRIFT_FAMILY_GENERIC : family][button - DRIFT_PAD_SOUTH]);
}

drift_prompt drift_button_prompt(drift_button button, drift_pad_family family)
{
    drift_prompt prompt = {.button =
                               (uint32_t)button < DRIFT_BUTTON_COUNT ? button : DRIFT_BUTTON_NONE};
    if (drift_button_device(prompt.button) == DRIFT_DEVICE_PAD) {
        append_pad_label(&prompt, button, family);
    } else if (labels[prompt.button]) {
        append(&prompt, labels[prompt.button]);
    } else {
        append_as_words(&prompt, drift_button_name(prompt.button));
    }
    return prompt;
}

static drift_button first_on(const drift_action *action, drift_action_part part,
                             drift_input_device device)
{
    const drift_button *buttons = drift_buttons_of(action, part);
    const uint32_t place = drift_place_on_device(buttons, device);
    return place < DRIFT_MAX_BINDINGS ? buttons[place] : DRIFT_BUTTON_NONE;
}

// What moves the whole direction at once; or NULL.
static const char *analog_label(const drift_game *game, uint32_t number, drift_input_device device)
{
    static const char *const sticks[] = {NULL, "Left stick", "Right stick"};
    const drift_action *action = &game->actions[number];
    if (device == DRIFT_DEVICE_PAD) {
        return sticks[action->stick];
    }
    if (device == DRIFT_DEVICE_TOUCH && game->local.own_actions[number].stick == DRIFT_STICK_LEFT) {
        return "Left thumb";
    }
    const char *pointer = device == DRIFT_DEVICE_TOUCH ? "Right thumb" : "Mouse";
    return action->pointer ? pointer : NULL;
}

static drift_prompt direction_prompt(const drift_action *action, drift_input_device device,
                                     drift_pad_family family)
{
    static const drift_action_part parts[] = {DRIFT_PART_UP, DRIFT_PART_LEFT, DRIFT_PART_DOWN,
                                              DRIFT_PART_RIGHT};
    static const drift_button cross[] = {DRIFT_PAD_UP, DRIFT_PAD_LEFT, DRIFT_PAD_DOWN,
                                         DRIFT_PAD_RIGHT};
    drift_prompt each[DRIFT_COUNT(parts)];
    bool is_cross = true;
    bool are_letters = true;
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        each[i] = drift_button_prompt(first_on(action, parts[i], device), family);
        is_cross &= each[i].button == cross[i];
        are_letters &= strlen(each[i].text) <= 1;
    }
    if (is_cross) {
        return (drift_prompt){.text = "D-pad"};
    }
    drift_prompt prompt = {0};
    for (uint32_t i = 0; i < DRIFT_COUNT(parts); ++i) {
        if (*prompt.text && *each[i].text) {
            append(&prompt, are_letters ? " " : " / ");
        }
        append(&prompt, each[i].text);
    }
    return prompt;
}

drift_prompt drift_game_prompt_on(const drift_game *game, uint32_t player, const char *binding,
                                  drift_input_device device)
{
    drift_binding named;
    if (!drift_binding_named(game, binding, &named, &(drift_error){0})) {
        drift_action_or_warning(game, binding);
        return (drift_prompt){0};
    }
    const drift_action *action = &game->actions[named.action];
    const drift_pad_family family = drift_game_pad(game, player).family;
    const bool is_stick = named.part == DRIFT_PART_STICK;
    const drift_button button = is_stick ? DRIFT_BUTTON_NONE : first_on(action, named.part, device);
    if (button != DRIFT_BUTTON_NONE || (named.part != DRIFT_PART_BUTTONS && !is_stick)) {
        return drift_button_prompt(button, family);
    }
    const char *analog = analog_label(game, named.action, device);
    drift_prompt prompt =
        analog || is_stick ? (drift_prompt){0} : direction_prompt(action, device, family);
    append(&prompt, analog ? analog : "");
    return prompt;
}

drift_prompt drift_game_prompt(const drift_game *game, uint32_t player, const char *binding)
{
    return drift_game_prompt_on(game, player, binding, drift_game_device(game, player));
}
