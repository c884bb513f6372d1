#include "drift/base.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *drift_version(void)
{
    return DRIFT_VERSION_TEXT;
}

bool drift_fail(drift_error *error, drift_error_code code, const char *format, ...)
{
    // Apart from error->message, which the arguments may point into.
    char message[DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);

    if (error) {
        error->code = code;
        memcpy(error->message, message, strlen(message) + 1);
    } else {
        drift_report(NULL, DRIFT_LOG_ERROR, "%s", message);
    }
    return false;
}

// Messages quote names from files, which must not be able to steer a terminal.
static void replace_control_characters(char *message)
{
    for (; *message; ++message) {
        if ((unsigned char)*message < ' ' && *message != '\n') {
            *message = '?';
        }
    }
}

void drift_report(const drift_logger *logger, drift_log_level level, const char *format, ...)
{
    char message[4 * DRIFT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof(message), format, arguments);
    va_end(arguments);
    replace_control_characters(message);

    if (logger) {
        logger->write(logger->user, level, message);
    } else {
        fprintf(stderr, "%s%s\n",
                level == DRIFT_LOG_WARNING && !strstr(message, ": warning ") ? "warning: " : "",
                message);
    }
}
