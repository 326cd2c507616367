merel_library(merel_play
    SOURCES
        board_view.cpp
        canvas.cpp
        controller.cpp
        full_screen.cpp
        menu.cpp
        phrases.cpp
        plain.cpp
        play.cpp
        play_session.cpp
        quiz.cpp
        saved_game.cpp
        terminal/${merel_system}.cpp
    LINKS merel_cli)
# The system's header defines common words as macros, which must not reach the other files of a unity build.
set_source_files_properties(terminal/${merel_system}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(WIN32)
    return()
endif()

set(CURSES_NEED_NCURSES ON)
set(CURSES_NEED_WIDE ON)
find_package(Curses REQUIRED)
target_include_directories(merel_play SYSTEM PRIVATE ${CURSES_INCLUDE_DIRS})
# The forms library comes with curses, and would be loaded at every start for nothing.
list(FILTER CURSES_LIBRARIES EXCLUDE REGEX "libform")
target_link_libraries(merel_play PRIVATE ${CURSES_LIBRARIES})
