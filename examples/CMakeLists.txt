# What the examples make their models and textures with.
file(GLOB sources CONFIGURE_DEPENDS common/*.c)
add_library(drift_examples_common STATIC ${sources})
target_link_libraries(drift_examples_common PUBLIC drift::game)
target_include_directories(drift_examples_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

# Each other folder is one example, built to build/examples/NAME on the public headers alone.
file(GLOB programs CONFIGURE_DEPENDS */main.c)
foreach(program ${programs})
    get_filename_component(folder ${program} DIRECTORY)
    get_filename_component(name ${folder} NAME)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
    add_executable(${name} ${sources})
    # One called MODULE-only links that module alone.
    if(name MATCHES "^(.+)-only$")
        target_link_libraries(${name} PRIVATE drift::${CMAKE_MATCH_1})
    else()
        target_link_libraries(${name} PRIVATE drift_examples_common)
    endif()
    file(GLOB shaders CONFIGURE_DEPENDS ${folder}/shaders/*.vert ${folder}/shaders/*.frag
         ${folder}/shaders/*.comp)
    if(shaders)
        drift_add_shaders(${name} SOURCES ${shaders})
    endif()
    # drift_main() finds its scenes beside the program, and a link lets an edit show at once.
    if(EXISTS ${folder}/scenes)
        file(CREATE_LINK ${folder}/scenes ${PROJECT_BINARY_DIR}/examples/${name}-scenes SYMBOLIC)
    endif()
    set_target_properties(${name} PROPERTIES
                          RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endforeach()

# The playground's scenes, for the tests and the benchmarks too.
add_library(drift_physics_scenes STATIC EXCLUDE_FROM_ALL physics/scenes.c)
target_link_libraries(drift_physics_scenes PUBLIC drift::physics)
target_include_directories(drift_physics_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
