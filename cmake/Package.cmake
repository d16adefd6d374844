# Running `cpack` in the build folder makes two Debian packages, which lintian accepts.
set(TERRARIUM_PACKAGER "The Terrarium authors <terrarium@example.org>" CACHE STRING
    "The name and mail address that the packages give as their maintainer's")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT ${TERRARIUM_PACKAGER})
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/CompressDocuments.cmake)
set(CPACK_DEB_COMPONENT_INSTALL ON)
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS)
list(REMOVE_ITEM CPACK_COMPONENTS_ALL library)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# The section `games` would require /usr/games, which is not on the PATH of root or of systemd.
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME terrarium-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION "\
This package has the server with its systemd unit, the network bot, the
simulator and the manual.")
file(GLOB CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/*)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME terrarium)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "This package has the terminal client for Hunt, Snake and Life.")
# The client needs the server's package, because a local game starts a private server.
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "terrarium-server (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "ca-certificates, ncurses-term")

include(CPack)
