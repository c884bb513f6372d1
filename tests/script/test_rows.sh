#!/usr/bin/env bash
# The C back end's loops over pairs of rows. tests/script/programs/rows.drs checks their sums.
source tests/support/test.sh

only_loops_whose_rows_stand_alone_go_in_pairs() {
    "$drift" script build "$DRIFT_SOURCE/tests/script/programs/rows.drs" -o rows.c
    [[ $(grep -c 'drs_pair sum' rows.c) == 4 ]]
}

a_fault_in_any_row_stops_at_that_very_write() {
    cat >fault.drs <<'END'
import { instantiate } from "drift/ecs"
component Cell { first: f64, factor: f64 = 1, second: f32 }
prefab Row { Cell { } }
fn write(world: World, wrong: u32) {
    for row in 0..7 {
        let e = ecs.instantiate(world, "Row")
        // Finite as a double, and too large for its column.
        if row == wrong { e.Cell.factor = 1000000000000000000000000000000000000000 }
    }
    for e in query<Cell>() {
        e.Cell.first = 1
        e.Cell.second = vec2(e.Cell.factor, 0).x
    }
}
fn written(world: World) -> f64 {
    var count: f64 = 0
    for e in query<Cell>() { count += e.Cell.first + f64.nearest(e.Cell.second) }
    return count
}
END
    cat >host.c <<'END'
#include <drift/script.h>
#include <stdio.h>
extern const drift_program script_program;
int main(void)
{
    for (int wrong = 0; wrong <= 7; ++wrong) {
        const drift_scripts_desc desc = drift_scripts_defaults();
        drift_scripts *scripts = drift_scripts_create(&script_program, &desc, NULL);
        drift_script_value given[] = {drift_script_handle(0), drift_script_number(wrong)};
        drift_scripts_call(scripts, "write", given, 2, NULL, &(drift_error){0});
        printf("%s ", drift_scripts_call_for_text(scripts, "written", given, 1, NULL));
    }
}
END
    "$drift" script build fault.drs -o fault.c
    grep -q 'drs_pair sum' fault.c
    gcc -O2 -ffp-contract=off -I"$DRIFT_SOURCE/include" host.c fault.c \
        "$DRIFT_BUILD"/src/{sim/script,sim/entities,base}/*.a -lm -o host
    [[ $(./host) == '1 3 5 7 9 11 13 14 ' ]]
}

check only_loops_whose_rows_stand_alone_go_in_pairs
check a_fault_in_any_row_stops_at_that_very_write
