# What each library needs in turn when it is linked statically, as in the downloads. A shared library
# brings these along by itself. The libraries' own .pc files are not right for Windows.

function(ringout_also_link name)
  if(TARGET dep::${name})
    target_link_libraries(dep::${name} INTERFACE ${ARGN})
  endif()
endfunction()

target_compile_definitions(dep::utf8proc INTERFACE UTF8PROC_STATIC)
target_compile_definitions(dep::sodium INTERFACE SODIUM_STATIC)

if(RINGOUT_CLIENT)
  find_library(freetype_LIBRARY freetype REQUIRED)
  ringout_also_link(sdl_ttf "${freetype_LIBRARY}" dep::zlib dep::sdl)
  ringout_also_link(sdl_image dep::sdl)
  ringout_also_link(sdl_mixer dep::sdl)
endif()

if(WIN32)
  add_link_options(-static)
  ringout_also_link(event ws2_32 iphlpapi)
  ringout_also_link(sdl winmm imm32 version setupapi dinput8)
else()
  ringout_also_link(crypto Threads::Threads)
  ringout_also_link(sodium Threads::Threads)
  ringout_also_link(sdl dep::math Threads::Threads ${CMAKE_DL_LIBS} rt)
  find_package(Fontconfig)
  if(RINGOUT_CLIENT AND Fontconfig_FOUND)
    target_link_libraries(Fontconfig::Fontconfig INTERFACE "${freetype_LIBRARY}" dep::zlib dep::expat)
  endif()
endif()
