#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/codegen/program.hpp"
#include "core/ops/codegen/program_writer.hpp"

#include <utility>

namespace ti {
namespace {

class PythonWriter : ProgramWriter {
public:
    PythonWriter(const Pipeline& pipeline, Dialect dialect) : ProgramWriter(pipeline), m_dialect(dialect) {}

    std::string program() {
        read();
        for (const ImageStep& step : m_imageSteps)
            std::visit([this](const auto& one) { write(one); }, step);
        convertToArray();
        if (m_dialect == Dialect::Jax)
            add("x = jnp.asarray(x)");
        if (usesTorchvision()) { // Its tensor is CHW already.
            if (!m_tensorSteps.empty() && m_tensorSteps.front() == op::toOrder(MemoryOrder::Planar, 3))
                m_tensorSteps = m_tensorSteps.subspan(1);
            else
                add("x = x.permute(1, 2, 0)");
        }
        for (const Op& step : m_tensorSteps)
            m_lines.push_back(step.code(usesCv2() ? Dialect::NumPy : m_dialect));
        return joined(m_lines, "\n");
    }

private:
    using Rule = op::ResizeTo::Rule;
    using Input = op::ResizeTo::Input;
    /// What `x` is at this point of the program. An `Array` has a channel axis, and is a CHW tensor in torchvision.
    enum class Holds : std::uint8_t { Image, ByteTensor, Array };

    [[nodiscard]] bool usesTorchvision() const { return m_dialect == Dialect::Torch; }
    [[nodiscard]] bool usesCv2() const { return m_dialect == Dialect::OpenCv; }
    [[nodiscard]] bool holdsNumPyArray() const { return usesCv2() || (!usesTorchvision() && m_holds == Holds::Array); }

    void read() {
        if (usesCv2()) {
            add("import cv2\nimport numpy as np\nx = cv2.imread(path, {})", imreadFlags("cv2."));
            if (m_read.channels == 4)
                add("x = cv2.cvtColor(x, cv2.COLOR_BGRA2RGBA)");
            else if (m_read.channels == 3 && !m_wantsBgr)
                add("x = cv2.cvtColor(x, cv2.COLOR_BGR2RGB)");
            return;
        }
        if (usesTorchvision())
            add("import torch\nimport torchvision.transforms as T\nimport torchvision.transforms.functional as F");
        else
            add("import numpy as np{}", m_dialect == Dialect::Jax ? "\nimport jax.numpy as jnp" : "");
        const std::string mode = m_read.channels == 1 ? "L" : std::string("RGBA", m_read.channels);
        if (m_read.followsExif)
            add("from PIL import Image, ImageOps\nx = ImageOps.exif_transpose(Image.open(path)).convert(\"{}\")", mode);
        else
            add("from PIL import Image\nx = Image.open(path).convert(\"{}\")", mode);
    }

    void convertToArray() {
        const Holds held = std::exchange(m_holds, Holds::Array);
        if (held == Holds::Array)
            return;
        if (!usesTorchvision()) {
            if (!usesCv2())
                add("x = np.array(x)");
            if (m_read.channels == 1)
                add("x = x[..., None]");
        } else if (held == Holds::ByteTensor) {
            if (m_scaling)
                add("x = x.float(){}", dividesBy255() ? " / 255" : "");
        } else if (dividesBy255()) {
            add("x = T.ToTensor()(x)");
        } else {
            add("x = T.PILToTensor()(x){}", m_scaling ? ".float()" : "");
        }
    }

    /// Sets `width` and `height` to those of `x`.
    void measure() {
        if (holdsNumPyArray())
            add("height, width = x.shape[:2]");
        else
            add("width, height = {}", usesTorchvision() ? "F.get_image_size(x)" : "x.size");
    }

    /// Sets `left` and `top`. The margins are expressions for the pixels that are cut off or added.
    void place(op::Anchor anchor, Index left, Index top, const std::string& marginX, const std::string& marginY) {
        if (anchor == op::Anchor::Fixed)
            add("left, top = {}, {}", left, top);
        else if (anchor == op::Anchor::RoundedCentre)
            add("left, top = round(({}) / 2), round(({}) / 2)", marginX, marginY);
        else
            add("left, top = ({}) // 2, ({}) // 2", marginX, marginY);
    }

    void write(const op::Comment& comment) { add("# {}", comment.text); }

    void write(const op::Orient& step) {
        if (step.orientation.transposed)
            add("x = {}", usesCv2() ? "cv2.transpose(x)" : "x.transpose(Image.TRANSPOSE)");
        if (step.orientation.mirrorColumns)
            add("x = {}", usesCv2() ? "cv2.flip(x, 1)" : "x.transpose(Image.FLIP_LEFT_RIGHT)");
        if (step.orientation.mirrorRows)
            add("x = {}", usesCv2() ? "cv2.flip(x, 0)" : "x.transpose(Image.FLIP_TOP_BOTTOM)");
    }

    void write(const op::Crop& crop) {
        const Rect& region = crop.region;
        const auto cut = [this](auto left, auto top, auto right, auto bottom, auto width, auto height) {
            if (usesTorchvision())
                add("x = F.crop(x, {}, {}, {}, {})", top, left, height, width);
            else if (holdsNumPyArray())
                add("x = x[{}:{}, {}:{}]", top, bottom, left, right);
            else
                add("x = x.crop(({}, {}, {}, {}))", left, top, right, bottom);
        };
        if (crop.anchor == op::Anchor::Fixed && !crop.isLargestSquare)
            return cut(region.left, region.top, region.right(), region.bottom(), region.width, region.height);

        const std::string width = crop.isLargestSquare ? "side" : std::to_string(region.width);
        const std::string height = crop.isLargestSquare ? "side" : std::to_string(region.height);
        if (usesTorchvision() && !crop.isLargestSquare && crop.anchor != op::Anchor::FlooredCentre)
            return add("x = T.CenterCrop({})(x)", width == height ? width : fmt::format("({}, {})", height, width));
        measure();
        if (crop.isLargestSquare)
            add("side = min(width, height)");
        place(crop.anchor, region.left, region.top, "width - " + width, "height - " + height);
        cut("left", "top", "left + " + width, "top + " + height, width, height);
    }

    /// The new width and height as expressions, after any lines that work them out.
    std::pair<std::string, std::string> newSize(const op::ResizeTo& resize) {
        if (resize.rule == Rule::Exact) {
            if (resize.width <= 0 || resize.height <= 0)
                measure();
            return {resize.width > 0 ? std::to_string(resize.width) : "width",
                    resize.height > 0 ? std::to_string(resize.height) : "height"};
        }
        measure();
        if (resize.roundsDown && resize.rule == Rule::Fit) {
            add("width, height = min({0}, width * {1} // height), min({1}, height * {0} // width)", resize.width,
                resize.height);
        } else if (resize.roundsDown) {
            add("short = min(width, height)");
            add("width, height = width * {0} // short, height * {0} // short", resize.shortSide);
        } else {
            if (resize.rule == Rule::Fit)
                add("scale = min({} / width, {} / height)", resize.width, resize.height);
            else
                add("scale = {} / min(width, height)", resize.shortSide);
            add("width, height = round(width * scale), round(height * scale)");
        }
        return {"width", "height"};
    }

    /// Pillow's and torchvision's name of the filter, or of the one most like it if it is OpenCV's.
    [[nodiscard]] std::string_view pillowNameOf(Filter filter) const {
        switch (filter) {
        case Filter::PilBilinear:
        case Filter::CvLinear: return "BILINEAR";
        case Filter::PilBicubic:
        case Filter::CvCubic: return "BICUBIC";
        case Filter::PilLanczos: return "LANCZOS";
        case Filter::CvArea: return "BOX";
        case Filter::PilNearest: return m_holds == Holds::Array ? "NEAREST_EXACT" : "NEAREST";
        default: return "NEAREST";
        }
    }

    /// A comment if this library cannot resize exactly as the step says.
    [[nodiscard]] std::string_view inexactRemark(const op::ResizeTo& resize) const {
        if (usesCv2())
            return isPillows(resize.filter) ? "  # Approximate: B was resized with Pillow." : "";
        if (!isPillows(resize.filter))
            return "  # Approximate: B was resized with OpenCV.";
        if (m_holds != Holds::Image)
            return "";
        if (resize.input == Input::Floats)
            return "  # Approximate: B was resized as floats.";
        return m_read.hasTransparency ? "  # Approximate: Pillow weighs the colours by alpha." : "";
    }

    void write(const op::ResizeTo& resize) {
        if (usesTorchvision())
            return resizeWithTorchvision(resize);
        if (usesCv2())
            return resizeWithCv2(resize);
        const auto [width, height] = newSize(resize);
        add("x = x.resize(({}, {}), Image.{}){}", width, height, pillowNameOf(resize.filter), inexactRemark(resize));
    }

    void resizeWithCv2(const op::ResizeTo& resize) {
        std::string size = "None, fx=scale, fy=scale";
        if (resize.rule == Rule::Cover) {
            measure();
            add("scale = float(np.float32(max({} / width, {} / height)))", resize.width, resize.height);
        } else {
            const auto [width, height] = newSize(resize);
            size = fmt::format("({}, {})", width, height);
        }
        add("x = cv2.resize(x{}, {}, interpolation=cv2.{}){}",
            resize.input == Input::Floats ? ".astype(np.float32)" : "", size, openCvFlagOf(resize.filter),
            inexactRemark(resize));
    }

    void resizeWithTorchvision(const op::ResizeTo& resize) {
        const bool filterTakesTensors = resize.filter != Filter::PilLanczos && resize.filter != Filter::CvArea;
        if (resize.input == Input::Floats && filterTakesTensors)
            convertToArray();
        std::string arguments = std::to_string(resize.shortSide);
        // Given one number, Resize rounds the longer side down.
        const bool takesOneNumber = resize.rule == Rule::Cover || (resize.rule == Rule::ShortSide && resize.roundsDown);
        if (!takesOneNumber) {
            const auto [width, height] = newSize(resize);
            arguments = fmt::format("({}, {})", height, width);
        }
        if (const std::string_view mode = pillowNameOf(resize.filter); mode != "BILINEAR")
            arguments += fmt::format(", T.InterpolationMode.{}", mode);
        if (m_holds == Holds::Array)
            arguments += isPillows(resize.filter) ? ", antialias=True" : ", antialias=False";
        if (resize.input != Input::ByteTensor)
            return add("x = T.Resize({})(x){}", arguments, inexactRemark(resize));
        add("from torchvision.transforms import v2\nx = v2.Resize({})(T.PILToTensor()(x))", arguments);
        m_holds = Holds::ByteTensor;
    }

    void write(const op::PadTo& pad) {
        if (!usesTorchvision() || !pad.values.empty())
            convertToArray();
        const std::string marginX = fmt::format("{} - width", pad.width);
        const std::string marginY = fmt::format("{} - height", pad.height);
        measure();
        place(pad.anchor, pad.left, pad.top, marginX, marginY);
        const std::string values = numbersText(pad.values, 7);
        if (usesTorchvision()) {
            const std::string sides = fmt::format("[left, top, {} - left, {} - top]", marginX, marginY);
            const bool isDivided = m_holds == Holds::Array && dividesBy255();
            if (pad.mode != op::PadMode::Constant)
                add("x = F.pad(x, {}, padding_mode=\"{}\")", sides, nameOf(pad.mode));
            else if (pad.values.empty())
                add("x = F.pad(x, {}, fill={}{})", sides, pad.level, isDivided ? " / 255" : "");
            else
                add("x = torch.cat([F.pad(plane[None], {}, fill) for plane, fill in zip(x, {})])", sides, values);
            return;
        }
        const std::string sides = fmt::format("[(top, {} - top), (left, {} - left), (0, 0)]", marginY, marginX);
        if (pad.mode != op::PadMode::Constant)
            add("x = np.pad(x, {}, \"{}\")", sides, nameOf(pad.mode));
        else if (pad.values.empty())
            add("x = np.pad(x, {}, constant_values={})", sides, pad.level);
        else
            add("x = np.dstack([np.pad(x[..., [c]], {}, constant_values=fill) for c, fill in enumerate({})])", sides,
                values);
    }

    void write(const op::Reorder& reorder) {
        if (usesCv2() && m_wantsBgr)
            return;
        convertToArray();
        add("x = x[{}{}]{}", usesTorchvision() ? "" : "..., ", indexText(reorder.order), m_wantsBgr ? "  # BGR" : "");
    }

    void write(const op::Normalize& normalize) {
        convertToArray();
        const std::string mean = constantsText(normalize.scaling.mean);
        const std::string deviation = constantsText(normalize.scaling.deviation);
        if (!usesTorchvision())
            add("x = x.astype(np.float32){}", dividesBy255() ? " / 255" : "");
        if (!hasConstants())
            return;
        if (usesTorchvision())
            add("x = T.Normalize([{}], [{}])(x)", mean, deviation);
        else if (dividesBy255())
            add("x = (x - np.float32([{}])) / np.float32([{}])", mean, deviation);
        else
            add("x = x - np.float32([{}])", mean);
    }

    Dialect m_dialect;
    Holds m_holds = Holds::Image;
};

} // namespace

std::string pythonProgram(const Pipeline& pipeline, Dialect dialect) {
    return PythonWriter(pipeline, dialect).program();
}

} // namespace ti
