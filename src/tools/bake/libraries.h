// The optional libraries that this build of the baker has.
#ifndef DRIFT_TOOLS_BAKE_LIBRARIES_H
#define DRIFT_TOOLS_BAKE_LIBRARIES_H

// A line for each: "yes" or "no", its name, its Debian package and its use, with tabs between.
void drift_bake_list_libraries(void);

#endif
