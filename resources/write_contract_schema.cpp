// Writes contract.schema.json from the table of rules: cmake --build build --target schema

#include "core/rules/file/contract_file.hpp"

#include <fstream>

int main(int argc, char** argv) {
    if (argc != 2)
        return 2;
    return std::ofstream(argv[1]) << ti::contractSchema() << std::flush ? 0 : 1;
}
