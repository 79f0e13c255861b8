# Builds HiGHS in under half the time. `.cargo/config.toml` hands this to CMake as its toolchain file.
#
# Most of the time goes on reading the same headers and optimising the same templates for each of
# some 200 files. So the files are compiled in a few large groups, and those that no solve of
# ours runs through are not optimised.

if(CMAKE_VERSION VERSION_LESS 3.19 OR CMAKE_HOST_WIN32 OR CMAKE_HOST_APPLE)
  # Deferred calls need CMake 3.19. On macOS, HiGHS groups its files by itself.
  return()
endif()

# CMake reads this file before the project, and again once the project has started.
set(CMAKE_PROJECT_HIGHS_INCLUDE "${CMAKE_CURRENT_LIST_FILE}")
if(NOT CMAKE_CXX_COMPILER_LOADED OR NOT PROJECT_NAME STREQUAL "HIGHS")
  return()
endif()

# Takes the C++ files that match `pattern` out of `sources`, and compiles them as one.
function(group name pattern level)
  set(members ${sources})
  list(FILTER members INCLUDE REGEX "\\.(cpp|cc)$")
  list(FILTER members INCLUDE REGEX "${pattern}")
  list(REMOVE_ITEM sources ${members})
  list(TRANSFORM members REPLACE "(.+)" "#include \"\\1\"\n")
  string(JOIN "" text ${members})
  set(file "${CMAKE_BINARY_DIR}/groups/${name}.cpp")
  file(CONFIGURE OUTPUT "${file}" CONTENT "${text}")
  set_source_files_properties("${file}" TARGET_DIRECTORY highs PROPERTIES COMPILE_OPTIONS "${level}")
  set(groups ${groups} "${file}" PARENT_SCOPE)
  set(sources ${sources} PARENT_SCOPE)
endfunction()

function(regroup_highs)
  get_target_property(sources highs SOURCES)
  group(unused "pdlp/|qpsolver/|ipm/hipo/|io/(File|HM|Lp|Load)|ICrash|Iis|Ranging|Deprecated|Test|MatrixPic" -O0)
  group(mip "mip/" -O2)
  group(presolve "presolve/" -O2)
  group(simplex "simplex/|util/" -O3)
  group(data "lp_data/|model/|io/|interfaces/|IpxWrapper" -O2)
  group(ipx "ipm/ipx/" -O2)
  # The library is static, so a call may be inlined without fear that another library replaces it.
  target_compile_options(highs PRIVATE -fno-semantic-interposition)
  set_property(TARGET highs PROPERTY SOURCES ${groups} ${sources})
endfunction()

cmake_language(DEFER CALL regroup_highs)
