#include "app/native/request.hpp"

#include "core/base/error.hpp"
#include "core/platform/mapping.hpp"

#include <bit>

namespace ti::native {
namespace {

using nlohmann::json;

template <class Number>
Number nonNegativeAt(const json& options, const char* name, Number usual) {
    const Number number = options.value(name, usual);
    if (number < 0)
        reject("{} must be a number of 0 or more", name);
    return number;
}

LiveArray liveArrayOf(const json& array) {
    return {.name = array.at("name"),
            .encoding = {parseDType(array.at("dtype").get<std::string>()), array.at("swapped")},
            .shape = array.at("shape"),
            .strides = array.at("strides"),
            .first = std::bit_cast<const std::byte*>(array.at("address").get<std::uintptr_t>())};
}

} // namespace

cli::Arguments argumentsOf(const json& request) {
    using cli::Arguments;
    const json options = request.value("options", json::object());
    Arguments arguments{.json = true};
    const std::map<std::string, Arguments::Word Arguments::*> words{
        {"key", &Arguments::key},       {"key_b", &Arguments::keyB}, {"order", &Arguments::order},
        {"target", &Arguments::target}, {"mean", &Arguments::mean},  {"std", &Arguments::deviation},
        {"kind", &Arguments::kind},     {"axes", &Arguments::axes},  {"box_format", &Arguments::boxFormat},
        {"dtype", &Arguments::dtype},   {"shape", &Arguments::shape}};
    for (const auto& [name, word] : words)
        if (options.contains(name))
            arguments.*word = options[name].get<std::string>();
    if (arguments.mean.has_value() != arguments.deviation.has_value())
        reject("give both mean and std, or neither");
    arguments.python = request.value("python", "");
    arguments.expectations = options.value("expect", std::vector<std::string>{});
    arguments.ignored = options.value("ignore", std::vector<std::string>{});
    arguments.offset = nonNegativeAt<Index>(options, "offset", 0);
    arguments.rowStride = nonNegativeAt<Index>(options, "row_stride", 0);
    arguments.planeHeight = nonNegativeAt<Index>(options, "plane_height", 0);
    arguments.fullRange = options.value("full_range", false);
    arguments.bigEndian = options.value("big_endian", false);
    arguments.tolerance.absolute = nonNegativeAt(options, "atol", arguments.tolerance.absolute);
    arguments.tolerance.relative = nonNegativeAt(options, "rtol", arguments.tolerance.relative);
    if (request.contains("class_names"))
        arguments.classNames = Inspector::openClassNames(configOf(request["class_names"]));
    if (request.contains("against"))
        arguments.givenContract =
            std::make_shared<const Contract>(Inspector::openContract(configOf(request["against"])));
    return arguments;
}

KeptInput configOf(const json& config) {
    if (const std::optional<Path> file = fileOf(config))
        return KeptInput(*file);
    return {pathOf(config.at("name").get<std::string>()), Bytes::owning(config.at("text").get<std::string>())};
}

Path pathIn(const json& object) {
    const std::vector<std::uint8_t> bytes = object.at("path");
    return pathOf(std::string(bytes.begin(), bytes.end()));
}

std::optional<Path> fileOf(const json& input) {
    if (!input.contains("path"))
        return std::nullopt;
    // A file may be larger than the memory, so it is mapped. Only then is the signal handler for mappings installed.
    Mapping::enable();
    return pathIn(input);
}

Input inputOf(const json& input, const Inspector& inspector, const OpenOptions& options) {
    if (const std::optional<Path> file = fileOf(input))
        return inspector.openInput(KeptInput(*file, inspector.control()), options);
    LiveArrays live{.metadata = input.at("metadata").dump()};
    for (const json& array : input.at("arrays"))
        live.arrays.push_back(liveArrayOf(array));
    return Inspector::openInput(live, input.at("name"), options);
}

SourcePtr sourceOf(const json& input, const Inspector& inspector, OpenOptions options) {
    options.namesEntry = true;
    return tensorsIn(inputOf(input, inspector, options));
}

} // namespace ti::native
