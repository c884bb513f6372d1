drift_module(base FOLDERS storage posix)
find_package(Threads REQUIRED)
target_include_directories(drift_base PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(drift_base PUBLIC Threads::Threads m)
# Public, because the inline maths is compiled into each game, and a fused multiply-add there
# would give its ticks other bits on another processor.
target_compile_options(drift_base PUBLIC -ffp-contract=off -fno-math-errno)
target_compile_definitions(drift_base PRIVATE DRIFT_VERSION_TEXT="${PROJECT_VERSION}")
set_source_files_properties(posix/names.c posix/threads.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
