# Each NAME.c here, with its NAME.h, takes the place of the library dep::NAME in the page.
file(GLOB stand_ins CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS stand_ins)
  cmake_path(GET source STEM name)
  ringout_library(${name}_stand_in SOURCES "${source}")
  target_include_directories(ringout_${name}_stand_in
    PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}" PRIVATE "${PROJECT_SOURCE_DIR}/client")
  set_property(TARGET dep::${name} PROPERTY INTERFACE_LINK_LIBRARIES ringout_${name}_stand_in)
endforeach()
