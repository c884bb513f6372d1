drift_suites(USES content SHARED files.c)
drift_fuzz_target(gltf USES content)
drift_fuzz_target(image USES content)
drift_fuzz_target(ghost USES content)
