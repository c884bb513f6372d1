include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)

drift_suite(gpu USES device content
            SOURCES test_gpu.c rig.c gpu_pictures.c gpu_writes.c gpu_frames.c gpu_misuse.c gpu_blocks.c)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/*.comp)
drift_add_shaders(device-gpu SOURCES ${shaders})

drift_suite(ranges SOURCES test_ranges.c USES device)
drift_suite(errands SOURCES test_errands.c USES device)
drift_suite(headless SOURCES test_headless.c USES device)

# Drivers and SDL are not built for the sanitizers, and leak by design.
if(NOT DRIFT_SANITIZE)
    drift_suite(vulkan SOURCES test_vulkan.c USES device)
    # It borrows the conformance suite's rig and shaders.
    drift_suite(gles USES device SOURCES test_gles.c
                $<FILTER:$<TARGET_OBJECTS:device-gpu>,INCLUDE,_shaders/|/rig\\.c>)
    target_include_directories(device-gles SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/headers
                               ${CMAKE_CURRENT_BINARY_DIR}/device-gpu_shaders)
    drift_suite(window SOURCES test_window.c USES device)
    target_include_directories(device-vulkan SYSTEM PRIVATE ${DRIFT_VULKAN_HEADERS})
    target_include_directories(device-window SYSTEM PRIVATE ${DRIFT_SDL_HEADERS})
endif()
