include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
drift_module(render FOLDERS materials lights shadows reflections USES content device)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag)
drift_add_shaders(drift_render SOURCES ${shaders})
