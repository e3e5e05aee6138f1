# enfilade_library_with_lua(NAME FOLDER LIBRARIES...) adds enfilade_NAME, with its own copy of Lua.
#
# The folder's objects and Lua's static library are linked into one object. On the way, the linker
# sends Lua's uses of the symbols below to core/script/lua/replacements.cc. Lua's symbols are then made
# local, so a game that links Enfilade can have a Lua of its own, and neither affects the other.

set(enfilade_lua_replaced
  pow
  _Z9luaH_getnP5Table
  _Z11luaH_resizeP9lua_StateP5Tablejj
  _Z16luaH_resizearrayP9lua_StateP5Tablej
  _Z13luaO_tostringP9lua_StateP6TValue
  stdin stdout stderr)
set(enfilade_lua_symbols "lua*" "_Z?lua*" "_Z??lua*" "_ZT*lua_longjmp" "__wrap_*")

# It must be GNU's linker, which leaves alone a call within the object that defines the symbol. LLVM's
# would send a table's growth through the replacement too, and a script's cost would depend on addresses.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-prog-name=ld.bfd
  OUTPUT_VARIABLE enfilade_gnu_linker OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

function(enfilade_library_with_lua name folder)
  set(objects enfilade_${name}_objects)
  enfilade_sources(sources ${folder})
  add_library(${objects} OBJECT ${sources})
  target_include_directories(${objects} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_include_directories(${objects} SYSTEM PRIVATE ${lua_INCLUDE_DIRS})
  target_link_libraries(${objects} PRIVATE ${ARGN})

  set(sealed "${CMAKE_CURRENT_BINARY_DIR}/${name}_with_lua.o")
  list(TRANSFORM enfilade_lua_replaced PREPEND "--wrap=" OUTPUT_VARIABLE wraps)
  list(TRANSFORM enfilade_lua_symbols PREPEND "--localize-symbol=" OUTPUT_VARIABLE locals)
  add_custom_command(OUTPUT "${sealed}"
    COMMAND "${enfilade_gnu_linker}" -r ${wraps} -o "${sealed}" "$<TARGET_OBJECTS:${objects}>"
            "${LUA_ARCHIVE}"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard ${locals} "${sealed}"
    DEPENDS ${objects} "$<TARGET_OBJECTS:${objects}>" "${LUA_ARCHIVE}"
    COMMENT "Linking Lua into enfilade_${name}"
    COMMAND_EXPAND_LISTS VERBATIM)

  add_library(enfilade_${name} STATIC "${sealed}")
  set_target_properties(enfilade_${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(enfilade_${name} PUBLIC ${ARGN})
endfunction()
