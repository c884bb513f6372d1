# The picture suites on GLES: a sample, or in a long run all of them, with and without clip control.
source tests/support/test.sh
export DRIFT_TEST_BACKEND=gles
sample=(--sample)
[[ -z ${DRIFT_TEST_LONG-} ]] || sample=()

draws_the_pictures() {
    "$DRIFT_BUILD/suites/render-pictures" "${sample[@]}"
}

draws_the_pictures_without_clip_control() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'WebGL2 has no clip control, so only make test-long tries that here too'
    MESA_EXTENSION_OVERRIDE=-GL_ARB_clip_control draws_the_pictures
}

lights_the_pictures() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'only make test-long draws the lighting on GLES'
    "$DRIFT_BUILD/suites/render-lighting" "${sample[@]}"
}

draws_the_materials() {
    "$DRIFT_BUILD/suites/render-materials" "${sample[@]}"
}

draws_a_surface_shader() {
    "$DRIFT_BUILD/suites/shaders-pictures" "${sample[@]}"
}

runs_a_shader_pass() {
    "$DRIFT_BUILD/suites/shaders-passes"
}

draws_the_surfaces() {
    [[ -n ${DRIFT_TEST_LONG-} ]] || skip 'only make test-long draws the surfaces on GLES'
    "$DRIFT_BUILD/suites/render-surfaces" "${sample[@]}"
}

finishes_the_pictures() {
    "$DRIFT_BUILD/suites/render-post" "${sample[@]}"
}

draws_the_figures() {
    "$DRIFT_BUILD/suites/render-figures" "${sample[@]}"
}

check draws_the_figures
check draws_a_surface_shader
check runs_a_shader_pass
check finishes_the_pictures
check draws_the_surfaces
check draws_the_materials
check lights_the_pictures
check draws_the_pictures
check draws_the_pictures_without_clip_control
