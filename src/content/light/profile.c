// Looking up a direction in a light profile.
#include "content/light/profile.h"

#include "drift/math.h"

#define DEGREES_PER_RADIAN (180 / DRIFT_PI)

// A place between two entries of a table.
typedef struct between {
    uint32_t low, high;
    float fraction;
} between;

// In degrees, in the file's own terms.
typedef struct bearing {
    double vertical, horizontal;
} bearing;

void drift_light_profile_destroy(drift_light_profile *profile)
{
    if (profile) {
        drift_free(profile->allocator, profile->vertical.degrees);
        drift_free(profile->allocator, profile->horizontal.degrees);
        drift_free(profile->allocator, profile->candela);
        drift_free(profile->allocator, profile);
    }
}

float drift_light_profile_peak(const drift_light_profile *profile)
{
    return profile->peak;
}

static float fraction_between(double low, double high, double angle)
{
    return high > low ? drift_clamp((float)((angle - low) / (high - low)), 0, 1) : 0;
}

static bool locate(const drift_profile_angles *angles, double angle, between *place)
{
    const float *degrees = angles->degrees;
    uint32_t low = 0;
    uint32_t high = angles->count - 1;
    if (angle < degrees[low] - DRIFT_PROFILE_SLACK_DEGREES ||
        angle > degrees[high] + DRIFT_PROFILE_SLACK_DEGREES) {
        return false;
    }
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        if (degrees[middle] <= angle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    *place = (between){low, high, fraction_between(degrees[low], degrees[high], angle)};
    return true;
}

static double unfold(drift_profile_coverage coverage, double turned)
{
    const double half = turned < 180 ? turned : 360 - turned;
    switch (coverage) {
    case DRIFT_PROFILE_ONE_PLANE:
        return 0;
    case DRIFT_PROFILE_QUARTER:
        return half < 90 ? half : 180 - half;
    case DRIFT_PROFILE_HALF:
        return half;
    default:
        return turned;
    }
}

static bool locate_plane(const drift_light_profile *profile, double angle, between *place)
{
    const drift_profile_angles *planes = &profile->horizontal;
    const double first = planes->degrees[0];
    const double past = fmod(angle - first, 360);
    const double unfolded = first + unfold(profile->coverage, past < 0 ? past + 360 : past);
    if (profile->photometry != DRIFT_PHOTOMETRY_C) {
        return locate(planes, profile->coverage == DRIFT_PROFILE_HALF ? unfolded : angle, place);
    }
    if (!locate(planes, unfolded, place)) {
        const uint32_t last = planes->count - 1;
        *place = (between){last, 0, fraction_between(planes->degrees[last], first + 360, unfolded)};
    }
    return true;
}

static bearing convert(drift_photometry photometry, double vertical, double horizontal)
{
    if (photometry == DRIFT_PHOTOMETRY_C) {
        return (bearing){vertical * DEGREES_PER_RADIAN, horizontal * DEGREES_PER_RADIAN};
    }
    const double ahead = drift_cos(vertical);
    const double up = drift_sin(vertical) * drift_cos(horizontal);
    const double right = -drift_sin(vertical) * drift_sin(horizontal);
    if (photometry == DRIFT_PHOTOMETRY_B) {
        return (bearing){drift_atan2(up, ahead) * DEGREES_PER_RADIAN,
                         drift_asin(right) * DEGREES_PER_RADIAN};
    }
    return (bearing){drift_asin(up) * DEGREES_PER_RADIAN,
                     drift_atan2(right, ahead) * DEGREES_PER_RADIAN};
}

static float candela_in_plane(const drift_light_profile *profile, uint32_t plane, between place)
{
    const float *run = profile->candela + (size_t)plane * profile->vertical.count;
    return drift_lerp(run[place.low], run[place.high], place.fraction);
}

float drift_light_profile_candela(const drift_light_profile *profile, float vertical,
                                  float horizontal)
{
    if (!isfinite(vertical) || !isfinite(horizontal)) {
        return 0;
    }
    const bearing toward = convert(profile->photometry, vertical, horizontal);
    between along;
    between across;
    if (!locate(&profile->vertical, toward.vertical, &along) ||
        !locate_plane(profile, toward.horizontal, &across)) {
        return 0;
    }
    const float candela =
        drift_lerp(candela_in_plane(profile, across.low, along),
                   candela_in_plane(profile, across.high, along), across.fraction);
    return drift_clamp(candela, 0, profile->peak);
}
