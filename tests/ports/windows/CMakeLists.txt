merel_test(windows_tests RUNS_MEREL SOURCES console_test.cpp program_test.cpp LINKS merel_client ws2_32)
