file(GLOB SUPPORT CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${SUPPORT})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC reelmap_objects PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC RM_PROGRAM="$<TARGET_FILE:cli>")
add_dependencies(test_support cli)

# tests/media/test_still.c becomes the program and the test media_still.
add_custom_target(tests)
file(GLOB_RECURSE TESTS CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(source ${TESTS})
  string(REGEX REPLACE "/test_(.*)\\.c" "_\\1" name ${source})
  add_executable(${name} EXCLUDE_FROM_ALL ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(tests ${name})
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(probe EXCLUDE_FROM_ALL peers/probe.c)
target_link_libraries(probe PRIVATE test_support)
add_executable(sequence EXCLUDE_FROM_ALL peers/sequence.c)
target_link_libraries(sequence PRIVATE test_support)

# The slowest start first.
set_tests_properties(cli_logo_models PROPERTIES COST 100)
set_tests_properties(cli_faults cli_rooms cli_learn PROPERTIES COST 50)

# Without VNNI, 8-bit sums can saturate.
add_test(NAME nn_net_avx2 COMMAND nn_net)
set_tests_properties(nn_net_avx2 PROPERTIES ENVIRONMENT ONEDNN_MAX_CPU_ISA=AVX2)

# The program as it runs on a processor with no AVX2.
add_executable(plain EXCLUDE_FROM_ALL ${CLI_SOURCES} plain.c)
target_link_libraries(plain PRIVATE reelmap_objects)
target_link_options(plain PRIVATE -Wl,--wrap=__cpu_indicator_init)
target_compile_definitions(cli_plain PRIVATE RM_PLAIN_PROGRAM="$<TARGET_FILE:plain>")
add_dependencies(cli_plain plain)

target_compile_definitions(cli_install PRIVATE RM_BUILD="${CMAKE_BINARY_DIR}" RM_CMAKE="${CMAKE_COMMAND}")
add_dependencies(cli_install manual)

if(REELMAP_SANITIZE)
  get_property(all_tests DIRECTORY PROPERTY TESTS)
  # GLib's own allocator would hide its memory from the sanitizers.
  set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT G_SLICE=always-malloc
    LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/sanitize/leaks.txt:print_suppressions=0:exitcode=99
    UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1)
  set_tests_properties(cli_install cli_plain PROPERTIES DISABLED ON) # they are about the usual build
endif()
if(REELMAP_SANITIZE STREQUAL "thread")
  # Archer does for OpenMP what glib_threads.c does for GLib.
  cmake_path(GET OpenMP_omp_LIBRARY PARENT_PATH OPENMP_DIR)
  set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT OMP_TOOL_LIBRARIES=${OPENMP_DIR}/libarcher.so)
  target_sources(reelmap_objects PRIVATE sanitize/glib_threads.c)
  target_link_options(reelmap_objects INTERFACE -Wl,--allow-shlib-undefined) # ld wraps their calls too, in name
  foreach(name g_mutex_lock g_mutex_unlock g_cond_wait g_cond_wait_until g_once_impl g_once_init_enter g_once_init_leave
      g_async_queue_push g_async_queue_push_front g_async_queue_pop g_async_queue_try_pop g_async_queue_timeout_pop
      g_thread_pool_new g_thread_pool_push g_thread_pool_free)
    target_link_options(reelmap_objects INTERFACE -Wl,--wrap=${name})
  endforeach()
elseif(REELMAP_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "Clang")
  add_subdirectory(fuzz)
endif()
