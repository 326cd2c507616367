# Each platform/ folder has one subfolder for each family of systems.
set(merel_system posix)
if(WIN32)
    set(merel_system windows)
endif()

# Gives a target the project's language level, include root, warnings and sanitizers.
function(merel_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES MEREL_OWN ON)
    # Another project finds the headers of release 1.0 before the source tree. Merel's own targets do not find them.
    target_include_directories(${target} INTERFACE
        $<BUILD_INTERFACE:$<$<NOT:$<BOOL:$<TARGET_PROPERTY:MEREL_OWN>>>:${merel_BINARY_DIR}/compat>>)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${merel_SOURCE_DIR}>)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm)")
        # As on the other platforms, so that text is compared and sorted alike.
        target_compile_options(${target} PRIVATE -fsigned-char)
    endif()
    if(WIN32)
        target_compile_definitions(${target} PUBLIC _WIN32_WINNT=0x0A00 BOOST_SYSTEM_USE_UTF8 PRIVATE WIN32_LEAN_AND_MEAN)
        # GCC spills AVX registers as if Windows's stack were aligned for them (GCC bug 54412).
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move> -Wa,-mbig-obj)
    endif()
    if(MEREL_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 reports overlap inside std::string's own operator+ (GCC bug 105329).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    if(MEREL_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${MEREL_SANITIZE} -fno-sanitize-recover=all)
        target_link_options(${target} PUBLIC -fsanitize=${MEREL_SANITIZE})
    endif()
    if(MEREL_SANITIZE MATCHES "thread" AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        # Boost.Asio has fences, which ThreadSanitizer does not model. Its locks order the same accesses.
        target_compile_options(${target} PRIVATE -Wno-tsan)
    endif()
    # A precompiled header fits only the code generation that it was made for, and these targets have their own.
    if(MEREL_PRECOMPILE AND NOT target MATCHES "^merel_(precompiled|core|engine|training)$")
        target_precompile_headers(${target} REUSE_FROM merel_precompiled)
    endif()
endfunction()

# merel_library(<name> SOURCES <file>... [LINKS <target>...])
function(merel_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    add_library(${name} STATIC ${arg_SOURCES})
    merel_configure(${name})
    target_link_libraries(${name} PUBLIC ${arg_LINKS})
endfunction()

# merel_executable(<name> SOURCES <file>... [LINKS <target>...])
function(merel_executable name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINKS")
    add_executable(${name} ${arg_SOURCES})
    merel_configure(${name})
    target_link_libraries(${name} PRIVATE ${arg_LINKS})
endfunction()
