# The other engines' programs. scripts/build-peers builds this apart from Drift, which is only C.
cmake_minimum_required(VERSION 3.25)
project(peers CXX)
set(CMAKE_CXX_STANDARD 17)
include_directories(../../include ../../examples)

find_package(Bullet QUIET)
if(BULLET_FOUND)
    add_executable(bullet bullet.cpp)
    target_include_directories(bullet PRIVATE ${BULLET_INCLUDE_DIRS})
    target_link_libraries(bullet PRIVATE ${BULLET_LIBRARIES})
endif()

find_package(Jolt QUIET)
if(Jolt_FOUND)
    add_executable(jolt jolt.cpp)
    target_link_libraries(jolt PRIVATE Jolt::Jolt)
endif()
