# How every target of the project is compiled.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()

# A parent project that chose no build type still gets an engine that is fit to play.
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    add_compile_options(-O2)
endif()

find_program(DRIFT_CCACHE ccache)
if(DRIFT_CCACHE)
    set(CMAKE_C_COMPILER_LAUNCHER ${DRIFT_CCACHE})
    set(CMAKE_CXX_COMPILER_LAUNCHER ${DRIFT_CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    -Wvla -Wformat=2 -ffunction-sections -fdata-sections)
add_link_options(-Wl,--gc-sections)
if(DRIFT_DEVELOPER)
    add_compile_options(-Werror)
endif()
if(DRIFT_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    add_compile_options(${sanitizers} -fsanitize=fuzzer-no-link -fno-omit-frame-pointer -O1)
    # The usual linker takes three times as long over each of some 200 programs.
    add_link_options(${sanitizers} -fuse-ld=lld)
    add_compile_definitions(DRIFT_SANITIZE DRIFT_CHECK_STATE)
endif()
add_compile_definitions($<$<CONFIG:Debug>:DRIFT_CHECK_STATE>)

# Lets a target include the engine's private headers, as "layer/name.h".
function(drift_use_private_headers target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
endfunction()

# drift_module(NAME [FOLDERS sub...] [USES module...]) makes the library drift::NAME from the C
# files of the current folder and of the folders named.
function(drift_module name)
    cmake_parse_arguments(module "" "" "FOLDERS;USES" ${ARGN})
    list(TRANSFORM module_FOLDERS APPEND "/*.c")
    file(GLOB sources CONFIGURE_DEPENDS *.c ${module_FOLDERS})
    add_library(drift_${name} STATIC ${sources})
    add_library(drift::${name} ALIAS drift_${name})
    list(TRANSFORM module_USES PREPEND "drift::")
    target_link_libraries(drift_${name} PUBLIC ${module_USES})
    drift_use_private_headers(drift_${name})
endfunction()

# drift_embed_text(TARGET SYMBOL FILE) gives the target `const char SYMBOL[]`, the text of FILE.
function(drift_embed_text target symbol file)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    cmake_path(ABSOLUTE_PATH file)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1',\n" letters "${digits}")
    file(CONFIGURE OUTPUT ${symbol}.c CONTENT "// Generated.\nconst char ${symbol}[] = {\n${letters}0};\n")
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
endfunction()
