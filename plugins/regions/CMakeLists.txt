# The timeline's page, style and script become arrays in one generated C file.
set(arrays "")
foreach(kind html css js)
    set(file ${CMAKE_CURRENT_SOURCE_DIR}/page/timeline.${kind})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    string(APPEND arrays "const char roi_page_${kind}[] = {${bytes} 0};\n")
endforeach()
file(CONFIGURE OUTPUT page.c CONTENT "#include \"regions/page/page.h\"\n\n@arrays@" @ONLY)

etwkit_add_plugin(regions SOURCES ${CMAKE_CURRENT_BINARY_DIR}/page.c)
