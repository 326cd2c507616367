include(CMakeFindDependencyMacro)
find_dependency(Threads)
# Built with MEREL_DEPENDENCIES, the C libraries are all that is installed, and they need no others.
if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/c_libraries.cmake")
    find_dependency(Boost 1.74)
    find_dependency(fmt)
    include("${CMAKE_CURRENT_LIST_DIR}/c_libraries.cmake")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/merelTargets.cmake")
