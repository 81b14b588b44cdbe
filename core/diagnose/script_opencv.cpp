#include "core/diagnose/script.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

namespace ti {
namespace {

constexpr std::string_view kShape = "std::vector<int>(x.size.p, x.size.p + x.dims)";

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

/// Spells each step as C++. OpenCV has few functions for blobs of any rank, so most steps are a loop or a gather.
struct OpenCvWriter {
    std::string operator()(const step::Comment& comment) const { return "// " + comment.text; }
    std::string operator()(const step::Cast& cast) const {
        return fmt::format("x.convertTo(x, {});", depthOf(cast.dtype));
    }
    std::string operator()(const step::Multiply& multiply) const {
        return fmt::format("x.convertTo(x, -1, {});", literalOf(multiply.factor));
    }

    std::string operator()(const step::Normalize& normalize) const {
        const auto& [mean, deviation] = normalize.scaling;
        if (normalize.scaling.isUniform())
            return fmt::format("x.convertTo(x, CV_32F, 1.0 / {0}, -1.0 * {1} / {0});", literalOf(deviation[0]),
                               literalOf(mean[0]));
        return perChannel(arrayOf("mean", mean) + ", " + arrayOf("deviation", deviation),
                          "(v - mean[c]) / deviation[c]", normalize.axis);
    }

    std::string operator()(const step::Denormalize& denormalize) const {
        const auto& [mean, deviation] = denormalize.scaling;
        if (denormalize.scaling.isUniform())
            return fmt::format("x.convertTo(x, CV_32F, {}, {});", literalOf(deviation[0]), literalOf(mean[0]));
        return perChannel(arrayOf("scale", deviation) + ", " + arrayOf("offset", mean), "v * scale[c] + offset[c]",
                          denormalize.axis);
    }

    std::string operator()(const step::AddWrapping& add) const {
        return perChannel(arrayOf("shift", add.offsets), "std::fmod(v + shift[c], 256)", add.axis);
    }

    std::string operator()(const step::RoundLevels& /*round*/) const {
        return "x.convertTo(x, CV_8U);  // Rounds and clips.";
    }

    std::string operator()(const step::Transpose& transpose) const {
        return fmt::format("{{ cv::Mat t; cv::transposeND(x, {{{}}}, t); x = t; }}", fmt::join(transpose.order, ", "));
    }

    std::string operator()(const step::Reshape& reshape) const {
        Index known = 1;
        for (const Index size : reshape.shape)
            known *= std::abs(size);
        std::vector<std::string> sizes;
        for (const Index size : reshape.shape)
            sizes.push_back(size < 0 ? fmt::format("int(x.total() / {})", known) : std::to_string(size));
        return fmt::format("x = x.reshape(1, std::vector<int>{{{}}});", joined(sizes));
    }

    std::string operator()(const step::AddAxis& add) const {
        return fmt::format("{{ auto s = {}; s.insert(s.{} + {}, 1); x = x.reshape(1, s); }}", kShape,
                           add.axis < 0 ? "end()" : "begin()", add.axis < 0 ? add.axis + 1 : add.axis);
    }

    std::string operator()(const step::Flip& flip) const { return gather(flip.axis, "", "x.size[axis] - 1 - i"); }

    std::string operator()(const step::Reorder& reorder) const {
        return gather(reorder.axis, fmt::format(", order[] = {{{}}}", fmt::join(reorder.order, ", ")), "order[i]");
    }

    std::string operator()(const step::Slice& slice) const {
        return fmt::format(
            "{{ std::vector<cv::Range> r(x.dims, cv::Range::all()); r[{}] = {{{}, {}}}; x = x(r).clone(); }}",
            axisOf(slice.axis), slice.first, slice.end);
    }

    std::string operator()(const step::ZeroNonFinite& /*zero*/) const {
        return "x.convertTo(x, CV_32F);\nx.forEach<float>([](float& v, const int*) { if (!std::isfinite(v)) v = 0; });";
    }

    std::string operator()(const step::SwapBytes& /*swap*/) const {
        return "for (uchar* p = x.data; p < x.dataend; p += x.elemSize()) std::reverse(p, p + x.elemSize());";
    }

    std::string operator()(const step::MoveTo& /*move*/) const { return "// A cv::Mat always lives on the CPU."; }
    std::string operator()(const step::ConvertTo& /*convert*/) const { return "// Backends concern Python only."; }

    std::string operator()(const step::Assert& expected) const {
        return fmt::format("CV_Assert(({} == std::vector<int>{{{}}}) && x.depth() == {});", kShape,
                           fmt::join(expected.shape, ", "), depthOf(expected.dtype));
    }

    static std::string perChannel(const std::string& constants, std::string_view formula, int axis) {
        return fmt::format("x.convertTo(x, CV_32F);\nx.forEach<float>([axis = {}](float& v, const int* at) {{\n"
                           "    const double {};\n    const int c = std::min(at[axis], 2);\n    v = float({});\n}});",
                           axisOf(axis), constants, formula);
    }

    static std::string gather(int axis, const std::string& constants, std::string_view source) {
        return fmt::format("{{\n    const int axis = {}{};\n    const cv::Mat old = x.clone();\n"
                           "    std::vector<cv::Range> from(x.dims, cv::Range::all()), to = from;\n"
                           "    for (int i = 0; i < x.size[axis]; ++i) {{\n        const int j = {};\n"
                           "        from[axis] = {{j, j + 1}};\n        to[axis] = {{i, i + 1}};\n"
                           "        old(from).copyTo(x(to));\n    }}\n}}",
                           axisOf(axis), constants, source);
    }
};

} // namespace

std::string openCvCodeOf(const Script& script) {
    std::vector<std::string> lines;
    for (const Step& step : script.steps)
        lines.push_back(std::visit(OpenCvWriter(), step));
    if (script.items.empty())
        return joined(lines, "\n");
    return fmt::format(
        "for (const int item : {{{}}}) {{\n    std::vector<cv::Range> r(x.dims, cv::Range::all());\n"
        "    r[0] = {{item, item + 1}};\n    cv::Mat slot = x(r);\n    cv::Mat x = slot.clone();\n    {}\n"
        "    x.convertTo(slot, slot.type());\n}}",
        fmt::join(script.items, ", "), joined(split(joined(lines, "\n"), "\n"), "\n    "));
}

} // namespace ti
