#include "storage/options.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void count_warning(void *user, drift_log_level level, const char *message)
{
    (void)level;
    (void)message;
    *(int *)user += 1;
}

// Whatever is stored loads as valid values; and once those are saved, nothing is left to mend.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = drift_allocate(NULL, size + 1, 1);
    memcpy(text, size ? data : (const uint8_t *)"", size);
    int warnings = 0;
    const drift_logger logger = {count_warning, &warnings};
    const drift_preferences_desc desc = options_desc(drift_store_in_memory(NULL), &logger);
    drift_preferences *preferences = drift_preferences_create(&desc, NULL);
    drift_error error;
    drift_store_set(desc.store, desc.key, text, &error);

    options record;
    const bool loaded = drift_preferences_load(preferences, &record, &error);
    if (warnings > 1 || !drift_schema_check(&options_schema, &record, NULL) ||
        drift_preferences_save(preferences, &record, &error) != loaded) {
        abort();
    }
    warnings = 0;
    if (drift_preferences_load(preferences, &record, &error) != loaded || warnings > 0) {
        abort();
    }
    drift_preferences_destroy(preferences);
    drift_store_destroy(desc.store);
    drift_free(NULL, text);
    return 0;
}
