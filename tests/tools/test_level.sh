# A real level, from the public test files.
source tests/support/test.sh
level=gltf/Level-zdm2/zdm2.glb

# A new heading every second and a half, with a jump now and then.
write_wandering() {
    jq -n '[range(40) | {tick: (. * 90), action: "heading", value: (. * . * 1.7 % 6.28)},
        {tick: (. * 90 + 40), action: "jump", value: (. % 3 == 0)}] + [{tick: 0, action: "move", value: [0, 1]}]' >input.json
}

# It covers ground, changes floor, is mostly on its feet, and never leaves the level.
expect_a_good_walk() {
    json trace.jsonl 'map(.entities.player) | map(.transform.position) as $path
        | ([0, 1, 2] | map(. as $axis | $path | map(.[$axis]) | max - min)) as $span
        | $span[0] + $span[2] > 25 and $span[1] > 1 and ($path | map(.[1]) | min) > -12
        and (map(select(.character.grounded)) | length) > length * 0.6'
}

a_scene_of_a_dozen_lines_walks_a_character_round_it() {
    need_data "$level"
    ln -s "$DRIFT_TEST_DATA/$level" level.glb
    sed -n '/^<!-- level.json -->/,/^```$/p' "$DRIFT_SOURCE/docs/scenes.md" | sed '1,2d;$d' >level.json
    (($(wc -l <level.json) <= 12))
    write_wandering
    "$drift" run level.json --headless --ticks 3600 --input input.json --trace trace.jsonl --watch player
    expect_a_good_walk
}

the_model_alone_finds_somewhere_to_start() {
    need_data "$level"
    write_wandering
    "$drift" run "$DRIFT_TEST_DATA/$level" --headless --ticks 3600 --input input.json --trace trace.jsonl --watch player
    expect_a_good_walk
}

the_fingerprint_does_not_depend_on_where_the_model_is() {
    need_data "$level"
    cp "$DRIFT_TEST_DATA/$level" .
    [[ $("$drift" run zdm2.glb --headless --ticks 9) == "$("$drift" run "$DRIFT_TEST_DATA/$level" --headless --ticks 9)" ]]
}

check the_fingerprint_does_not_depend_on_where_the_model_is
check a_scene_of_a_dozen_lines_walks_a_character_round_it
check the_model_alone_finds_somewhere_to_start
