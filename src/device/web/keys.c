#include "device/web/keys.h"

#include <string.h>

// clang-format off
static const char *const codes[] = {
    [DRIFT_KEY_F1] = "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    [DRIFT_KEY_UP] = "ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight",
    [DRIFT_KEY_SPACE] = "Space", "Enter", "Escape", "Tab", "Backspace", "Delete", "Insert",
    [DRIFT_KEY_HOME] = "Home", "End", "PageUp", "PageDown",
    [DRIFT_KEY_LEFT_SHIFT] = "ShiftLeft", "ShiftRight", "ControlLeft", "ControlRight",
    [DRIFT_KEY_LEFT_ALT] = "AltLeft", "AltRight",
    [DRIFT_KEY_MINUS] = "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "Semicolon",
    [DRIFT_KEY_APOSTROPHE] = "Quote", "Backquote", "Comma", "Period", "Slash",
};
// clang-format on

// Of a code that is `prefix` and then one character from `first` to `last`; else -1.
static int place_in_run(const char *code, const char *prefix, char first, char last)
{
    const size_t length = strlen(prefix);
    const bool fits = strncmp(code, prefix, length) == 0 && code[length] >= first &&
                      code[length] <= last && code[length + 1] == 0;
    return fits ? code[length] - first : -1;
}

drift_button drift_key_from_code(const char *code)
{
    const int letter = place_in_run(code, "Key", 'A', 'Z');
    const int digit = place_in_run(code, "Digit", '0', '9');
    if (letter >= 0 || digit >= 0) {
        return letter >= 0 ? DRIFT_KEY_A + letter : DRIFT_KEY_0 + digit;
    }
    for (drift_button key = DRIFT_KEY_F1; key < DRIFT_COUNT(codes); ++key) {
        if (strcmp(codes[key], code) == 0) {
            return key;
        }
    }
    return strcmp(code, "NumpadEnter") == 0 ? DRIFT_KEY_ENTER : DRIFT_BUTTON_NONE;
}
