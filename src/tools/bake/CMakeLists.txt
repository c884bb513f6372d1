# All that needs the field's own libraries. It is a program apart, so that `drift` starts without
# them, and so that a file which brings one of them down takes nothing else with it.
enable_language(CXX)
file(GLOB sources CONFIGURE_DEPENDS *.c import/*.c import/*/*.c textures/*.c passes/*.c
     sounds/*.c)
list(FILTER sources EXCLUDE REGEX "/bake/(main|options)\\.c$")

# `drift bake` reads the same command line.
add_library(drift_bake_options STATIC options.c)
target_link_libraries(drift_bake_options PUBLIC drift::content)
drift_use_private_headers(drift_bake_options)

add_library(drift_baking STATIC ${sources})
add_library(drift::baking ALIAS drift_baking)
target_link_libraries(drift_baking PUBLIC drift_bake_options drift::content drift::physics)
drift_use_private_headers(drift_baking)
drift_use_header_library(drift_baking libstb-dev stb_image_write.h PATH_SUFFIXES stb)
# stb's JPEG writer shifts bits out of signed numbers.
set_source_files_properties(passes/image_files.c PROPERTIES COMPILE_OPTIONS
                            "-fwrapv;-fno-sanitize=shift;-Wno-unused-function")

# Where the library is installed, links it and defines DRIFT_WITH_NAME as 1; and else as 0.
function(drift_optional_library name header library)
    find_path(DRIFT_${name}_HEADERS ${header})
    find_library(DRIFT_${name}_LIBRARY ${library})
    set(found 0)
    if(DRIFT_${name}_HEADERS AND DRIFT_${name}_LIBRARY)
        set(found 1)
        target_include_directories(drift_baking SYSTEM PUBLIC ${DRIFT_${name}_HEADERS})
        target_link_libraries(drift_baking PUBLIC ${DRIFT_${name}_LIBRARY})
    else()
        message(STATUS "drift bake is built without lib${library}; see `drift doctor`")
    endif()
    target_compile_definitions(drift_baking PUBLIC DRIFT_WITH_${name}=${found})
    set(DRIFT_WITH_${name} ${found} PARENT_SCOPE)
endfunction()

drift_optional_library(ASSIMP assimp/cimport.h assimp)
drift_optional_library(DRACO draco/compression/decode.h draco)
drift_optional_library(MESHOPTIMIZER meshoptimizer.h meshoptimizer)
drift_optional_library(ZLIB zlib.h z)
drift_optional_library(ZSTD zstd.h zstd)
drift_optional_library(WEBP webp/decode.h webp)
drift_optional_library(AVIF avif/avif.h avif)
drift_optional_library(TINYEXR tinyexr.h tinyexr)
drift_optional_library(ASTCENC astcenc.h astcenc)
drift_optional_library(SNDFILE sndfile.h sndfile)
drift_optional_library(VORBISENC vorbis/vorbisenc.h vorbisenc)
drift_optional_library(VORBIS vorbis/codec.h vorbis)
drift_optional_library(OGG ogg/ogg.h ogg)

include(import/blender/script.cmake)

# A shim round a library with no C interface is named after it.
foreach(name DRACO TINYEXR ASTCENC)
    string(TOLOWER ${name} shim)
    file(GLOB shim CONFIGURE_DEPENDS */${shim}.cpp)
    if(DRIFT_WITH_${name})
        target_sources(drift_baking PRIVATE ${shim})
    endif()
endforeach()
# Programs in other folders know no C++, and so are linked as C. That leaves out the sanitizer's
# check of virtual calls.
target_compile_options(drift_baking PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fno-sanitize=vptr>)
target_link_libraries(drift_baking PUBLIC ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})

add_executable(drift-bake main.c)
target_link_libraries(drift-bake PRIVATE drift::baking)
drift_use_private_headers(drift-bake)
set_target_properties(drift-bake PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
