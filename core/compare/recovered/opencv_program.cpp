#include "core/compare/recovered/program.hpp"

namespace ti {
namespace {

constexpr const char* kReadingShape = "height, width = x.shape[:2]";

/// OpenCV's nearest filter to each of Pillow's.
std::string_view interpolationFlagOf(Filter filter) {
    switch (filter) {
    case Filter::PilNearest: return "INTER_NEAREST_EXACT";
    case Filter::CvNearest: return "INTER_NEAREST";
    case Filter::CvLinear: return "INTER_LINEAR";
    case Filter::CvCubic: return "INTER_CUBIC";
    default: return "INTER_AREA";
    }
}

class OpenCvWriter : Program {
public:
    explicit OpenCvWriter(const Recovered& steps) : Program(steps) {}

    std::string program() {
        read();
        cropSource();
        resize();
        crop();
        if (m_steps.channelsRead == 1)
            add("x = x[..., None]");
        if (m_steps.reorders() && !keepsBgr())
            add("x = x[..., {}]", indexText(m_steps.channels));

        if (!padsValues())
            pad();
        normalize();
        if (padsValues())
            pad();
        if (m_steps.channelsFirst)
            add("x = x.transpose(2, 0, 1)");
        return finished(Dialect::NumPy);
    }

private:
    [[nodiscard]] bool keepsBgr() const { return m_steps.channelsRead == 3 && m_steps.channels == Shape{2, 1, 0}; }

    void read() {
        add("import cv2\nimport numpy as np");
        const std::string_view ignoring = m_steps.followsExif ? "" : " | cv2.IMREAD_IGNORE_ORIENTATION";
        if (m_steps.channelsRead == 4)
            add("x = cv2.cvtColor(cv2.imread(path, cv2.IMREAD_UNCHANGED), cv2.COLOR_BGRA2RGBA)");
        else
            add("x = cv2.imread(path, cv2.IMREAD_{}{})", m_steps.channelsRead == 1 ? "GRAYSCALE" : "COLOR", ignoring);
        if (m_steps.channelsRead == 3 && !keepsBgr())
            add("x = cv2.cvtColor(x, cv2.COLOR_BGR2RGB)");
        if (m_steps.turn.transposed)
            add("x = cv2.transpose(x)");
        if (m_steps.turn.mirrorColumns)
            add("x = cv2.flip(x, 1)");
        if (m_steps.turn.mirrorRows)
            add("x = cv2.flip(x, 0)");
    }

    void slice(const Rect& part) { add("x = x[{}:{}, {}:{}]", part.top, part.bottom(), part.left, part.right()); }

    void cropSource() {
        if (m_framing.ofSource == Framing::Placing::Fixed) {
            slice(m_framing.source);
        } else if (m_framing.ofSource != Framing::Placing::None) {
            add("{}\nside = min(width, height)", kReadingShape);
            m_lines.push_back(phrase::corner(m_framing.ofSource, m_framing.source, "width - side", "height - side"));
            add("x = x[top:top + side, left:left + side]");
        }
    }

    void resize() {
        using enum Framing::Sizing;
        if (m_framing.sizing == None)
            return;
        std::string size = "(width, height)";
        if (m_framing.sizing == Fixed) {
            size = fmt::format("({}, {})", m_framing.resized.width, m_framing.resized.height);
        } else if (m_framing.sizing == Factor) {
            add("{}\nscale = float(np.float32(max({} / width, {} / height)))", kReadingShape, m_framing.crop.width,
                m_framing.crop.height);
            size = "None, fx=scale, fy=scale";
        } else {
            m_lines.emplace_back(kReadingShape);
            std::ranges::move(phrase::resizedSizes(m_framing), std::back_inserter(m_lines));
        }
        add("x = cv2.resize(x{}, {}, interpolation=cv2.{}){}", m_steps.resizesFloats ? ".astype(np.float32)" : "", size,
            interpolationFlagOf(m_steps.filter),
            isPillows(m_steps.filter) ? "  # Only near: B was resized with Pillow." : "");
    }

    void crop() {
        const Rect& part = m_framing.crop;
        if (m_framing.ofCrop == Framing::Placing::Centre || m_framing.ofCrop == Framing::Placing::RoundedCentre) {
            m_lines.emplace_back(kReadingShape);
            m_lines.push_back(phrase::corner(m_framing.ofCrop, part, fmt::format("width - {}", part.width),
                                             fmt::format("height - {}", part.height)));
            add("x = x[top:top + {}, left:left + {}]", part.height, part.width);
        } else if (m_framing.ofCrop != Framing::Placing::None) {
            slice(part);
        }
    }

    void pad() {
        if (m_framing.inFrame == Framing::Placing::None)
            return;
        const std::string spareWidth = fmt::format("{} - width", m_framing.frame.width);
        const std::string spareHeight = fmt::format("{} - height", m_framing.frame.height);
        m_lines.emplace_back(kReadingShape);
        m_lines.push_back(phrase::corner(m_framing.inFrame, m_framing.place, spareWidth, spareHeight));
        const std::string sides = fmt::format("[(top, {} - top), (left, {} - left), (0, 0)]", spareHeight, spareWidth);
        if (m_steps.padMode != op::PadMode::Constant)
            add("x = np.pad(x, {}, \"{}\")", sides, nameOf(m_steps.padMode));
        else if (const std::optional<Index> level = m_steps.fillLevel())
            add("x = np.pad(x, {}, constant_values={})", sides, *level);
        else
            add("x = np.dstack([np.pad(x[..., [c]], {}, constant_values=fill) for c, fill in enumerate({})])", sides,
                phrase::fillValues(m_steps));
    }

    void normalize() {
        const Scaling& recipe = m_steps.recipe;
        const auto constants = [&](const Triple& levels, double unit) {
            return "np.float32(" + phrase::constants(m_steps, levels, unit) + ")";
        };
        if (recipe.deviation == Scaling{}.deviation) {
            if (m_steps.isFloat)
                add("x = x.astype(np.float32){}", recipe == Scaling{} ? "" : " - " + constants(recipe.mean, 1));
            return;
        }
        add("x = x.astype(np.float32) / 255");
        if (recipe != Scaling::uniform(0, kWhite))
            add("x = (x - {}) / {}", constants(recipe.mean, kWhite), constants(recipe.deviation, kWhite));
    }
};

} // namespace

std::string openCvProgram(const Recovered& steps) {
    return OpenCvWriter(steps).program();
}

} // namespace ti
