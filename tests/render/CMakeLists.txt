drift_suites(USES render SHARED stage.c steady.c sight.c)
target_sources(render-cloth PRIVATE caped.c)

if(DRIFT_SANITIZE)
    drift_suite(pictures USES render SOURCES stage.c sight.c pictures/sanitized.c)
    return()
endif()
foreach(name pictures lighting materials surfaces post)
    file(GLOB subjects CONFIGURE_DEPENDS ${name}/*.c)
    list(FILTER subjects EXCLUDE REGEX "/sanitized\\.c$")
    drift_suite(${name} USES render SOURCES stage.c steady.c sight.c subject.c samples.c ${subjects})
endforeach()

include(${PROJECT_SOURCE_DIR}/cmake/shaders.cmake)
file(GLOB shaders CONFIGURE_DEPENDS post/shaders/*)
drift_add_shaders(render-post SOURCES ${shaders})

file(GLOB subjects CONFIGURE_DEPENDS figures/*.c)
drift_suite(figures USES render SOURCES stage.c sight.c subject.c caped.c ${subjects})
