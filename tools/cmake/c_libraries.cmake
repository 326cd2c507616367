# merel::zstd and merel::xxhash, as the system has them. Not every system's come with a CMake package.
# The installed package includes this file too.
foreach(name zstd xxhash)
    if(NOT TARGET merel::${name})
        find_path(MEREL_${name}_HEADERS ${name}.h REQUIRED)
        find_library(MEREL_${name}_LIBRARY ${name} REQUIRED)
        add_library(merel::${name} UNKNOWN IMPORTED)
        set_target_properties(merel::${name} PROPERTIES
            IMPORTED_LOCATION ${MEREL_${name}_LIBRARY} INTERFACE_INCLUDE_DIRECTORIES ${MEREL_${name}_HEADERS})
    endif()
endforeach()
