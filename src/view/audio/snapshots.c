// Named settings of the buses.
#include "view/audio/audio.h"

#include <string.h>

static drift_mix_snapshot *find(const drift_audio *audio, const char *name)
{
    for (uint32_t i = 0; i < audio->snapshots.count; ++i) {
        if (strcmp(audio->snapshots.items[i].name, name) == 0) {
            return &audio->snapshots.items[i];
        }
    }
    return NULL;
}

void drift_audio_store_snapshot(drift_audio *audio, const char *name)
{
    if (!find(audio, name)) {
        const char *copy = drift_arena_copy_text(&audio->names, name, strlen(name));
        DRIFT_ARRAY_PUSH(audio->desc.allocator, &audio->snapshots,
                         (drift_mix_snapshot){.name = copy});
    }
    drift_mix_snapshot *snapshot = find(audio, name);
    snapshot->bus_count = audio->bus_count;
    for (uint32_t i = 0; i < audio->bus_count; ++i) {
        snapshot->buses[i] = audio->buses[i].setting;
    }
}

// A send that was made since is turned off, unless its bus too is newer than the snapshot.
static void recall_sends(drift_audio *audio, const drift_mix_snapshot *snapshot, uint32_t bus,
                         drift_fade fade)
{
    const drift_bus_setting *kept = &snapshot->buses[bus];
    const drift_bus_setting *now = &audio->buses[bus].setting;
    for (uint32_t i = 0; i < now->send_count; ++i) {
        if (now->sends[i].bus < snapshot->bus_count) {
            drift_bus_set_send(audio, drift_bus_at(audio, bus),
                               drift_bus_at(audio, now->sends[i].bus),
                               i < kept->send_count ? kept->sends[i].level : 0, fade, NULL);
        }
    }
}

bool drift_audio_recall_snapshot(drift_audio *audio, const char *name, drift_fade fade)
{
    const drift_mix_snapshot *snapshot = find(audio, name);
    for (uint32_t i = 0; snapshot && i < snapshot->bus_count; ++i) {
        drift_bus_set_fader(audio, drift_bus_at(audio, i), snapshot->buses[i].fader, fade);
        drift_bus_set_muted(audio, drift_bus_at(audio, i), snapshot->buses[i].muted, fade);
        recall_sends(audio, snapshot, i, fade);
    }
    return snapshot;
}
