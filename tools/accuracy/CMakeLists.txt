merel_library(merel_accuracy SOURCES accuracy.cpp examination.cpp suite.cpp LINKS merel_match)
