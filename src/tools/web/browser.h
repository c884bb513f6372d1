// A headless Chromium of our own, spoken to in the DevTools protocol over a pair of pipes.
#ifndef DRIFT_TOOLS_BROWSER_H
#define DRIFT_TOOLS_BROWSER_H

#include "base/text.h"

#include <sys/types.h>

typedef struct drift_browser {
    pid_t process;
    int commands, replies;
    char profile[DRIFT_PATH_SIZE];
    const char *url;
    bool hardware;
    drift_buffer received;
    drift_buffer complaints; // every error and warning in the page's console, a line each
} drift_browser;

// `url` must outlast it. DRIFT_CHROMIUM in the environment names the program. Without `hardware` it
// draws by SwiftShader, which gives the same picture on every machine.
bool drift_browser_open(drift_browser *browser, const char *url, bool hardware, drift_error *error);
// When `replies` has something to read. Refuses if the browser or its page has died.
bool drift_browser_listen(drift_browser *browser, drift_error *error);
void drift_browser_close(drift_browser *browser);

#endif
