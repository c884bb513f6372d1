drift_module(script FOLDERS compiler inspect library runtime USES entities)

# The C back end writes out program.h, so its text is built in.
drift_embed_text(drift_script drs_program_header program.h)
drift_embed_text(drift_script drs_random_source library/random.drs)
