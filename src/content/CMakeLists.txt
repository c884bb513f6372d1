drift_module(content FOLDERS image geometry model gltf USES base)

find_path(DRIFT_STB_FOLDER stb_image.h PATH_SUFFIXES stb REQUIRED
          DOC "The folder of the stb headers (Debian: libstb-dev)")
target_include_directories(drift_content SYSTEM PRIVATE ${DRIFT_STB_FOLDER})
# On damaged pixel data stb's arithmetic overflows, and it reads palette entries that were never
# set. These make the first wrap and the second constant. Its memory accesses stay sanitized.
set(stb_options -fwrapv -ftrivial-auto-var-init=pattern
                $<$<BOOL:${DRIFT_SANITIZE}>:-fno-sanitize=shift>)
# It also declares static functions that it never defines.
list(APPEND stb_options -Wno-unused-function)
set_source_files_properties(image/stb.c PROPERTIES COMPILE_OPTIONS "${stb_options}")

find_file(DRIFT_FONT_FILE Inter-SemiBold.otf REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/fonts /usr/local/share/fonts $ENV{HOME}/.local/share/fonts
          PATH_SUFFIXES opentype/inter inter rsms-inter-fonts OTF
          DOC "The built-in font's outlines (Debian: fonts-inter)")
file(GLOB baker_sources CONFIGURE_DEPENDS font_baker/*.c)
add_executable(drift_font_baker ${baker_sources})
target_include_directories(drift_font_baker SYSTEM PRIVATE ${DRIFT_STB_FOLDER})
target_link_libraries(drift_font_baker PRIVATE drift::base)
drift_use_private_headers(drift_font_baker)

set(baked_font ${CMAKE_CURRENT_BINARY_DIR}/baked_font.c)
add_custom_command(OUTPUT ${baked_font}
                   COMMAND drift_font_baker ${DRIFT_FONT_FILE} ${baked_font}
                   DEPENDS drift_font_baker ${DRIFT_FONT_FILE}
                   COMMENT "Baking the built-in font")
target_sources(drift_content PRIVATE ${baked_font})
