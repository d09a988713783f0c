// Runs every test, or those whose names contain the argument.

#include "test.hpp"

#include <iostream>

int main(int argc, char **argv) {
    int passed = 0, failed = 0;
    for (const auto &[name, test] : tests()) {
        if (argc > 1 && name.find(argv[1]) == name.npos) continue;
        try {
            test();
            passed++;
        } catch (const std::exception &failure) {
            std::cout << "FAILED " << name << ": " << failure.what() << std::endl;
            failed++;
        }
    }
    std::cout << passed << " passed, " << failed << " failed\n";
    return failed > 0 || passed == 0;
}
