merel_library(merel_accuracy SOURCES accuracy.cpp suite.cpp LINKS merel_players)
