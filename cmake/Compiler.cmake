set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_FLAGS_RELEASE "-O2 -D_FORTIFY_SOURCE=2") # Without NDEBUG, assertions stay on.

# Any part can be linked into a shared library. Without interposition, that costs no speed.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
if(NOT APPLE)
  add_compile_options(-fno-semantic-interposition)
endif()

# uv.h needs a feature macro under -std=c11.
add_compile_definitions(_GNU_SOURCE _DARWIN_C_SOURCE TERRARIUM_VERSION="${PROJECT_VERSION}")
add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wvla -Wundef -Wwrite-strings
  -Wstrict-prototypes -Wmissing-prototypes
  -Wno-missing-field-initializers # Tables leave out trailing members that are zero.
  -fstack-protector-strong)

# Each version of a compiler warns of different things. Only the versions that CI runs are known to
# be silent on this source, so another version's warnings are shown without stopping the build.
if(TERRARIUM_STRICT AND
   "${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 14)\\.")
  add_compile_options(-Werror)
endif()

# A step runs through many small functions in several parts, and inlining across them makes it 50%
# faster. The other builds do without, since it would slow the link of every program and test.
if(TERRARIUM_LIBRARY_ONLY)
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
  add_compile_options($<$<CONFIG:Release>:-O3>)
endif()

if(TERRARIUM_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1 -gline-tables-only)
  # Every test program is linked with the sanitizers' runtime, which lld does in half the time.
  add_link_options(-fsanitize=address,undefined -fuse-ld=lld)
  add_compile_definitions(TERRARIUM_CHECK_VIEWS) # Every view is checked against the game contract.
endif()

# For code that no fuzzer reaches and in which the tests spend little time. The sanitizers check it
# as they do the rest, and it compiles in half the time.
function(terrarium_compile_quickly target)
  if(TERRARIUM_SANITIZE)
    target_compile_options(${target} PRIVATE -O0 -fno-sanitize=fuzzer-no-link)
  endif()
endfunction()

if(TERRARIUM_COVERAGE)
  add_compile_options(--coverage -fprofile-update=atomic) # Several threads run the same code.
  add_compile_definitions(_Exit=exit) # The counts are written only by exit.
  add_link_options(--coverage)
endif()
