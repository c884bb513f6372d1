set(stage ${PROJECT_SOURCE_DIR}/tests/render)
add_library(drift_test_shaders STATIC)
add_library(drift::test_shaders ALIAS drift_test_shaders)
target_link_libraries(drift_test_shaders PUBLIC drift::render)
drift_add_surface_shaders(drift_test_shaders SOURCES probe.glsl cells.glsl)

if(NOT DRIFT_SANITIZE)
    drift_suite(pictures USES test_shaders
                SOURCES test_pictures.c ${stage}/stage.c ${stage}/sight.c ${stage}/subject.c)
    drift_suite(passes USES test_shaders
                SOURCES test_passes.c ${stage}/stage.c ${stage}/sight.c ${stage}/subject.c)
endif()
drift_suite(loading USES test_shaders game surface_compiler SOURCES test_loading.c)
drift_fuzz_target(compiled_shader USES game)
drift_fuzz_target(shader_source USES surface_compiler)
