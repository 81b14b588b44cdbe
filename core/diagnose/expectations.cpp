#include "core/diagnose/expectations.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace ti {
namespace {

std::vector<std::string> shapeWords(std::string_view text) {
    return split(text, ",x()[] ");
}

std::string spellShape(std::string_view text) {
    std::vector<std::string> sizes = shapeWords(text);
    for (std::string& size : sizes) {
        if (size == "-1" || size == "None")
            size = "*";
        if (size != "*" && parseInteger(size).value_or(-1) < 0)
            reject("the shape '{}' is not a list of sizes such as 1,3,224,224, with * for any size", printable(text));
    }
    return "(" + joined(sizes) + (sizes.size() == 1 ? ",)" : ")");
}

std::string spellRank(std::string_view text) {
    const Index rank = parseInteger(text).value_or(-1);
    if (rank < 0)
        reject("the rank '{}' is not a whole number", printable(text));
    return std::to_string(rank);
}

std::string spellBackend(std::string_view text) {
    for (const Backend backend : {Backend::NumPy, Backend::Torch, Backend::Jax})
        if (nameOf(backend) == lowered(text))
            return lowered(text);
    reject("unknown backend '{}'; use numpy, torch or jax", printable(text));
}

bool shapeMatches(std::string_view expected, const Shape& shape) {
    return std::ranges::equal(shapeWords(expected), shape, [](const std::string& word, Index size) {
        return word == "*" || parseInteger(word) == size;
    });
}

std::string recipeText(const Inspection& inspection) {
    const auto& fit = inspection.recipe();
    return !fit ? "none" : fit->hypothesis.isHealthy() ? fit->recipe().name : fit->recipe().name + " applied wrongly";
}

struct Key {
    std::string_view name;
    std::string (*spell)(std::string_view);
    std::string (*actual)(const Inspection&);
};

using Text = std::string;

constexpr std::array kKeys{
    Key{"layout", [](std::string_view text) { return Text(nameOf(parseLayout(text))); },
        [](const Inspection& it) { return Text(it.layout.name()); }},
    Key{"range", [](std::string_view text) { return Text(nameOf(parseRange(text))); },
        [](const Inspection& it) { return Text(nameOf(it.range)); }},
    Key{"dtype", [](std::string_view text) { return Text(nameOf(parseDType(text))); },
        [](const Inspection& it) { return Text(nameOf(it.tensor.dtype())); }},
    Key{"shape", spellShape, [](const Inspection& it) { return shapeText(it.tensor.shape); }},
    Key{"rank", spellRank, [](const Inspection& it) { return std::to_string(it.tensor.rank()); }},
    Key{"backend", spellBackend, [](const Inspection& it) { return Text(nameOf(it.tensor.backend)); }},
    Key{"device", [](std::string_view text) { return printable(lowered(text)); },
        [](const Inspection& it) { return it.tensor.device.value_or("unknown"); }},
    Key{"recipe",
        [](std::string_view text) { return lowered(text) == "custom" ? Text("custom") : recipeNamed(text).name; },
        recipeText},
    Key{"order", [](std::string_view text) { return Text(nameOf(parseOrder(text))); },
        [](const Inspection& it) { return Text(nameOf(it.order.value)); }},
};

const Key& keyNamed(std::string_view name) {
    const auto* found = std::ranges::find(kKeys, name, &Key::name);
    if (found != kKeys.end())
        return *found;
    std::vector<std::string> names;
    for (const Key& key : kKeys)
        names.emplace_back(key.name);
    reject("cannot expect '{}'; the keys are {}", printable(name), listed(names));
}

bool holds(const Expectation& expectation, const std::string& actual, const Inspection& inspection) {
    const auto& [key, value] = expectation;
    const auto& fit = inspection.recipe();
    if (key == "shape")
        return shapeMatches(value, inspection.tensor.shape);
    if (key == "device")
        return deviceMatches(value, actual);
    // Weak colour evidence contradicts nothing, and the report's own risk says that the order is open.
    if (key == "order" && actual == "unknown")
        return true;
    return value == actual || (key == "recipe" && fit && fit->hypothesis.isHealthy() && fit->rival == value);
}

std::string noteOn(const Expectation& expectation, const Inspection& inspection) {
    const auto& fit = inspection.recipe();
    if (expectation == Expectation{"range", "standardized"} && fit && fit->hypothesis.isHealthy() &&
        fit->recipe().standardizes())
        return fmt::format("the values do follow the {} recipe; the picture's own brightness or contrast puts them "
                           "outside the coarse range rule",
                           fit->recipe().name);
    if (expectation.key == "device" && !inspection.tensor.device)
        return "the file does not record a device";
    if (expectation.key == "order" && inspection.order.basis == Basis::Inferred)
        return "judged from the colours, so likely but not certain";
    return "";
}

} // namespace

Expectation Expectation::parse(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos)
        reject("an expectation is KEY=VALUE, such as layout=NCHW, not '{}'", printable(text));
    const Key& key = keyNamed(lowered(trimmed(text.substr(0, equals))));
    return {std::string(key.name), key.spell(trimmed(text.substr(equals + 1)))};
}

std::vector<Mismatch> checkExpectations(const Inspection& inspection) {
    std::vector<Mismatch> mismatches;
    for (const Expectation& expectation : inspection.options.expectations) {
        const std::string actual = keyNamed(expectation.key).actual(inspection);
        if (!holds(expectation, actual, inspection))
            mismatches.push_back({expectation.key, expectation.value, actual, noteOn(expectation, inspection)});
    }
    return mismatches;
}

bool deviceMatches(std::string_view expected, std::string_view actual) {
    const auto canonical = [](std::string_view name) {
        const std::string device = lowered(name);
        return device.starts_with("gpu") ? "cuda" + device.substr(3) : device;
    };
    const std::string wanted = canonical(expected);
    const std::string found = canonical(actual);
    return found == wanted || found.starts_with(wanted + ":");
}

} // namespace ti
