// Turns a program into C, builds that with the suites' own compiler, and loads it.
#ifndef DRIFT_TESTS_SCRIPT_THROUGH_C_H
#define DRIFT_TESTS_SCRIPT_THROUGH_C_H

#include "drift/script.h"
#include "support/test.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// The program lasts until `library` is closed.
static inline const drift_program *through_c(const drift_program *program, void **library)
{
    char path[] = "/tmp/drift-through-c-XXXXXX";
    assert_int_equal(close(mkstemp(path)), 0);
    char command[DRIFT_MESSAGE_SIZE];
    snprintf(command, sizeof(command), "'%s' -ffp-contract=off -fPIC -shared -x c - -o %s -lm",
             THROUGH_C_COMPILER, path);
    drift_data text = drift_program_to_c(program, "program", NULL);
    FILE *compiler = popen(command, "w");
    assert_non_null(compiler);
    assert_int_equal(fwrite(text.bytes, 1, text.size, compiler), text.size);
    assert_int_equal(pclose(compiler), 0);
    drift_data_release(&text);
    *library = dlopen(path, RTLD_NOW);
    remove(path);
    assert_non_null(*library);
    return dlsym(*library, "program");
}

#endif
