drift_module(physics FOLDERS character cloth collision joints ragdoll solver vehicle USES base)
# Wide values are passed only to inline functions, so gcc's note on their calling convention is moot.
target_compile_options(drift_physics PRIVATE -Wno-psabi)

# Tracking each inlined wide value for the debugger doubles the time that gcc takes over these.
set_source_files_properties(solver/kernels.c solver/joint_kernels.c PROPERTIES COMPILE_OPTIONS -g1)

# The solver's kernels are built a second time for processors that have AVX2.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_library(drift_physics_avx2 OBJECT solver/kernels.c solver/joint_kernels.c)
    target_link_libraries(drift_physics_avx2 PRIVATE drift::base)
    drift_use_private_headers(drift_physics_avx2)
    target_compile_options(drift_physics_avx2 PRIVATE -mavx2 -mprfchw -Wno-psabi)
    target_compile_definitions(drift_physics_avx2 PRIVATE DRIFT_KERNELS_AVX2)
    # A prefetch for writing, which processors that lack it ignore.
    target_compile_options(drift_physics PRIVATE -mprfchw)
    target_sources(drift_physics PRIVATE $<TARGET_OBJECTS:drift_physics_avx2>)
    target_compile_definitions(drift_physics PRIVATE DRIFT_HAS_AVX2_KERNELS)
endif()
