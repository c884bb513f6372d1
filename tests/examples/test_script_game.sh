#!/usr/bin/env bash
# The game that has no C, played from outside.
source tests/support/test.sh
example=$DRIFT_SOURCE/examples/script-game

# win COMMAND... plays both levels from the title, with no save to start with.
win() {
    export XDG_DATA_HOME=$PWD/data
    rm -rf data
    jq -nf "$DRIFT_SOURCE/tests/examples/script_game.jq" >win.json
    "$@" --headless --input win.json --ticks 3600
}

its_scripts_are_tidy_and_pass_their_tests() {
    "$drift" script check "$example" 2>&1 | diff /dev/null -
    "$drift" script format --check "$example"
    [[ $("$drift" script test "$example" | tail -n 1) == '4 passed, 0 failed' ]]
}

it_is_won_with_one_fingerprint_on_the_machine_in_rollbacks_and_through_c() {
    win "$drift" run "$example" --trace trace.jsonl --watch player,home/lighthouse >won.txt 2>log.txt
    tail -n 1 trace.jsonl >last.json
    json last.json '.[0].entities | has("home/lighthouse") and (.player.Hero | .embers == 12 and .mishaps == 0)'
    sed /--watch/d log.txt | diff /dev/null -
    win "$drift" run "$example" --check-rollback 8 | diff won.txt -

    "$drift" script build "$example" --name rules -o rules.c
    cat >main.c <<'END'
#include <drift/drift.h>
extern const drift_program rules;
int main(int argc, char **argv)
{
    drift_game_desc desc = drift_game_defaults();
    desc.scene = "game";
    desc.scripting = drift_scripting_compiled(&rules);
    return drift_main(&desc, argc, argv);
}
END
    gcc -std=c17 -ffp-contract=off -I"$DRIFT_SOURCE/include" main.c rules.c \
        "$DRIFT_BUILD"/src/{game,view/{render,audio},sim/{script,physics,entities,animation},content,device,base}/*.a -lm -o host
    cp -r "$example" game
    rm -r game/scripts
    win ./host | diff won.txt -
}

# Starts a copy of the game, and sets `pid`. Its trace goes through a pipe, to be read as it grows.
open_window() {
    [[ -n ${DISPLAY-} ]] || skip "there is no display"
    if [[ ! -d game ]]; then
        cp -r "$example" game
        echo 'fn draw() { print("picture") }' >>game/scripts/hero.drs
    fi
    xdotool mousemove 0 0
    export XDG_DATA_HOME=$PWD/data
    rm -f pipe
    mkfifo pipe
    cat pipe >trace.jsonl &
    "$drift" run game --size 160x90 --quality low --set shadows=false --trace pipe \
        --watch player,harbour1,harbour2,home/lighthouse "$@" 2>log.txt &
    pid=$!
    xdotool windowactivate --sync "$(timeout 60 xdotool search --sync --onlyvisible --pid "$pid" | head -n 1)"
    eventually so_far '.["home/lighthouse"]'
    eventually has_drawn 3
}

so_far() {
    head -n -1 trace.jsonl | tail -n 1 | jq --exit-status ".entities | $1"
}

pictures() {
    grep -c picture log.txt || true
}

has_drawn() {
    (($(pictures) >= $1)) || ! kill -0 "$pid"
}

# A picture may take a second here, and a menu sees each key only by pictures.
press() {
    local key change
    for key; do
        for change in keydown keyup; do
            xdotool "$change" "$key"
            eventually has_drawn $(($(pictures) + 3))
        done
    done
}

it_is_played_edited_saved_and_continued_by_its_menus_and_its_replay_verifies() {
    open_window --record run.replay
    press space
    eventually so_far '.player.Hero.embers == 0 and .harbour1'

    # The scene's edit brings an ember to the keeper, and the script's makes the next worth ten.
    sed -i 's/\[-2.5, 2.8, -2\]/[0, 2.8, 3]/' game/levels/harbour.json
    eventually so_far '.player.Hero.embers == 1'
    sed -i 's/embers += 1$/embers += 10/' game/scripts/embers.drs
    sed -i 's/\[0, 2.7, -11.2\]/[0, 2.8, 3]/' game/levels/harbour.json
    eventually so_far '.player.Hero.embers == 11'

    press Escape Down space
    eventually so_far '.["home/lighthouse"] and (.player | not)'
    press Up space
    wait "$pid"
    "$drift" run game --headless --replay run.replay

    open_window
    press space
    eventually so_far '.player.Hero.embers == 11 and (.harbour1 or .harbour2 or .["home/lighthouse"] | not)'
    press Escape Up space
    wait "$pid"
}

check its_scripts_are_tidy_and_pass_their_tests
check it_is_won_with_one_fingerprint_on_the_machine_in_rollbacks_and_through_c
check it_is_played_edited_saved_and_continued_by_its_menus_and_its_replay_verifies
