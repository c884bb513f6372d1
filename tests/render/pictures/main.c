// The renderer's pictures, but for those of lamps and reflections.
#include "subjects.h"

int main(int argument_count, char **arguments)
{
    // Those that change the anti-aliasing come last, since that compiles every pipeline again.
    const struct CMUnitTest steady[] = {STAGE_TEST(steady_frames_allocate_and_create_nothing)};
    const test_subject subjects[] = {
        view_tests,   map_tests,         texture_tests, alpha_tests,
        shape_tests,  environment_tests, shadow_tests,  occlusion_tests,
        object_tests, exposure_tests,    line_tests,    overlay_tests,
        new_renderer, light_tests,       edge_tests,    {steady, DRIFT_COUNT(steady)},
    };
    return run_subjects(subjects, DRIFT_COUNT(subjects), argument_count > 1 ? arguments[1] : NULL);
}
