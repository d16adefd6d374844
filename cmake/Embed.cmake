# terrarium_embed(NAME FOLDER PATTERN...)
#
# Makes the library NAME, which defines `const struct embedded_file NAME[]` (base/embedded.h). That
# lists every file under FOLDER whose name matches a pattern.
function(terrarium_embed name folder)
  set(root ${PROJECT_SOURCE_DIR}/${folder})
  list(TRANSFORM ARGN PREPEND ${root}/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(source ${CMAKE_BINARY_DIR}/embedded/${name}.c)
  add_custom_command(OUTPUT ${source} DEPENDS ${files} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -Dname=${name} -Droot=${root} "-Dfiles=${files}"
                             -Dsource=${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
                     COMMENT "Embedding ${folder}")
  add_library(${name} STATIC ${source})
  target_link_libraries(${name} PUBLIC base)
endfunction()

# The command above runs this same file as a script, to write the source.
if(CMAKE_SCRIPT_MODE_FILE)
  # Sets `result` to a file's bytes, as a struct slice.
  function(slice_of file result)
    file(SIZE ${file} size)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
    set(${result} "{(const uint8_t[]){${bytes}0}, ${size}}" PARENT_SCOPE)
  endfunction()

  set(rows "")
  cmake_path(GET source PARENT_PATH folder)
  file(MAKE_DIRECTORY ${folder})
  foreach(file IN LISTS files)
    file(RELATIVE_PATH path ${root} ${file})
    file(SHA1 ${file} version)
    execute_process(COMMAND gzip -9 -n INPUT_FILE ${file} OUTPUT_FILE ${source}.gz
                    COMMAND_ERROR_IS_FATAL ANY)
    slice_of(${file} content)
    slice_of(${source}.gz gzipped)
    string(APPEND rows "{\"${path}\", \"${version}\", ${content}, ${gzipped}},\n")
  endforeach()
  file(WRITE ${source}
       "#include \"base/embedded.h\"\nconst struct embedded_file ${name}[] = {\n${rows}{0}};\n")
endif()
