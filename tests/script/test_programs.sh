#!/usr/bin/env bash
# The scripts of programs/, which test themselves, on each back end.
source tests/support/test.sh
programs=$DRIFT_SOURCE/tests/script/programs

they_pass_on_the_vm() {
    "$drift" script test "$programs"
}

they_pass_through_c() {
    "$drift" script test "$programs" --native
}

check they_pass_on_the_vm
check they_pass_through_c
