# libterrarium, and the Python package that loads it. `cmake --install build --component library`
# installs the first. pip builds the second through pyproject.toml.
include(GNUInstallDirs)

terrarium_part(library server/library USES match)

# The shared library's own name would clash with the target of the terminal client.
function(terrarium_shared_library target type)
  add_library(${target} ${type} $<TARGET_OBJECTS:library>)
  target_link_libraries(${target} PRIVATE match)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME terrarium LINKER_LANGUAGE C ${ARGN})
  if(APPLE)
    target_link_options(${target} PRIVATE LINKER:-exported_symbol,_terrarium_*)
  else()
    target_link_options(${target} PRIVATE
                        LINKER:--version-script=${PROJECT_SOURCE_DIR}/server/library/exports.map)
  endif()
endfunction()

# A wheel cannot hold the links that go with a numbered library, so Python has a copy with no number.
# With the links to its sources, build/python is a package that needs no installing.
set(package ${CMAKE_BINARY_DIR}/python/terrarium)
terrarium_shared_library(python_library MODULE LIBRARY_OUTPUT_DIRECTORY ${package})
file(GLOB python_sources CONFIGURE_DEPENDS server/python/terrarium/*.py)
file(MAKE_DIRECTORY ${package})
foreach(source ${python_sources})
  get_filename_component(name ${source} NAME)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()
if(SKBUILD)
  install(TARGETS python_library DESTINATION terrarium)
  return()
endif()

terrarium_shared_library(shared_library SHARED SOVERSION 1
                         LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/lib)
target_include_directories(shared_library INTERFACE server/library)
install(TARGETS shared_library COMPONENT library EXCLUDE_FROM_ALL)
install(FILES server/library/terrarium.h TYPE INCLUDE COMPONENT library EXCLUDE_FROM_ALL)
