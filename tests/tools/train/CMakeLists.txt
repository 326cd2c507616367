merel_test(train_tests SOURCES book_writer_test.cpp training_test.cpp tuner_test.cpp LINKS merel_training)
