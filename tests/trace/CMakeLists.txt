# The writer needs neither cmocka nor the library, so that benchmarks can use it too.
add_library(etwkit_trace_writer STATIC writer_bytes.c writer_etl.c writer_nettrace.c)
target_include_directories(etwkit_trace_writer PUBLIC .. ${PROJECT_SOURCE_DIR}/include)

add_executable(trace_census census.c)
target_link_libraries(trace_census PRIVATE etwkit::static)

add_library(etwkit_trace_reading STATIC reading.c)
target_link_libraries(etwkit_trace_reading PUBLIC etwkit_trace_writer etwkit_testing)

etwkit_add_tests(LIBRARIES etwkit_trace_reading INTERNAL xpress)
