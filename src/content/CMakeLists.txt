drift_module(content FOLDERS color image image/blocks light geometry tailoring model gltf drft sound
             sound/synthesis USES base)

drift_use_header_library(drift_content libstb-dev stb_image.h stb_image_write.h stb_vorbis.h
                         PATH_SUFFIXES stb)
# On damaged pixel data stb's arithmetic overflows, and it reads palette entries that were never
# set. These make the first wrap and the second constant. Its memory accesses stay sanitized.
set(stb_options -fwrapv -ftrivial-auto-var-init=pattern
                $<$<BOOL:${DRIFT_SANITIZE}>:-fno-sanitize=shift>)
# It also declares static functions that it never defines.
list(APPEND stb_options -Wno-unused-function)
set_source_files_properties(image/stb.c sound/vorbis_stb.c PROPERTIES COMPILE_OPTIONS "${stb_options}")
set_source_files_properties(sound/synthesis/synthesize.c sound/synthesis/tones.c PROPERTIES
                            COMPILE_OPTIONS -Wno-psabi)

find_file(DRIFT_FONT_FILE Inter-SemiBold.otf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/.local/share/fonts
          PATH_SUFFIXES opentype/inter inter rsms-inter-fonts OTF
          DOC "The built-in font's outlines (Debian: fonts-inter)")
if(CMAKE_CROSSCOMPILING)
    set(DRIFT_NATIVE_BUILD ${PROJECT_SOURCE_DIR}/build CACHE PATH
        "A finished build for this machine, whose tools a cross build runs")
    set(baker ${DRIFT_NATIVE_BUILD}/src/content/drift_font_baker)
    if(NOT EXISTS ${baker})
        message(FATAL_ERROR "There is no ${baker}: run `make` first, or set DRIFT_NATIVE_BUILD.")
    endif()
else()
    set(baker drift_font_baker)
    file(GLOB baker_sources CONFIGURE_DEPENDS font_baker/*.c)
    add_executable(drift_font_baker ${baker_sources})
    drift_use_header_library(drift_font_baker libstb-dev stb_truetype.h PATH_SUFFIXES stb)
    target_link_libraries(drift_font_baker PRIVATE drift::base)
    drift_use_private_headers(drift_font_baker)

    file(GLOB fitter_sources CONFIGURE_DEPENDS light/fitter/*.c)
    add_executable(drift_cosine_fitter ${fitter_sources})
    target_link_libraries(drift_cosine_fitter PRIVATE drift::base)
    drift_use_private_headers(drift_cosine_fitter)
    if(NOT DRIFT_DEVELOPER)
        set_target_properties(drift_cosine_fitter PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endif()

set(baked_font ${CMAKE_CURRENT_BINARY_DIR}/baked_font.c)
add_custom_command(OUTPUT ${baked_font}
                   COMMAND ${baker} ${DRIFT_FONT_FILE} ${baked_font}
                   DEPENDS ${baker} ${DRIFT_FONT_FILE}
                   COMMENT "Baking the built-in font")
target_sources(drift_content PRIVATE ${baked_font})
