# `cpack` in the build folder makes two Debian packages.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Terrarium authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

set(CPACK_DEBIAN_SERVER_PACKAGE_NAME terrarium-server)
set(CPACK_DEBIAN_SERVER_DESCRIPTION
    "The server with its systemd unit, the network bot, the simulator and the manual.")
file(GLOB CPACK_DEBIAN_SERVER_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/*)

set(CPACK_DEBIAN_CLIENT_PACKAGE_NAME terrarium)
set(CPACK_DEBIAN_CLIENT_DESCRIPTION "The terminal client for Hunt, Snake and Life.")
# A local game starts a private server.
set(CPACK_DEBIAN_CLIENT_PACKAGE_DEPENDS "terrarium-server (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_CLIENT_PACKAGE_RECOMMENDS "ca-certificates, ncurses-term")

include(CPack)
