merel_library(merel_training
    SOURCES
        assessment.cpp
        book_writer.cpp
        built_in_tables.cpp
        calibration.cpp
        critical.cpp
        dataset.cpp
        lesson.cpp
        playout.cpp
        retrieval_writer.cpp
        self_play.cpp
        syllabus.cpp
        tuner.cpp
    LINKS merel_learning merel_protocol)
target_compile_options(merel_training PRIVATE -ffp-contract=off)
merel_executable(merel-train SOURCES main.cpp LINKS merel_cli merel_training)
set_target_properties(merel-train PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${merel_BINARY_DIR})
