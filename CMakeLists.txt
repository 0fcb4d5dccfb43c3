cmake_minimum_required(VERSION 3.21)
project(ringout VERSION 1.1.0 LANGUAGES C
  DESCRIPTION "A networked platform arena: shove the others off the stage")

option(RINGOUT_CLIENT "Build the SDL2 desktop client" ON)
option(RINGOUT_PAGE "Build the browser client, if its toolchain is installed" ON)
option(RINGOUT_TESTS "Build the tests and benchmarks" ON)
option(RINGOUT_WERROR "Treat compiler warnings as errors" OFF)
option(RINGOUT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RINGOUT_FUZZ "Build the fuzzers with libFuzzer, which needs LLVM's clang" OFF)
option(RINGOUT_FUZZ_COMPARISONS "Let the fuzzers see comparisons, which slows all code" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# RINGOUT_WEB is on in the second build that Page.cmake starts, which compiles to WebAssembly.
string(COMPARE EQUAL "${CMAKE_SYSTEM_PROCESSOR}" wasm32 RINGOUT_WEB)

include(scripts/cmake/Targets.cmake)
include(scripts/cmake/Embed.cmake)
include(scripts/cmake/Dependencies.cmake)
include(scripts/cmake/Font.cmake)
include(scripts/cmake/Page.cmake)

add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
if(RINGOUT_WEB)
  return()
endif()
add_subdirectory(scripts/packaging)
if(RINGOUT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
