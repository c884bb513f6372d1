// What page/main.js gives a suite. Unlike a game, a suite may be suspended while the page waits.
#ifndef DRIFT_TESTS_WEB_IMPORTS_H
#define DRIFT_TESTS_WEB_IMPORTS_H

#include "device/web/imports.h"

// Returns what `step` does, or what it was left with, or 1 if it trapped.
DRIFT_IMPORT("tests", "attempt") uint32_t test_page_attempt(uint32_t (*step)(void *), void *user);
DRIFT_IMPORT("tests", "leave") _Noreturn void test_page_leave(uint32_t outcome);
DRIFT_IMPORT("tests", "filter") void test_page_filter(const char *pattern, bool wanted);
DRIFT_IMPORT("tests", "chooses") bool test_page_chooses(const char *name);
// Has the page report an HDR display or none, and honour tone mapping or pass it over.
DRIFT_IMPORT("tests", "pretend") void test_page_pretend(bool high_range, bool tone_mapping);

// These wait: for all that has been submitted, for a loss to be noticed, and for the next device.
DRIFT_IMPORT("tests", "finish") void test_page_finish(void);
DRIFT_IMPORT("tests", "loseDevice") void test_page_lose_device(void);
DRIFT_IMPORT("tests", "awaitDevice") void test_page_await_device(void);

#endif
