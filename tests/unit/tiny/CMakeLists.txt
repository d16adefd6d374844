# The tiny game is an object library so that its list of games always replaces the real one.
add_library(tiny_game OBJECT tiny_game.c)
target_include_directories(tiny_game PUBLIC ..)
target_link_libraries(tiny_game PUBLIC games)

foreach(name contract decisions)
  add_executable(tiny_${name} test_${name}.c ../match/sample.c)
  target_link_libraries(tiny_${name} PRIVATE tiny_game match PkgConfig::cmocka)
  add_test(NAME tiny_${name} COMMAND tiny_${name})
endforeach()

# The real programs with the tiny game added, for tests/e2e/test_tiny_game.py.
function(terrarium_tiny_program name part directory)
  add_executable(${name} ${PROJECT_SOURCE_DIR}/${directory}/main.c)
  target_link_libraries(${name} PRIVATE tiny_game ${part})
endfunction()
terrarium_tiny_program(tiny-server host server/host)
terrarium_tiny_program(tiny-sim sim server/sim)
terrarium_tiny_program(tiny-bot bot client/bot)
