# Compiles GLSL into a target.
include_guard(GLOBAL)

find_program(DRIFT_GLSLANG glslangValidator)
find_program(DRIFT_SPIRV_OPT spirv-opt)
if(NOT DRIFT_GLSLANG OR NOT DRIFT_SPIRV_OPT)
    message(FATAL_ERROR "Shaders need glslangValidator and spirv-opt: "
                        "install the packages glslang-tools and spirv-tools.")
endif()

# Makes STEM.spirv. Every other language has a step, drift_shader_to_LANGUAGE(STEM), that makes
# STEM.LANGUAGE from it.
function(drift_compile_shader source stem)
    get_filename_component(engine ${CMAKE_CURRENT_FUNCTION_LIST_DIR} DIRECTORY)
    get_filename_component(file ${source} NAME)
    # Vulkan 1.1 means SPIR-V 1.3, the newest that converts to the web's languages.
    add_custom_command(
        OUTPUT ${stem}.spv
        COMMAND ${DRIFT_GLSLANG} --quiet -V --target-env vulkan1.1 -I${engine}/src
                -I${engine}/include
                --depfile ${stem}.d -o ${stem}.spv ${source}
        DEPENDS ${source}
        DEPFILE ${stem}.d
        COMMENT "Compiling shader ${file}"
        VERBATIM)
    add_custom_command(
        OUTPUT ${stem}.spirv
        COMMAND ${DRIFT_SPIRV_OPT} --target-env=vulkan1.1 -O --preserve-spec-constants
                --strip-debug -o ${stem}.spirv ${stem}.spv
        DEPENDS ${stem}.spv
        COMMENT "Optimising shader ${file}"
        VERBATIM)
endfunction()

function(drift_shader_to_glsl stem)
    get_filename_component(file ${stem} NAME)
    set(translator drift_glsl_translator)
    if(CMAKE_CROSSCOMPILING)
        set(translator ${DRIFT_NATIVE_BUILD}/src/device/gpu/gles/translator/${translator})
    endif()
    add_custom_command(
        OUTPUT ${stem}.glsl
        COMMAND ${translator} ${stem}.spirv ${stem}.glsl
        DEPENDS ${stem}.spirv ${translator}
        COMMENT "Translating shader ${file} to GLSL ES"
        VERBATIM)
endfunction()

function(drift_shader_to_wgsl stem)
    get_filename_component(engine ${CMAKE_CURRENT_FUNCTION_LIST_DIR} DIRECTORY)
    get_filename_component(file ${stem} NAME)
    set(translator ${engine}/src/device/gpu/webgpu/translator)
    find_program(DRIFT_NODE node)
    if(NOT DRIFT_NODE OR NOT EXISTS ${engine}/node_modules/@babylonjs/core)
        message(FATAL_ERROR "Shaders for the web need node and twgsl: run `make web` in ${engine}.")
    endif()
    add_custom_command(
        OUTPUT ${stem}.wgsl
        COMMAND ${DRIFT_NODE} ${translator}/main.js ${stem}.spirv ${stem}.wgsl
        DEPENDS ${stem}.spirv ${translator}/main.js ${translator}/shorten.js
        COMMENT "Translating shader ${file} to WGSL"
        VERBATIM)
endfunction()

# A build carries only what its back ends read.
function(drift_shader_languages result)
    if(DRIFT_HEADLESS)
        set(${result} "" PARENT_SCOPE)
    elseif(CMAKE_SYSTEM_NAME STREQUAL "WASI")
        set(${result} glsl wgsl PARENT_SCOPE)
    else()
        set(${result} spirv glsl PARENT_SCOPE)
    endif()
endfunction()

# drift_add_shaders(TARGET SOURCES a.vert b.frag c.comp ...) gives the target
# `const drift_gpu_shader drift_shader_a_vert` and so on, declared in "TARGET_shaders.h".
# An #include is sought beside the file that holds it, then under the engine's src/ and include/.
function(drift_add_shaders target)
    cmake_parse_arguments(shaders "" "" "SOURCES" ${ARGN})
    set(embed ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_shader.cmake)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
    drift_shader_languages(languages)
    list(JOIN languages "," language_list)
    set(declarations "")
    foreach(source ${shaders_SOURCES})
        get_filename_component(source ${source} ABSOLUTE)
        get_filename_component(file ${source} NAME)
        string(MAKE_C_IDENTIFIER drift_shader_${file} symbol)
        set(stem ${folder}/${file})
        drift_compile_shader(${source} ${stem})
        set(translations "")
        foreach(language ${languages})
            if(NOT language STREQUAL "spirv")
                cmake_language(CALL drift_shader_to_${language} ${stem})
            endif()
            list(APPEND translations ${stem}.${language})
        endforeach()
        add_custom_command(
            OUTPUT ${stem}.c
            COMMAND ${CMAKE_COMMAND} -DSTEM=${stem} -DLANGUAGES=${language_list}
                    -DSYMBOL=${symbol} -P ${embed}
            DEPENDS ${translations} ${embed}
            COMMENT "Embedding shader ${file}"
            VERBATIM)
        target_sources(${target} PRIVATE ${stem}.c)
        string(APPEND declarations "extern const drift_gpu_shader ${symbol};\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/${target}_shaders.h CONTENT
         "// Generated.\n#pragma once\n#include \"drift/gpu.h\"\n\n${declarations}")
    target_include_directories(${target} PRIVATE ${folder})
endfunction()

# drift_add_surface_shaders(TARGET SOURCES lava.glsl ...) gives the target
# `const drift_shader_code drift_surface_shader_lava` and so on, declared in
# "TARGET_surface_shaders.h".
function(drift_add_surface_shaders target)
    cmake_parse_arguments(shaders "" "" "SOURCES" ${ARGN})
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_surface_shaders)
    set(builder drift_surface_builder)
    if(CMAKE_CROSSCOMPILING)
        set(builder ${DRIFT_NATIVE_BUILD}/src/tools/shaders/${builder})
    endif()
    drift_shader_languages(languages)
    foreach(source ${shaders_SOURCES})
        get_filename_component(source ${source} ABSOLUTE)
        get_filename_component(name ${source} NAME_WLE)
        string(MAKE_C_IDENTIFIER drift_surface_shader_${name} symbol)
        set(code ${folder}/${symbol}.c)
        if(languages)
            add_custom_command(
                OUTPUT ${code}
                COMMAND ${builder} ${source} ${symbol} ${code} ${languages}
                DEPENDS ${source} ${builder}
                COMMENT "Compiling surface shader ${name}"
                VERBATIM)
        else()
            file(CONFIGURE OUTPUT ${code} CONTENT "// Generated.\n#include \"drift/surfaces.h\"\n
const drift_shader_code ${symbol} = {.name = \"${symbol}\"};\n")
        endif()
        target_sources(${target} PRIVATE ${code})
        set_property(TARGET ${target} APPEND_STRING PROPERTY DRIFT_SURFACE_SHADERS
                     "extern const drift_shader_code ${symbol};\n")
    endforeach()
    get_property(declarations TARGET ${target} PROPERTY DRIFT_SURFACE_SHADERS)
    file(CONFIGURE OUTPUT ${folder}/${target}_surface_shaders.h CONTENT
         "// Generated.\n#pragma once\n#include \"drift/surfaces.h\"\n\n${declarations}")
    target_include_directories(${target} PUBLIC ${folder})
endfunction()
