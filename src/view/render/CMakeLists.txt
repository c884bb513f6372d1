include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
drift_module(render FOLDERS materials lights shadows reflections post rigs USES content device)
file(GLOB shaders CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/post/*.vert shaders/post/*.frag)
drift_add_shaders(drift_render SOURCES ${shaders})
