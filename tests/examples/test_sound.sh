#!/usr/bin/env bash
# What the examples sound like, measured in their mixes.
source tests/support/test.sh
examples=$DRIFT_SOURCE/examples

# hear GAME TICKS [TICK ACTION VALUE]... writes mix.wav. GAME is a folder or a program.
hear() {
    local play=("$1")
    [[ ! -d $1 ]] || play=("$drift" run "$1")
    jq -n '[$ARGS.positional | range(0; length; 3) as $i | .[$i:]
        | {tick: (.[0] | fromjson), action: .[1], value: (.[2] | fromjson)}]' --args "${@:3}" >input.json
    XDG_DATA_HOME=$PWD/data "${play[@]}" --headless --ticks "$2" --input input.json --audio mix.wav >/dev/null 2>log.txt
    diff /dev/null log.txt
}

# measure FROM TO... adds a line to heard.jsonl for each stretch of mix.wav.
measure() {
    node "$DRIFT_SOURCE/tests/examples/measure.js" mix.wav "$@" >>heard.jsonl
}

# stand X,Y,Z SLOT makes a copy of the sound stage that starts there, and plays no other `sound`.
stand() {
    rm -rf park
    cp -r "$examples/sound-stage" park
    sed -i "/\"name\": \"player\"/s/\[[^]]*\]/[$1]/" park/park.json
    sed -i "/\"slot\": \"$2\"/!s/\"sound\": {/&\"playing\": false, /; /\"music\"/d" park/parts/*.json
}

each_is_heard_and_leaves_the_limiter_idle() {
    local game
    for game in "$examples"/{script-game,platformer,driving,fireflies,pond,cinematic,sound-stage} \
        "$DRIFT_BUILD"/examples/{first-game,rewind,character,night-market}; do
        hear "$game" 90 0 move '[0, 1]'
        measure 30 90
    done
    json heard.jsonl 'length == 11 and all(.level > -50 and .peak < -3)'
}

a_jump_is_heard_at_its_tick_and_not_without_it() {
    hear "$DRIFT_BUILD/examples/first-game" 40
    measure 0 30 31 35
    hear "$DRIFT_BUILD/examples/first-game" 40 30 jump 1
    measure 0 30 31 35
    json heard.jsonl '.[2] == .[0] and .[3].level > .[1].level + 10'
}

the_engine_fires_twice_in_each_turn() {
    cp -r "$examples/driving" game
    sed -i '/"music"/d; s/"name": "\(blue\|gold\)",/& "sound": {"playing": false},/' game/circuit.json
    hear game 96 0 move '[0, 1]'
    measure 60 66 90 96
    "$drift" run game --headless --ticks 96 --input input.json --trace trace.jsonl --watch player >/dev/null
    jq -s '.[60, 90].entities.player.vehicle.rpm / 60 * 2' trace.jsonl >>heard.jsonl
    json heard.jsonl '(.[2] / .[3] - 1 | fabs) > 0.2 and all(.[0].pitch / .[2], .[1].pitch / .[3]; . - 1 | fabs < 0.05)'
}

# It passes at tick 283. Either side, it closes or recedes at 29 m/s: 440 * 343 / (343 -+ 29).
the_dart_comes_from_the_right_and_its_note_drops() {
    stand 0,0,29 racer
    hear park 330
    measure 252 262 304 314
    json heard.jsonl '(.[0].pitch - 481 | fabs) < 5 and (.[1].pitch - 406 | fabs) < 5
        and .[0].rightward > 3 and .[1].rightward < -3'
}

a_wall_muffles_the_radio_and_the_doorway_does_not() {
    local place
    for place in -13,0,-5 -9,0,-9; do # Each is 4 m from it.
        stand $place radio
        hear park 90
        measure 30 90
    done
    json heard.jsonl '.[0].treble > .[1].treble + 10'
}

a_clap_rings_on_only_in_the_hall() {
    local place
    for place in 14,0.25,-13 14,0,0; do
        stand $place none
        hear park 100 20 clap 1
        measure 20 30 70 100
    done
    json heard.jsonl '.[1].level > .[0].level - 30 and .[2].level > -40 and .[3].level < -90'
}

check each_is_heard_and_leaves_the_limiter_idle
check a_jump_is_heard_at_its_tick_and_not_without_it
check the_engine_fires_twice_in_each_turn
check the_dart_comes_from_the_right_and_its_note_drops
check a_wall_muffles_the_radio_and_the_doorway_does_not
check a_clap_rings_on_only_in_the_hall
