drift_module(game FOLDERS animation app assets audio camera cinema cloth drawing editing flow input physics ragdolls saving
             scenes scripting scripting/bindings shaders vehicles USES animation audio entities physics script render)
foreach(library animation camera draw game json physics timers tween)
    drift_embed_text(drift_game drift_${library}_source scripting/bindings/${library}.drs)
endforeach()

# A compiled surface shader holds the engine's own, so it fits only the engine that it was made with.
file(GLOB_RECURSE parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/view/render/shaders/*
     ${PROJECT_SOURCE_DIR}/include/*.glsl
     ${PROJECT_SOURCE_DIR}/src/device/gpu/*/translator/* ${PROJECT_SOURCE_DIR}/src/device/gpu/gles/names.h)
add_custom_command(OUTPUT drift_shader_edition.c
                   COMMAND ${CMAKE_COMMAND} "-DFILES=${parts}" -DSYMBOL=drift_shader_edition
                           -P ${PROJECT_SOURCE_DIR}/cmake/hash_files.cmake
                   DEPENDS ${parts}
                   VERBATIM)
target_sources(drift_game PRIVATE drift_shader_edition.c)
