drift_module(base FOLDERS storage ${DRIFT_SYSTEM})
target_include_directories(drift_base PUBLIC ${PROJECT_SOURCE_DIR}/include)
drift_use_header_library(drift_base libxxhash-dev xxhash.h)
# Public, because the inline maths is compiled into each game, and a fused multiply-add there
# would give its ticks other bits on another processor.
target_compile_options(drift_base PUBLIC -ffp-contract=off -fno-math-errno)
# Where gcc 12 pairs two doubles, it drops their narrowing to float and back, and so their rounding.
target_compile_options(drift_base PUBLIC $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
target_compile_definitions(drift_base PRIVATE DRIFT_VERSION_TEXT="${PROJECT_VERSION}")

if(DRIFT_SYSTEM STREQUAL "posix")
    find_package(Threads REQUIRED)
    target_link_libraries(drift_base PUBLIC Threads::Threads m)
    set_source_files_properties(posix/names.c posix/threads.c PROPERTIES
                                COMPILE_DEFINITIONS _GNU_SOURCE)
elseif(DRIFT_SYSTEM STREQUAL "wasi")
    target_sources(drift_base PRIVATE posix/files.c)
    set_source_files_properties(wasi/names.c PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
else()
    set(is_program $<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>)
    target_sources(drift_base INTERFACE $<${is_program}:${CMAKE_CURRENT_SOURCE_DIR}/win32/program.rc>)
endif()
