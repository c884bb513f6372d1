#!/usr/bin/env bash
# A platform and its rider look the same after a checkpoint or a player save is loaded.
source tests/support/test.sh
export XDG_DATA_HOME=data

draw() {
    "$drift" run game --headless --screenshot "$1.png" --size 256x144 --quality low "${@:2}"
}

both_kinds_of_restore_draw_identical_pixels() {
    mkdir game
    cp "$DRIFT_SOURCE/tests/fixtures/route.json" game
    echo '{"drift": 1, "id": "test.route", "scene": "route.json", "scripts": ["saves.drs"]}' >game/drift.json
    cat >game/saves.drs <<'END'
import { load, save, ticks } from "drift/game"
system Saves { update {
    if game.ticks() == 170 { game.load("slot") }
    if game.ticks() == 134 { game.save("slot") }
} }
END
    draw later --ticks 170
    draw played --ticks 136 --save checkpoint
    draw restored --ticks 0 --load checkpoint
    draw loaded --ticks 172 # the last of which is tick 136 again
    cmp played.png restored.png
    cmp played.png loaded.png
    [[ $(md5sum <later.png) != $(md5sum <played.png) ]]
}

check both_kinds_of_restore_draw_identical_pixels
