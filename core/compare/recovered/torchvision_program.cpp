#include "core/compare/recovered/program.hpp"

#include <utility>

namespace ti {
namespace {

constexpr const char* kMeasuring = "width, height = F.get_image_size(x)";

/// Pillow's nearest filter to each of OpenCV's.
std::string_view interpolationModeOf(Filter filter, bool ofTensor) {
    switch (filter) {
    case Filter::PilBilinear:
    case Filter::CvLinear: return "BILINEAR";
    case Filter::PilBicubic:
    case Filter::CvCubic: return "BICUBIC";
    case Filter::PilLanczos: return "LANCZOS";
    case Filter::CvArea: return "BOX";
    case Filter::PilNearest: return ofTensor ? "NEAREST_EXACT" : "NEAREST";
    default: return "NEAREST";
    }
}

class TorchvisionWriter : Program {
public:
    explicit TorchvisionWriter(const Recovered& steps) : Program(steps) {}

    std::string program() {
        read();
        cropSource();
        // torchvision has the others for images only.
        if (m_steps.resizesFloats && m_steps.filter != Filter::PilLanczos && m_steps.filter != Filter::CvArea)
            toTensor();
        resize();
        crop();

        if (!padsValues())
            pad();
        toTensor();
        if (m_steps.reorders())
            add("x = x[{}]", indexText(m_steps.channels));
        normalize();
        if (padsValues())
            pad();
        if (!m_steps.channelsFirst)
            add("x = x.permute(1, 2, 0)");
        return finished(Dialect::Torch);
    }

private:
    /// Recipes with no std are written in 0..255, and all others in 0..1.
    [[nodiscard]] double unit() const { return m_steps.recipe.deviation == Scaling{}.deviation ? 1 : kWhite; }

    void read() {
        const std::string_view mode =
            m_steps.channelsRead == 1 ? "L" : std::string_view("RGBA").substr(0, m_steps.channelsRead);
        add("import torch\nimport torchvision.transforms as T\nimport torchvision.transforms.functional as F");
        if (m_steps.followsExif)
            add("from PIL import Image, ImageOps\nx = ImageOps.exif_transpose(Image.open(path)).convert(\"{}\")", mode);
        else
            add("from PIL import Image\nx = Image.open(path).convert(\"{}\")", mode);
        if (m_steps.turn.transposed)
            add("x = x.transpose(Image.TRANSPOSE)");
        if (m_steps.turn.mirrorColumns)
            add("x = F.hflip(x)");
        if (m_steps.turn.mirrorRows)
            add("x = F.vflip(x)");
    }

    void cropSource() {
        const Rect& source = m_framing.source;
        if (m_framing.ofSource == Framing::Placing::Fixed) {
            add("x = F.crop(x, {}, {}, {}, {})", source.top, source.left, source.height, source.width);
        } else if (m_framing.ofSource != Framing::Placing::None) {
            add("{}\nside = min(width, height)", kMeasuring);
            m_lines.push_back(phrase::corner(m_framing.ofSource, source, "width - side", "height - side"));
            add("x = F.crop(x, top, left, side, side)");
        }
    }

    void toTensor() {
        if (std::exchange(m_isTensor, true) || (m_steps.resizesByteTensor && !m_steps.isFloat))
            return;
        if (m_steps.resizesByteTensor)
            add("x = x.float(){}", unit() == kWhite ? " / 255" : "");
        else if (unit() == kWhite)
            add("x = T.ToTensor()(x)");
        else
            add("x = T.PILToTensor()(x){}", m_steps.isFloat ? ".float()" : "");
    }

    [[nodiscard]] std::string_view whyOnlyNear() const {
        if (!isPillows(m_steps.filter))
            return "  # Only near: B was resized with OpenCV.";
        if (m_steps.resizesFloats && !m_isTensor)
            return "  # Only near: B was resized as floats.";
        return m_steps.hasTransparency && !m_isTensor ? "  # Only near: Pillow weighs the colours by alpha." : "";
    }

    void resize() {
        using enum Framing::Sizing;
        if (m_framing.sizing == None)
            return;
        std::string size = "(height, width)";
        if (m_framing.sizing == Fixed) {
            size = fmt::format("({}, {})", m_framing.resized.height, m_framing.resized.width);
        } else if (m_framing.sizing == Factor || (m_framing.sizing == ShortSide && m_framing.roundsDown)) {
            size = std::to_string(m_framing.side());
        } else {
            m_lines.emplace_back(kMeasuring);
            std::ranges::move(phrase::resizedSizes(m_framing), std::back_inserter(m_lines));
        }
        std::string options;
        if (const std::string_view mode = interpolationModeOf(m_steps.filter, m_isTensor); mode != "BILINEAR")
            options = fmt::format(", T.InterpolationMode.{}", mode);
        if (m_isTensor)
            options += isPillows(m_steps.filter) ? ", antialias=True" : ", antialias=False";
        if (m_steps.resizesByteTensor)
            add("from torchvision.transforms import v2\nx = v2.Resize({}{})(T.PILToTensor()(x))", size, options);
        else
            add("x = T.Resize({}{})(x){}", size, options, whyOnlyNear());
    }

    void crop() {
        const Rect& part = m_framing.crop;
        if (m_framing.ofCrop == Framing::Placing::RoundedCentre || m_framing.centreEitherWay) {
            add("x = T.CenterCrop({})(x)",
                part.width == part.height ? std::to_string(part.width) : shapeText(Shape{part.height, part.width}));
        } else if (m_framing.ofCrop == Framing::Placing::Centre) {
            m_lines.emplace_back(kMeasuring);
            add("x = F.crop(x, (height - {0}) // 2, (width - {1}) // 2, {0}, {1})", part.height, part.width);
        } else if (m_framing.ofCrop != Framing::Placing::None) {
            add("x = F.crop(x, {}, {}, {}, {})", part.top, part.left, part.height, part.width);
        }
    }

    void pad() {
        if (m_framing.inFrame == Framing::Placing::None)
            return;
        const std::string spareWidth = fmt::format("{} - width", m_framing.frame.width);
        const std::string spareHeight = fmt::format("{} - height", m_framing.frame.height);
        m_lines.emplace_back(kMeasuring);
        m_lines.push_back(phrase::corner(m_framing.inFrame, m_framing.place, spareWidth, spareHeight));
        const std::string sides = fmt::format("[left, top, {} - left, {} - top]", spareWidth, spareHeight);
        if (m_steps.padMode != op::PadMode::Constant)
            add("x = F.pad(x, {}, padding_mode=\"{}\")", sides, nameOf(m_steps.padMode));
        else if (const std::optional<Index> level = m_steps.fillLevel())
            add("x = F.pad(x, {}, fill={}{})", sides, *level, m_isTensor && unit() == kWhite ? " / 255" : "");
        else
            add("x = torch.cat([F.pad(plane[None], {}, fill) for plane, fill in zip(x, {})])", sides,
                phrase::fillValues(m_steps));
    }

    void normalize() {
        if (m_steps.recipe != Scaling::uniform(0, unit()))
            add("x = T.Normalize({}, {})(x)", phrase::constants(m_steps, m_steps.recipe.mean, unit()),
                phrase::constants(m_steps, m_steps.recipe.deviation, unit()));
    }

    bool m_isTensor = false;
};

} // namespace

std::string torchvisionProgram(const Recovered& steps) {
    return TorchvisionWriter(steps).program();
}

} // namespace ti
