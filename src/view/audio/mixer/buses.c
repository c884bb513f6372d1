// Takes each bus's block through its inserts and gains, and on to others.
#include "base/wide.h"
#include "view/audio/mixer/mixer.h"

#define LOUDEST 1000.0f
#define PEAK_KEPT 0.97f // in each block
#define QUIETEST_PEAK 1e-6f

// Holds each value within bounds, and silences what is not a number.
static void tame(drift_stereo_block *block)
{
    for (uint32_t side = 0; side < 2; ++side) {
        for (uint32_t i = 0; i < DRIFT_BLOCK_FRAMES; i += DRIFT_LANES) {
            const drift_wide values = drift_wide_load(block->sides[side] + i);
            const drift_wide_mask is_number =
                drift_wide_greater(values, drift_wide_splat(-INFINITY));
            drift_wide_store(block->sides[side] + i,
                             drift_wide_select(is_number, drift_wide_limit(values, LOUDEST),
                                               drift_wide_splat(0)));
        }
    }
}

static void drop_insert(drift_mixer *mixer, drift_mixed_bus *bus, uint32_t index)
{
    drift_mixer_release(mixer, bus->inserts[index].kept);
    bus->insert_count -= 1;
    memmove(&bus->inserts[index], &bus->inserts[index + 1],
            (bus->insert_count - index) * sizeof(*bus->inserts));
}

void drift_mixer_add_insert(drift_mixer *mixer, drift_mixed_bus *bus, drift_kept *kept,
                            drift_ramp_timing timing)
{
    // It is full only with some that are fading out, of which the newest has been heard the least.
    for (uint32_t i = bus->insert_count;
         bus->insert_count == DRIFT_MOST_MIXED_INSERTS && i-- > 0;) {
        if (bus->inserts[i].presence.to == 0) {
            drop_insert(mixer, bus, i);
        }
    }
    drift_mixed_insert *insert = &bus->inserts[bus->insert_count++];
    *insert = (drift_mixed_insert){
        .kept = kept, .presence = drift_ramp_still(1), .quiet_frames = UINT32_MAX};
    drift_ramp_set(&insert->entry, 1, timing);
}

// What does not go through it goes round it.
static void process_in_part(const drift_mixed_insert *insert, drift_processor *processor,
                            drift_stereo_block *block)
{
    const drift_stereo_block dry = *block;
    drift_ramps_apply(&insert->entry, 1, block, 2);
    processor->process(processor, block);
    for (uint32_t i = 0; i < DRIFT_BLOCK_FRAMES; ++i) {
        const float presence = drift_ramp_at(&insert->presence, i);
        const float round = 1 - presence * drift_ramp_at(&insert->entry, i);
        for (uint32_t side = 0; side < 2; ++side) {
            block->sides[side][i] = presence * block->sides[side][i] + round * dry.sides[side][i];
        }
    }
}

static void run_insert(drift_mixed_bus *bus, drift_mixed_insert *insert)
{
    drift_processor *processor = drift_processor_of(insert->kept);
    const bool rings = insert->quiet_frames < processor->tail_frames;
    if (drift_ramp_is_silent(&insert->presence) || (!bus->fed && !rings)) {
        return;
    }
    insert->quiet_frames = bus->fed ? 0 : insert->quiet_frames + DRIFT_BLOCK_FRAMES;
    bus->fed = true;
    tame(&bus->block);
    if (drift_ramp_moves(&insert->entry) || drift_ramp_moves(&insert->presence)) {
        process_in_part(insert, processor, &bus->block);
    } else {
        processor->process(processor, &bus->block);
    }
}

static void run_inserts(drift_mixer *mixer, drift_mixed_bus *bus)
{
    for (uint32_t i = 0; i < bus->insert_count;) {
        drift_mixed_insert *insert = &bus->inserts[i];
        run_insert(bus, insert);
        drift_ramp_advance(&insert->entry);
        drift_ramp_advance(&insert->presence);
        if (drift_ramp_is_silent(&insert->presence)) {
            drop_insert(mixer, bus, i);
        } else {
            ++i;
        }
    }
}

static void detect_kicks(drift_mixer *mixer, drift_mixed_bus *bus)
{
    float middle[DRIFT_BLOCK_FRAMES] = {0};
    tame(&bus->block);
    drift_block_add(middle, bus->block.sides[0], 0.5f, 0.5f);
    drift_block_add(middle, bus->block.sides[1], 0.5f, 0.5f);
    drift_kick_detector_hear(&mixer->detector, middle, DRIFT_BLOCK_FRAMES);
    mixer->report.kicks = mixer->detector.kicks;
}

// Returns the peak of what it has passed on.
static float pass_on(drift_mixer *mixer, drift_mixed_bus *bus, drift_stereo_block *mix)
{
    drift_stereo_block *block = &bus->block;
    tame(block);
    const float gain = drift_ramps_apply(bus->gains, DRIFT_BUS_GAIN_COUNT, block, 2);
    const drift_signal signal = {{block->sides[0], block->sides[1]}, {gain, gain}, {gain, gain}};
    if (gain > 0) {
        drift_routes_mix(mixer, &bus->routes, &signal);
    }
    for (uint32_t side = 0; bus == &mixer->buses[DRIFT_MASTER_BUS] && side < 2; ++side) {
        drift_block_add(mix->sides[side], block->sides[side], gain, gain);
    }
    const float peak = gain * drift_block_peak(block);
    memset(block, 0, sizeof(*block));
    return peak;
}

static void mix_bus(drift_mixer *mixer, uint32_t index, drift_stereo_block *mix)
{
    drift_mixed_bus *bus = &mixer->buses[index];
    if (index == mixer->detected) {
        detect_kicks(mixer, bus);
    }
    run_inserts(mixer, bus);
    float *peak = &mixer->report.peaks[index];
    *peak = drift_max(bus->fed ? pass_on(mixer, bus, mix) : 0,
                      *peak > QUIETEST_PEAK ? *peak * PEAK_KEPT : 0);
    bus->sounding = bus->fed;
    bus->fed = false;
    for (uint32_t i = 0; i < DRIFT_BUS_GAIN_COUNT; ++i) {
        drift_ramp_advance(&bus->gains[i]);
    }
    drift_routes_advance(&bus->routes);
}

void drift_mixer_mix_buses(drift_mixer *mixer, drift_stereo_block *mix)
{
    memset(mix, 0, sizeof(*mix));
    for (uint32_t i = 0; i < DRIFT_MAX_BUSES; ++i) {
        mix_bus(mixer, mixer->sequence[i], mix);
    }
}
