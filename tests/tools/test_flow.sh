#!/usr/bin/env bash
# The flow of a game, from its scripts.
source tests/support/test.sh

# make_game reads its script from standard input.
make_game() {
    export XDG_DATA_HOME=$PWD/data
    mkdir -p game/levels
    echo '{"drift": 1, "id": "tour", "scene": "levels/one.json", "scripts": ["game.drs"]}' >game/drift.json
    local level
    for level in one two; do
        echo '{"drift": 1, "entities": [{"name": "walker", "kept": {}, "Score": {}},
            {"name": "coin", "persistent": {}, "Coin": {}},
            {"name": "'$level'", "collider": {"sphere": 1}, "body": {}}]}' >game/levels/$level.json
    done
    echo '{"drift": 1, "entities": [{"name": "stall"}]}' >game/shop.json
    cat - <(printf 'component Score { points: u32 }\ncomponent Coin { }\n') >game/game.drs
}

a_game_changes_scene_saves_loads_and_quits_and_its_replay_verifies() {
    make_game <<'END'
import { SceneStarted, addScene, eraseSave, hasSave, isLoaded, load, loadScene, pause, quit } from "drift/game"
import { restartScene, save, saves, scene, seconds, setTimeScale, ticks, unloadScene } from "drift/game"
import { destroy } from "drift/ecs"

on SceneStarted as started {
    print(format("{} {} {} {}", started.name, started.added, started.restored, game.hasSave("a")))
}

system Tour {
    update {
        let tick = game.ticks()
        if tick == 2 { game.loadScene("levels/two.json") }
        if tick == 4 {
            game.pause()
            game.setTimeScale(0)
            game.addScene("shop.json")
            for e in query<Score>() { e.Score.points += 7 }
            for e in query<Coin>() { ecs.destroy(world, e) }
        }
        if tick == 6 {
            game.save("a")
            game.save("once")
        }
        if tick == 8 && game.isLoaded("shop.json") {
            game.unloadScene("shop.json")
            if game.hasSave("once") { game.restartScene() }
        }
        if tick == 30 {
            print(format("{} {} {}", game.scene(), game.seconds(), game.saves()))
            if game.hasSave("once") { game.load("a") } else { game.quit() }
            game.eraseSave("once")
        }
    }
}
END
    local ended
    ended=$("$drift" run game --headless --ticks 100 --check-rollback 8 --record run.replay \
        --trace trace.jsonl --watch walker,coin 2>log.txt)
    [[ $ended == "tick 31 "* ]]
    diff - log.txt <<'END'
levels/one.json false false false
levels/two.json false false false
shop.json true false false
levels/two.json false false true
levels/two.json 0.5 ["a", "once"]
levels/two.json false true true
shop.json true true true
levels/two.json 0.5 ["a"]
END
    json trace.jsonl 'length == 56 and .[31].entities.coin != null'
    json trace.jsonl '.[-1].entities | .walker.Score.points == 7 and .coin == null'
    [[ -d data/tour ]]
    rm -r data
    [[ $("$drift" run game --headless --replay run.replay --check-rollback 8 2>again.txt) == "$ended" ]]
    diff log.txt again.txt
    [[ ! -e data ]]
}

a_missing_scene_names_the_scripts_line_and_a_faulty_one_its_own() {
    make_game <<'END'
import { addScene, loadScene, ticks } from "drift/game"
system Lost {
    update { if game.ticks() == 1 { game.loadScene("levels/too.json") } }
}
system Out {
    update { if game.ticks() == 1 { game.addScene("../outside.json") } }
}
system Faulty {
    update { if game.ticks() == 2 { game.loadScene("bad.json") } }
}
END
    echo '{"drift": 1}' >outside.json
    echo '{"drift": 1, "entities": [{"Scoer": {}}]}' >game/bad.json
    "$drift" run game --headless --ticks 9 --check-rollback 4 --trace trace.jsonl --watch one >/dev/null 2>log.txt
    grep -q 'game.drs:3:.*did you mean "levels/two.json"' log.txt
    grep -q "game.drs:6:.*outside the game's folder" log.txt
    [[ $(grep -c 'bad.json:1:28: .*did you mean "Score"' log.txt) == 1 ]]
    json trace.jsonl '.[-1] | .tick == 9 and .entities.one != null'
}

a_save_that_is_asked_for_with_quit_is_written_and_the_next_run_finds_it() {
    make_game <<'END'
import { SceneStarted, hasSave, load, loadScene, quit, save } from "drift/game"
fn start() {
    if game.hasSave("../last") { game.load("../last") }
}
on SceneStarted as started {
    if started.name == "levels/one.json" {
        game.loadScene("levels/two.json")
    } else if !started.restored {
        game.save("../last")
        game.quit()
    }
}
END
    [[ $("$drift" run game --headless --ticks 10) == "tick 2 "* ]]
    [[ $(ls data) == tour ]]
    [[ $("$drift" run game --headless --ticks 10) == "tick 12 "* ]]
}

check a_game_changes_scene_saves_loads_and_quits_and_its_replay_verifies
check a_missing_scene_names_the_scripts_line_and_a_faulty_one_its_own
check a_save_that_is_asked_for_with_quit_is_written_and_the_next_run_finds_it
