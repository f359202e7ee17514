cmake_minimum_required(VERSION 4.4)
project(shadowgate CXX)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "shadowgate needs GCC 16, and this is ${CMAKE_CXX_COMPILER_VERSION}. npm test installs it.")
endif()

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include_directories(src)
include_directories(SYSTEM ${SHADOWGATE_LIBRARIES}/include)

# Fused multiply-adds and long doubles would make the builds round differently.
add_compile_options(-Wall -Wextra -Wshadow -Werror -ffp-contract=off -Wno-psabi -Wno-missing-field-initializers
                    "$<$<CXX_COMPILER_ID:Clang>:-Wno-c23-extensions;-fpch-instantiate-templates>")
add_compile_definitions(BOOST_MATH_PROMOTE_DOUBLE_POLICY=false BOOST_MATH_STANDALONE JSON_NO_IO)

if(EMSCRIPTEN)
  add_compile_options(-Oz -DNDEBUG -msimd128 -mnontrapping-fptoint -fwasm-exceptions -Wno-version-check)
else()
  add_compile_options(-O0 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

# The code that runs for each byte, row or resample is built for speed, and the rest for size, which is start-up time.
set(hot_sources
    read/column_batch read/csv_scanner read/csv_syntax read/json_brackets read/json_scanner read/json_skeleton
    read/json_syntax read/json_values read/table_builder
    table/column table/column_writer table/spelling table/text_pool
    pair/class_tally pair/id_index pair/ids pair/states pair/tally
    stats/draw stats/ordering stats/quantiles stats/ranked_sums stats/sample stats/slot_sums
    metrics/average_precision metrics/ranking metrics/row_loss metrics/sum_evaluator
    estimate/shifts)
list(TRANSFORM hot_sources REPLACE ".+" "src/\\0.cpp")
file(GLOB_RECURSE cold_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR} src/*.cpp)
list(REMOVE_ITEM cold_sources ${hot_sources})
list(FILTER cold_sources EXCLUDE REGEX "^src/wasm/")

add_library(hot_core OBJECT ${hot_sources})
add_library(core STATIC ${cold_sources} $<TARGET_OBJECTS:hot_core>)
foreach(target hot_core core)
  target_precompile_headers(${target} PRIVATE src/base/precompiled.hpp)
endforeach()

# Each folder is compiled as one file, since most of a file's time goes into the same few templates.
set_target_properties(core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source ${cold_sources})
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

if(EMSCRIPTEN)
  target_compile_options(hot_core PRIVATE -O3)
  # The linker keeps the first copy of an inline function, and that must be the fast one.
  add_executable(engine $<TARGET_OBJECTS:hot_core> src/wasm/bindings.cpp)
  set_target_properties(engine PROPERTIES SUFFIX .cjs)
  target_link_libraries(engine PRIVATE core embind)
  target_link_options(engine PRIVATE
    -O2 -msimd128 -fwasm-exceptions -Wno-version-check -sMODULARIZE -sENVIRONMENT=web,worker -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sEVAL_CTORS -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=HEAPU8
    # Binaryen would inline every function that has one caller, and with it the blocks that let V8 tier up.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20)
else()
  add_subdirectory(tests)
endif()
