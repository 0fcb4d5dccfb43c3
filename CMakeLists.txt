cmake_minimum_required(VERSION 3.21)
project(ringout VERSION 1.1.0 LANGUAGES C
  DESCRIPTION "A networked platform arena: shove the others off the stage")

option(RINGOUT_CLIENT "Build the SDL2 desktop client" ON)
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

include(scripts/cmake/Targets.cmake)
include(scripts/cmake/Embed.cmake)
include(scripts/cmake/Dependencies.cmake)

add_subdirectory(common)
add_subdirectory(server)
add_subdirectory(client)
add_subdirectory(scripts/packaging)
if(RINGOUT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
