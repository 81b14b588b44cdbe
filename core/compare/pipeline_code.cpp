#include "core/compare/pipeline_code.hpp"

#include "core/base/text.hpp"
#include "core/compare/chain/geometry.hpp"
#include "core/compare/chain/turn.hpp"
#include "core/compare/chain/value_map.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/normalize.hpp"

#include <fmt/core.h>

// Both programs read the picture at `path` and leave the tensor in `x`.
namespace ti {
namespace {

using Lines = std::vector<std::string>;

struct Recovered {
    const Inspection& a;
    const Inspection& b;
    const Chain& chain;
    Orientation turn;
    Geometry geometry;
    op::Resize resize;

    [[nodiscard]] Rect source() const {
        return {resize.across.sourceStart, resize.down.sourceStart, resize.across.sourceLength,
                resize.down.sourceLength};
    }
    [[nodiscard]] Rect crop() const {
        return {resize.across.cropStart, resize.down.cropStart, resize.across.length, resize.down.length};
    }
    [[nodiscard]] bool cropsFirst() const { return source() != oriented(a.view, turn).bounds(); }
    [[nodiscard]] bool cropsAfter() const { return crop() != Rect{0, 0, resize.across.resized, resize.down.resized}; }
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
    const ValueMap values = valueMapOf(it.chain, it.b.view.channels());
    const bool torch = dialect == Dialect::Torch;
    Pipeline scalingSteps;
    if (it.chain.causes.contains(CauseId::ChannelOrder) || it.chain.causes.contains(CauseId::Channels))
        scalingSteps.add(op::Reorder{-1, values.channels});
    const Scaling scaling = ValueMap::asRecipe(values.affine);
    if (scaling != Scaling{} || isFloat(it.b.tensor.dtype()))
        scalingSteps.add(op::Normalize{scaling, -1});
    if (!scalingSteps.empty())
        lines.push_back(scalingSteps.code(dialect));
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
    const Layout layout = it.b.layout();
    const bool scrambled = it.chain.causes.contains(CauseId::Scrambled);
    Pipeline arrangement;
    if (isChannelsFirst(layout) != scrambled)
        arrangement.add(op::toOrder(MemoryOrder::Planar, 3));
    if (scrambled)
        arrangement.add(op::Comment{"This reshape is the bug: it scrambles the axes."})
            .add(op::Reshape{it.b.tensor.shape});
    else if (layout == Layout::HW)
        arrangement.add(op::Reshape{it.b.tensor.shape});
    else if (isBatched(layout))
        arrangement.add(op::AddAxis{0});
    if (const DType dtype = it.b.tensor.dtype(); dtype != DType::Float32 && dtype != DType::UInt8)
        arrangement.add(op::Cast{dtype});
    if (!arrangement.empty())
        lines.push_back(arrangement.code(dialect));
}

std::string openCvProgram(const Recovered& it) {
    const Index channels = it.a.view.channels();
    Lines lines{"import cv2\nimport numpy as np", "x = cv2.imread(path, cv2.IMREAD_UNCHANGED)"};
    if (channels > 1)
        lines.push_back(fmt::format("x = cv2.cvtColor(x, cv2.COLOR_{})", channels == 4 ? "BGRA2RGBA" : "BGR2RGB"));
    if (it.turn.transposed)
        lines.emplace_back("x = cv2.transpose(x)");
    if (it.turn.mirrorColumns)
        lines.emplace_back("x = cv2.flip(x, 1)");
    if (it.turn.mirrorRows)
        lines.emplace_back("x = cv2.flip(x, 0)");
    if (it.cropsFirst())
        lines.push_back(slicing(it.source()));
    if (it.resize.resizes())
        lines.push_back(fmt::format("x = cv2.resize(x{}, ({}, {}), interpolation=cv2.{}){}",
                                    it.resize.eightBit ? "" : ".astype(np.float32)", it.resize.across.resized,
                                    it.resize.down.resized, filterNames(it.resize.filter).second,
                                    isPillows(it.resize.filter) ? "  # Only near: B was resized with Pillow." : ""));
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
    if (it.turn.transposed)
        lines.emplace_back("x = x.transpose(Image.TRANSPOSE)");
    if (it.turn.mirrorColumns)
        lines.emplace_back("x = F.hflip(x)");
    if (it.turn.mirrorRows)
        lines.emplace_back("x = F.vflip(x)");
    if (it.cropsFirst())
        lines.push_back(cropping(it.source()));
    if (it.resize.resizes())
        lines.push_back(fmt::format("x = F.resize(x, [{}, {}], F.InterpolationMode.{}){}", it.resize.down.resized,
                                    it.resize.across.resized, filterNames(it.resize.filter).first,
                                    isPillows(it.resize.filter) ? "" : "  # Only near: B was resized with OpenCV."));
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
    const bool expressible = !valueMapOf(chain, 1).isGrey() && std::ranges::all_of(chain.causes, [](CauseId cause) {
        return kindOf(cause).inCode == InCode::Written;
    });
    if (comparison.verdict != Verdict::Explained || comparison.residual != Residual::None || !plainPicture ||
        !expressible)
        return std::nullopt;
    const Rect whole = b.view.bounds();
    const auto* found = chain.find<Geometry>();
    const Geometry geometry = found != nullptr ? *found : Geometry{whole, whole, whole};
    const Recovered recovered{.a = a,
                              .b = b,
                              .chain = chain,
                              .turn = orientationOf(chain),
                              .geometry = geometry,
                              .resize = geometry.exact.value_or(op::Resize::copying(whole))};
    return PipelineCode{torchvisionProgram(recovered), openCvProgram(recovered)};
}

} // namespace ti
