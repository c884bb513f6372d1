#!/usr/bin/env bash
# A route and its rider, restored seven times in a browser, beside one native run with no restores.
source tests/support/test.sh

every_one_of_420_ticks_is_the_native_one() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'a route is restored in a browser only by make test-long'
    local start=0 end loading=()
    cp "$DRIFT_SOURCE/tests/fixtures/route.json" .
    "$drift" run route.json --headless --ticks 420 --trace native.jsonl --watch lift,rider
    json native.jsonl '.[210].entities.rider.transform.position[0] > 2'
    for end in 30 60 135 210 241 271 395 420; do
        "$drift" look route.json --backend webgl2 --size 32x18 --quality low --ticks $((end - start)) \
            "${loading[@]}" --save "$end.save" --trace part.jsonl --watch lift,rider
        sed -n "$((start + 1)),$((end + 1))p" native.jsonl | diff - part.jsonl
        start=$end loading=(--load "$end.save")
    done
}

check every_one_of_420_ticks_is_the_native_one
