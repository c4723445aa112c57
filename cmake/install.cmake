# What `cmake --install` and `cpack` deliver.
if(SKBUILD) # the Python package takes the library alone
  set_target_properties(cli PROPERTIES EXCLUDE_FROM_ALL ON)
  set_target_properties(reelmap PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  set_property(TARGET reelmap PROPERTY VERSION)
  set_property(TARGET reelmap PROPERTY SOVERSION)
  install(TARGETS reelmap DESTINATION reelmap)
  return()
endif()

file(RELATIVE_PATH LIBRARY_FROM_PROGRAM ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(NOT CMAKE_INSTALL_PREFIX STREQUAL "/usr")
  set_target_properties(cli PROPERTIES INSTALL_RPATH "$ORIGIN/${LIBRARY_FROM_PROGRAM}")
endif()
set_target_properties(cli reelmap PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS reelmap EXPORT reelmap)
install(TARGETS cli)
install(DIRECTORY include/reelmap TYPE INCLUDE)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(reelmap-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT reelmap NAMESPACE reelmap:: FILE reelmap-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/reelmap)
install(FILES ${CMAKE_BINARY_DIR}/reelmap-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/reelmap)

file(RELATIVE_PATH HEADERS_FROM_PKGCONFIG ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/reelmap.pc.in reelmap.pc @ONLY)
install(FILES ${CMAKE_BINARY_DIR}/reelmap.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

add_custom_command(OUTPUT reelmap.1.gz
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/man-page $<TARGET_FILE:cli> reelmap.1
  DEPENDS cli scripts/man-page)
add_custom_target(manual ALL DEPENDS reelmap.1.gz)
install(FILES ${CMAKE_BINARY_DIR}/reelmap.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The library holds its own copy of the models. These are for `train --from`, and for other runtimes.
install(DIRECTORY models DESTINATION ${CMAKE_INSTALL_DATADIR}/reelmap
  FILES_MATCHING PATTERN *.onnx PATTERN *.json PATTERN *.md PATTERN sources.tsv)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Reelmap project")
set(CPACK_PACKAGE_DESCRIPTION "A command line and a C library, with their models. They run offline.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION video)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libtesseract5, tesseract-ocr-eng, fonts-dejavu-core") # none of them is linked
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-liberation2, fonts-open-sans, fonts-roboto-unhinted")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libreoffice-impress)
include(CPack)
