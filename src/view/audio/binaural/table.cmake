# Bakes the table that table.h declares.

find_file(DRIFT_HEAD_FILE MIT_KEMAR_normal_pinna.sofa NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share /usr/local/share PATH_SUFFIXES libmysofa
          DOC "MIT's measurements of the KEMAR head (Debian: libmysofa-dev)")
if(NOT DRIFT_HEAD_FILE)
    message(FATAL_ERROR "Cannot find MIT_KEMAR_normal_pinna.sofa: install the package "
                        "libmysofa-dev, or set DRIFT_HEAD_FILE.")
endif()

if(CMAKE_CROSSCOMPILING)
    set(baker ${DRIFT_NATIVE_BUILD}/src/view/audio/drift_head_baker)
    if(NOT EXISTS ${baker})
        message(FATAL_ERROR "There is no ${baker}: run `make` first, or set DRIFT_NATIVE_BUILD.")
    endif()
else()
    find_library(DRIFT_MYSOFA_LIBRARY mysofa)
    if(NOT DRIFT_MYSOFA_LIBRARY)
        message(FATAL_ERROR "Cannot find libmysofa: install the package libmysofa-dev.")
    endif()
    set(baker drift_head_baker)
    file(GLOB baker_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/baker/*.c)
    add_executable(drift_head_baker ${baker_sources})
    drift_use_header_library(drift_head_baker libmysofa-dev mysofa.h)
    target_link_libraries(drift_head_baker PRIVATE drift::base ${DRIFT_MYSOFA_LIBRARY})
    drift_use_private_headers(drift_head_baker)
endif()

set(baked_head ${CMAKE_CURRENT_BINARY_DIR}/baked_head.c)
add_custom_command(OUTPUT ${baked_head}
                   COMMAND ${baker} ${DRIFT_HEAD_FILE} ${baked_head}
                   DEPENDS ${baker} ${DRIFT_HEAD_FILE}
                   COMMENT "Baking the head's filters")
target_sources(drift_audio PRIVATE ${baked_head})
