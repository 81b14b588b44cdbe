#include "core/base/text.hpp"
#include "core/compare/explanation.hpp"

#include <fmt/core.h>

// Both programs read the picture at `path` and leave the tensor in `x`.
namespace ti {
namespace {

using Lines = std::vector<std::string>;

struct Recovered {
    const Inspection& a;
    const Inspection& b;
    const Chain& chain;
    Geometry geometry;
    Pipeline pipeline;

    [[nodiscard]] Rect source() const {
        return {pipeline.across.sourceStart, pipeline.down.sourceStart, pipeline.across.sourceLength,
                pipeline.down.sourceLength};
    }
    [[nodiscard]] Rect crop() const {
        return {pipeline.across.cropStart, pipeline.down.cropStart, pipeline.across.length, pipeline.down.length};
    }
    [[nodiscard]] bool cropsFirst() const { return source() != oriented(a.view, chain.orientation).bounds(); }
    [[nodiscard]] bool cropsAfter() const {
        return crop() != Rect{0, 0, pipeline.across.resized, pipeline.down.resized};
    }
};

std::string slicing(const Rect& region) {
    return fmt::format("x = x[{}:{}, {}:{}]", region.top, region.bottom(), region.left, region.right());
}

/// Pillow's and OpenCV's names for the filter. Only its own library's is exact.
std::pair<std::string_view, std::string_view> filterNames(Filter filter) {
    switch (filter) {
    case Filter::PilBilinear: return {"BILINEAR", "INTER_AREA"};
    case Filter::PilBicubic: return {"BICUBIC", "INTER_AREA"};
    case Filter::PilLanczos: return {"LANCZOS", "INTER_AREA"};
    case Filter::PilNearest: return {"NEAREST", "INTER_NEAREST_EXACT"};
    case Filter::CvLinear: return {"BILINEAR", "INTER_LINEAR"};
    case Filter::CvCubic: return {"BICUBIC", "INTER_CUBIC"};
    case Filter::CvArea: return {"BOX", "INTER_AREA"};
    default: return {"NEAREST", "INTER_NEAREST"};
    }
}

/// From uint8 HWC pixels in RGB order to the tensor.
void addValueSteps(Lines& lines, const Recovered& it, Dialect dialect) {
    const ValueMap& values = it.chain.values;
    const bool torch = dialect == Dialect::Torch;
    Script script;
    if (it.chain.causes.contains(CauseKind::ChannelOrder) || it.chain.causes.contains(CauseKind::Channels))
        script.add(step::Reorder{-1, values.channels});
    Scaling scaling;
    for (std::size_t c = 0; c < 3; ++c) {
        const Affine inverse = values.affine[std::min(c, values.affine.size() - 1)].inverse();
        scaling.mean[c] = inverse.offset;
        scaling.deviation[c] = inverse.gain;
    }
    if (scaling != Scaling{} || isFloat(it.b.tensor.dtype()))
        script.add(step::Normalize{scaling, -1});
    if (!script.steps.empty())
        lines.push_back(codeOf(script, dialect));
    if (!it.geometry.fill.empty()) {
        const Rect& shared = it.geometry.shared;
        std::vector<std::string> fill;
        for (const double value : it.geometry.fill)
            fill.push_back(literalOf(value));
        lines.push_back(torch ? fmt::format("canvas = x.new_tensor([{}]).repeat({}, {}, 1)", joined(fill),
                                            it.b.view.height(), it.b.view.width())
                              : fmt::format("canvas = np.full(({}, {}, {}), [{}], x.dtype)", it.b.view.height(),
                                            it.b.view.width(), fill.size(), joined(fill)));
        lines.push_back(fmt::format("canvas[{}:{}, {}:{}] = x\nx = canvas", shared.top, shared.bottom(), shared.left,
                                    shared.right()));
    }
    const Layout layout = it.b.layout.shownAs;
    Script arrangement;
    if (isChannelsFirst(layout) != (it.chain.repairOfB.repair == Correction::Repair::Unscramble))
        arrangement.add(toOrder(MemoryOrder::Planar, 3));
    if (it.chain.repairOfB.repair == Correction::Repair::Unscramble)
        arrangement.add(step::Comment{"This reshape is the bug: it scrambles the axes."})
            .add(step::Reshape{it.b.tensor.shape});
    else if (layout == Layout::HW)
        arrangement.add(step::Reshape{it.b.tensor.shape});
    else if (isBatched(layout))
        arrangement.add(step::AddAxis{0});
    if (const DType dtype = it.b.tensor.dtype(); dtype != DType::Float32 && dtype != DType::UInt8)
        arrangement.add(step::Cast{dtype});
    if (!arrangement.steps.empty())
        lines.push_back(codeOf(arrangement, dialect));
}

std::string openCvProgram(const Recovered& it) {
    const Index channels = it.a.view.channels();
    Lines lines{"import cv2\nimport numpy as np", "x = cv2.imread(path, cv2.IMREAD_UNCHANGED)"};
    if (channels > 1)
        lines.push_back(fmt::format("x = cv2.cvtColor(x, cv2.COLOR_{})", channels == 4 ? "BGRA2RGBA" : "BGR2RGB"));
    if (it.chain.orientation.transposed)
        lines.emplace_back("x = cv2.transpose(x)");
    if (it.chain.orientation.mirrorColumns)
        lines.emplace_back("x = cv2.flip(x, 1)");
    if (it.chain.orientation.mirrorRows)
        lines.emplace_back("x = cv2.flip(x, 0)");
    if (it.cropsFirst())
        lines.push_back(slicing(it.source()));
    if (it.pipeline.resizes())
        lines.push_back(fmt::format("x = cv2.resize(x{}, ({}, {}), interpolation=cv2.{}){}",
                                    it.pipeline.eightBit ? "" : ".astype(np.float32)", it.pipeline.across.resized,
                                    it.pipeline.down.resized, filterNames(it.pipeline.filter).second,
                                    isPillows(it.pipeline.filter) ? "  # Only near: B was resized with Pillow." : ""));
    if (it.cropsAfter())
        lines.push_back(slicing(it.crop()));
    if (channels == 1)
        lines.emplace_back("x = x[..., None]");
    addValueSteps(lines, it, Dialect::NumPy);
    return joined(lines, "\n");
}

std::string torchvisionProgram(const Recovered& it) {
    const auto cropping = [](const Rect& region) {
        return fmt::format("x = F.crop(x, {}, {}, {}, {})", region.top, region.left, region.height, region.width);
    };
    Lines lines{"import torch\nimport torchvision.transforms.functional as F\nfrom PIL import Image",
                "x = Image.open(path)"};
    if (it.chain.orientation.transposed)
        lines.emplace_back("x = x.transpose(Image.TRANSPOSE)");
    if (it.chain.orientation.mirrorColumns)
        lines.emplace_back("x = F.hflip(x)");
    if (it.chain.orientation.mirrorRows)
        lines.emplace_back("x = F.vflip(x)");
    if (it.cropsFirst())
        lines.push_back(cropping(it.source()));
    if (it.pipeline.resizes())
        lines.push_back(fmt::format("x = F.resize(x, [{}, {}], F.InterpolationMode.{}){}", it.pipeline.down.resized,
                                    it.pipeline.across.resized, filterNames(it.pipeline.filter).first,
                                    isPillows(it.pipeline.filter) ? "" : "  # Only near: B was resized with OpenCV."));
    if (it.cropsAfter())
        lines.push_back(cropping(it.crop()));
    lines.emplace_back("x = F.pil_to_tensor(x).permute(1, 2, 0)");
    addValueSteps(lines, it, Dialect::Torch);
    return joined(lines, "\n");
}

} // namespace

std::optional<PipelineCode> pipelineCodeOf(const Comparison& comparison) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    const Chain& chain = comparison.chain;
    const auto& picture = a.tensor.picture;
    const bool plainPicture = picture && picture->palette.empty() && !picture->cmyk &&
                              a.tensor.dtype() == DType::UInt8 && isChannelLike(a.view.channels());
    const bool expressible = !chain.causes.contains(CauseKind::Gamma) && !chain.causes.contains(CauseKind::RowLength) &&
                             !chain.causes.contains(CauseKind::ByteOrder) && chain.values.channels[0] != kLuma;
    if (comparison.verdict != Verdict::Explained || comparison.residual != Residual::None || !plainPicture ||
        !expressible)
        return std::nullopt;
    const Rect whole = b.view.bounds();
    const Geometry geometry = chain.geometry.value_or(Geometry{whole, whole});
    const Pipeline unchanged{Filter::PilBilinear,
                             {0, whole.width, whole.width, 0, whole.width},
                             {0, whole.height, whole.height, 0, whole.height}};
    const Recovered recovered{a, b, chain, geometry, geometry.pipeline.value_or(unchanged)};
    return PipelineCode{torchvisionProgram(recovered), openCvProgram(recovered)};
}

} // namespace ti
