#!/usr/bin/env bash
# The samples of the manual, each in a file that the comment above it may name.
source tests/support/test.sh

extract() {
    awk '/^<!-- .*\.drs -->$/ { named = $2; next }
        /^```(drs|c|json)$/ { file = named ? named : "sample" FNR "." substr($0, 4); named = ""; next }
        /^```$/ { file = "" } file { print >file }' "$DRIFT_SOURCE/docs/$1"
}

the_languages_samples_compile_with_no_warning_and_pass_on_both_back_ends() {
    extract language.md
    rm area.drs
    "$drift" script check . 2>warnings.txt
    diff /dev/null warnings.txt
    "$drift" script format --check .
    "$drift" script test . >machine.txt
    "$drift" script test $(grep -l @test ./*.drs) --native | diff - machine.txt
    [[ $(tail -n 1 machine.txt) == "$(cat ./*.drs | grep -c @test) passed, 0 failed" ]]
    [[ $("$drift" script run "$(grep -l 'fn main' ./*.drs)") == $'rope costs 2.50\nlamp costs 12.00' ]]
}

its_error_is_what_the_compiler_says() {
    extract language.md
    refuses 1 DS0205 "$drift" script check area.drs
    sed -n '/^area.drs:2/,/^```$/p' "$DRIFT_SOURCE/docs/language.md" | sed '$d' | diff - <(sed '/^$/,$d' refusal.txt)
}

the_scene_turns_its_coin_and_the_host_gets_its_answer() {
    mkdir saving
    (cd saving && extract saving.md && mv race.drs ..)
    extract scripts.md
    "$drift" script check ball.drs hammer.drs shop.drs race.drs 2>&1 | diff /dev/null -
    "$drift" run sample*.json --headless --ticks 60 --trace trace.jsonl --watch coin >/dev/null
    json trace.jsonl '.[-1].entities.coin.transform.rotation[0] - (1.5 | sin) | fabs < 0.0001'
    gcc -std=c17 -Wall -Werror -I"$DRIFT_SOURCE/include" "$(grep -l '^int main' ./*.c)" \
        "$DRIFT_BUILD"/src/{sim/script,sim/entities,base}/*.a -lm -o host
    [[ $(./host) == 15 ]]
}

the_samples_of_things_that_move_compile() {
    local page sample
    for page in characters platforms vehicles ragdolls cinematics input; do
        mkdir $page
        (cd $page && extract $page.md)
    done
    for sample in ./*/*.drs; do
        cp "$sample" alone.drs
        "$drift" script check alone.drs
    done
}

check the_languages_samples_compile_with_no_warning_and_pass_on_both_back_ends
check its_error_is_what_the_compiler_says
check the_scene_turns_its_coin_and_the_host_gets_its_answer
check the_samples_of_things_that_move_compile
