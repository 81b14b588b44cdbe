# Built in every test build, so that it keeps compiling; linked only with libFuzzer.
if(NOT TI_FUZZ)
    add_library(fuzz_parser OBJECT fuzz_parser.cpp)
    target_link_libraries(fuzz_parser PRIVATE ti_core)
    target_compile_definitions(fuzz_parser PRIVATE TI_FUZZED="npy")
    return()
endif()

# Only the parsers are instrumented, which builds in a minute and keeps the fuzzer's attention on them.
set(parsers io/npy io/pickle io/pickle_tensors io/torch io/zip io/safetensors io/onnx io/entry io/json_text
    io/input_file io/output_file io/mapping base/text tensor/bytes tensor/dtype tensor/elements tensor/tensor
    tensor/widen_kernel)
list(TRANSFORM parsers REPLACE ".+" "${PROJECT_SOURCE_DIR}/core/\\0.cpp")
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
add_library(fuzzed_parsers STATIC ${parsers})
target_include_directories(fuzzed_parsers PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(fuzzed_parsers PUBLIC fmt::fmt hwy::hwy z imported::deflate)
foreach(parser npy pickle safetensors onnx)
    add_executable(fuzz_${parser} fuzz_parser.cpp)
    target_compile_definitions(fuzz_${parser} PRIVATE TI_FUZZED="${parser}")
    target_link_libraries(fuzz_${parser} PRIVATE fuzzed_parsers)
    target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endforeach()
