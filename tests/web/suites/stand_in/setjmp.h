// WASI has none, and the suites include it only for cmocka.
