#include "subjects.h"

int main(int argument_count, char **arguments)
{
    const test_subject subjects[] = {placing_tests, effect_tests, new_renderer, cutout_tests,
                                     new_renderer,  list_tests,   new_renderer, blending_tests,
                                     new_renderer,  mark_tests};
    return run_subjects(subjects, DRIFT_COUNT(subjects), argument_count > 1 ? arguments[1] : NULL);
}
