#!/usr/bin/env bash
# A game's sound from the command line: --audio, drift/audio, and what goes on the web.
source tests/support/test.sh

# tone FILE HERTZ SECONDS
tone() {
    python3 - "$@" <<'END'
import math, struct, sys, wave
with wave.open(sys.argv[1], "wb") as file:
    file.setparams((1, 2, 48000, 0, "NONE", ""))
    file.writeframes(b"".join(struct.pack("<h", round(8192 * math.sin(math.tau * float(sys.argv[2]) * n / 48000)))
                              for n in range(round(48000 * float(sys.argv[3])))))
END
}

# heard FILE EXPRESSION: holds if that is true, where left(HERTZ, FROM, TO) and right(...) give the
# share of a tone that is heard between two ticks.
heard() {
    python3 - "$@" <<'END'
import array, cmath, sys, wave
file = wave.open(sys.argv[1])
frames = file.getnframes()
values = array.array("h", file.readframes(frames))
def ear(side, hertz, start, end):
    return abs(sum(values[2 * n + side] * cmath.exp(2j * cmath.pi * hertz * n / 48000)
                   for n in range(800 * start, 800 * end))) / (400 * (end - start)) / 8192
left, right = lambda *a: ear(0, *a), lambda *a: ear(1, *a)
near = lambda got, want: abs(got - want) < 0.02 or print("got", got, "but want", want)
sys.exit(not eval("(" + sys.argv[2] + ")"))
END
}

make_game() {
    mkdir game
    tone game/low.wav 600 1
    tone game/high.wav 4800 1
    tone game/blip.wav 1200 0.05
    echo '{"drift": 1, "scene": "first.json", "scripts": ["game.drs"], "sounds": "sounds.json"}' >game/drift.json
    echo '{"drift": 1, "snapshots": {"dim": {"music": {"fader": 0.5}}}, "slots": {"blip": {"file": "blip.wav"},
        "step": {"variants": [{"synth": {"type": "hat", "gain": 0.01}}, {"synth": {"type": "snare", "gain": 0.01}}],
        "random_pitch": 0.2}}}' >game/sounds.json
    echo '{"drift": 1, "entities": [{"name": "car", "transform": {}, "Car": {}}]}' >game/first.json
    echo '{"drift": 1, "entities": [{"name": "car", "transform": {}, "Car": {}},
        {"camera": {"follow": "car"}}]}' >game/second.json
    cat >game/game.drs <<'END'
import { sound, playPanned, start, playAt, setLoop, setGain, stop, music, recall, duck } from "drift/audio"
import { loadScene, ticks } from "drift/game"
component Car { engine: u64 }
system Rules {
    update {
        let tick = game.ticks()
        if tick % 4 == 0 { audio.playAt("step", vec3(2, 0, 0), 1) }
        if tick == 0 { audio.music("high.wav", 0) }
        if tick == 10 { if let blip = audio.sound("blip") { audio.playPanned(blip, 0.5, -1) } }
        if tick == 20 && audio.recall("dim", 0) && !audio.duck("nothing", 0, 0) { game.loadScene("second.json") }
        for e in query<Car>() {
            if tick == 25 {
                e.Car.engine = audio.start("low.wav", 1)
                audio.setLoop(e.Car.engine, true)
            }
            if tick == 35 { audio.setGain(e.Car.engine, 0.25, 0) }
            if tick == 45 { audio.stop(e.Car.engine, 0) }
        }
    }
}
END
}

a_script_is_heard_alike_under_rollback_and_in_a_replay() {
    make_game
    "$drift" run game --headless --ticks 60 --audio plain.wav --record run.replay >plain.txt
    heard plain.wav 'frames == 48000 and near(left(4800, 2, 20), 1) and near(right(4800, 24, 60), 0.5)
        and near(left(1200, 11, 13), 0.707) and near(right(1200, 11, 13), 0)
        and near(left(600, 27, 35), 1) and near(left(600, 37, 45), 0.25) and near(left(600, 47, 60), 0)'
    "$drift" run game --headless --ticks 60 --audio rolled.wav --check-rollback 9 | diff - plain.txt
    "$drift" run game --headless --replay run.replay --audio replayed.wav | diff - plain.txt
    "$drift" run game --headless --ticks 60 | diff - plain.txt
    cmp plain.wav rolled.wav
    cmp plain.wav replayed.wav
    "$drift" run game --headless --replay run.replay --seek 12 --audio sought.wav >/dev/null
    heard sought.wav 'frames == 38400 and near(left(1200, 0, 3), 0) and near(left(4800, 2, 8), 1)'
}

a_sound_that_a_script_holds_outlasts_a_checkpoint() {
    make_game
    cat >game/game.drs <<'END'
import { sound, play } from "drift/audio"
import { ticks } from "drift/game"
component Car { }
task hum() {
    if let held = audio.sound("low.wav") {
        await fixedTime(500ms)
        audio.play(held, 1)
    }
}
system Rules { update { if game.ticks() == 2 { spawn hum() } } }
END
    "$drift" run game --headless --ticks 10 --save kept.checkpoint >/dev/null
    "$drift" run game --headless --ticks 40 --load kept.checkpoint --audio mix.wav >/dev/null
    heard mix.wav 'near(left(600, 0, 20), 0) and near(left(600, 26, 40), 1)'
}

each_sound_starts_256_frames_after_its_tick_at_any_rate() {
    tone blip.wav 12000 0.002
    echo 'import { start } from "drift/audio" import { ticks } from "drift/game"
        system Rules { update { if game.ticks() % 3 == 2 { audio.start("blip.wav", 1) } } }' >game.drs
    local rate
    for rate in 60 50 144; do
        echo "{\"drift\": 1, \"scripts\": [\"game.drs\"], \"settings\": {\"tick_rate\": $rate}}" >scene.json
        "$drift" run scene.json --headless --ticks 61 --audio mix.wav >/dev/null
        # The tone's first frame is 0.
        heard mix.wav "all(abs(next(n for n in range(tick * 48000 // $rate, frames) if abs(values[2 * n]) > 3000)
            - 1 - 256 - tick * 48000 / $rate) < 1 for tick in range(2, 60, 3))"
    done
}

a_short_sound_is_heard_though_a_tick_is_longer() {
    tone blip.wav 1200 0.05
    echo '{"drift": 1, "settings": {"tick_rate": 2}, "entities": [{"sound": {"file": "blip.wav", "spatial": false}}]}' >scene.json
    "$drift" run scene.json --headless --ticks 1 --audio mix.wav >/dev/null
    heard mix.wav 'near(left(1200, 1, 3), 1)'
}

a_slot_loops_if_its_synth_does_unless_it_says_not() {
    local synth='"synth": {"type": "tone", "frequency": 600, "seconds": 0.1, "gain": 0.25, "loop": true}' rest
    echo '{"drift": 1, "sounds": "sounds.json", "entities": [{"sound": {"slot": "hum", "spatial": false}}]}' >hum.json
    for rest in ':> 0.9' ', "loop": false:< 0.01'; do
        echo '{"drift": 1, "slots": {"hum": {'"$synth${rest%:*}"'}}}' >sounds.json
        "$drift" run hum.json --headless --ticks 30 --audio mix.wav
        heard mix.wav "left(600, 1, 5) > 0.9 and left(600, 20, 30) ${rest##*:}"
    done
}

a_game_with_no_sound_gives_silence_of_the_right_length() {
    echo '{"drift": 1, "settings": {"tick_rate": 7}}' >scene.json
    "$drift" run scene.json --headless --ticks 10 --audio mix.wav >/dev/null
    heard mix.wav 'frames == 480000 // 7 and not any(values)'
}

a_failure_leaves_no_file_and_the_games_own_are_spared() {
    make_game
    cp -r game kept
    refuses 1 'will not be written over' "$drift" run game --headless --ticks 1 --audio game/blip.wav
    refuses 1 'will not be written over' "$drift" run game --headless --ticks 30 --audio game/low.wav
    refuses 2 'must end in .wav' "$drift" run game --headless --ticks 1 --audio game/sounds.json
    refuses 1 'nothing.replay' "$drift" run game --headless --replay nothing.replay --audio game/mix.wav
    diff -r game kept
    echo 'no sound' >game/blip.wav
    refuses 1 'game/sounds.json:1:90: game/blip.wav' "$drift" run game --headless --ticks 1
}

a_slip_in_a_script_names_its_line_and_what_was_meant() {
    make_game
    echo 'import { start } from "drift/audio" component Car { } fn main() { audio.start("blipp", 1) }' >game/game.drs
    refuses 1 'did you mean "blip"' "$drift" script run game/game.drs
    grep -q '^game/game.drs:1:' refusal.txt
    tone outside.wav 600 0.01
    sed -i 's|blipp|../outside.wav|' game/game.drs
    refuses 1 "game's folder" "$drift" script run game/game.drs
}

the_ears_are_at_a_following_camera_and_the_picture_is_as_it_was() {
    tone hum.wav 600 1
    echo '{"drift": 1, "entities": [{"name": "ball", "transform": {"position": [0, 0, 0]}, "mesh": {"sphere": 0.5},
        "collider": {"sphere": 0.5}, "body": {"velocity": [12, 0, 0], "linear_damping": 0}},
        {"camera": {}, "camera_rig": {"subject": "ball", "shots": [{"kind": "overhead"}]}, "name": "eye"},
        {"transform": {"position": [3, 0, 0]}, "sound": {"file": "hum.wav", "placement": {"falloff": "none", "panning": "stereo"}}}],
        "settings": {"gravity": [0, 0, 0]}}' >rig.json
    sed 's/"camera": {}, .*, "name"/"camera": {"follow": "ball"}, "name"/' rig.json >follow.json
    "$drift" run follow.json --headless --ticks 40 --audio mix.wav >/dev/null
    heard mix.wav 'right(600, 1, 4) > 1.3 * left(600, 1, 4) and left(600, 36, 40) > 1.3 * right(600, 36, 40)'
    local picture=(--headless --ticks 20 --lead-in 3 --size 64x36 --quality low)
    "$drift" run rig.json "${picture[@]}" --screenshot unheard.png >/dev/null
    "$drift" run rig.json "${picture[@]}" --screenshot heard.png --audio drawn.wav >/dev/null
    "$drift" run rig.json --headless --ticks 20 --audio undrawn.wav >/dev/null
    cmp unheard.png heard.png
    cmp drawn.wav undrawn.wav
}

the_json_schema_takes_the_manuals_sounds_file_and_refuses_its_faults() {
    "$drift" reference --json -o schema.json
    awk '/^```/ { on = /json/ && ++count == 2; next } on' "$DRIFT_SOURCE/docs/sounds.md" >sounds.json
    /usr/bin/python3 - <<'END'
import json, jsonschema
valid = jsonschema.Draft7Validator(json.load(open("schema.json"))).is_valid
text = open("sounds.json").read()
assert valid(json.loads(text))
for right, wrong in ('"variants"', '"varients"'), ('"bell"', '"gong"'), ('0.6', '-1'), ('"compressor"', '7'):
    assert not valid(json.loads(text.replace(right, wrong))), wrong
END
    for name in door step-1 step-2 drums lead; do tone $name.ogg 600 0.01; done
    echo '{"drift": 1, "sounds": "sounds.json"}' >scene.json
    "$drift" run scene.json --headless --ticks 1 --audio mix.wav >/dev/null
}

a_package_takes_every_sound_that_is_named_and_no_other() {
    make_game
    mkdir runtime # which is only copied
    touch runtime/{drift.js,index.html}
    printf '\0asm\1\0\0\0' >runtime/drift-run.wasm
    tone game/unused.wav 600 0.01
    DRIFT_WEB=runtime "$drift" package game --target web -o site >/dev/null
    [[ $(cd site/files && echo *.wav sounds.json) == 'blip.wav high.wav low.wav sounds.json' ]]
}

check a_script_is_heard_alike_under_rollback_and_in_a_replay
check a_sound_that_a_script_holds_outlasts_a_checkpoint
check each_sound_starts_256_frames_after_its_tick_at_any_rate
check a_short_sound_is_heard_though_a_tick_is_longer
check a_slot_loops_if_its_synth_does_unless_it_says_not
check a_game_with_no_sound_gives_silence_of_the_right_length
check a_failure_leaves_no_file_and_the_games_own_are_spared
check a_slip_in_a_script_names_its_line_and_what_was_meant
check the_ears_are_at_a_following_camera_and_the_picture_is_as_it_was
check the_json_schema_takes_the_manuals_sounds_file_and_refuses_its_faults
check a_package_takes_every_sound_that_is_named_and_no_other
