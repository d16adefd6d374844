# fuzz_NAME.c is a libFuzzer program. As a test it makes a fixed number of runs from its seeds;
# scripts/fuzz runs it for longer.
add_library(fuzz_shared STATIC fuzz.c requests.c)
target_link_libraries(fuzz_shared PUBLIC match)

set(seeds ${CMAKE_CURRENT_BINARY_DIR}/seeds)
add_executable(fuzz_seeds seeds.c)
target_link_libraries(fuzz_seeds PRIVATE fuzz_shared)

# Other builds have no libFuzzer, but still compile the targets, for the warnings and the linter.
function(terrarium_fuzz_target name runs)
  add_library(fuzz_${name}_code OBJECT fuzz_${name}.c)
  target_link_libraries(fuzz_${name}_code PUBLIC fuzz_shared ${ARGN})
  if(NOT TERRARIUM_SANITIZE)
    return()
  endif()
  add_executable(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_${name}_code)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -runs=${runs} -timeout=60 ${seeds}/${name})
  set_tests_properties(fuzz_${name} PROPERTIES FIXTURES_REQUIRED fuzz_seeds)
endfunction()

if(TERRARIUM_SANITIZE)
  # A run adds what it finds to its folder, so each starts from a fresh one.
  add_test(NAME fuzz_seeds COMMAND sh -c [[rm -rf "$1" && "$0" "$1"]] $<TARGET_FILE:fuzz_seeds> ${seeds})
  set_tests_properties(fuzz_seeds PROPERTIES FIXTURES_SETUP fuzz_seeds)
endif()

terrarium_fuzz_target(frames 3000 predict)
terrarium_fuzz_target(json 3000)
terrarium_fuzz_target(port 300 host)
terrarium_fuzz_target(maps 1000)
terrarium_fuzz_target(replays 500 sim)
terrarium_fuzz_target(sim 1000 sim)
terrarium_fuzz_target(saves 2000)
terrarium_fuzz_target(states 2000 library)
terrarium_fuzz_target(answers 100 io)
terrarium_fuzz_target(pastes 3000 link)
terrarium_fuzz_target(web_answers 3000 runner host)
terrarium_fuzz_target(config 2000 host)
terrarium_fuzz_target(server 8 host)
