// Usage: drift_head_baker KEMAR.sofa OUT.c. Writes the table that table.h declares.
#include "view/audio/binaural/baker/response.h"

#include "base/file.h"
#include "base/text.h"

#include <mysofa.h>
#include <stdlib.h>

#define ANGLE_TOLERANCE 0.1f // degrees

// The first ring and its one response are straight below, and were not measured.
typedef struct head {
    drift_head_ring rings[DRIFT_HEAD_RINGS];
    drift_head_response *responses;
    uint32_t count;
} head;

// False unless the directions lie as the table needs them.
static bool find_rings(head *baked, const struct MYSOFA_HRTF *set)
{
    const float *places = set->SourcePosition.values; // azimuth, elevation and distance
    drift_head_ring *ring = baked->rings;
    *ring = (drift_head_ring){-90, 0, 1};
    for (uint32_t i = 0; i < set->M; ++i) {
        const float elevation = places[3 * i + 1];
        if (elevation != ring->elevation) {
            if (elevation < ring->elevation || ++ring == baked->rings + DRIFT_HEAD_RINGS) {
                return false;
            }
            *ring = (drift_head_ring){elevation, (uint16_t)(i + 1), 0};
        }
        ++ring->count;
    }
    if (ring != baked->rings + DRIFT_HEAD_RINGS - 1 || ring->elevation != 90) {
        return false;
    }
    for (ring = baked->rings + 1; ring < baked->rings + DRIFT_HEAD_RINGS; ++ring) {
        for (uint32_t i = 0; i < ring->count; ++i) {
            const float azimuth = places[3 * (ring->first - 1 + i)];
            if (fabsf(azimuth - 360 * (float)i / (float)ring->count) > ANGLE_TOLERANCE) {
                return false;
            }
        }
    }
    return true;
}

static void find_responses(head *baked, const struct MYSOFA_HRTF *set)
{
    baked->count = set->M + 1;
    baked->responses = drift_allocate(NULL, baked->count, sizeof(drift_head_response));
    drift_head_response *measured = baked->responses + 1;
    for (uint32_t i = 0; i < set->M; ++i) {
        const float *left_ear = set->DataIR.values + i * set->R * set->N;
        drift_head_measure(&measured[i], left_ear, set->N, set->DataSamplingRate.values[0]);
    }
    drift_head_equalize(measured, set->M);
    drift_head_imagine_below(baked->responses, measured, baked->rings[1].count);
    for (uint32_t i = 0; i < baked->count; ++i) {
        drift_head_fit(&baked->responses[i]);
    }
}

static void write_filter(drift_buffer *text, const float taps[DRIFT_HEAD_TAPS], uint8_t delay)
{
    float peak = 0;
    for (int i = 0; i < DRIFT_HEAD_TAPS; ++i) {
        peak = drift_max(peak, fabsf(taps[i]));
    }
    const float scale = ceilf(peak / INT8_MAX / DRIFT_HEAD_TAP_UNIT);
    drift_buffer_print(text, "{%u, %d, {", delay, (int)scale);
    for (int i = 0; i < DRIFT_HEAD_TAPS; ++i) {
        drift_buffer_print(text, "%d,", (int)floorf(taps[i] / scale / DRIFT_HEAD_TAP_UNIT + 0.5f));
    }
    drift_buffer_print(text, "}},\n");
}

static void write_head(const head *baked, drift_buffer *text)
{
    drift_buffer_print(text, "// Generated from the measurements of a KEMAR head by Bill Gardner "
                             "and Keith Martin,\n// copyright 1994 MIT Media Laboratory.\n"
                             "#include \"view/audio/binaural/table.h\"\n\n"
                             "const drift_head_ring drift_head_rings[DRIFT_HEAD_RINGS] = {\n");
    const drift_head_ring *end = baked->rings + DRIFT_HEAD_RINGS;
    for (const drift_head_ring *ring = baked->rings; ring < end; ++ring) {
        drift_buffer_print(text, "{%.1ff, %u, %u},\n", ring->elevation, ring->first, ring->count);
    }
    drift_buffer_print(text, "};\n\nconst drift_head_filter drift_head_filters[] = {\n");
    for (const drift_head_ring *ring = baked->rings; ring < end; ++ring) {
        const drift_head_response *responses = baked->responses + ring->first;
        for (uint32_t i = 0; i < ring->count; ++i) {
            const drift_head_response *mirrored = &responses[(ring->count - i) % ring->count];
            write_filter(text, responses[i].taps, drift_head_delay(&responses[i], mirrored));
        }
    }
    drift_buffer_print(text, "};\n");
}

static bool bake(struct MYSOFA_HRTF *set, const char *set_path, const char *output_path)
{
    head baked = {0};
    if (mysofa_check(set) != MYSOFA_OK || !find_rings(&baked, set)) {
        return drift_fail(NULL, DRIFT_ERROR_FORMAT,
                          "%s: its directions are not those of MIT's KEMAR set", set_path);
    }
    find_responses(&baked, set);
    drift_buffer text = {0};
    write_head(&baked, &text);
    const bool written = drift_file_write(output_path, text.bytes, text.size, NULL);
    drift_buffer_release(&text);
    drift_free(NULL, baked.responses);
    return written;
}

int main(int argument_count, char **arguments)
{
    if (argument_count != 3) {
        drift_fail(NULL, DRIFT_ERROR_ARGUMENT, "usage: drift_head_baker KEMAR.sofa OUT.c");
        return EXIT_FAILURE;
    }
    int fault = MYSOFA_OK;
    struct MYSOFA_HRTF *set = mysofa_load(arguments[1], &fault);
    if (!set) {
        drift_fail(NULL, DRIFT_ERROR_FILE, "%s: libmysofa cannot read it (error %d)", arguments[1],
                   fault);
        return EXIT_FAILURE;
    }
    const bool baked = bake(set, arguments[1], arguments[2]);
    mysofa_free(set);
    return baked ? EXIT_SUCCESS : EXIT_FAILURE;
}
