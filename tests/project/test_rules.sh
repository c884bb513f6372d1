# The checks that keep the project in shape, and that they can fail.
source tests/support/test.sh

the_layer_check_catches_an_include_that_points_up() {
    cp -r "$DRIFT_SOURCE"/{include,src,examples} .
    "$DRIFT_SOURCE/scripts/check-layers" .
    echo '#include "drift/physics.h"' >src/view/render/stray.c
    echo '#include "sim/entities/watch.h"' >src/sim/physics/stray.c
    echo '#include "base/json.h"' >examples/stray.c
    refuses 1 'view may not include drift/physics.h' "$DRIFT_SOURCE/scripts/check-layers" .
    grep -q 'sim/physics may not include sim/entities/watch.h' refusal.txt
    grep -q 'base/json.h is private' refusal.txt
}

the_reference_is_what_the_tables_say() {
    "$drift" reference | diff - "$DRIFT_SOURCE/docs/reference.md" &&
        "$drift" script library | diff - "$DRIFT_SOURCE/docs/script-library.md" || {
        echo 'run `make reference`'
        return 1
    }
}

each_public_header_stands_alone() {
    for header in "$DRIFT_SOURCE"/include/drift/*.h; do
        gcc -std=c17 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$DRIFT_SOURCE/include" -x c "$header"
    done
}

the_programs_in_the_manual_compile_and_its_games_run() {
    local libraries=("$DRIFT_BUILD"/src/{game,view/{render,audio},sim/{script,physics,entities,animation},content,device,base}/*.a) count=0
    awk '/^```c$/ { name = FILENAME; sub(/.*\//, "", name); file = name "-" FNR ".c"; next }
        /^```$/ { file = "" } file { print >file }' "$DRIFT_SOURCE"/README.md "$DRIFT_SOURCE"/docs/*.md
    cp "$DRIFT_SOURCE/examples/first-scene/yard.json" .
    for program in $(grep -l '^int main(' ./*.c); do
        gcc -std=c17 -Wall -Werror -ffp-contract=off -I"$DRIFT_SOURCE/include" "$program" "${libraries[@]}" -lm -o program
        if grep -q drift_main "$program"; then
            ./program --headless --ticks 60 --screenshot picture.png --size 64x36 --quality low
            count=$((count + 1))
        fi
    done
    ((count > 0))
}

check the_layer_check_catches_an_include_that_points_up
check the_reference_is_what_the_tables_say
check each_public_header_stands_alone
check the_programs_in_the_manual_compile_and_its_games_run
