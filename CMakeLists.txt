cmake_minimum_required(VERSION 3.20)
project(reelmap VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Turns a recording into a timeline of screens, slides, logos and speakers")

option(REELMAP_WERROR "Treat warnings as errors" OFF)
set(REELMAP_SANITIZE "" CACHE STRING "What to give -fsanitize=, such as address,undefined or thread")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -fno-math-errno -fno-trapping-math $<$<BOOL:${REELMAP_WERROR}>:-Werror>)
if(REELMAP_SANITIZE)
  # An empty GArray's data is NULL, and adding zero to that is harmless.
  add_compile_options(-fsanitize=${REELMAP_SANITIZE} -fno-sanitize=pointer-overflow -fno-sanitize-recover=all -g1
    $<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
  add_link_options(-fsanitize=${REELMAP_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)
find_package(OpenMP REQUIRED)
pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(DEPS REQUIRED IMPORTED_TARGET
  libavformat libavcodec libavutil libswscale libswresample vips pangocairo libprotobuf-c poppler-glib libturbojpeg
  sqlite3 libmicrohttpd)
pkg_check_modules(TESSERACT REQUIRED tesseract) # its header; the library is loaded when first needed
find_library(DNNL_LIBRARY dnnl REQUIRED)
find_path(DNNL_INCLUDE dnnl.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_program(PROTOC_C NAMES protoc-c protoc REQUIRED)
find_file(ONNX_PROTO onnx.proto PATH_SUFFIXES onnx REQUIRED)

set(GENERATED ${CMAKE_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${GENERATED})
cmake_path(GET ONNX_PROTO PARENT_PATH ONNX_PROTO_DIR)
add_custom_command(OUTPUT ${GENERATED}/onnx.pb-c.c ${GENERATED}/onnx.pb-c.h
  COMMAND ${PROTOC_C} --c_out=${GENERATED} -I${ONNX_PROTO_DIR} ${ONNX_PROTO}
  DEPENDS ${ONNX_PROTO})

# The library's internals, which the tests and benchmarks link directly.
file(GLOB_RECURSE SOURCES CONFIGURE_DEPENDS src/*.c)
add_library(reelmap_objects OBJECT ${SOURCES} ${GENERATED}/onnx.pb-c.c)
target_include_directories(reelmap_objects PUBLIC include src)
target_include_directories(reelmap_objects SYSTEM PUBLIC ${GENERATED} ${DNNL_INCLUDE} ${TESSERACT_INCLUDE_DIRS})
target_link_libraries(reelmap_objects PUBLIC
  PkgConfig::DEPS PkgConfig::GLIB PkgConfig::JANSSON OpenMP::OpenMP_C ${DNNL_LIBRARY} ${CSV_LIBRARY} ${CMAKE_DL_LIBS} m)
target_compile_definitions(reelmap_objects PRIVATE
  RM_VERSION="${PROJECT_VERSION}" RM_SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

# Each source depends on the files that it builds in.
foreach(source ${SOURCES})
  file(STRINGS ${source} embedded REGEX "^RM_EMBED")
  list(TRANSFORM embedded REPLACE ".*\"(.*)\".*" "${PROJECT_SOURCE_DIR}/\\1")
  set_source_files_properties(${source} PROPERTIES OBJECT_DEPENDS "${embedded}")
endforeach()

add_library(reelmap SHARED)
target_link_libraries(reelmap PRIVATE $<BUILD_INTERFACE:reelmap_objects>)
target_include_directories(reelmap PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_options(reelmap PRIVATE -Wl,--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
set_target_properties(reelmap PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

file(GLOB CLI_SOURCES CONFIGURE_DEPENDS cli/*.c)
add_executable(cli ${CLI_SOURCES})
target_link_libraries(cli PRIVATE reelmap PkgConfig::GLIB PkgConfig::JANSSON)
set_target_properties(cli PROPERTIES OUTPUT_NAME reelmap)

include(cmake/install.cmake)

# Without cmocka there are no targets for tests or benchmarks.
pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(CMOCKA_FOUND AND NOT SKBUILD)
  enable_testing()
  add_subdirectory(tests)
  add_executable(api EXCLUDE_FROM_ALL bench/api.c)
  target_link_libraries(api PRIVATE reelmap PkgConfig::GLIB)
  foreach(name network bic steering)
    add_executable(${name} EXCLUDE_FROM_ALL bench/${name}.c)
    target_link_libraries(${name} PRIVATE test_support)
  endforeach()
endif()
