merel_library(merel_accuracy SOURCES accuracy.cpp attempts.cpp suite.cpp LINKS merel_match_players)
