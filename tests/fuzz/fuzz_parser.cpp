// One libFuzzer target for each parser written here; CMake names it in TI_FUZZED. See docs/development.md.

#include "tests/fuzz/parsers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    ti::test::exercise(TI_FUZZED, ti::Bytes::owning(std::vector(data, data + size)));
    return 0;
}
