merel_test(c_tests THREADED SOURCES interface_test.cpp LINKS merel_c)
