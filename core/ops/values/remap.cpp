#include "core/ops/values/remap.hpp"

#include "core/base/strings.hpp"

#include <fmt/core.h>

namespace ti::op {

std::string Remap::description() {
    return "map the ids";
}

double Remap::map(Index /*channel*/, double value) const {
    const auto found = std::abs(value) < 0x1p53 ? table.find(static_cast<Index>(value)) : table.end();
    return found == table.end() ? value : static_cast<double>(found->second);
}

DType Remap::resultType(DType /*input*/) {
    return DType::Int64;
}

std::string Remap::python(const Python& language) const {
    std::vector<std::string> pairs;
    for (const auto& [was, now] : table)
        pairs.push_back(fmt::format("{}: {}", was, now));
    return fmt::format("x = old = {}\nfor was, now in {{{}}}.items():\n    x = {}.where(old == was, now, x)",
                       language.converted(language.isJax() ? DType::Int32 : DType::Int64), joined(pairs),
                       language.module());
}

std::string Remap::openCv() const {
    std::string cases;
    for (const auto& [was, now] : table)
        cases += fmt::format("    case {}: v = {}; break;\n", was, now);
    return "x.convertTo(x, CV_32S);\nx.forEach<int>([](int& v, const int*) {\n    switch (v) {\n" + cases +
           "    }\n});";
}

} // namespace ti::op
