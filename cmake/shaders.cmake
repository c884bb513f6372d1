# Compiles GLSL into a target.
include_guard(GLOBAL)

find_program(DRIFT_GLSLANG glslangValidator)
find_program(DRIFT_SPIRV_OPT spirv-opt)
if(NOT DRIFT_GLSLANG OR NOT DRIFT_SPIRV_OPT)
    message(FATAL_ERROR "Shaders need glslangValidator and spirv-opt: "
                        "install the packages glslang-tools and spirv-tools.")
endif()

# drift_add_shaders(TARGET SOURCES a.vert b.frag c.comp ...) gives the target
# `const drift_gpu_shader drift_shader_a_vert` and so on, declared in "TARGET_shaders.h".
# An #include is sought beside the file that holds it, then under the engine's src/.
function(drift_add_shaders target)
    cmake_parse_arguments(shaders "" "" "SOURCES" ${ARGN})
    get_filename_component(engine ${CMAKE_CURRENT_FUNCTION_LIST_DIR} DIRECTORY)
    set(embed ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed_shader.cmake)
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
    set(declarations "")
    foreach(source ${shaders_SOURCES})
        get_filename_component(source ${source} ABSOLUTE)
        get_filename_component(file ${source} NAME)
        string(MAKE_C_IDENTIFIER drift_shader_${file} symbol)
        set(stem ${folder}/${file})
        # Vulkan 1.1 means SPIR-V 1.3, the newest that converts to the web's languages.
        add_custom_command(
            OUTPUT ${stem}.spv
            COMMAND ${DRIFT_GLSLANG} --quiet -V --target-env vulkan1.1 -I${engine}/src
                    --depfile ${stem}.d -o ${stem}.spv ${source}
            DEPENDS ${source}
            DEPFILE ${stem}.d
            COMMENT "Compiling shader ${file}"
            VERBATIM)
        add_custom_command(
            OUTPUT ${stem}.c
            BYPRODUCTS ${stem}.optimised.spv
            COMMAND ${DRIFT_SPIRV_OPT} --target-env=vulkan1.1 -O --preserve-spec-constants
                    --strip-debug -o ${stem}.optimised.spv ${stem}.spv
            COMMAND ${CMAKE_COMMAND} -DINPUT=${stem}.optimised.spv -DOUTPUT=${stem}.c
                    -DSYMBOL=${symbol} -P ${embed}
            DEPENDS ${stem}.spv ${embed}
            COMMENT "Embedding shader ${file}"
            VERBATIM)
        target_sources(${target} PRIVATE ${stem}.c)
        string(APPEND declarations "extern const drift_gpu_shader ${symbol};\n")
    endforeach()
    file(CONFIGURE OUTPUT ${folder}/${target}_shaders.h CONTENT
         "// Generated.\n#pragma once\n#include \"drift/gpu.h\"\n\n${declarations}")
    target_include_directories(${target} PRIVATE ${folder})
endfunction()
