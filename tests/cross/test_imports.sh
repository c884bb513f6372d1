# Neither the simulation nor what feeds it calls anything that differs between machines.
source tests/support/test.sh
check_imports=$DRIFT_SOURCE/scripts/check-imports

the_simulation_imports_no_transcendental_clock_rand_or_qsort() {
    "$check_imports" "$DRIFT_BUILD"/src/{base,content,sim/*}/*.a
}

# The asset manager reads the clock to pace its frames. A tick waits for what it needs instead.
nor_does_the_part_of_the_game_layer_that_ticks() {
    find "$DRIFT_BUILD/src/game" -name '*.o' -not -path '*/drift_game.dir/app/*' \
        -not -path '*/drift_game.dir/drawing/*' -not -path '*/assets/progress.c.o' -print0 |
        xargs -0 "$check_imports"
}

the_check_catches_each_of_them_and_allows_what_is_exact() {
    local name
    for name in sinf sincos pow cbrt hypotf fmin clock_gettime time drift_clock_seconds rand qsort floorf; do
        echo "void $name(void); void stray(void) { $name(); }" | gcc -w -fno-builtin -c -x c - -o "$name.o"
        cp "$DRIFT_BUILD/src/sim/entities/libdrift_entities.a" .
        ar r libdrift_entities.a "$name.o"
        if [[ $name == floorf ]]; then
            "$check_imports" libdrift_entities.a
        else
            refuses 1 "$name.o: imports $name," "$check_imports" libdrift_entities.a
        fi
    done
}

check the_simulation_imports_no_transcendental_clock_rand_or_qsort
check nor_does_the_part_of_the_game_layer_that_ticks
check the_check_catches_each_of_them_and_allows_what_is_exact
