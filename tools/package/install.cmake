# What `cmake --install` and CPack install: the components `program` and `libraries`.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(${CMAKE_CURRENT_LIST_DIR}/headers.cmake)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/merel)
if(NOT MEREL_DEPENDENCIES)
    foreach(name IN LISTS merel_public_libraries)
        install(TARGETS merel_${name} EXPORT merel
            ARCHIVE COMPONENT libraries
            INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/merel)
    endforeach()
    merel_install_headers(${CMAKE_INSTALL_INCLUDEDIR}/merel)
    install(FILES tools/cmake/c_libraries.cmake DESTINATION ${config_folder} COMPONENT libraries)
endif()
if(MEREL_BUILD_C)
    install(TARGETS merel_c merel_c_static EXPORT merel
        LIBRARY COMPONENT libraries
        ARCHIVE COMPONENT libraries
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(FILES protocol/bindings/c/merel.h TYPE INCLUDE COMPONENT libraries)
    install(FILES ${merel_BINARY_DIR}/merel.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT libraries)
    if(MEREL_BUILD_TOOLS)
        add_dependencies(merel merel_c merel_c_static) # so that building the program is enough for an install
    endif()
endif()
install(EXPORT merel NAMESPACE merel:: FILE merelTargets.cmake DESTINATION ${config_folder} COMPONENT libraries)
write_basic_package_version_file(merelConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/merelConfig.cmake ${merel_BINARY_DIR}/merelConfigVersion.cmake
    DESTINATION ${config_folder} COMPONENT libraries)
install(FILES LICENSE TYPE DOC COMPONENT libraries)

if(MEREL_BUILD_TOOLS)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
    install(TARGETS merel)
    install(FILES LICENSE README.md TYPE DOC)
    install(FILES LICENSE TYPE DOC RENAME copyright) # where Debian looks
    install(DIRECTORY docs TYPE DOC)

    # Written while installing, so that building the program alone, as tools/run does, is enough.
    set(described ${merel_BINARY_DIR}/described)
    file(MAKE_DIRECTORY ${described})
    foreach(kind man bash zsh fish)
        # An earlier install may have left the file to root.
        install(CODE "file(REMOVE \"${described}/${kind}\")
            execute_process(COMMAND \"$<TARGET_FILE:merel>\" --describe ${kind} OUTPUT_FILE \"${described}/${kind}\"
                COMMAND_ERROR_IS_FATAL ANY)")
    endforeach()
    install(FILES ${described}/man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME merel.1)
    install(FILES ${described}/bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME merel)
    install(FILES ${described}/fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d RENAME merel.fish)
    # Debian's zsh looks in site-functions under /usr/local, but in vendor-completions under /usr.
    install(FILES ${described}/zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _merel)
    install(FILES ${described}/zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _merel)
endif()

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_PACKAGE_VENDOR "The Merel project")
    set(CPACK_PACKAGE_CONTACT "The Merel project")
    set(CPACK_PACKAGE_DESCRIPTION "It speaks a UCI-style protocol, plays in the terminal, analyses games and runs matches.")
    set(CPACK_PACKAGE_FILE_NAME merel-${merel_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_RESOURCE_FILE_LICENSE ${merel_SOURCE_DIR}/LICENSE)
    set(CPACK_STRIP_FILES ON)
    set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
    set(CPACK_DEBIAN_PACKAGE_SECTION games)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost-dev, libfmt-dev, libxxhash-dev, libzstd-dev")
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/[.]git(/|$)" "/build(-[a-z]+)?/")
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
