#include "subjects.h"

int main(int argument_count, char **arguments)
{
    const test_subject subjects[] = {extension_tests, model_map_tests, glass_tests,
                                     new_renderer,    pane_tests,      new_renderer,
                                     model_tests,     new_renderer,    look_tests};
    return run_subjects(subjects, DRIFT_COUNT(subjects), argument_count > 1 ? arguments[1] : NULL);
}
