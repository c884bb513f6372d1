drift_module(device FOLDERS sdl headless gpu gpu/vulkan gpu/null USES base)

# Only their headers: both libraries are loaded at run time.
find_path(DRIFT_VULKAN_HEADERS vulkan/vulkan_core.h)
find_path(DRIFT_SDL_HEADERS SDL_vulkan.h PATH_SUFFIXES SDL2)
if(NOT DRIFT_VULKAN_HEADERS OR NOT DRIFT_SDL_HEADERS)
    message(FATAL_ERROR "The device layer needs the headers of Vulkan and SDL2: "
                        "install the packages libvulkan-dev and libsdl2-dev.")
endif()
target_include_directories(drift_device SYSTEM PRIVATE ${DRIFT_VULKAN_HEADERS} ${DRIFT_SDL_HEADERS})
target_link_libraries(drift_device PRIVATE ${CMAKE_DL_LIBS})
