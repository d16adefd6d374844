# unit/PART/test_*.c are cmocka programs that test PART; other sources there are shared by them.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/tests)
add_compile_definitions(TERRARIUM_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
add_compile_definitions(TERRARIUM_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")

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
add_executable(snake_speed bench/snake_speed.c)
target_link_libraries(snake_speed PRIVATE games)

terrarium_unit_tests(life games)
add_executable(life_speed bench/life_speed.c)
target_link_libraries(life_speed PRIVATE games)

terrarium_unit_tests(proto proto)
terrarium_unit_tests(match match)

terrarium_unit_tests(bot bot)
add_executable(relay bench/relay.c)
target_link_libraries(relay PRIVATE io)
add_executable(relay_load bench/relay_load.c)
target_link_libraries(relay_load PRIVATE bot)

# What scripts/bench runs.
add_custom_target(benchmarks DEPENDS terrarium-server terrarium-bot terrarium-sim relay
                                     relay_load life_speed snake_speed)

terrarium_unit_tests(store store)
add_executable(store_speed bench/store_speed.c)
target_link_libraries(store_speed PRIVATE store)

if(TERRARIUM_CLIENT)
  terrarium_unit_tests(tui tui)
endif()

add_subdirectory(fuzz)
