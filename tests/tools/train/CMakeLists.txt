merel_test(train_tests SOURCES training_test.cpp LINKS merel_training)
