cmake_minimum_required(VERSION 3.28)
project(shadowgate CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The prefix's own include folder holds native system headers too, which must not reach the WebAssembly build.
set(libraries ${CMAKE_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${libraries})
foreach(library nlohmann fast_float boost ankerl utf8 utf8.h)
  file(CREATE_LINK ${SHADOWGATE_PREFIX}/include/${library} ${libraries}/${library} SYMBOLIC)
endforeach()
include_directories(src)
include_directories(SYSTEM ${libraries})

# Fused multiply-adds and long doubles would make the two builds round differently.
add_compile_options(-Wall -Wextra -Wshadow -Werror -ffp-contract=off -Wno-c23-extensions -Wno-psabi
                    -Wno-missing-designated-field-initializers)
add_compile_definitions(BOOST_MATH_PROMOTE_DOUBLE_POLICY=false BOOST_MATH_STANDALONE JSON_NO_IO)

if(EMSCRIPTEN)
  add_compile_options(-Oz -DNDEBUG -msimd128 -mnontrapping-fptoint -fwasm-exceptions -Wno-version-check)
else()
  add_compile_options(-O0 -gline-tables-only -fsanitize=address,undefined -fno-sanitize-recover=all
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined -fuse-ld=lld)
endif()

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_SOURCE_DIR} src/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "^src/wasm/")

# The code that runs for each byte, row or resample is built for speed, and the rest for size, which is start-up time.
set(hot "^src/(read/(json_(brackets|s|values)|csv_s|table_builder|column_batch)|table/(column|text_pool|spelling)")
string(APPEND hot "|pair/(id|states|tally)|stats/(draw|ordering|quantiles|ranked_sums|sample|slot_sums)")
string(APPEND hot "|metrics/(ranking|average_precision|sum_evaluator))")
set(hot_sources ${core_sources})
list(FILTER hot_sources INCLUDE REGEX ${hot})
list(FILTER core_sources EXCLUDE REGEX ${hot})
add_library(hot_core OBJECT ${hot_sources})
add_library(core STATIC ${core_sources} $<TARGET_OBJECTS:hot_core>)
foreach(target hot_core core)
  target_precompile_headers(${target} PRIVATE src/base/precompiled.hpp)
  target_compile_options(${target} PRIVATE -fpch-instantiate-templates)
endforeach()

if(EMSCRIPTEN)
  target_compile_options(hot_core PRIVATE -O3)
  # The linker keeps the first copy of an inline function, and that must be the fast one.
  add_executable(engine $<TARGET_OBJECTS:hot_core> src/wasm/bindings.cpp)
  set_target_properties(engine PROPERTIES SUFFIX .cjs)
  target_link_libraries(engine PRIVATE core embind)
  # Binaryen would inline every function that has one caller, and with it the blocks that let V8 tier up.
  target_link_options(engine PRIVATE -O2 -msimd128 -fwasm-exceptions -Wno-version-check -sMODULARIZE
                      -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
                      -sEVAL_CTORS -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20 -sINCOMING_MODULE_JS_API=instantiateWasm -sEXPORTED_RUNTIME_METHODS=HEAPU8)
else()
  add_subdirectory(tests)
endif()
