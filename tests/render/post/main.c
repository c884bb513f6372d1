#include "subjects.h"

int main(int argument_count, char **arguments)
{
    const test_subject subjects[] = {color_tests, glow_tests,   blur_tests,     view_tests,
                                     pass_tests,  motion_tests, temporal_tests, figure_tests};
    return run_subjects(subjects, DRIFT_COUNT(subjects), argument_count > 1 ? arguments[1] : NULL);
}
