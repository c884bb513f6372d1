// drift/input's prompts, rebinding and settings.
#include "base/schema.h"
#include "game/scripting/bindings/input.h"

#include <string.h>

static bool find_prompt(drift_script_call *call, uint32_t player, const char *binding,
                        drift_input_device device, drift_prompt *prompt)
{
    drift_binding named;
    if (!drift_binding_named(call->host, binding, &named, call->error)) {
        return false;
    }
    *prompt = drift_game_prompt_on(call->host, player, binding, device);
    return true;
}

static bool give_prompt(drift_script_call *call, uint32_t player, const char *binding,
                        drift_input_device device)
{
    drift_prompt prompt;
    if (!find_prompt(call, player, binding, device, &prompt)) {
        return false;
    }
    drift_buffer *text = &drift_scripting_of(call->host)->text;
    text->size = 0;
    drift_buffer_print(text, "%s", prompt.text);
    call->result = drift_script_text(text->bytes);
    return true;
}

bool drift_call_prompt(drift_script_call *call)
{
    return give_prompt(call, 0, call->arguments[0].text, drift_game_device(call->host, 0));
}

bool drift_call_prompt_for(drift_script_call *call)
{
    const uint32_t player = drift_player_of(call->arguments[0].number);
    return give_prompt(call, player, call->arguments[1].text,
                       drift_game_device(call->host, player));
}

bool drift_call_prompt_on(drift_script_call *call)
{
    return give_prompt(call, 0, call->arguments[1].text,
                       (drift_input_device)call->arguments[0].number);
}

bool drift_call_button_on(drift_script_call *call)
{
    drift_prompt prompt = {0};
    const bool found = find_prompt(call, 0, call->arguments[1].text,
                                   (drift_input_device)call->arguments[0].number, &prompt);
    call->result = drift_script_text(drift_button_name(prompt.button));
    return found;
}

static bool rebind_stick(drift_script_call *call, const char *binding, const char *name)
{
    for (drift_stick stick = 0; drift_stick_names[stick]; ++stick) {
        if (strcmp(name, drift_stick_names[stick]) == 0) {
            return drift_game_rebind_stick(call->host, binding, stick, call->error);
        }
    }
    return drift_fail(call->error, DRIFT_ERROR_ARGUMENT,
                      "there is no stick \"%s\"; it is left, right or none", name);
}

bool drift_call_rebind(drift_script_call *call)
{
    const char *binding = call->arguments[0].text;
    const char *name = call->arguments[1].text;
    drift_binding named;
    if (!drift_binding_named(call->host, binding, &named, call->error)) {
        return false;
    }
    if (named.part == DRIFT_PART_STICK) {
        return rebind_stick(call, binding, name);
    }
    const drift_button button = drift_button_named(name, call->error);
    return button && drift_game_rebind(call->host, binding, button, call->error);
}

bool drift_call_unbind(drift_script_call *call)
{
    const drift_game *game = call->host;
    const drift_input_device device = (drift_input_device)call->arguments[0].number;
    const char *binding = call->arguments[1].text;
    drift_binding named;
    if (!drift_binding_named(game, binding, &named, call->error)) {
        return false;
    }
    if (named.part == DRIFT_PART_STICK) {
        return device != DRIFT_DEVICE_PAD || rebind_stick(call, binding, "none");
    }
    const drift_button *buttons = drift_buttons_of(&game->actions[named.action], named.part);
    drift_button kept[DRIFT_MAX_BINDINGS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < drift_count_buttons(buttons); ++i) {
        kept[count] = buttons[i];
        count += drift_button_device(buttons[i]) != device;
    }
    return drift_game_set_buttons(call->host, binding, kept, count, call->error);
}

bool drift_call_listen(drift_script_call *call)
{
    return drift_game_listen(call->host, call->arguments[0].text, call->error);
}

bool drift_call_stop_listening(drift_script_call *call)
{
    return drift_game_listen(call->host, NULL, call->error);
}

bool drift_call_displaced(drift_script_call *call)
{
    const drift_game *game = call->host;
    const uint32_t displaced = drift_game_displaced(game);
    drift_script_value *names =
        drift_script_give_items(call, (uint32_t)__builtin_popcount(displaced));
    for (uint32_t action = 0; action < game->action_count; ++action) {
        if (displaced >> action & 1) {
            *names++ = drift_script_text(game->actions[action].name);
        }
    }
    return true;
}

bool drift_call_reset_controls(drift_script_call *call)
{
    drift_game_reset_input(call->host);
    return true;
}

bool drift_call_input_setting(drift_script_call *call)
{
    const drift_input_settings settings = drift_game_input_settings(call->host);
    const drift_field *field =
        drift_schema_lookup(&drift_input_settings_schema, call->arguments[0].text, call->error);
    if (field) {
        drift_field_load(field, (const char *)&settings + field->offset, &call->result.number);
    }
    return field;
}

bool drift_call_set_input_setting(drift_script_call *call)
{
    drift_input_settings settings = drift_game_input_settings(call->host);
    const drift_field *field =
        drift_schema_lookup(&drift_input_settings_schema, call->arguments[0].text, call->error);
    if (!field) {
        return false;
    }
    const double wanted = call->arguments[1].number;
    const double value = field->type == DRIFT_FIELD_BOOL
                             ? wanted != 0
                             : drift_within(wanted, field->low, field->high);
    drift_field_store(field, (char *)&settings + field->offset, &value);
    return drift_game_set_input_settings(call->host, &settings, call->error);
}
