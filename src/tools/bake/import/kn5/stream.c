#include "tools/bake/import/kn5/kn5.h"

drift_bytes drift_kn5_take(drift_kn5 *kn5, uint64_t size)
{
    const uint8_t *first = kn5->builder->failed ? NULL : drift_bytes_take(&kn5->rest, size);
    if (!first) {
        drift_builder_fail(kn5->builder, DRIFT_ERROR_FORMAT, "the file is truncated or damaged");
    }
    return (drift_bytes){first, first ? (size_t)size : 0};
}

uint32_t drift_kn5_take_number(drift_kn5 *kn5, uint32_t size)
{
    const drift_bytes bytes = drift_kn5_take(kn5, size);
    return drift_little_endian(bytes.data, (uint32_t)bytes.size);
}

void drift_kn5_take_floats(drift_kn5 *kn5, float *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        const uint8_t *bytes = drift_kn5_take(kn5, sizeof(float)).data;
        values[i] =
            bytes ? (float)drift_little_number(bytes, sizeof(float), DRIFT_NUMBER_FLOAT) : 0;
    }
}

drift_words drift_kn5_take_text(drift_kn5 *kn5)
{
    return drift_words_of_bytes(drift_kn5_take(kn5, drift_kn5_take_number(kn5, sizeof(uint32_t))));
}
