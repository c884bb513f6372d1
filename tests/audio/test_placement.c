// Sounds in the world: distance, direction, speed, walls, zones and fields.
#include "mix_rig.h"

#define HERE ((drift_dvec3){0})
#define UP drift_vec3_make(0, 1, 0)

// Panned, and with no falloff, so that its gain is 1 in front.
static drift_voice_desc placed_at(double x, double y, double z)
{
    drift_voice_desc desc = looping((drift_bus){0});
    desc.placed = true;
    desc.position = (drift_dvec3){x, y, z};
    desc.placement.panning = DRIFT_PANNING_STEREO;
    desc.placement.falloff = DRIFT_FALLOFF_NONE;
    return desc;
}

static drift_vec2 gains_of(const drift_voice_desc *desc, double hertz, drift_quat listener)
{
    rig *self = rig_make();
    drift_audio_play(self->audio, tone(self, hertz), desc);
    drift_audio_set_listener(self->audio, HERE, listener, false);
    run_for(self, 0.15);
    const drift_vec2 gains = {(float)gain_now(self, LEFT, hertz),
                              (float)gain_now(self, RIGHT, hertz)};
    rig_free(self);
    return gains;
}

static float gain_of(const drift_voice_desc *desc)
{
    return gains_of(desc, 500, drift_quat_identity()).x;
}

TEST(each_falloff_follows_its_formula)
{
    const double at_six[] = {2 / (2 + 0.5 * 4), 1 - 0.5 * 4 / 18, 1 / sqrt(3), 0.7 * 0.7, 1};
    for (uint32_t falloff = 0; falloff < DRIFT_COUNT(at_six); ++falloff) {
        drift_voice_desc desc = placed_at(0, 0, -6);
        desc.placement.falloff = falloff;
        desc.placement.near_distance = 2;
        desc.placement.far_distance = 20;
        desc.placement.rolloff = 0.5f;
        assert_near(gain_of(&desc), at_six[falloff], 1e-4);
        desc.position.z = -20.01;
        assert_near(gain_of(&desc), falloff == DRIFT_FALLOFF_NONE, 1e-4);
    }
}

TEST(a_cone_is_full_within_quiet_without_and_even_between)
{
    const double wanted[][2] = {{20, 1}, {45, 0.6}, {70, 0.2}, {180, 0.2}};
    for (uint32_t i = 0; i < DRIFT_COUNT(wanted); ++i) {
        drift_voice_desc desc = placed_at(0, 0, -6);
        desc.placement.cone_inner = drift_radians(60);
        desc.placement.cone_outer = drift_radians(120);
        desc.placement.cone_gain = 0.2f;
        const float angle = drift_radians((float)wanted[i][0]);
        desc.facing = (drift_vec3){3 * sinf(angle), 0, 3 * cosf(angle)};
        assert_near(gain_of(&desc), wanted[i][1], 1e-4);
    }
}

TEST(a_pan_keeps_its_power_and_turns_with_the_listener)
{
    const drift_voice_desc desc = placed_at(3, 0, -4);
    const drift_vec2 ahead = gains_of(&desc, 500, drift_quat_identity());
    assert_near(ahead.x, sqrt(0.4), 1e-4);
    assert_near(ahead.y, sqrt(1.6), 1e-4);
    const drift_vec2 turned = gains_of(&desc, 500, drift_quat_axis_angle(UP, -DRIFT_PIF / 2));
    assert_near(turned.y, sqrt(0.2), 1e-4);
    assert_near(drift_stereo_pan(3, -4, 0), 0.6, 1e-6);
    assert_near(drift_stereo_pan(3, -4, -DRIFT_PIF / 2), -0.8, 1e-6);
    assert_near(drift_stereo_pan(0, 0, 1), 0, 0);
}

TEST(the_head_tells_sides_and_heights_apart)
{
    drift_voice_desc desc = placed_at(3, 0, 0);
    desc.placement.panning = DRIFT_PANNING_HRTF;
    const drift_vec2 right = gains_of(&desc, 5000, drift_quat_identity());
    const drift_vec2 turned = gains_of(&desc, 5000, drift_quat_axis_angle(UP, DRIFT_PIF));
    assert_true(right.y > 3 * right.x);
    assert_near(turned.x, right.y, 0.01);
    desc.position = (drift_dvec3){0, 0, -3};
    const drift_vec2 ahead = gains_of(&desc, 8000, drift_quat_identity());
    desc.position = (drift_dvec3){0, 3, -1};
    const drift_vec2 above = gains_of(&desc, 8000, drift_quat_identity());
    assert_true(fabs(decibels_of(above.x / ahead.x)) > 3);
    desc.position = HERE;
    assert_near(gains_of(&desc, 8000, drift_quat_identity()).y, 1, 0.01);
}

TEST(a_source_that_passes_through_the_head_or_jumps_makes_no_click)
{
    for (drift_panning panning = DRIFT_PANNING_HRTF; panning <= DRIFT_PANNING_STEREO; ++panning) {
        rig *self = rig_make();
        drift_voice_desc desc = placed_at(-3, 0, 0);
        desc.placement.panning = panning;
        const drift_voice voice = drift_audio_play(self->audio, tone(self, 230), &desc);
        for (int tick = 0; tick < 60; ++tick) {
            drift_voice_move_level(self->audio, voice, tick < 50 ? tick / 5.0 - 3 : -3, 0,
                                   tick == 50);
            run_for(self, 1.0 / 60);
        }
        assert_true(click_of(self, 230) < NO_CLICK);
        assert_true(gain_at(self, RIGHT, 230, 0.6) > gain_at(self, LEFT, 230, 0.6));
        rig_free(self);
    }
}

typedef struct journey {
    drift_vec3 source, listener; // velocities
    float cents;
    bool warps;
} journey;

// The source starts 200 m ahead and above.
static double pitch_on(journey trip)
{
    rig *self = rig_make();
    const drift_dvec3 start = {0, 120, -160};
    drift_voice_desc desc = placed_at(start.x, start.y, start.z);
    desc.placement.doppler = 1;
    desc.placement.doppler_cents = trip.cents;
    const drift_voice voice = drift_audio_play(self->audio, tone(self, 1000), &desc);
    for (int tick = 0; tick < 60; ++tick) {
        const float time = (float)tick / 60;
        drift_voice_move(self->audio, voice,
                         drift_dvec3_offset(start, drift_vec3_scale(trip.source, time)),
                         trip.warps);
        drift_audio_set_listener(self->audio,
                                 drift_dvec3_from(drift_vec3_scale(trip.listener, time)),
                                 drift_quat_identity(), trip.warps);
        run_for(self, 1.0 / 60);
    }
    const double pitch = pitch_between(self, 0.6, 1);
    rig_free(self);
    return pitch;
}

TEST(a_tone_at_60_metres_a_second_reads_1212_closing_and_851_receding)
{
    const drift_vec3 outward = {0, 36, -48};
    const drift_vec3 inward = drift_vec3_negate(outward);
    assert_near(pitch_on((journey){inward, .cents = 4800}), 1212, 1);
    assert_near(pitch_on((journey){outward, .cents = 4800}), 851, 1);
    assert_near(pitch_on((journey){.listener = outward, .cents = 4800}), 1000 * 403.0 / 343, 1);
    assert_near(pitch_on((journey){outward, outward, .cents = 4800}), 1000, 0.1);
    assert_near(pitch_on((journey){inward, .cents = 200}), 1000 * pow(2, 1 / 6.0), 0.1);
    assert_near(pitch_on((journey){inward, .cents = 4800, .warps = true}), 1000, 0.01);
    assert_true(pitch_on((journey){{0, 60, 0}, .cents = 4800}) < 920);
}

// Of a Butterworth filter, by the bilinear transform.
static double low_pass_gain(double hertz, double cutoff)
{
    return 1 / sqrt(1 + pow(tan(DRIFT_PI * hertz / RATE) / tan(DRIFT_PI * cutoff / RATE), 4));
}

TEST(occlusion_lowers_the_cutoff_by_equal_ratios_and_never_silences)
{
    for (int half = 0; half <= 2; ++half) {
        rig *self = rig_make();
        drift_voice_desc desc = placed_at(0, 0, -6);
        const drift_voice voice = drift_audio_play(self->audio, tone(self, 2000), &desc);
        run_for(self, 0.05);
        drift_voice_set_occlusion(self->audio, voice, (float)half / 2);
        run_for(self, 1);
        const double cutoff = 20000 * pow(500 / 20000.0, half / 2.0);
        const double wanted = pow(10, -12.0 * half / 40) * low_pass_gain(2000, cutoff);
        assert_near(gain_now(self, LEFT, 2000) / wanted, 1, 1e-3);
        drift_voice_set_occlusion(self->audio, voice, 0);
        run_for(self, 1);
        assert_near(gain_now(self, LEFT, 2000), 1, 1e-3);
        rig_free(self);
    }
}

static float behind_wall(void *context, drift_dvec3 listener, drift_dvec3 source, uint64_t user)
{
    ((int *)context)[user] += 1;
    return (listener.x < 5) != (source.x < 5);
}

TEST(occlusion_is_asked_at_the_start_and_then_in_rotation)
{
    int asked[6] = {0};
    drift_audio_desc audio = drift_audio_defaults();
    audio.occlusion = behind_wall;
    audio.occlusion_context = asked;
    audio.occlusion_queries = 2;
    rig *self = rig_with(audio);
    drift_voice_desc desc = placed_at(6, 0, -600);
    for (desc.user = 0; desc.user < 6; ++desc.user) {
        desc.placement.occlusion = desc.user < 5;
        desc.gain = desc.user ? 0.1f : 1;
        drift_audio_play(self->audio, tone(self, desc.user ? 3000 : 50), &desc);
    }
    run_for(self, 11.0 / 60);
    assert_memory_equal(asked, ((int[]){5, 5, 5, 5, 5, 0}), sizeof(asked));
    assert_near(gain_at(self, LEFT, 50, 0.02), 0.25, 0.005);
    drift_audio_set_listener(self->audio, (drift_dvec3){6, 0, 0}, drift_quat_identity(), false);
    run_for(self, 1);
    assert_near(gain_now(self, LEFT, 50), 1, 1e-3);
    rig_free(self);
}

static drift_zone zone_at(rig *self, const char *bus, double x, float level, bool attached)
{
    drift_zone_desc desc = drift_zone_defaults();
    desc.bus = drift_bus_create(self->audio, bus, (drift_bus){0}, NULL);
    desc.position.x = x;
    desc.level = level;
    desc.blend = 4;
    desc.attached = attached;
    return drift_zone_create(self->audio, &desc, NULL);
}

// A zone's bus has no effect here, so its send only adds to the gain.
static double sent_with_listener_at(rig *self, double x)
{
    drift_audio_set_listener(self->audio, (drift_dvec3){x, 0, 0}, drift_quat_identity(), false);
    run_for(self, 0.25);
    return gain_now(self, LEFT, 230) - 1;
}

TEST(the_two_zones_that_the_listener_is_deepest_in_take_placed_voices)
{
    rig *self = rig_make();
    const drift_zone first = zone_at(self, "first", 0, 0.1f, false);
    zone_at(self, "second", 3, 0.2f, false);
    zone_at(self, "third", 12, 0.4f, false);
    const drift_voice_desc desc = placed_at(0, 0, -1e6);
    drift_audio_play(self->audio, tone(self, 230), &desc);
    assert_near(sent_with_listener_at(self, -20), 0, 1e-4);
    assert_near(sent_with_listener_at(self, -7), 0.05, 1e-4);
    assert_near(sent_with_listener_at(self, 5), 0.1 + 0.2, 1e-4);
    assert_near(sent_with_listener_at(self, 6.5), 0.2 + 0.4 * 0.875, 1e-4);
    drift_zone_destroy(self->audio, first);
    assert_near(sent_with_listener_at(self, -7), 0, 1e-4);
    assert_true(click_of(self, 230) < NO_CLICK);
    hum(self, 900, (drift_bus){0});
    sent_with_listener_at(self, 5);
    assert_near(gain_now(self, LEFT, 900), 1, 1e-4);
    rig_free(self);
}

TEST(a_voice_has_two_zones_of_its_own_which_go_by_where_it_is)
{
    rig *self = rig_make();
    drift_audio_set_listener(self->audio, (drift_dvec3){0, 0, 1e6}, drift_quat_identity(), false);
    const drift_voice_desc desc = placed_at(0, 0, 0);
    const drift_voice voice = drift_audio_play(self->audio, tone(self, 230), &desc);
    const drift_zone first = zone_at(self, "first", 0, 0.1f, true);
    const drift_zone third = zone_at(self, "third", 0, 0.4f, true);
    assert_true(drift_voice_attach_zone(self->audio, voice, first, true));
    assert_true(
        drift_voice_attach_zone(self->audio, voice, zone_at(self, "second", 7, 0.2f, true), true));
    assert_false(drift_voice_attach_zone(self->audio, voice, third, true));
    run_for(self, 0.1);
    assert_near(gain_now(self, LEFT, 230), 1 + 0.1 + 0.1, 1e-4);
    assert_true(drift_voice_attach_zone(self->audio, voice, first, false));
    assert_true(drift_voice_attach_zone(self->audio, voice, third, true));
    run_for(self, 0.25);
    assert_near(gain_now(self, LEFT, 230), 1 + 0.4 + 0.1, 1e-4);
    rig_free(self);
}

TEST(a_zone_may_be_a_turned_box)
{
    drift_zone_desc desc = drift_zone_defaults();
    desc.size = (drift_vec3){20, 2, 2};
    desc.radius = 0;
    desc.rotation = drift_quat_axis_angle(UP, DRIFT_PIF / 2);
    assert_near(drift_zone_share(&desc, (drift_dvec3){0, 0, 9}), 1, 1e-5);
    assert_near(drift_zone_share(&desc, (drift_dvec3){2, 0, 9}), 0.5, 1e-5);
    assert_near(drift_zone_share(&desc, (drift_dvec3){9, 0, 0}), 0, 0);
}

// Of a field that holds one source; `along` is its direction as ACN orders the axes.
static drift_vec2 field_gains(drift_vec3 along, double hertz, drift_panning panning, float yaw)
{
    rig *self = rig_make();
    drift_samples one = tone_samples(hertz, DRIFT_AUDIO_RATE, 4800);
    drift_samples four = {
        {DRIFT_AUDIO_RATE, 4, .frames = 4800}, drift_allocate(NULL, 4800, 16), NULL};
    for (size_t i = 0; i < 4800; ++i) {
        const float value = one.values[i];
        memcpy(four.values + 4 * i,
               (float[]){value, value * along.x, value * along.y, value * along.z}, 16);
    }
    drift_voice_desc desc = looping((drift_bus){0});
    desc.placement.panning = panning;
    const drift_sound_desc field = {.ambisonic = true};
    drift_audio_play(self->audio, drift_sound_create(self->audio, &four, &field, NULL), &desc);
    run_for(self, 0.05);
    drift_audio_set_listener(self->audio, HERE, drift_quat_axis_angle(UP, yaw), false);
    run_for(self, 0.35);
    const drift_vec2 gains = {(float)gain_now(self, LEFT, hertz),
                              (float)gain_now(self, RIGHT, hertz)};
    assert_true(hertz > 300 || click_of(self, hertz) < NO_CLICK);
    drift_samples_release(&one);
    drift_samples_release(&four);
    rig_free(self);
    return gains;
}

TEST(a_field_stays_with_the_world_and_its_gains_sum_to_one)
{
    const drift_vec3 left = {1, 0, 0};
    const drift_vec3 front = {0, 0, 1};
    const drift_vec2 beside = field_gains(left, 4000, DRIFT_PANNING_HRTF, 0);
    assert_true(beside.x > 2 * beside.y);
    const drift_vec2 ahead = field_gains(front, 4000, DRIFT_PANNING_HRTF, 0);
    assert_near(ahead.x, ahead.y, 1e-3);
    const drift_vec2 turned = field_gains(front, 4000, DRIFT_PANNING_HRTF, DRIFT_PIF / 2);
    assert_near(turned.y, beside.x, 0.01);
    assert_near(turned.x, beside.y, 0.01);
    // A head hardly changes a deep tone, so that comes out with the sum of its gains.
    assert_near(field_gains((drift_vec3){0, 0.6f, 0.8f}, 30, DRIFT_PANNING_HRTF, 0).x, 1, 0.06);
    const drift_vec2 panned = field_gains(left, 230, DRIFT_PANNING_STEREO, DRIFT_PIF);
    assert_near(panned.y, (4 + sqrt(2) * (1 + sqrt(3))) / 6, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_falloff_follows_its_formula),
        cmocka_unit_test(a_cone_is_full_within_quiet_without_and_even_between),
        cmocka_unit_test(a_pan_keeps_its_power_and_turns_with_the_listener),
        cmocka_unit_test(the_head_tells_sides_and_heights_apart),
        cmocka_unit_test(a_source_that_passes_through_the_head_or_jumps_makes_no_click),
        cmocka_unit_test(a_tone_at_60_metres_a_second_reads_1212_closing_and_851_receding),
        cmocka_unit_test(occlusion_lowers_the_cutoff_by_equal_ratios_and_never_silences),
        cmocka_unit_test(occlusion_is_asked_at_the_start_and_then_in_rotation),
        cmocka_unit_test(the_two_zones_that_the_listener_is_deepest_in_take_placed_voices),
        cmocka_unit_test(a_voice_has_two_zones_of_its_own_which_go_by_where_it_is),
        cmocka_unit_test(a_zone_may_be_a_turned_box),
        cmocka_unit_test(a_field_stays_with_the_world_and_its_gains_sum_to_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
