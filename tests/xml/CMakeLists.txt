find_package(LibXml2 REQUIRED)
find_package(Threads REQUIRED)
etwkit_add_tests(LIBRARIES LibXml2::LibXml2 Threads::Threads)
