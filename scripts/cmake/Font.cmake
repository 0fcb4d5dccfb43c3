# Chooses the font that is built into the client and the page. NOTICES.md has each candidate's
# licence. Homebrew ships Comfortaa only as a variable font, which SDL2_ttf would draw too thin, so
# macOS takes DejaVu.

set(font_folders)
foreach(root /usr/share/fonts /usr/local/share/fonts "$ENV{HOME}/.local/share/fonts")
  file(GLOB below LIST_DIRECTORIES true "${root}/*" "${root}/*/*")
  list(FILTER below EXCLUDE REGEX "\\.[A-Za-z0-9]+$")
  list(APPEND font_folders "${root}" ${below})
endforeach()

find_file(RINGOUT_FONT
  NAMES Comfortaa-Bold.ttf Comfortaa-Bold.otf DejaVuSans-Bold.ttf
  PATHS ${font_folders} "$ENV{HOME}/Library/Fonts" /Library/Fonts
    "$ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts" "$ENV{WINDIR}/Fonts"
  DOC "The TrueType or OpenType font that is built into the client"
  NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(EXISTS "${RINGOUT_FONT}")
  message(STATUS "Built-in font: ${RINGOUT_FONT}")
elseif(RINGOUT_FONT OR (RINGOUT_CLIENT AND NOT RINGOUT_WEB))
  message(FATAL_ERROR "The client needs a font to build in. Run scripts/build, install one (on "
    "Debian: fonts-comfortaa; with Homebrew: font-dejavu), or name a file with -DRINGOUT_FONT=FILE.")
endif()
