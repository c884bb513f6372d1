#ifndef DRIFT_DEVICE_WEB_KEYS_H
#define DRIFT_DEVICE_WEB_KEYS_H

#include "drift/window.h"

// From a KeyboardEvent's `code`, which names a key by its place. None if Drift has no such key.
drift_button drift_key_from_code(const char *code);

#endif
