// Any bytes must be refused by name, or give a lamp that is between dark and its peak all round.
#include "drift/light_profile.h"
#include "drift/math.h"
#include "support/fuzz.h"

#include <stdlib.h>
#include <string.h>

static void look_all_round(const drift_light_profile *profile)
{
    const float peak = drift_light_profile_peak(profile);
    for (int vertical = 0; vertical <= 180; vertical += 15) {
        for (int horizontal = -45; horizontal <= 360; horizontal += 45) {
            const float candela = drift_light_profile_candela(
                profile, drift_radians((float)vertical), drift_radians((float)horizontal));
            if (!(isfinite(peak) && peak > 0 && candela >= 0 && candela <= peak)) {
                abort();
            }
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    drift_error error = {0};
    drift_light_profile *profile = drift_light_profile_read("fuzz", data, size, NULL, &error);
    if (profile) {
        look_all_round(profile);
    } else if (error.code == DRIFT_ERROR_NONE || strstr(error.message, "fuzz:") != error.message) {
        abort();
    }
    drift_light_profile_destroy(profile);
    return 0;
}
