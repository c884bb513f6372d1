// Any text must be refused as a synth's notes, or give a tune that does not clip.
#include "drift/synthesis.h"
#include "support/fuzz.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0) {
        return 0;
    }
    char *notes = drift_allocate(NULL, size, 1);
    memcpy(notes, data + 1, size - 1);
    drift_synth_desc layer = drift_synth_desc_defaults();
    layer.type = (drift_synth_type)(data[0] / 2 % (DRIFT_SYNTH_WATER + 1));
    layer.loop = data[0] % 2;
    layer.notes = notes;
    layer.tempo = 1000;
    layer.steps = 16;
    layer.seconds = 0.01f;
    drift_samples samples;
    drift_error error = {0};
    bool behaved =
        drift_synthesize(&samples, &layer, 1, NULL, &error) || strstr(error.message, "synth");
    for (uint32_t i = 0; i < samples.format.frames; ++i) {
        behaved &= fabsf(samples.values[i]) <= 1;
    }
    if (!behaved) {
        abort();
    }
    drift_samples_release(&samples);
    drift_free(NULL, notes);
    return 0;
}
