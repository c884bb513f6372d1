// From the controls to each wheel's angle, drive and brake.
#include "sim/physics/vehicle/chassis.h"

#define FIRST_GEAR_EXTRA 0.6f // how much longer it is than the step between two others
#define LIMITER_WIDTH 0.02f   // the share of a gear's speed over which its drive fades out
// As shares of a gear's speed.
#define SHIFT_UP_AT 0.96f
#define SHIFT_DOWN_AT 0.8f
#define REV_RATE 14.0f      // a second, at which the needle follows
#define STOPPED 0.5f        // m/s
#define ASSISTED_GRIP 0.9f  // the share of a tyre's that the assists let it use
#define LEAST_ASSISTED 0.3f // and of that, when it is spinning or locked
#define HANDBRAKE_GRIP 4.0f // in a wheel's loads, so that it locks at once
#define CORNERING_GRIP 0.9f // and of its side grip, that full steering asks for
#define SPARE_SLIP 0.2f     // the share of `peak_slip` that it steers by at any speed
#define SKID_SPEED 3.0f     // m/s, below which sliding sideways is no skid
#define MAX_ACKERMANN 0.5f
#define MAX_TANGENT 4.0f

void drift_steer(drift_ride *ride, drift_vec3 velocity)
{
    drift_chassis *chassis = ride->chassis;
    const drift_vehicle_tuning *tuning = &chassis->tuning;
    chassis->steer = drift_step_toward(chassis->steer, chassis->controls.steer,
                                       tuning->steer_speed * ride->seconds);
    const float lock = (float)drift_tan(tuning->steering);
    const float square = drift_max(velocity.z * velocity.z, STOPPED);
    const float usable =
        chassis->wheelbase * CORNERING_GRIP * tuning->side_grip * ride->gravity / square +
        SPARE_SLIP * tuning->peak_slip;
    const float slip = velocity.z < 0 ? velocity.x / drift_max(-velocity.z, SKID_SPEED) : 0;
    const float skid = slip - drift_clamp(slip, -tuning->peak_slip, tuning->peak_slip);
    const float tangent = drift_clamp(
        chassis->steer * drift_min(lock, usable) + tuning->stability * skid, -lock, lock);
    for (uint32_t i = 0; i < ride->count; i++) {
        const drift_wheel_desc *desc = &ride->wheels[i].desc;
        // The inner wheel has the tighter circle to follow.
        const float inward = drift_clamp(desc->position.x * tangent / chassis->wheelbase,
                                         -MAX_ACKERMANN, MAX_ACKERMANN);
        ride->wheels[i].tangent =
            drift_clamp(desc->steer * tangent / (1 - inward), -MAX_TANGENT, MAX_TANGENT);
    }
}

// At which that gear reaches the most revs.
static float gear_speed(const drift_vehicle_tuning *tuning, int32_t gear)
{
    return tuning->top_speed * (drift_max((float)gear, 1) + FIRST_GEAR_EXTRA) /
           ((float)tuning->gears + FIRST_GEAR_EXTRA);
}

void drift_change_gear(drift_chassis *chassis, int32_t gear)
{
    const int32_t old = chassis->gear;
    chassis->gear =
        (int32_t)drift_clamp((float)gear, DRIFT_GEAR_REVERSE, (float)chassis->tuning.gears);
    if (chassis->gear > old && old > 0) {
        chassis->shifting = chassis->tuning.shift_time;
    }
}

static int32_t choose_gear(const drift_chassis *chassis, float speed)
{
    const float throttle = chassis->controls.throttle;
    const int32_t gear = chassis->gear;
    if (throttle < 0 && speed < STOPPED) {
        return DRIFT_GEAR_REVERSE;
    }
    if (gear <= 0) {
        return throttle > 0 && speed > -STOPPED ? 1 : gear;
    }
    if (speed > SHIFT_UP_AT * gear_speed(&chassis->tuning, gear)) {
        return gear + 1;
    }
    return gear > 1 && speed < SHIFT_DOWN_AT * gear_speed(&chassis->tuning, gear - 1) ? gear - 1
                                                                                      : gear;
}

// Of the driven wheels' treads.
static float driven_speed(const drift_ride *ride)
{
    float sum = 0;
    float parts = 0;
    for (uint32_t i = 0; i < ride->count; i++) {
        sum += ride->wheels[i].desc.drive * ride->wheels[i].speed;
        parts += ride->wheels[i].desc.drive;
    }
    return parts > 0 ? sum / parts : 0;
}

// Returns the acceleration that it gives. Slip short of the peak does not count toward its revs.
static float run_engine(const drift_ride *ride, float throttle, float speed)
{
    drift_chassis *chassis = ride->chassis;
    const drift_vehicle_tuning *tuning = &chassis->tuning;
    const float way = chassis->gear < 0 ? -1 : 1;
    const float most = gear_speed(tuning, chassis->gear);
    const float revs =
        drift_max(way * speed, way * driven_speed(ride) / (1 + tuning->peak_slip)) / most;
    const float shown = chassis->gear == DRIFT_GEAR_NEUTRAL ? throttle : drift_clamp(revs, 0, 1);
    chassis->revs =
        drift_clamp(drift_lerp(chassis->revs, shown, drift_min(REV_RATE * ride->seconds, 1)), 0, 1);
    const bool engaged =
        chassis->gear != DRIFT_GEAR_NEUTRAL && chassis->shifting < ride->seconds / 2;
    chassis->shifting = drift_max(chassis->shifting - ride->seconds, 0);
    return engaged ? way * throttle * drift_clamp((1 - revs) / LIMITER_WIDTH, 0, 1) *
                         tuning->acceleration * gear_speed(tuning, 1) / most
                   : 0;
}

// What the assists let a tyre be asked for. They ease off once it is past its peak.
static float assisted_force(const drift_ride *ride, const drift_wheel *wheel,
                            const drift_tyre *tyre)
{
    const float excess = fabsf(wheel->slip) / ride->chassis->tuning.peak_slip - 1;
    return tyre->grounded ? ASSISTED_GRIP * drift_clamp(1 - excess, LEAST_ASSISTED, 1) *
                                tyre->grips[DRIFT_ALONG] * wheel->forces.z
                          : 0;
}

// The brake is shared by load, so that no wheel locks before the rest.
static void share_out(drift_ride *ride, float drive, float brake, bool stopped)
{
    const drift_chassis *chassis = ride->chassis;
    const float mass = ride->mass * (1 + DRIFT_WHEEL_INERTIA);
    const float share = 1 / (float)ride->count;
    float parts = FLT_MIN;
    float loads = FLT_MIN;
    for (uint32_t i = 0; i < ride->count; i++) {
        parts += ride->wheels[i].desc.drive;
        loads += ride->tyres[i].grounded ? ride->wheels[i].forces.z : 0;
    }
    for (uint32_t i = 0; i < ride->count; i++) {
        const drift_wheel *wheel = &ride->wheels[i];
        drift_tyre *tyre = &ride->tyres[i];
        const bool loaded = tyre->grounded && wheel->forces.z > 0;
        const float usable = assisted_force(ride, wheel, tyre);
        const float pull = chassis->controls.handbrake * wheel->desc.handbrake;
        tyre->drive = mass * drive * (wheel->desc.drive / parts) * (1 - pull);
        tyre->brake = mass * brake * (loaded ? wheel->forces.z / loads : share);
        if (chassis->tuning.traction_control) {
            tyre->drive = drift_clamp(tyre->drive, -usable, usable);
        }
        if (chassis->tuning.anti_lock && (loaded || !stopped)) {
            tyre->brake = drift_min(tyre->brake, usable);
        }
        tyre->brake += pull * HANDBRAKE_GRIP * chassis->tuning.grip *
                       drift_max(wheel->forces.z, ride->mass * share * ride->gravity);
    }
}

void drift_drive(drift_ride *ride, drift_vec3 velocity)
{
    drift_chassis *chassis = ride->chassis;
    const drift_vehicle_tuning *tuning = &chassis->tuning;
    const float speed = -velocity.z;
    drift_change_gear(chassis, tuning->manual ? chassis->gear : choose_gear(chassis, speed));
    const float pedal = !tuning->manual && chassis->gear < 0 ? -chassis->controls.throttle
                                                             : chassis->controls.throttle;
    const float throttle = drift_max(pedal, 0);
    const bool stopped = fabsf(speed) < STOPPED;
    const bool held = tuning->holds && throttle == 0 && stopped;
    const float brake = held ? 1 : drift_max(chassis->controls.brake, -pedal);
    share_out(ride, run_engine(ride, throttle, speed),
              drift_max(brake * tuning->braking, throttle == 0 ? tuning->coasting : 0), stopped);
}
