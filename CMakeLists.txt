cmake_minimum_required(VERSION 3.21)
project(terrarium VERSION 1.1.0 LANGUAGES C
        DESCRIPTION "Networked multiplayer games for the terminal")

option(TERRARIUM_CLIENT "Build the terminal client, the only part that needs ncurses" ON)
option(TERRARIUM_LIBRARY_ONLY "Build only libterrarium, optimised as a whole, as pip does" OFF)
option(TERRARIUM_TESTS "Build the tests and benchmarks" OFF)
option(TERRARIUM_STRICT "Treat warnings as errors, with the compilers that CI runs" OFF)
option(TERRARIUM_SANITIZE "Build with ASan, UBSan and the fuzz targets (needs clang and lld)" OFF)
option(TERRARIUM_COVERAGE "Record which lines are run, for scripts/coverage" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Parts.cmake)

terrarium_part(base common/base USES PkgConfig::utf8proc)
terrarium_part(games common/games USES base)
terrarium_part(proto proto USES base PkgConfig::msgpack PkgConfig::jansson)
terrarium_part(match server/match USES games proto)
include(cmake/Library.cmake)
if(TERRARIUM_LIBRARY_ONLY)
  return()
endif()

terrarium_part(io common/io USES base uthash PkgConfig::uv PkgConfig::openssl Threads::Threads)
terrarium_part(runner common/runner USES games io proto PkgConfig::curl)

# The server's side.
terrarium_part(store server/store USES games proto io uthash PkgConfig::sqlite m)
terrarium_embed(web_files client/web *.html *.css *.js *.svg)
terrarium_part(host server/host PROGRAM terrarium-server
               USES match store web_files PkgConfig::microhttpd http_parser wslay)
terrarium_embed(player_files server/sim/report *.css *.js)
terrarium_part(sim server/sim PROGRAM terrarium-sim USES match runner web_files player_files m)

# The clients' side. The terminal client links no rules.
terrarium_part(predict client/predict USES proto)
terrarium_part(link client/link USES io predict)
terrarium_part(bot client/bot PROGRAM terrarium-bot USES link runner)
if(TERRARIUM_CLIENT)
  terrarium_part(tui client/tui PROGRAM terrarium USES link PkgConfig::ncurses
                 PkgConfig::qrencode)
  terrarium_compile_quickly(tui)
endif()

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(TERRARIUM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
