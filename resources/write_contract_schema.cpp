// Writes contract.schema.json from the table of rules: cmake --build build --target schema

#include "core/inspector/inspector.hpp"
#include "core/rules/file/contract_file.hpp"

int main(int argc, char** argv) {
    if (argc != 2)
        return 2;
    ti::Inspector().save(argv[1], {}, ti::contractSchema);
}
