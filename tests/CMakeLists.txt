find_package(Catch2 3 REQUIRED)
include_directories(.)

file(GLOB core_tests CONFIGURE_DEPENDS core/*.cpp)
add_executable(core_tests ${core_tests})
target_link_libraries(core_tests PRIVATE core Catch2::Catch2WithMain)
# As one file, since each would compile the same templates of Catch2 and JSON again.
set_target_properties(core_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# Lets the Node tests hold the WebAssembly to this build, which runs under the sanitizers.
add_executable(evaluate_lines support/evaluate_lines.cpp)
target_link_libraries(evaluate_lines PRIVATE core)

# The fuzzers need the readers built again, optimised and with coverage.
file(GLOB reader_sources ../src/base/*.cpp ../src/table/*.cpp ../src/read/*.cpp)
add_library(fuzzed_readers STATIC EXCLUDE_FROM_ALL ${reader_sources})
target_compile_options(fuzzed_readers PUBLIC -O1 -fsanitize=fuzzer-no-link)
foreach(fuzzer json_fuzzer csv_fuzzer)
  add_executable(${fuzzer} EXCLUDE_FROM_ALL fuzz/${fuzzer}.cpp)
  target_link_libraries(${fuzzer} PRIVATE fuzzed_readers)
  target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
