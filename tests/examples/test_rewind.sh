#!/usr/bin/env bash
# The rewind example, played from outside.
source tests/support/test.sh

play() {
    XDG_DATA_HOME=$PWD/data "$DRIFT_BUILD/examples/rewind" --headless "$@"
}

# actions TICK ACTION VALUE...
actions() {
    printf '{"tick": %s, "action": "%s", "value": %s}\n' "$@" | jq --slurp . >input.json
}

holding_rewind_goes_back_to_the_very_state_that_was() {
    actions 0 move '[0, 1]' 150 rewind 1
    play --input input.json --ticks 250 --trace trace.jsonl --watch player >/dev/null
    json trace.jsonl '.[150].entities.player.purse.coins == 3 and .[250] == .[50]'
}

the_gate_leads_to_the_shore_and_a_save_remembers_it_all() {
    actions 0 move '[0, 1]' 240 move '[0, 0]' 250 drop 1 400 save 1
    play --input input.json --ticks 400 --check-rollback 8 --trace first.jsonl --watch player,shore >/dev/null
    play --input input.json --ticks 401 >/dev/null
    actions 0 load 1
    play --input input.json --ticks 1 --trace second.jsonl --watch 'player,shore,garden/coin 1' >/dev/null
    json second.jsonl '.[0].entities | (.shore.place.active | not) and has("garden/coin 1")'
    json second.jsonl '.[1] | .tick == 401 and (.entities | .shore.place.active and (has("garden/coin 1") | not))'
    json second.jsonl ".[1].entities.player.purse == $(tail -n 1 first.jsonl | jq .entities.player.purse)"
    grep -q '"id": "spawned:' data/drift-rewind/*
}

a_replay_repeats_dropped_crates_and_rewinds() {
    actions 0 move '[0.2, 1]' 20 drop 1 21 drop 0 60 drop 1 90 rewind 1 130 rewind 0
    [[ $(play --input input.json --ticks 200 --record run.replay) == "$(play --replay run.replay)" ]]
}

check holding_rewind_goes_back_to_the_very_state_that_was
check the_gate_leads_to_the_shore_and_a_save_remembers_it_all
check a_replay_repeats_dropped_crates_and_rewinds
