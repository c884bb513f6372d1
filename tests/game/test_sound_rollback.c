// What ticks ask to be heard, when they are played again, undone or passed over.
#include "drift/replay.h"
#include "drift/saving.h"
#include "game/booth.h"

#define SLOTS                                                                                      \
    "'snapshots': {'dim': {'effects': {'fader': 0.5}}, 'kept': {}}, 'slots': {'any': "             \
    "{'variants': "                                                                                \
    "['blip.wav', 'high.wav', 'low.wav'], 'random_pitch': 0.2, 'random_gain': 0.5, 'voices': 3}}"

#define IDS_A_METRE 0x1p24

enum {
    EVENT = 10, // the tick at which the rules choose
    DEPTH = 8,
};

static const drift_input again = {.repeated = true, .silent = true};

static drift_game_voice play_loop(drift_game *game, const char *name)
{
    drift_play_desc desc = drift_play_defaults();
    desc.loop = true;
    return drift_game_play(game, name, &desc, NULL);
}

// Plays the tick of the event one way, and two ticks later rolls back and plays it the other.
static booth *mispredict(void (*rules)(drift_game *game), int first, int second)
{
    booth *self = open_booth("", "", rules);
    drift_snapshot *before = drift_snapshot_create(NULL);
    self->choice = first;
    play_until(self, EVENT - 2);
    drift_state_save(drift_game_state(self->game), before);
    play_until(self, EVENT + DEPTH);
    self->choice = second;
    drift_state_restore(drift_game_state(self->game), before, NULL);
    run_ticks(self->game, DEPTH + 2, &again);
    play_until(self, 50);
    drift_snapshot_destroy(before);
    return self;
}

static bool chooses(drift_game *game)
{
    return drift_game_ticks(game) == EVENT && ((const booth *)drift_game_user(game))->choice;
}

static void strike(drift_game *game)
{
    if (chooses(game)) {
        drift_game_play(game, "low.wav", NULL, NULL);
    }
    if (drift_game_ticks(game) == EVENT) {
        drift_game_play(game, "blip.wav", NULL, NULL);
    }
}

TEST(an_impact_plays_once_a_new_one_plays_and_one_that_is_undone_fades_out)
{
    booth *kept = mispredict(strike, true, true);
    booth *found = mispredict(strike, false, true);
    booth *undone = mispredict(strike, true, false);
    assert_near(share(kept, LOW, 12, 50), 1, 0.01);
    assert_near(share(found, LOW, 14, 18), 0, QUIET);
    assert_near(share(found, LOW, 20, 50), 1, 0.01);
    assert_near(share(undone, LOW, 20, 22), 0.5, 0.05);
    assert_near(share(undone, LOW, 26, 50), 0, QUIET);
    booth *all[] = {kept, found, undone};
    for (uint32_t i = 0; i < DRIFT_COUNT(all); ++i) {
        assert_int_equal(count_onsets(all[i], MIDDLE), 1);
        close_booth(all[i]);
    }
}

static void change_all(drift_game *game)
{
    booth *self = drift_game_user(game);
    if (drift_game_ticks(game) == 0) {
        self->voice = play_loop(game, "low.wav");
        drift_game_play_music(game, "high.wav", 0, NULL);
    }
    if (chooses(game)) {
        drift_game_stop_voice(game, self->voice, 0);
        drift_game_play_music(game, "middle.wav", 0, NULL);
        drift_game_duck_bus(game, "main", 0.5f, 0);
    }
}

TEST(an_undone_stop_change_of_music_or_duck_comes_right)
{
    booth *kept = mispredict(change_all, true, true);
    booth *undone = mispredict(change_all, true, false);
    assert_near(share(kept, LOW, 30, 50) + share(kept, HIGH, 30, 50), 0, QUIET);
    assert_near(share(kept, MIDDLE, 30, 50), 0.5, 0.01);
    assert_near(share(undone, MIDDLE, 12, 18), 0.5, 0.01);
    assert_near(share(undone, MIDDLE, 30, 50), 0, QUIET);
    assert_near(share(undone, LOW, 30, 50), 1, 0.01);
    assert_near(share(undone, HIGH, 30, 50), 1, 0.01);
    assert_near(drift_game_music_position(undone->game), 50.0 / 60, 0.005);
    close_booth(kept);
    close_booth(undone);
}

// Every kind of change, in most ticks. The voice is kept in an entity's place.
static void bustle(drift_game *game)
{
    const uint64_t tick = drift_game_ticks(game);
    const float wave = (float)(tick % 7) / 7;
    drift_entities *entities = drift_game_entities(game);
    const drift_entity keeper = named(game, "keeper");
    drift_transform kept = drift_entity_world_transform(entities, keeper);
    const drift_game_voice voice = {(uint64_t)(kept.position.x * IDS_A_METRE)};
    if (tick % 20 == 0) {
        drift_game_stop_voice(game, voice, 0.2f);
        kept.position.x = (double)play_loop(game, "low.wav").id / IDS_A_METRE;
        drift_entity_set(entities, keeper, &drift_transform_schema, &kept, NULL);
        drift_game_play_music(game, tick % 40 ? "high.wav" : "any", 0.1f, NULL);
    }
    drift_game_set_voice_gain(game, voice, wave, 0.1f);
    drift_game_set_voice_pitch(game, voice, 1 + wave, 0);
    drift_game_set_voice_send(game, voice, "delay", wave, 0);
    drift_game_set_insert(game, "music", DRIFT_INSERT_LIFT, "amount", wave);
    drift_game_set_music_rate(game, 1 + wave, 0.05f);
    if (tick % 3 == 0) {
        drift_game_play(game, "any", NULL, NULL);
        drift_game_play(game, "any", NULL, NULL);
        drift_game_slam(game, wave);
    }
    if (tick % 11 == 0) {
        drift_game_store_mix(game, "kept");
        drift_game_restart_music(game, wave);
    }
    if (tick % 5 == 0) {
        drift_game_recall_mix(game, tick % 10 ? "dim" : "kept", 0.1f);
    }
}

#define BUSTLING "{'name': 'keeper', 'transform': {}}, {'sound': {'slot': 'any', 'loop': true}}"

static void play_with_rollbacks(booth *self, uint32_t until)
{
    drift_state *state = drift_game_state(self->game);
    drift_history *history = drift_history_create(state, DEPTH + 1);
    const uint32_t first = self->ticks;
    while (self->ticks < until) {
        drift_history_save(history, self->ticks);
        drift_game_step(self->game, NULL);
        const uint32_t depth = drift_min_u32(DEPTH, self->ticks + 1 - first);
        drift_state_restore(state, drift_history_find(history, self->ticks + 1 - depth), NULL);
        run_ticks(self->game, depth, &again);
        hear_tick(self);
    }
    drift_history_destroy(history);
}

TEST(rollbacks_that_come_out_the_same_change_no_sample_and_hearing_changes_no_state)
{
    booth *plain = open_booth(BUSTLING, SLOTS, bustle);
    booth *rolled = open_booth(BUSTLING, SLOTS, bustle);
    drift_game_desc desc = drift_game_defaults();
    desc.tick = bustle;
    drift_game *deaf = open_folder(&desc, NULL);
    play_until(plain, 90);
    play_with_rollbacks(rolled, 90);
    run_ticks(deaf, 90, NULL);
    assert_true(fabsf(plain->values[2 * TICK_FRAMES * 85 + 2]) > 0);
    assert_true(sound_alike(plain, rolled));
    assert_int_equal(fingerprint_of(rolled->game), fingerprint_of(plain->game));
    assert_int_equal(fingerprint_of(deaf), fingerprint_of(plain->game));
    drift_game_destroy(deaf);
    close_booth(plain);
    close_booth(rolled);
}

static void storm(drift_game *game)
{
    drift_play_desc desc = drift_play_defaults();
    desc.gain = 0.01f;
    for (uint32_t i = 0; i < 30; ++i) {
        const drift_game_voice voice = drift_game_play(game, "blip.wav", &desc, NULL);
        for (uint32_t turn = 0; turn < 20; ++turn) {
            drift_game_set_voice_pan(game, voice, (float)turn / 20);
        }
    }
}

TEST(more_than_the_ledger_holds_still_plays_once_and_allocates_nothing)
{
    test_allocator counter;
    test_allocator_start(&counter);
    booth *rolled = open_booth("", "", storm);
    drift_game_desc desc = drift_game_defaults();
    desc.tick = storm;
    desc.allocator = &counter.allocator;
    booth *plain = open_booth_with(desc);
    play_until(plain, 20);
    const long warm = counter.allocations;
    play_until(plain, 80);
    play_with_rollbacks(rolled, 80);
    assert_int_equal(counter.allocations, warm);
    // Each lasts three ticks.
    assert_in_range(drift_audio_get_status(drift_game_audio(rolled->game)).voices, 2 * 30, 3 * 30);
    assert_true(sound_alike(plain, rolled));
    close_booth(plain);
    close_booth(rolled);
    assert_int_equal(counter.live, 0);
}

static void hum_and_tick(drift_game *game)
{
    if (drift_game_ticks(game) == 2) {
        play_loop(game, "low.wav");
    }
    if (drift_game_ticks(game) % 10 == 9) {
        drift_game_play(game, "blip.wav", NULL, NULL);
    }
}

static void replay_from(booth *self, drift_data recorded, uint32_t position)
{
    drift_replay *replay = drift_replay_read(self->game, "", recorded.bytes, recorded.size, NULL);
    assert_true(drift_replay_seek(replay, position, NULL));
    while (self->ticks + position < drift_replay_get_status(replay).length) {
        assert_true(drift_replay_step(replay, NULL));
        hear_tick(self);
    }
    drift_replay_destroy(replay);
}

static drift_data record(booth *self)
{
    drift_recorder *recorder = drift_recorder_create(self->game, 0, NULL);
    while (self->ticks < 48) {
        drift_recorder_step(recorder, NULL);
        hear_tick(self);
    }
    const drift_data recorded = drift_recorder_write(recorder, NULL);
    drift_recorder_destroy(recorder);
    return recorded;
}

TEST(a_replay_sounds_as_it_was_played)
{
    booth *original = open_booth(BUSTLING, SLOTS, bustle);
    drift_data recorded = record(original);
    booth *replayed = open_booth(BUSTLING, SLOTS, bustle);
    replay_from(replayed, recorded, 0);
    assert_true(sound_alike(original, replayed));
    drift_data_release(&recorded);
    close_booth(original);
    close_booth(replayed);
}

TEST(a_seek_keeps_the_loops_and_makes_no_burst)
{
    booth *original = open_booth("", "", hum_and_tick);
    drift_data recorded = record(original);
    booth *sought = open_booth("", "", hum_and_tick);
    replay_from(sought, recorded, 30);
    assert_int_equal(count_onsets(original, MIDDLE), 4);
    assert_int_equal(count_onsets(sought, MIDDLE), 1);
    assert_near(share(sought, LOW, 8, 18), 1, 0.01);
    drift_data_release(&recorded);
    close_booth(original);
    close_booth(sought);
}

static bool start_humming(drift_game *game, drift_error *error)
{
    ((booth *)drift_game_user(game))->voice = play_loop(game, "low.wav");
    return drift_game_add_sounds(game, "own",
                                 "{\"drift\": 1, \"slots\": {\"ready\": \"blip.wav\"}}", error);
}

static void begin_round(drift_game *game)
{
    if (drift_game_ticks(game) == 0) {
        drift_game_play(game, "ready", NULL, NULL);
    }
    if (drift_game_ticks(game) == 20) {
        drift_game_stop_voice(game, ((booth *)drift_game_user(game))->voice, 0);
        drift_game_duck_bus(game, "effects", 0.5f, 0);
        play_loop(game, "high.wav");
    }
}

TEST(a_restart_is_as_start_left_it_but_for_what_a_menu_has_set)
{
    drift_game_desc desc = drift_game_defaults();
    desc.start = start_humming;
    desc.tick = begin_round;
    write_game("", "");
    booth *self = open_booth_with(desc);
    play_until(self, 30);
    assert_true(drift_game_fade_bus(self->game, "master", 0.8f, 0));
    assert_true(drift_game_restart(self->game, NULL));
    play_until(self, 48);
    assert_near(share(self, HIGH, 24, 30), 0.5, 0.01);
    assert_near(share(self, LOW, 24, 30), 0, QUIET);
    assert_near(share(self, HIGH, 40, 48), 0, QUIET);
    assert_near(share(self, LOW, 40, 48), 0.8, 0.01);
    assert_int_equal(count_onsets(self, MIDDLE), 2);
    close_booth(self);
}

static const drift_schema knock_schema = {.name = "knock"};

static bool knock(drift_game *game, uint32_t player, const void *value, drift_error *error)
{
    (void)value;
    drift_game_play(game, "blip.wav", NULL, NULL);
    drift_game_duck_bus(game, "effects", player == 0 ? 1 : 0, 0);
    return player == 0 || drift_fail(error, DRIFT_ERROR_ARGUMENT, "not this player");
}

TEST(a_refused_command_is_not_heard)
{
    static const drift_command_type type = {&knock_schema, knock};
    drift_game_desc desc = drift_game_defaults();
    desc.commands = &type;
    desc.command_count = 1;
    write_game("", "");
    booth *self = open_booth_with(desc);
    const drift_command commands[] = {{"knock", "{}", 0}, {"knock", "{}", 1}};
    drift_game_step(self->game, &(drift_input){.commands = commands, .command_count = 2});
    play_until(self, 6);
    assert_near(share(self, MIDDLE, 1, 2), 1, 0.01);
    assert_contains(self->log.last, "not this player");
    self->log.count = 0;
    close_booth(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_impact_plays_once_a_new_one_plays_and_one_that_is_undone_fades_out),
        cmocka_unit_test(an_undone_stop_change_of_music_or_duck_comes_right),
        cmocka_unit_test(
            rollbacks_that_come_out_the_same_change_no_sample_and_hearing_changes_no_state),
        cmocka_unit_test(more_than_the_ledger_holds_still_plays_once_and_allocates_nothing),
        cmocka_unit_test(a_replay_sounds_as_it_was_played),
        cmocka_unit_test(a_seek_keeps_the_loops_and_makes_no_burst),
        cmocka_unit_test(a_restart_is_as_start_left_it_but_for_what_a_menu_has_set),
        cmocka_unit_test(a_refused_command_is_not_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
