drift_suites(USES render SHARED stage.c steady.c sight.c)

# One program, so that the pictures share a device and its compiled pipelines.
if(DRIFT_SANITIZE)
    set(subjects pictures/sanitized.c)
else()
    file(GLOB subjects CONFIGURE_DEPENDS pictures/*.c)
    list(FILTER subjects EXCLUDE REGEX "/sanitized\\.c$")
endif()
drift_suite(pictures USES render SOURCES stage.c steady.c sight.c ${subjects})
