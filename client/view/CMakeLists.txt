ringout_library(draw
  SOURCES
    draw/fonts.c
    draw/lettering.c
    draw/painter.c
    draw/sketch.c
    draw/sketch_filters.c
    draw/sprites.c
    draw/theme.c
  USES ringout_base ringout_canvas ringout_modes dep::utf8proc dep::math)

ringout_library(art
  SOURCES
    art/art.c
    art/character.c
    art/effect_art.c
    art/emote_art.c
    art/face.c
    art/landscape.c
    art/logo.c
    art/palette.c
    art/sky.c
    art/sky_art.c
    art/stance.c
    art/thumbnail.c
    art/tile_art.c
  USES ringout_draw)

ringout_library(world_view
  SOURCES
    world/boxes.c
    world/bubbles.c
    world/camera.c
    world/cast.c
    world/effects.c
    world/markers.c
    world/minimap.c
    world/rerun.c
    world/shot.c
    world/stagger_meter.c
    world/tags.c
    world/terrain.c
    world/world_view.c
  USES ringout_art)

ringout_library(hud
  SOURCES
    hud/banner.c
    hud/board.c
    hud/chat.c
    hud/clock.c
    hud/feed.c
    hud/hints.c
    hud/hud.c
    hud/lobby.c
    hud/net.c
    hud/parts.c
    hud/placings.c
    hud/podium.c
    hud/ranking.c
    hud/result.c
    hud/seats.c
    hud/standings.c
  USES ringout_art ringout_netcode)
