merel_library(merel_probe SOURCES answer_text.cpp command.cpp question.cpp sample.cpp LINKS merel_cli merel_explain)
