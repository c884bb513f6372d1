#include "tools/bake/carried.h"

#include "content/drft/writer.h"

#include <string.h>

bool drift_carried_pin_meshes(const drift_model *model)
{
    const drift_drft *file = drift_model_drft(model);
    if (!file) {
        return false;
    }
    bool pinned = drift_drft_find(file, "DTEX", 0) || drift_drft_find(file, "MSHL", 0);
    const drift_drft_chunk *fields = drift_drft_find(file, "SDFV", 0);
    for (uint32_t i = 0; fields && i < drift_drft_word(fields->data, 0); ++i) {
        drift_drft_field_entry entry;
        memcpy(&entry, (const uint8_t *)fields->data + DRIFT_DRFT_WORD + i * sizeof(entry),
               sizeof(entry));
        pinned |= entry.mesh != DRIFT_DRFT_WHOLE_FILE;
    }
    return pinned;
}

// The outline is not counted, since it is made afresh.
static bool is_foreign(const drift_drft_chunk *chunk)
{
    return drift_drft_is_carried(chunk) && drift_drft_kind_of(chunk->code) != DRIFT_DRFT_LODM;
}

void drift_carried_warn(drift_baker *baker, const drift_model *model)
{
    const drift_drft *file = drift_model_drft(model);
    drift_buffer codes = {0};
    for (uint32_t i = 0; file && i < file->chunk_count && codes.size < DRIFT_MESSAGE_SIZE; ++i) {
        const drift_drft_chunk *chunk = &file->chunks[i];
        if (is_foreign(chunk) && !(codes.bytes && strstr(codes.bytes, chunk->code))) {
            drift_buffer_print(&codes, "%s%s", codes.size ? ", " : "", chunk->code);
        }
    }
    if (codes.size > 0) {
        drift_report(&baker->logger, DRIFT_LOG_WARNING,
                     "it is reshaped, so chunks that would no longer fit it are left out: %s",
                     codes.bytes);
    }
    drift_buffer_release(&codes);
}

static bool is_unwanted(const drift_bake_options *options, const char *code)
{
    return (options->no_outline && strcmp(code, "LODM") == 0) ||
           (options->no_levels &&
            (strcmp(code, "LODF") == 0 || strcmp(code, DRIFT_DRFT_OWN_LEVELS) == 0));
}

bool drift_carried_trim(drift_baker *baker, drift_data *file)
{
    if (!baker->options.no_outline && !baker->options.no_levels) {
        return true;
    }
    const drift_drft *whole =
        drift_drft_read(NULL, baker->output, file->bytes, file->size, &baker->error);
    if (!whole) {
        return false;
    }
    drift_drft_chunk *kept = DRIFT_ARENA_NEW(&baker->arena, drift_drft_chunk, whole->chunk_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < whole->chunk_count; ++i) {
        if (!is_unwanted(&baker->options, whole->chunks[i].code)) {
            kept[count++] = whole->chunks[i];
        }
    }
    drift_data_release(file);
    *file = drift_drft_assemble(NULL, kept, count, &baker->error);
    drift_drft_close(whole);
    return file->bytes;
}
