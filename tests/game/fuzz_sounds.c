#include "game/audio/bank.h"
#include "support/fuzz.h"

#include <stdlib.h>

// Every bus of a bank that is read must lead to the master. It opens no file.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_bank bank = drift_bank_make(NULL);
    drift_error error;
    const bool read = drift_bank_read(&bank, "fuzz.json", "", (drift_bytes){data, size}, &error);
    for (uint32_t i = 0; read && i < bank.bus_count; ++i) {
        const drift_bank_bus *bus = bank.buses[i];
        for (uint32_t step = 0; bus->parent && step < DRIFT_MAX_BUSES; ++step) {
            bus = bus->parent;
        }
        if (bus != bank.buses[0] || bus->parent) {
            abort();
        }
    }
    for (uint32_t i = 0; read && i < bank.slots.count; ++i) {
        const drift_slot_source *first = bank.slots.items[i].sources;
        if (!first->files[0] && first->layer_count == 0) {
            abort();
        }
    }
    drift_bank_release(&bank);
    return 0;
}
