# Only the readers report their coverage, so that one build serves both the tests and the fuzzers.
file(GLOB READERS
  ${PROJECT_SOURCE_DIR}/src/output/*.c ${PROJECT_SOURCE_DIR}/src/library/*.c ${PROJECT_SOURCE_DIR}/src/nn/onnx*.c)
foreach(name base/clock base/files media/transcript media/captions media/cues media/rttm media/table nn/graph nn/net
    nn/safetensors meeting/lists meeting/gestures meeting/labelled meeting/speakers meeting/talk meeting/room/room
    meeting/models/file meeting/models/model train/truth logos/labels logos/sets slides/sets api/handle)
  list(APPEND READERS ${PROJECT_SOURCE_DIR}/src/${name}.c)
endforeach()
set_source_files_properties(${READERS} TARGET_DIRECTORY reelmap_objects PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)

add_executable(fuzz EXCLUDE_FROM_ALL fuzz.c)
target_link_libraries(fuzz PRIVATE test_support)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
