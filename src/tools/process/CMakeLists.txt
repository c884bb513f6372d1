add_library(drift_process STATIC process.c)
target_link_libraries(drift_process PUBLIC drift::base)
target_compile_definitions(drift_process PRIVATE _GNU_SOURCE)
drift_use_private_headers(drift_process)
