#!/usr/bin/env bash
# The first game, played from outside.
source tests/support/test.sh
game=$DRIFT_BUILD/examples/first-game
round_ticks=3600
crates=$(seq -s , -f 'crate-%g' 18)

# For jq: how far each watched entity whose name starts so is from where it began.
moves='def moves($prefix): .[0].entities as $start
    | [.[-1].entities | to_entries[] | select(.key | startswith($prefix))
        | [.value.transform.position, $start[.key].transform.position]
        | transpose | map((.[0] - .[1]) | . * .) | add | sqrt];'

# Plays, and keeps the trace's first and last lines as ends.jsonl.
play() {
    "$game" --headless --trace trace.jsonl "$@" >/dev/null
    sed -n '1p;$p' trace.jsonl >ends.jsonl
}

the_demo_wins_with_time_to_spare_and_topples_crates() {
    play --demo --ticks $round_ticks --watch "round,$crates"
    json ends.jsonl '.[-1].entities.round.round
        | .phase == "won" and .collected == 8 and .ticks_left > 1200'
    json ends.jsonl "$moves"' moves("crate") | map(select(. > 0.8)) | length >= 6'
    json ends.jsonl ".[-1].tick < $round_ticks"
}

doing_nothing_loses_on_the_last_tick_and_moves_no_crate() {
    play --ticks $round_ticks --watch "round,$crates"
    json ends.jsonl '.[-1].entities.round.round
        | .phase == "lost" and .collected == 0 and .ticks_left == 0'
    json ends.jsonl "$moves"' moves("crate") | length == 18 and max < 0.03'
    tail -n 2 trace.jsonl >last.jsonl
    json last.jsonl '.[0].entities.round.round.phase == "playing"'
}

restarting_puts_everything_back() {
    # Through the first orb and into the tower; then restart at a run, with crates in the air.
    echo '[{"tick": 0, "action": "move", "value": [-0.25, 0.97]},
           {"tick": 180, "action": "move", "value": [0, 0]},
           {"tick": 180, "action": "restart", "value": 1}]' >input.json
    local watched=player,round,orb-path,orb-tower,$crates
    play --input input.json --ticks 180 --watch "$watched"
    json ends.jsonl '.[-1].entities.round.round.collected > 0'
    json ends.jsonl "$moves"' moves("crate") | max > 0.8'

    play --input input.json --ticks 241 --watch "$watched"
    json ends.jsonl ".[-1].entities.round.round
        | .phase == \"playing\" and .collected == 0 and .ticks_left == $round_ticks - 60"
    json ends.jsonl "$moves"' moves("crate") + moves("player") | max < 0.03'
    json ends.jsonl "$moves"' moves("orb") | length == 2 and max < 0.15' # They bob.
}

a_lost_round_can_be_restarted() {
    echo "[{\"tick\": $round_ticks, \"action\": \"restart\", \"value\": 1}]" >input.json
    play --input input.json --ticks $((round_ticks + 1)) --watch round
    tail -n 2 trace.jsonl >last.jsonl
    json last.jsonl 'map(.entities.round.round.phase) == ["lost", "playing"]'
}

running_and_jumping_at_every_wall_never_leaves_the_courtyard() {
    jq --null-input '[[[-1, 0], [-0.3, -1], [1, -0.2], [0.3, 1], [-1, 0.3], [-1, -1]] as $ways
        | range(0; 2400; 10)
        | {tick: ., action: "move", value: $ways[. / 400 | floor]},
          {tick: ., action: "jump", value: (. / 10 % 2)}]' >input.json
    play --input input.json --ticks 2400 --watch player
    json trace.jsonl 'map(.entities.player.transform.position) | transpose | map([min, max])
        | .[0][0] > -10.5 and .[0][0] < -9.5 and .[0][1] > 12.5 and .[0][1] < 13.5
          and .[1][0] > -0.05
          and .[2][0] > -12 and .[2][0] < -11 and .[2][1] > 14 and .[2][1] < 15'
}

one_thread_and_two_give_one_fingerprint() {
    "$game" --headless --demo --threads 1 >one.txt
    "$game" --headless --demo --threads 2 >two.txt
    grep -qE '^tick [0-9]+ fingerprint [0-9a-f]{16}$' one.txt
    cmp one.txt two.txt
}

with_no_display_it_writes_a_picture_and_says_where() {
    cp "$game" . # The picture goes beside the program.
    env -u DISPLAY -u WAYLAND_DISPLAY ./first-game --size 320x180 --stats stats.json >said.txt
    local picture
    picture=$(sed -n 's/^Its last frame is in //p' said.txt)
    [[ $(head -c 4 "$picture" | tail -c 3) == PNG ]]
    # A blank picture of this size packs into far less.
    (($(stat -c %s "$picture") > 50000))
    json stats.json '.[0] | .faults == 0 and .pipelines_created_in_play == 0'
}

check the_demo_wins_with_time_to_spare_and_topples_crates
check doing_nothing_loses_on_the_last_tick_and_moves_no_crate
check restarting_puts_everything_back
check a_lost_round_can_be_restarted
check running_and_jumping_at_every_wall_never_leaves_the_courtyard
check one_thread_and_two_give_one_fingerprint
check with_no_display_it_writes_a_picture_and_says_where
