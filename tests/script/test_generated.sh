#!/usr/bin/env bash
# Seeded programs print on each back end what JavaScript works out for them, faults and all.
source tests/support/test.sh
generate=$DRIFT_SOURCE/tests/script/generate.js
scale=1
[[ -z ${DRIFT_TEST_LONG-} ]] || scale=40

the_vm_agrees() {
    node "$generate" "$drift" 1 $((150 * scale))
}

the_c_back_end_agrees() {
    node "$generate" "$drift" 1 $((5 * scale)) --native
}

# altered EXPRESSION: holds if a difference is found once sed has changed what is printed.
altered() {
    printf '#!/bin/sh\n"%s" "$@" 2>&1 | sed -E '\''%s'\''\n' "$drift" "$1" >altered
    chmod +x altered
    if node "$generate" ./altered 1 10 >report; then
        return 1
    fi
    grep -q 'but got' report
}

a_wrong_digit_or_line_would_be_noticed() {
    altered 's/^(-?[0-9]+\.[0-9]+)$/\11/'
    altered 's/(, at [0-9]+\.drs:)/\11/'
}

check the_vm_agrees
check the_c_back_end_agrees
check a_wrong_digit_or_line_would_be_noticed
