# The conformance suite, the browser's own and the pictures, in Chromium on both of its back ends.
# Only a long run draws every picture.
source tests/support/test.sh
web_build=${DRIFT_WEB_BUILD:-$DRIFT_SOURCE/build-web}
sample=(--sample)
[[ -z ${DRIFT_TEST_LONG-} ]] || sample=()
status=0

# run_suite BACKEND NAME [ARGUMENT...] puts the back end before the name of each case.
run_suite() {
    node tests/web/suites/run.js "$1" "$web_build/suites/$2.wasm" "${@:3}" |
        sed -uE "s/^(\[ +(RUN|OK|FAILED|SKIPPED) +\] )/\1$1_/"
    ((PIPESTATUS[0] == 0)) || status=1
}

node tests/web/suites/translator.js || status=1
ninja -C "$web_build" --quiet web-suites || exit 1
for backend in webgpu webgl2; do
    run_suite $backend device-gpu
    run_suite $backend web-device
    run_suite $backend render-pictures "${sample[@]}"
done
# Each kind of light or material takes seconds to compile here, and several times as long on WebGL2,
# whose shaders render-on_gles also runs. The examples' suites draw lights, materials and lenses on WebGPU.
for suite in figures ${DRIFT_TEST_LONG:+post lighting materials}; do
    run_suite webgpu render-$suite "${sample[@]}"
done
if [[ -n ${DRIFT_TEST_LONG-} ]]; then
    run_suite webgpu render-surfaces
    for suite in post figures lighting materials surfaces; do
        run_suite webgl2 render-$suite
    done
    ninja -C "$web_build" --quiet shaders-pictures || exit 1
    run_suite webgpu shaders-pictures
    run_suite webgl2 shaders-pictures
fi
exit $status
