# Which system is built for: DRIFT_SYSTEM is posix, win32 or wasi. The last is for a browser,
# and sets DRIFT_WEB, unless it is headless.

if(WIN32)
    set(DRIFT_SYSTEM win32)
    enable_language(RC)
    # C's own printf formats, and windows.h without its rarely used parts.
    add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 WIN32_LEAN_AND_MEAN)
    # mingw's isfinite() and isnan() set this one off for every double.
    add_compile_options(-Wno-float-conversion)
    # gcc spills AVX registers as if the stack were aligned for them, which on Windows it is not.
    add_compile_options($<$<COMPILE_LANG_AND_ID:C,GNU>:-Wa,-muse-unaligned-vector-move>)
elseif(CMAKE_SYSTEM_NAME STREQUAL "WASI")
    set(DRIFT_SYSTEM wasi)
    if(NOT DRIFT_HEADLESS)
        set(DRIFT_WEB ON)
    endif()
else()
    set(DRIFT_SYSTEM posix)
endif()

if(DRIFT_SYSTEM STREQUAL "win32" AND NOT DRIFT_HEADLESS)
    message(FATAL_ERROR "${CMAKE_SYSTEM_NAME} has no window host yet: set DRIFT_HEADLESS=ON.")
endif()

# drift_use_header_library(TARGET PACKAGE header... [PATH_SUFFIXES folder...]) lets the target
# include those headers of this machine. They are copied, because the folder that holds them may
# hold the machine's own libc as well.
function(drift_use_header_library target package)
    cmake_parse_arguments(library "" "" "PATH_SUFFIXES" ${ARGN})
    set(folder ${PROJECT_BINARY_DIR}/headers)
    foreach(header ${library_UNPARSED_ARGUMENTS})
        string(MAKE_C_IDENTIFIER DRIFT_${header} variable)
        string(TOUPPER ${variable} variable)
        find_file(${variable} ${header} NO_CMAKE_FIND_ROOT_PATH PATHS /usr/local /usr
                  PATH_SUFFIXES ${library_PATH_SUFFIXES} include include/${library_PATH_SUFFIXES})
        if(NOT ${variable})
            message(FATAL_ERROR "Cannot find ${header}: install the package ${package}.")
        endif()
        configure_file(${${variable}} ${folder}/${header} COPYONLY)
    endforeach()
    target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()
