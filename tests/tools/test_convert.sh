#!/usr/bin/env bash
# Files that only the tools read, through the cache.
source tests/support/test.sh

write_cart() {
    export XDG_CACHE_HOME=$PWD/cache
    mkdir -p "$1"
    printf 'mtllib cart.mtl\nv 0 0 0\nv 100 0 0\nv 0 0 200\nusemtl Paint\nf 1 2 3\n' >"$1/Cart.OBJ"
    printf 'newmtl Paint\nKd 1 0 0\n' >"$1/cart.mtl"
}

converted() {
    find cache/drift/assets -name '*.drft' | wc -l
}

a_file_is_converted_once_for_each_content() {
    write_cart 'my art'
    "$drift" info 'my art/Cart.OBJ' --json >info.json
    json info.json '.[0].triangles == 1'
    local first
    first=$(stat -c '%n %i' cache/drift/assets/*.drft)
    cp -r 'my art' copy
    "$drift" info copy/Cart.OBJ >/dev/null
    [[ $(stat -c '%n %i' cache/drift/assets/*.drft) == "$first" ]]
    echo 'Ns 10' >>copy/cart.mtl
    "$drift" info copy/Cart.OBJ >/dev/null
    [[ $(converted) == 2 ]]
}

every_command_takes_the_settings_once() {
    write_cart art
    echo '{"up": "z", "scale": 0.01}' >art/drift.import.json
    echo '{"drift": 1, "entities": [{"prefab": "art/Cart.OBJ"}]}' >scene.json
    "$drift" bake art/Cart.OBJ -o art/cart.drft >/dev/null
    local file
    for file in art/Cart.OBJ art/cart.drft scene.json; do
        "$drift" info "$file" --json >info.json
        json info.json '.[0].bounds.max | (.[0] - 1 | fabs) + (.[1] - 2 | fabs) < 0.001'
    done
}

a_bad_file_is_refused_by_name_and_a_game_with_no_tools_names_the_command() {
    write_cart art
    echo 'f 1 2 9' >bad.obj
    refuses 1 'bad.obj:1' "$drift" info bad.obj
    [[ -z $(ls cache/drift/assets) ]]
    refuses 1 'drift bake "art/Cart.OBJ" -o "art/Cart.drft"' "$DRIFT_BUILD/drift-run" art/Cart.OBJ --headless --ticks 1
}

a_package_has_it_converted_with_its_settings() {
    write_cart game
    mkdir web
    touch web/{index.html,drift.js}
    printf '\0asm1' >web/drift-run.wasm # Only the gathering is tested.
    echo '{"scale": 0.01}' >game/Cart.OBJ.import.json
    echo '{"drift": 1, "entities": [{"mesh": {"model": "Cart.OBJ#"}}]}' >game/scene.json
    DRIFT_WEB=$PWD/web "$drift" package game/scene.json --target web -o site >/dev/null
    [[ -e site/files/Cart.OBJ.import.json ]]
    "$DRIFT_BUILD/drift-run" site/files/scene.json --headless --ticks 1 >/dev/null
}

a_games_script_tests_have_it_converted() {
    write_cart game
    echo '{"drift": 1, "scene": "scene.json", "scripts": ["rules.drs"]}' >game/drift.json
    echo '{"drift": 1, "entities": [{"prefab": "Cart.OBJ"}]}' >game/scene.json
    echo '@test fn starts() { assertEqual(1 + 1, 2) }' >game/rules.drs
    "$drift" script test game/rules.drs >/dev/null
}

the_example_streams_its_vases_whole() {
    "$DRIFT_BUILD/examples/streaming" --headless --ticks 600 --lead-in 1 --backend null --stats stats.json >/dev/null 2>log.txt
    diff /dev/null log.txt
    json stats.json '.[0] | .faults == 0 and .triangles > 5 * 2 * 96 * 96'
}

check a_file_is_converted_once_for_each_content
check every_command_takes_the_settings_once
check a_bad_file_is_refused_by_name_and_a_game_with_no_tools_names_the_command
check a_package_has_it_converted_with_its_settings
check a_games_script_tests_have_it_converted
check the_example_streams_its_vases_whole
