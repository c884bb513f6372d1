# Whole programs in a real window, worked by injected keys.
source tests/support/test.sh

# Starts a program, and sets `pid` and `window`.
open_window() {
    [[ -n ${DISPLAY-} ]] || skip "there is no display"
    "$@" --size 320x180 2>errors.txt &
    pid=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --pid "$pid" | head -n 1)
    xdotool windowactivate --sync "$window"
}

close_window() {
    xdotool key Escape
    wait "$pid" || {
        cat errors.txt
        return 1
    }
    [[ $(grep -cv 'no GPU here\|no sound device' errors.txt || true) == 0 ]] || {
        cat errors.txt
        return 1
    }
}

# Of the trace as far as it has been written, less its last and perhaps partial line.
so_far() {
    head -n -1 trace.jsonl | tail -n 1 | jq --exit-status "$1"
}

hold_until() {
    xdotool keydown "$1"
    eventually so_far "$2"
    xdotool keyup "$1"
}

# Whether the trace stops growing.
is_paused() {
    local before
    before=$(cat trace.jsonl | wc -c)
    sleep 1.5
    [[ $(cat trace.jsonl | wc -c) == "$before" ]]
}

the_first_game_is_played_resized_and_minimised() {
    local place=.entities.player.transform.position start
    # Through a pipe, since a file would not appear until the end.
    mkfifo pipe
    cat pipe >trace.jsonl &
    open_window "$DRIFT_BUILD/examples/first-game" --trace pipe --watch player --screenshot last.png
    eventually so_far '.tick > 10'
    start=$(so_far "$place")
    hold_until w "$place[2] < $start[2] - 1"

    xdotool windowsize --sync "$window" 400 240
    hold_until space '.entities.player.character.grounded | not'

    xdotool windowminimize --sync "$window"
    eventually is_paused
    xdotool windowactivate --sync "$window"
    hold_until d "$place[0] > $start[0] + 1"
    close_window
    "$drift" info last.png --json >last.json
    json last.json '.[0] | .width == 400 and .height == 240'
}

picture_of_window() {
    xwd -silent -id "$window" | tail -c 200000 | cksum
}

differs_from() {
    [[ $(picture_of_window) != "$1" ]]
}

is_still() {
    still=$(picture_of_window)
    sleep 1
    [[ $(picture_of_window) == "$still" ]]
}

shows() {
    [[ $(picture_of_window) == "$1" ]]
}

the_viewer_orbits_and_frames_again() {
    local still
    open_window "$drift" view "$DRIFT_SOURCE/examples/first-scene" --exposure 0.00003
    # Until its hint has faded.
    sleep 10
    eventually is_still
    xdotool mousemove --window "$window" 100 60 mousedown 1 sleep 0.3 mousemove_relative 60 20 sleep 0.3 mouseup 1
    eventually differs_from "$still"
    xdotool key f
    eventually shows "$still"
    close_window
}

a_window_of_high_range_is_drawn_to_with_no_fault() {
    [[ -n ${DISPLAY-} ]] || skip "there is no display"
    "$drift" run "$DRIFT_SOURCE/examples/first-scene" --backend null --set high_range=true --ticks 5 --stats stats.json >/dev/null
    json stats.json '.[0] | .range == "linear" and .faults == 0 and .pipelines_created_in_play == 0'
}

# SDL's disk driver stands in for a device.
a_paused_menu_is_heard_unless_it_is_muted() {
    [[ -n ${DISPLAY-} ]] || skip "there is no display"
    echo '{"drift": 1, "slots": {"click": {"synth": {"seconds": 0.1}}}}' >sounds.json
    echo '{"drift": 1, "scripts": ["menu.drs"], "sounds": "sounds.json"}' >scene.json
    echo 'import { start, playing } from "drift/audio" import { pause, quit } from "drift/game"
        data Menu { click: u64 }
        fn interface(menu: mut Menu) {
            game.pause()
            if menu.click == 0 { menu.click = audio.start("click", 1) }
            if !audio.playing(menu.click) { game.quit() }
        }' >menu.drs
    export SDL_AUDIODRIVER=disk SDL_AUDIO_DRIVER=disk SDL_DISKAUDIOFILE=heard.raw SDL_AUDIO_DISK_OUTPUT_FILE=heard.raw
    timeout 60 "$drift" run scene.json --size 64x36 --quality low --mute 2>/dev/null
    [[ ! -e heard.raw ]]
    timeout 60 "$drift" run scene.json --size 64x36 --quality low 2>/dev/null
    (($(tr -d '\0' <heard.raw | wc -c) > 10000))
}

check a_window_of_high_range_is_drawn_to_with_no_fault
check the_first_game_is_played_resized_and_minimised
check the_viewer_orbits_and_frames_again
check a_paused_menu_is_heard_unless_it_is_muted
