# The conformance and window suites on GLES. Mesa can hide clip control, which many phones lack.
source tests/support/test.sh
export DRIFT_TEST_BACKEND=gles

conforms() {
    "$DRIFT_BUILD/suites/device-gpu"
}

conforms_without_clip_control() {
    MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control "$DRIFT_BUILD/suites/device-gpu" | tee output.txt
    grep -q 'Mesa' output.txt || skip 'only Mesa hides an extension'
    grep -q 'with coarse depth' output.txt
}

draws_in_a_window() {
    "$DRIFT_BUILD/suites/device-window"
}

check conforms
check conforms_without_clip_control
check draws_in_a_window
