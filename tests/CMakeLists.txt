# unit/PART/test_*.c are cmocka programs that test PART; other sources there are shared by them.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
add_compile_definitions(TERRARIUM_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

function(terrarium_unit_tests folder)
  file(GLOB tests CONFIGURE_DEPENDS unit/${folder}/test_*.c)
  file(GLOB helpers CONFIGURE_DEPENDS unit/${folder}/*.c)
  list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")
  set(shared ${folder}_test_helpers)
  add_library(${shared} INTERFACE)
  target_include_directories(${shared} INTERFACE unit)
  target_link_libraries(${shared} INTERFACE PkgConfig::cmocka ${ARGN})
  if(helpers)
    add_library(${shared}_code STATIC ${helpers})
    target_link_libraries(${shared}_code PUBLIC ${shared})
    set(shared ${shared}_code)
  endif()
  foreach(source ${tests})
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE test_ ${folder}_ name ${name})
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE ${shared})
    add_test(NAME ${name} COMMAND ${name})
  endforeach()
endfunction()

terrarium_unit_tests(base base)

terrarium_unit_tests(hunt games)

terrarium_unit_tests(snake games)

terrarium_unit_tests(life games)
