#include "render/figures/subjects.h"

int main(int argument_count, char **arguments)
{
    const test_subject subjects[] = {garment_tests, skin_tests, crowd_tests};
    return run_subjects(subjects, DRIFT_COUNT(subjects), argument_count > 1 ? arguments[1] : NULL);
}
