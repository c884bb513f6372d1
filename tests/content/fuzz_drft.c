// Any bytes must be refused by name, or give a model that keeps the promises of model.h and can be
// written and read again. A stream must refuse all that a whole file's reader does.
#include "content/promises.h"
#include "drift/drft.h"
#include "support/fuzz.h"

#include <string.h>

enum {
    STREAM_STEP = 61,
    // The limits allow far more, which would only slow the search.
    MOST_VERTICES = 1 << 12,
    ALWAYS_REFUSED = 1 << 24, // vertices
};

static const drift_model_options options = {.logger = &fuzz_quiet};

static void check_and_destroy(drift_model *model)
{
    if (model) {
        check_model(model);
    }
    drift_model_destroy(model);
}

static void write_again(const drift_model *model, bool quantise)
{
    drift_error error;
    drift_data data = drift_drft_encode(
        model, &(drift_drft_writing){.logger = &fuzz_quiet, .quantise = quantise}, &error);
    require(data.bytes);
    drift_model *back = drift_model_read("back.drft", data.bytes, data.size, &options, &error);
    // Rounding may move what was just in range out of it, and a smaller file is allowed less.
    require(back ? back->triangle_count == model->triangle_count
                 : quantise || error.code == DRIFT_ERROR_LIMIT);
    check_and_destroy(back);
    drift_data_release(&data);
}

static bool streams(const uint8_t *data, size_t size)
{
    drift_drft_stream *stream = drift_drft_stream_create("fuzz.drft", &options);
    drift_error error;
    for (size_t at = 0; at < size; at += STREAM_STEP) {
        drift_drft_stream_feed(stream, data + at, size - at < STREAM_STEP ? size - at : STREAM_STEP,
                               &error);
    }
    const bool complete = drift_drft_stream_progress(stream).complete;
    drift_drft_stream_destroy(stream);
    return complete;
}

// A mesh of constant arrays may claim millions of vertices in a few bytes.
static bool is_modest(const drift_drft *file)
{
    for (uint32_t i = 0; i < file->chunk_count; ++i) {
        const drift_drft_chunk *chunk = &file->chunks[i];
        if (strcmp(chunk->code, "MSHQ") == 0 && *(const uint32_t *)chunk->data > MOST_VERTICES &&
            *(const uint32_t *)chunk->data < ALWAYS_REFUSED) {
            return false;
        }
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_error error = {0};
    const drift_drft *file = drift_drft_read(NULL, "fuzz.drft", data, size, &error);
    require(!streams(data, size) || file);
    if (file && is_modest(file)) {
        drift_model *model = drift_drft_model(file, &options, &error);
        if (model) {
            write_again(model, size % 8 == 0);
        }
        check_and_destroy(model);
        check_and_destroy(drift_drft_outline(file, &options, &error));
        if (file->level_count > 0) {
            check_and_destroy(drift_drft_level(file, 0, &options, &error));
            drift_drft_level_error(file, 0);
        }
    }
    require(error.code == DRIFT_ERROR_NONE ? file != NULL
                                           : strstr(error.message, "fuzz.drft: ") == error.message);
    drift_drft_close(file);
    return 0;
}
