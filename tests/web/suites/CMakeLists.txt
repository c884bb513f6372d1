# The suites that draw, built for a browser on request. run.js runs one.
include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
set(tests ${PROJECT_SOURCE_DIR}/tests)

add_library(drift_web_test_support OBJECT stand_in/cmocka.c waiting.c ${tests}/support/test.c
            ${tests}/support/backend.c)
target_include_directories(drift_web_test_support PUBLIC stand_in ${tests})
target_compile_definitions(drift_web_test_support PUBLIC _WASI_EMULATED_GETPID
                           DRIFT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(drift_web_test_support PUBLIC drift::device wasi-emulated-getpid)
target_link_options(drift_web_test_support PUBLIC
                    -Wl,--wrap=drift_gpu_wait,--wrap=drift_gpu_readback_poll)
drift_use_private_headers(drift_web_test_support)

# drift_web_suite(NAME file...) builds suites/NAME.wasm as a part of the target web-suites.
add_custom_target(web-suites)
function(drift_web_suite name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE drift_web_test_support drift::render)
    drift_use_private_headers(${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/suites)
    add_dependencies(web-suites ${name})
endfunction()

file(GLOB conformance CONFIGURE_DEPENDS ${tests}/device/gpu_*.c)
file(GLOB shaders CONFIGURE_DEPENDS ${tests}/device/shaders/*.vert ${tests}/device/shaders/*.frag
     ${tests}/device/shaders/*.comp)
drift_web_suite(device-gpu ${tests}/device/test_gpu.c ${tests}/device/rig.c ${conformance})
drift_add_shaders(device-gpu SOURCES ${shaders})

foreach(name pictures lighting materials surfaces post figures)
    file(GLOB subjects CONFIGURE_DEPENDS ${tests}/render/*.c ${tests}/render/${name}/*.c)
    list(FILTER subjects EXCLUDE REGEX "/(test_[^/]*|fuzz_[^/]*|sanitized)\\.c$")
    drift_web_suite(render-${name} ${subjects})
endforeach()

file(GLOB shaders CONFIGURE_DEPENDS ${tests}/render/post/shaders/*)
drift_add_shaders(render-post SOURCES ${shaders})

drift_web_suite(web-device test_device.c)

# Only a long run asks for this one.
add_executable(shaders-pictures ${tests}/shaders/test_pictures.c ${tests}/render/stage.c
               ${tests}/render/sight.c ${tests}/render/subject.c)
add_library(drift_test_shaders STATIC)
drift_add_surface_shaders(drift_test_shaders SOURCES ${tests}/shaders/probe.glsl)
target_link_libraries(drift_test_shaders PUBLIC drift::render)
target_link_libraries(shaders-pictures PRIVATE drift_web_test_support drift_test_shaders)
drift_use_private_headers(shaders-pictures)
set_target_properties(shaders-pictures PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/suites)
