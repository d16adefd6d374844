find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)

# Version 6 renamed the module, and 6.0.1 gives a relative include path, which CMake refuses.
pkg_search_module(msgpack REQUIRED IMPORTED_TARGET msgpack-c msgpack)
list(FILTER msgpack_INCLUDE_DIRS INCLUDE REGEX "^/")
set_target_properties(PkgConfig::msgpack PROPERTIES
                      INTERFACE_INCLUDE_DIRECTORIES "${msgpack_INCLUDE_DIRS}")

if(TERRARIUM_LIBRARY_ONLY)
  return()
endif()

pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(sqlite REQUIRED IMPORTED_TARGET sqlite3)
pkg_check_modules(openssl REQUIRED IMPORTED_TARGET openssl>=3)
pkg_check_modules(curl REQUIRED IMPORTED_TARGET libcurl>=7.80)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd)

find_path(UTHASH_INCLUDE_DIR uthash.h REQUIRED)
add_library(uthash INTERFACE)
target_include_directories(uthash SYSTEM INTERFACE ${UTHASH_INCLUDE_DIR})

# Debian gives http-parser and wslay no file for pkg-config.
function(terrarium_find_library name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(${name} INTERFACE ${${name}_LIBRARY})
endfunction()
# Debian 12 has only http-parser, and Homebrew only its successor.
if(APPLE)
  pkg_check_modules(llhttp REQUIRED IMPORTED_TARGET libllhttp)
  add_library(http_parser INTERFACE)
  target_compile_definitions(http_parser INTERFACE HAS_LLHTTP)
  target_link_libraries(http_parser INTERFACE PkgConfig::llhttp)
else()
  terrarium_find_library(http_parser http_parser.h)
endif()
terrarium_find_library(wslay wslay/wslay.h)

if(TERRARIUM_CLIENT)
  pkg_check_modules(qrencode REQUIRED IMPORTED_TARGET libqrencode)
  pkg_check_modules(ncurses REQUIRED IMPORTED_TARGET ncursesw)
endif()
if(TERRARIUM_TESTS)
  pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
endif()
