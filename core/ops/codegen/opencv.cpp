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

std::string onInterleaved(std::string_view statements) {
    return fmt::format(
        "{{\n    cv::Mat pixels = x.reshape(3, {{1, int(x.total()) * x.channels() / 3}});  // The same memory.\n"
        "    {}\n}}",
        joined(split(statements, "\n"), "\n    "));
}

std::string withScaling(const Scaling& scaling, int axis, std::string_view onPixels, std::string_view ofPlane) {
    const auto scalarOf = [](const Triple& values) {
        return fmt::format("({}, {}, {})", literalOf(values[0]), literalOf(values[1]), literalOf(values[2]));
    };
    if (axis == -1)
        return "x.convertTo(x, CV_32F);\n" +
               onInterleaved(fmt::format("const cv::Scalar mean{}, deviation{};\n{}", scalarOf(scaling.mean),
                                         scalarOf(scaling.deviation), onPixels));
    return fmt::format("x.convertTo(x, CV_32F);\n{{\n    const double {}, {};\n    const int area = x.step1({});\n"
                       "    for (size_t n = 0; n < x.total() / area; ++n) {{\n"
                       "        cv::Mat plane(1, area, CV_32F, x.ptr<float>() + n * area);\n"
                       "        plane = {};\n    }}\n}}",
                       arrayOf("mean", scaling.mean), arrayOf("deviation", scaling.deviation), axisOf(axis), ofPlane);
}

std::string onItems(const std::string& body, const std::vector<Index>& items) {
    return fmt::format(
        "for (const int item : {{{}}}) {{\n    std::vector<cv::Range> r(x.dims, cv::Range::all());\n"
        "    r[0] = {{item, item + 1}};\n    cv::Mat slot = x(r);\n    cv::Mat x = slot.clone();\n    {}\n"
        "    x.convertTo(slot, slot.type());\n}}",
        fmt::join(items, ", "), joined(split(body, "\n"), "\n    "));
}

} // namespace ti::opencv
