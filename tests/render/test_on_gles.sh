# The picture suite on GLES: a sample, or in a long run all of it, with and without clip control.
source tests/support/test.sh
export DRIFT_TEST_BACKEND=gles
sample=(--sample)
[[ -z ${DRIFT_TEST_LONG-} ]] || sample=()

draws_the_pictures() {
    "$DRIFT_BUILD/suites/render-pictures" "${sample[@]}"
}

draws_the_pictures_without_clip_control() {
    MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control draws_the_pictures
}

check draws_the_pictures
check draws_the_pictures_without_clip_control
