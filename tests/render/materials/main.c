#include "subjects.h"

int main(int argument_count, char **arguments)
{
    const test_subject subjects[] = {layer_tests, glass_tests};
    return run_subjects(subjects, DRIFT_COUNT(subjects), argument_count > 1 ? arguments[1] : NULL);
}
