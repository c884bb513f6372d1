# The compiler of games' surface shaders, for `drift` and for drift_add_surface_shaders().
set(shaders ${PROJECT_SOURCE_DIR}/src/view/render/shaders)
set(embed ${PROJECT_SOURCE_DIR}/cmake/embed_stage.cmake)
file(GLOB_RECURSE parts CONFIGURE_DEPENDS ${shaders}/* ${PROJECT_SOURCE_DIR}/include/*.glsl)
add_library(drift_surface_compiler STATIC compile.c source.c stage.c words.c)
foreach(file forward.frag cutout.frag post/screen_shader.glsl post/pass_compute.glsl
             post/pass_place.glsl post/pass_paint.glsl)
    get_filename_component(stage ${file} NAME_WE)
    add_custom_command(
        OUTPUT drift_${stage}_stage.c
        COMMAND ${CMAKE_COMMAND} -DGLSLANG=${DRIFT_GLSLANG} -DSOURCE=${shaders}/${file}
                -DSYMBOL=drift_${stage}_stage -P ${embed}
        DEPENDS ${parts} ${embed}
        COMMENT "Embedding the source of ${file}"
        VERBATIM)
    target_sources(drift_surface_compiler PRIVATE drift_${stage}_stage.c)
endforeach()
add_library(drift::surface_compiler ALIAS drift_surface_compiler)
target_link_libraries(drift_surface_compiler PUBLIC drift::device drift_process)
drift_use_private_headers(drift_surface_compiler)
# They are run and not linked, so that `drift` starts on a machine with no SPIRV-Cross.
add_dependencies(drift_surface_compiler drift_glsl_translator)
target_compile_definitions(drift_surface_compiler PRIVATE
    DRIFT_GLSL_TRANSLATOR="$<TARGET_FILE:drift_glsl_translator>"
    DRIFT_WGSL_TRANSLATOR="${PROJECT_SOURCE_DIR}/src/device/gpu/webgpu/translator/main.js"
    DRIFT_TWGSL="${PROJECT_SOURCE_DIR}/node_modules/@babylonjs/core")

add_executable(drift_surface_builder builder/main.c)
target_link_libraries(drift_surface_builder PRIVATE drift_surface_compiler)
drift_use_private_headers(drift_surface_builder)
file(GLOB translators CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/device/gpu/*/translator/*)
set_property(TARGET drift_surface_builder PROPERTY LINK_DEPENDS ${translators})
