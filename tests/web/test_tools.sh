#!/usr/bin/env bash
# drift serve, package and look.
source tests/support/test.sh

make_game() {
    mkdir -p 'game/mes modèles'
    cp "$DRIFT_SOURCE/tests/cross/models/bowl.gltf" 'game/mes modèles/100% bowl.gltf'
    echo '{"drift": 1, "scene": "main.json"}' >game/drift.json
    echo '{"drift": 1, "entities": [{"prefab": "mes modèles/part.json"}]}' >game/main.json
    echo '{"drift": 1, "entities": [{"name": "it", "mesh": {"model": "100% bowl.gltf"}}]}' >'game/mes modèles/part.json'
    echo secret | tee game/notes.txt >outside.txt
}

# ask PATH [HOST [METHOD]] prints the status, and leaves the whole answer in answer.txt.
ask() {
    exec 3<>"/dev/tcp/127.0.0.1/$port"
    printf '%s %s HTTP/1.1\r\nHost: %s\r\n\r\n' "${3-GET}" "$1" "${2-localhost:$port}" >&3
    cat <&3 >answer.txt
    head -n 1 answer.txt | cut -d ' ' -f 2
}

serve_gives_only_the_games_own_files_and_shows_edits_on_reload() {
    make_game
    "$drift" serve game --port 0 >address.txt 2>/dev/null &
    eventually grep -q '^http://127.0.0.1:' address.txt
    local port path
    port=$(sed 's/.*:\(.*\)\//\1/' address.txt)
    [[ $(ask /) == 200 && $(ask '/files/mes%20mod%C3%A8les/100%25%20bowl.gltf?1') == 200 ]]
    for path in /files/notes.txt /notes.txt /../outside.txt /files/../../outside.txt /files/%2e%2e/%2e%2e/outside.txt; do
        [[ $(ask "$path") == 404 ]]
    done
    [[ $(ask /%zz) == 400 && $(ask / other.example) == 403 && $(ask / localhost PUT) == 405 ]]
    refuses 1 'choose another with --port' "$drift" serve game --port "$port"

    echo '{"drift": 1, "entities": [{"lihgt": {}}]}' >game/main.json
    [[ $(ask /drift-web.json) == 200 ]] && grep -q '"error": .*main.json:1:.*did you mean' answer.txt
    echo '{"drift": 1, "entities": [{"name": "mended"}]}' >game/main.json
    [[ $(ask /drift-web.json) == 200 && $(ask /files/main.json) == 200 ]] && grep -q mended answer.txt

    # A converted model is made again when only a file that went into it changes.
    mkdir game/paints
    printf 'mtllib paints/a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >game/shard.obj
    printf 'newmtl a\nKd 1 0 0\n' >game/paints/a.mtl
    echo '{"drift": 1, "entities": [{"mesh": {"model": "shard.obj"}}]}' >game/main.json
    [[ $(ask /drift-web.json) == 200 ]] && cp answer.txt red.txt
    [[ $(ask /drift-web.json) == 200 && $(cat answer.txt) == "$(cat red.txt)" ]]
    printf 'newmtl a\nKd 0 0.5 1\n' >game/paints/a.mtl
    [[ $(ask /drift-web.json) == 200 && $(cat answer.txt) != "$(cat red.txt)" ]]
}

a_file_outside_the_games_folder_is_refused_even_through_a_link() {
    make_game
    mv 'game/mes modèles' elsewhere
    ln -s ../elsewhere 'game/mes modèles'
    refuses 1 "part.json: this lies outside the game's folder" "$drift" package game --target web -o site
    echo '{"drift": 1, "entities": [{"prefab": "../elsewhere/part.json"}]}' >game/main.json
    refuses 1 "part.json: this lies outside the game's folder" "$drift" package game --target web -o site
    [[ ! -e site ]]
}

a_package_has_what_scripts_may_load_and_nothing_private() {
    make_game
    mkdir -p game/{levels,data,_drafts,.git,node_modules/x}
    echo '{"drift": 1, "scene": "main.json", "title": "Quest", "scripts": ["game.drs"]}' >game/drift.json
    echo 'fn table() -> String { return "loot.json" }' >game/game.drs
    echo '{"drift": 1}' | tee game/{levels,_drafts,.git,node_modules/x}/two.json >outside.json
    echo '{"key": 1}' | tee game/{data/waves,loot,credentials}.json >game/package.json
    cp 'game/mes modèles/100% bowl.gltf' game/spare.gltf
    ln -s ../outside.json game/linked.json
    "$drift" package game --target web -o game/site >/dev/null
    "$drift" package game --target web -o game/site >/dev/null
    grep -q '"title": "Quest"' game/site/drift-web.json
    diff <(cd game/site/files && find . -type f | LC_ALL=C sort) <(printf './%s\n' data/waves.json \
        drift.json game.drs levels/two.json loot.json main.json 'mes modèles/100% bowl.gltf' \
        'mes modèles/part.json' spare.gltf)
}

a_game_changes_scene_and_loads_a_slot_as_it_does_natively() {
    export XDG_DATA_HOME=$PWD/data
    make_game
    echo '{"drift": 1, "id": "tour", "scene": "menu.json", "scripts": ["game.drs"]}' >game/drift.json
    echo '{"drift": 1}' >game/menu.json
    cat >game/game.drs <<'END'
import { eraseSave, hasSave, load, loadScene, save, ticks } from "drift/game"
system Tour {
    update {
        if game.ticks() == 1 { game.loadScene(format("{}.json", "main")) }
        if game.ticks() == 3 { game.save("a") }
        if game.ticks() == 6 && game.hasSave("a") {
            game.load("a")
            game.eraseSave("a")
        }
    }
}
END
    local native
    native=$("$drift" run game --headless --ticks 12)
    [[ $native == "tick 9 "* ]]
    [[ $("$drift" look game --ticks 12 --size 96x54 --quality low 2>log.txt) == "$native" ]]
}

a_package_plays_as_its_source_does_and_look_brings_its_files_back() {
    make_game
    refuses 1 'holds other things' "$drift" package game --target web -o game
    "$drift" package game --target web -o site >/dev/null
    [[ ! -e site/files/notes.txt ]]
    local native
    native=$("$drift" run game --headless --ticks 3 --trace native.jsonl)
    [[ $("$drift" look site --ticks 3 --size 96x54 --trace browser.jsonl --stats stats.json -o picture.png 2>log.txt) == "$native" ]]
    grep -q '^Drawn by webgpu, on .*swiftshader' log.txt
    cmp native.jsonl browser.jsonl
    json stats.json '.[0] | .backend == "webgpu" and .draws > 0'
    "$drift" info picture.png --json >info.json
    json info.json '.[0] | .width == 96 and .height == 54'
}

scripts_come_with_their_imports_and_play_as_they_do_natively() {
    cp -r "$DRIFT_SOURCE/examples/fireflies" game
    echo 'fn unused() { }' | tee game/draft.drs >outside.drs
    echo '[{"tick": 0, "action": "move", "value": [0, 1]}]' >walk.json
    "$drift" package game --target web -o site >/dev/null
    [[ -e site/files/flight.drs && ! -e site/files/draft.drs ]]
    local native
    native=$("$drift" run game --headless --ticks 400 --input walk.json 2>native.txt)
    [[ $("$drift" look site --ticks 400 --input walk.json --size 96x54 --quality low 2>log.txt) == *"$native" ]]
    grep -q '11 to go' native.txt
    echo 'import { unused } from "../outside"' >>game/flight.drs
    refuses 1 "is outside the game's folder" "$drift" package game --target web -o site
}

packaging_again_keeps_a_restyled_page_and_renews_any_other() {
    make_game
    cp -r "$DRIFT_BUILD"/web/{index.html,drift.js,drift-run.wasm} .
    local package=("$drift" package game --target web -o site)
    DRIFT_WEB=$PWD "${package[@]}" >/dev/null
    echo '<!-- newer -->' >>index.html
    DRIFT_WEB=$PWD "${package[@]}" >/dev/null
    cmp index.html site/index.html
    echo '<!-- mine -->' >>site/index.html
    "${package[@]}" >/dev/null
    "${package[@]}" >/dev/null
    grep -q mine site/index.html
}

a_game_that_lacks_a_picture_is_not_packaged() {
    jq '.images = [{uri: "absent.png"}] | .textures = [{source: 0}] | .materials = [{emissiveTexture: {index: 0}}] |
        .meshes[0].primitives[0].material = 0' "$DRIFT_SOURCE/tests/cross/models/bowl.gltf" >bowl.gltf
    refuses 1 'absent.png: cannot open it' "$drift" package bowl.gltf --target web -o site
    [[ ! -e site ]]
}

a_programs_data_file_brings_all_that_it_names() {
    make_game
    "$drift" package --program "$DRIFT_BUILD/web/drift-run.wasm" game/main.json --target web -o site >/dev/null
    [[ -e 'site/files/mes modèles/100% bowl.gltf' && ! -e site/files/notes.txt ]]
}

# The manual's own game and commands, with a line added to a file twice on the way.
a_c_game_in_a_project_of_its_own_plays_in_a_browser() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'building a project of its own is for make test-long'
    local manual=$DRIFT_SOURCE/docs/games.md
    ln -s "$DRIFT_SOURCE" drift
    sed -n '/^```c$/,/^```$/{/^```/!p}' "$manual" >main.c
    sed -n '/^```cmake$/,/^```$/{/^```/!p}' "$manual" >CMakeLists.txt
    cat >>main.c <<'END'
__attribute__((constructor)) static void append(void)
{
    char text[8] = "";
    for (int i = 0; i < 2; ++i) {
        FILE *file = fopen("/log.txt", "a+");
        fputc('a' + i, file);
        rewind(file);
        fgets(text, sizeof(text), file);
        fclose(file);
    }
    puts(text);
}
END
    cp drift/examples/first-scene/yard.json .
    cmake -B build-web -G Ninja --toolchain drift/cmake/targets/web.cmake >/dev/null
    cmake --build build-web --target kick >/dev/null
    [[ $("$drift" look --program build-web/kick.wasm yard.json --ticks 30 --size 96x54) == $'ab\ntick 30 fingerprint '* ]]
}

look_fails_on_a_blank_picture_a_console_error_or_the_wrong_back_end() {
    make_game
    "$drift" package game --target web -o site >/dev/null
    local look=("$drift" look site --ticks 1 --size 96x54 --quality low --backend webgl2 -o picture.png)
    refuses 1 'picture is blank' "${look[@]}" --env none --eye 0,0,50 --target 0,0,100
    # Its score and its clock are no picture of its world.
    refuses 1 'picture is blank' "$drift" look "$DRIFT_BUILD/web/examples/first-game" --ticks 1 --size 320x180 \
        --quality low --env 0.3,0.3,0.3 --eye 0,500,0 --target 0,1000,1
    cp site/drift.js kept.js
    echo ';console.error("out of cheese")' >>site/drift.js
    refuses 1 'error: out of cheese' "${look[@]}"
    sed 's/name:"webgl2"/name:"canvas"/' kept.js >site/drift.js
    refuses 1 'webgl2 was asked for, but canvas drew' "${look[@]}"
    DRIFT_CHROMIUM=$PWD/absent refuses 1 'cannot start' "${look[@]}"
    DRIFT_WEB=$PWD/absent refuses 1 'run `make web` first' "$drift" look game --ticks 1
    [[ ! -e picture.png ]]
}

check serve_gives_only_the_games_own_files_and_shows_edits_on_reload
check a_file_outside_the_games_folder_is_refused_even_through_a_link
check a_package_has_what_scripts_may_load_and_nothing_private
check a_game_changes_scene_and_loads_a_slot_as_it_does_natively
check a_package_plays_as_its_source_does_and_look_brings_its_files_back
check scripts_come_with_their_imports_and_play_as_they_do_natively
check packaging_again_keeps_a_restyled_page_and_renews_any_other
check a_game_that_lacks_a_picture_is_not_packaged
check a_programs_data_file_brings_all_that_it_names
check a_c_game_in_a_project_of_its_own_plays_in_a_browser
check look_fails_on_a_blank_picture_a_console_error_or_the_wrong_back_end
