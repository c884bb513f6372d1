// Springs and tyres, solved together for the velocity at the end of the step. So neither a stiff
// spring nor a tyre at a standstill can overshoot, whatever the tick rate.
#include "sim/physics/traits.h"
#include "sim/physics/vehicle/chassis.h"

#define TICKS_TO_A_BOUNCE 6  // at least
#define BUMP_STOP_SPEED 0.5f // m/s, at which a wheel that is past its travel is eased back
#define CRAWL 2.0f           // m/s; below it, slip is measured against this

enum {
    ITERATIONS = 4
};

// For each wheel.
typedef struct spring {
    float weight, stiffness, damping;
} spring;

static spring spring_of(const drift_ride *ride)
{
    const drift_vehicle_tuning *tuning = &ride->chassis->tuning;
    const float mass = ride->mass / (float)ride->count;
    const float rate =
        2 * DRIFT_PIF * drift_min(tuning->frequency, 1 / (TICKS_TO_A_BOUNCE * ride->seconds));
    return (spring){mass * ride->gravity, mass * rate * rate, 2 * tuning->damping * mass * rate};
}

static void apply(drift_ride *ride, const drift_tyre_row *row, float impulse)
{
    ride->velocity = drift_vec3_add_scaled(
        ride->velocity, drift_without_axes(row->direction, ride->body->lock_position),
        impulse * ride->body->inverse_mass);
    ride->spin = drift_vec3_add_scaled(ride->spin, row->spin, impulse);
}

static void set_impulse(drift_ride *ride, drift_tyre_row *row, float impulse)
{
    apply(ride, row, impulse - row->impulse);
    row->impulse = impulse;
}

static float speed_of(const drift_ride *ride, const drift_tyre_row *row)
{
    return drift_vec3_dot(ride->velocity, row->direction) + drift_vec3_dot(ride->spin, row->lever) -
           row->ground_speed + row->yield * row->impulse;
}

// Were it not to push.
static float free_speed_of(const drift_ride *ride, const drift_tyre_row *row)
{
    return speed_of(ride, row) - row->response * row->impulse;
}

static void solve_spring(drift_ride *ride, const spring *coil, uint32_t index)
{
    const drift_vehicle_tuning *tuning = &ride->chassis->tuning;
    const drift_wheel *wheel = &ride->wheels[index];
    drift_tyre_row *row = &ride->tyres[index].rows[DRIFT_UPWARD];
    const float seconds = ride->seconds;
    const float speed = free_speed_of(ride, row);
    const float twist = tuning->anti_roll * (wheel->rise - ride->wheels[wheel->opposite].rise) / 2;
    const float force = coil->weight + coil->stiffness * (wheel->rise + twist);
    const float drag =
        seconds * (coil->damping + coil->stiffness * (1 + tuning->anti_roll) * seconds / 2);
    const float sprung = (seconds * force - drag * speed) / (1 + drag * row->response);
    const float left = DRIFT_WHEEL_RISE * tuning->travel - wheel->rise;
    const float stopped = (drift_min(-left / seconds, BUMP_STOP_SPEED) - speed) / row->response;
    set_impulse(ride, row, drift_max(drift_max(sprung, stopped), 0));
}

// The speed that a tread gains from a unit of impulse.
static float tread_response(const drift_ride *ride)
{
    return (float)ride->count / (DRIFT_WHEEL_INERTIA * ride->mass);
}

// The far side of the slip curve. The near side is the give in solve_grip().
static float grip_left(const drift_vehicle_tuning *tuning, const drift_wheel *wheel)
{
    const float slip = sqrtf(wheel->slip * wheel->slip + wheel->side_slip * wheel->side_slip);
    return drift_lerp(1, tuning->sliding_grip,
                      drift_clamp((slip - tuning->peak_slip) / (1 - tuning->peak_slip), 0, 1));
}

static void solve_grip(drift_ride *ride, uint32_t index)
{
    const drift_vehicle_tuning *tuning = &ride->chassis->tuning;
    const drift_wheel *wheel = &ride->wheels[index];
    drift_tyre *tyre = &ride->tyres[index];
    drift_tyre_row *along = &tyre->rows[DRIFT_ALONG];
    drift_tyre_row *across = &tyre->rows[DRIFT_ACROSS];
    const float most_along = tyre->grips[DRIFT_ALONG] * tyre->rows[DRIFT_UPWARD].impulse;
    const float most_across = tyre->grips[DRIFT_ACROSS] * tyre->rows[DRIFT_UPWARD].impulse;
    if (!(most_along * most_across > FLT_MIN)) {
        set_impulse(ride, along, 0);
        set_impulse(ride, across, 0);
        return;
    }
    // The speed of sliding at the peak. At a standstill there is none, and so no creep.
    const float give = tuning->peak_slip * fabsf(tyre->travel_speed);
    const float speed = free_speed_of(ride, along);
    const float response = along->response + give / most_along;
    const float tread = tread_response(ride);
    const float rolling =
        (wheel->speed + tyre->drive * ride->seconds * tread - speed) / (response + tread);
    const float braked = tyre->brake * ride->seconds * tread / (response + tread);
    const float x = drift_clamp(-speed / response, rolling - braked, rolling + braked) / most_along;
    const float y = -free_speed_of(ride, across) / (across->response * most_across + give);
    const float demand = sqrtf(x * x + y * y);
    const float left = grip_left(tuning, wheel);
    const float share = demand > left ? left / demand : 1;
    set_impulse(ride, along, x * share * most_along);
    set_impulse(ride, across, y * share * most_across);
}

static float force_of(const drift_ride *ride, const drift_tyre *tyre, uint32_t row)
{
    const float most = (float)DRIFT_MAX_FORCE / (float)DRIFT_VEHICLE_MAX_WHEELS;
    const float force = tyre->grounded ? tyre->rows[row].impulse / ride->seconds : 0;
    return isfinite(force) ? drift_clamp(force, -most, most) : 0;
}

static float slip_from(float sliding, float travel)
{
    const float slip = sliding / drift_max(fabsf(travel), CRAWL);
    return isfinite(slip) ? slip : 0;
}

static void turn_wheel(const drift_ride *ride, const drift_tyre *tyre, drift_wheel *wheel)
{
    wheel->forces =
        drift_vec3_make(force_of(ride, tyre, DRIFT_ALONG), force_of(ride, tyre, DRIFT_ACROSS),
                        force_of(ride, tyre, DRIFT_UPWARD));
    const float gain = ride->seconds * tread_response(ride);
    const float unbraked = wheel->speed + (tyre->drive - wheel->forces.x) * gain;
    wheel->speed = drift_clamp(drift_step_toward(unbraked, 0, tyre->brake * gain),
                               -DRIFT_MAX_TREAD_SPEED, DRIFT_MAX_TREAD_SPEED);
    const double turns =
        (wheel->roll + wheel->speed * ride->seconds / wheel->desc.radius) / (2 * DRIFT_PI);
    wheel->roll = (float)((turns - floor(turns)) * 2 * DRIFT_PI);
    wheel->slip = wheel->side_slip = 0;
    if (tyre->grounded) {
        const float travel = speed_of(ride, &tyre->rows[DRIFT_ALONG]);
        wheel->slip = slip_from(travel < 0 ? travel - wheel->speed : wheel->speed - travel, travel);
        wheel->side_slip = slip_from(speed_of(ride, &tyre->rows[DRIFT_ACROSS]), travel);
    }
}

void drift_solve_tyres(drift_ride *ride)
{
    const spring coil = spring_of(ride);
    for (uint32_t i = 0; i < ride->count; i++) {
        for (uint32_t row = 0; ride->tyres[i].grounded && row < DRIFT_TYRE_ROWS; row++) {
            apply(ride, &ride->tyres[i].rows[row], ride->tyres[i].rows[row].impulse);
        }
    }
    for (uint32_t pass = 0; pass < ITERATIONS; pass++) {
        for (uint32_t turn = 0; turn < ride->count; turn++) {
            // To and fro, so that neither side is favoured.
            const uint32_t i = pass % 2 ? ride->count - 1 - turn : turn;
            if (ride->tyres[i].grounded) {
                solve_spring(ride, &coil, i);
                solve_grip(ride, i);
            }
        }
    }
    for (uint32_t i = 0; i < ride->count; i++) {
        turn_wheel(ride, &ride->tyres[i], &ride->wheels[i]);
    }
}
