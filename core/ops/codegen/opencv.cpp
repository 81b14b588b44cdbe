#include "core/ops/codegen/opencv.hpp"

#include "core/base/strings.hpp"

#include <fmt/format.h>

namespace ti::opencv {

std::string_view depthOf(DType dtype) {
    switch (dtype) {
    case DType::Bool:
    case DType::UInt8: return "CV_8U";
    case DType::Int8: return "CV_8S";
    case DType::UInt16: return "CV_16U";
    case DType::Int16: return "CV_16S";
    case DType::Float16: return "CV_16F";
    case DType::Float64: return "CV_64F";
    default: return isFloat(dtype) ? "CV_32F" : "CV_32S";
    }
}

std::string axisOf(int axis) {
    return axis < 0 ? fmt::format("x.dims - {}", -axis) : std::to_string(axis);
}

std::string arrayOf(std::string_view name, const Triple& values) {
    return fmt::format("{}[] = {{{}, {}, {}}}", name, literalOf(values[0]), literalOf(values[1]), literalOf(values[2]));
}

std::string listOf(const Shape& numbers) {
    return fmt::format("{{{}}}", fmt::join(numbers, ", "));
}

std::string perChannel(const std::string& constants, std::string_view formula, int axis, Index channels) {
    return fmt::format("x.convertTo(x, CV_32F);\nx.forEach<float>([axis = {}](float& v, const int* at) {{\n"
                       "    const double {};\n    const int c = std::min(at[axis], {});\n    v = float({});\n}});",
                       axisOf(axis), constants, channels - 1, formula);
}

std::string gather(int axis, const std::string& constants, std::string_view source) {
    return fmt::format("{{\n    const int axis = {}{};\n    const cv::Mat old = x.clone();\n"
                       "    std::vector<cv::Range> from(x.dims, cv::Range::all()), to = from;\n"
                       "    for (int i = 0; i < x.size[axis]; ++i) {{\n        const int j = {};\n"
                       "        from[axis] = {{j, j + 1}};\n        to[axis] = {{i, i + 1}};\n"
                       "        old(from).copyTo(x(to));\n    }}\n}}",
                       axisOf(axis), constants, source);
}

std::string onItems(const std::string& body, const std::vector<Index>& items) {
    return fmt::format(
        "for (const int item : {{{}}}) {{\n    std::vector<cv::Range> r(x.dims, cv::Range::all());\n"
        "    r[0] = {{item, item + 1}};\n    cv::Mat slot = x(r);\n    cv::Mat x = slot.clone();\n    {}\n"
        "    x.convertTo(slot, slot.type());\n}}",
        fmt::join(items, ", "), joined(split(body, "\n"), "\n    "));
}

} // namespace ti::opencv
