#include "core/base/strings.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/codegen/program.hpp"
#include "core/ops/codegen/program_writer.hpp"

#include <fmt/format.h>

namespace ti {
namespace {

class CppWriter : ProgramWriter {
public:
    explicit CppWriter(const Pipeline& pipeline) : ProgramWriter(pipeline) {}

    std::string program() {
        read();
        for (const ImageStep& step : m_imageSteps)
            std::visit([this](const auto& one) { write(one); }, step);
        for (const Op& step : writeLayout())
            m_lines.push_back(step.code(Dialect::OpenCv));
        return fmt::format(
            "#include <opencv2/imgproc.hpp>\n{}\n// Takes the result of cv::imread(path, {}).\n"
            "cv::Mat preprocess(const cv::Mat& bgr) {{\n    {}\n    return x;\n}}\n",
            m_resizesAsPillow ? "#include <tensor_inspector/resize.hpp>  // Pillow's resize, in one header.\n" : "",
            imreadFlags("cv::"), joined(split(joined(m_lines, "\n"), "\n"), "\n    "));
    }

private:
    using Rule = op::ResizeTo::Rule;

    /// The left or top of a crop or of a padded image, where `margin` pixels are cut off or added.
    static std::string offsetOf(op::Anchor anchor, Index fixed, const std::string& margin) {
        if (anchor == op::Anchor::Fixed)
            return std::to_string(fixed);
        if (anchor == op::Anchor::RoundedCentre)
            return fmt::format("cvRound(({}) / 2.0)", margin);
        return fmt::format("({}) / 2", margin);
    }

    void read() {
        if (m_read.channels > 1 && !m_wantsBgr)
            return add("cv::Mat x;\ncv::cvtColor(bgr, x, cv::COLOR_{});",
                       m_read.channels == 4 ? "BGRA2RGBA" : "BGR2RGB");
        add("cv::Mat x = bgr.clone();");
        if (m_read.channels == 1)
            add("if (x.channels() == 3) cv::cvtColor(x, x, cv::COLOR_BGR2GRAY);");
    }

    /// Turns the image into a one-channel Mat of the tensor's axes. Returns the steps that are still to be written.
    std::span<const Op> writeLayout() {
        std::span<const Op> rest = m_tensorSteps;
        const auto takes = [&](const auto& step) {
            const auto* next = rest.empty() ? nullptr : rest.front().as<std::decay_t<decltype(step)>>();
            const bool isNext = next != nullptr && *next == step;
            rest = rest.subspan(isNext ? 1 : 0);
            return isNext;
        };
        const bool isPlanar = takes(op::toOrder(MemoryOrder::Planar, 3));
        const bool isBatched = takes(op::AddAxis{0});
        const std::string_view batch = isBatched ? "1, " : "";
        if (!isPlanar) {
            add("x = x.reshape(1, {{{}x.rows, x.cols, x.channels()}});", batch);
            return rest;
        }
        add("cv::Mat planes(std::vector<int>{{{}x.channels(), x.rows, x.cols}}, x.depth());", batch);
        add("for (int c = 0; c < x.channels(); ++c)\n    cv::extractChannel(x, cv::Mat(x.size(), x.depth(), "
            "planes.ptr({}c)), c);",
            isBatched ? "0, " : "");
        add("x = planes;");
        return rest;
    }

    void write(const op::Comment& comment) { m_lines.push_back(comment.openCv()); }

    void write(const op::Orient& step) {
        if (step.orientation.transposed)
            add("x = x.t();");
        if (step.orientation.mirrorColumns)
            add("cv::flip(x, x, 1);");
        if (step.orientation.mirrorRows)
            add("cv::flip(x, x, 0);");
    }

    void write(const op::Crop& crop) {
        if (crop.isLargestSquare)
            add("const int side = std::min(x.cols, x.rows);");
        const std::string width = crop.isLargestSquare ? "side" : std::to_string(crop.region.width);
        const std::string height = crop.isLargestSquare ? "side" : std::to_string(crop.region.height);
        add("x = x(cv::Rect({}, {}, {}, {})).clone();", offsetOf(crop.anchor, crop.region.left, "x.cols - " + width),
            offsetOf(crop.anchor, crop.region.top, "x.rows - " + height), width, height);
    }

    /// The new width and height, after any lines that work them out.
    std::string newSize(const op::ResizeTo& resize) {
        if (resize.rule == Rule::Exact)
            return fmt::format("{}, {}", resize.width > 0 ? std::to_string(resize.width) : "x.cols",
                               resize.height > 0 ? std::to_string(resize.height) : "x.rows");
        if (resize.roundsDown && resize.rule == Rule::Fit)
            return fmt::format("std::min({0}, x.cols * {1} / x.rows), std::min({1}, x.rows * {0} / x.cols)",
                               resize.width, resize.height);
        if (resize.roundsDown) {
            add("const int shorter = std::min(x.cols, x.rows);");
            return fmt::format("x.cols * {0} / shorter, x.rows * {0} / shorter", resize.shortSide);
        }
        if (resize.rule == Rule::Fit)
            add("const double scale = std::min({}.0 / x.cols, {}.0 / x.rows);", resize.width, resize.height);
        else
            add("const double scale = {}.0 / std::min(x.cols, x.rows);", resize.shortSide);
        return "cvRound(x.cols * scale), cvRound(x.rows * scale)";
    }

    static std::string_view pillowNameOf(Filter filter) {
        switch (filter) {
        case Filter::PilNearest: return "Nearest";
        case Filter::PilBicubic: return "Bicubic";
        case Filter::PilLanczos: return "Lanczos";
        default: return "Bilinear";
        }
    }

    void write(const op::ResizeTo& resize) {
        if (resize.input == op::ResizeTo::Input::Floats)
            add("x.convertTo(x, CV_32F);");
        if (isPillows(resize.filter)) {
            m_resizesAsPillow = true;
            const std::string size = newSize(resize);
            add("x = tensor_inspector::resized(x, {}, tensor_inspector::Filter::{});", size,
                pillowNameOf(resize.filter));
        } else if (resize.rule == Rule::Cover) {
            add("const float scale = std::max({}.f / x.cols, {}.f / x.rows);", resize.width, resize.height);
            add("cv::resize(x, x, cv::Size(), scale, scale, cv::{});", openCvFlagOf(resize.filter));
        } else {
            const std::string size = newSize(resize);
            add("cv::resize(x, x, cv::Size({}), 0, 0, cv::{});", size, openCvFlagOf(resize.filter));
        }
    }

    void write(const op::PadTo& pad) {
        // In the order of `PadMode`.
        constexpr std::array<std::string_view, 4> kBorders{"CONSTANT", "REFLECT_101", "REFLECT", "REPLICATE"};
        const std::string marginX = fmt::format("{} - x.cols", pad.width);
        const std::string marginY = fmt::format("{} - x.rows", pad.height);
        std::string border = fmt::format("cv::BORDER_{}", kBorders[static_cast<std::size_t>(pad.mode)]);
        if (!pad.values.empty())
            border += fmt::format(", cv::Scalar({:.7g})", fmt::join(pad.values, ", "));
        else if (pad.mode == op::PadMode::Constant)
            border += fmt::format(", cv::Scalar::all({})", pad.level);
        add("const int left = {}, top = {};", offsetOf(pad.anchor, pad.left, marginX),
            offsetOf(pad.anchor, pad.top, marginY));
        add("cv::copyMakeBorder(x, x, top, {} - top, left, {} - left, {});", marginY, marginX, border);
    }

    void write(const op::Reorder& reorder) {
        if (m_wantsBgr)
            return;
        add("std::vector<cv::Mat> channels;\ncv::split(x, channels);");
        add("cv::merge(std::vector<cv::Mat>{{channels[{}]}}, x);", fmt::join(reorder.order, "], channels["));
    }

    void write(const op::Normalize& normalize) {
        add("x.convertTo(x, CV_32F{});", dividesBy255() ? ", 1.0 / 255" : "");
        if (!hasConstants())
            return;
        add("cv::subtract(x, cv::Scalar({}), x);", constantsText(normalize.scaling.mean));
        if (dividesBy255())
            add("cv::divide(x, cv::Scalar({}), x);", constantsText(normalize.scaling.deviation));
    }

    bool m_resizesAsPillow = false;
};

} // namespace

std::string cppProgram(const Pipeline& pipeline) {
    return CppWriter(pipeline).program();
}

} // namespace ti
