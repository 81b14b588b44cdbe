#include "core/compare/recovered/pipeline_code.hpp"

#include "core/base/number_text.hpp"
#include "core/compare/chain/reorientation.hpp"
#include "core/compare/chain/value_map.hpp"
#include "core/compare/recovered/framing.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/drop_axis.hpp"
#include "core/ops/axes/reorder.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/axes/transpose.hpp"
#include "core/ops/codegen/program.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/cast.hpp"
#include "core/ops/values/normalize.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Whether Pillow and OpenCV both decode the file to its stored samples, at most stretched to 8 bits.
bool isPlainImage(const Inspection& a) {
    const std::optional<ImageFileInfo>& image = a.tensor.imageFile;
    if (!image || !image->palette.empty() || image->cmyk)
        return false;
    if (sizeOf(a.tensor.dtype()) != 1 || a.tensor.dtype() == DType::Int8)
        return false;
    return a.view.channels() == 4 ? image->hasAlpha : isChannelLike(a.view.channels());
}

/// Code is only given for a chain that was applied to the image and gave all of B, and whose every step has code.
bool canBeWrittenAsCode(const Comparison& comparison, const ValueMap& values) {
    if (comparison.verdict != CompareVerdict::Explained || comparison.residual != Residual::None || comparison.rewrite)
        return false;
    const auto* geometry = comparison.chain.find<Geometry>();
    if (geometry != nullptr && !geometry->isPadded() && geometry->shared != geometry->frame)
        return false;
    if (!isPlainImage(*comparison.a) || comparison.b->layout() == Layout::None)
        return false;
    const bool alphaHasOwnScale = values.affine.size() == 4 && values.affine[3] != values.affine[2];
    if (values.isGrey() || alphaHasOwnScale)
        return false;
    return std::ranges::all_of(comparison.chain.causes,
                               [](CauseId cause) { return kindOf(cause).inCode == InCode::Written; });
}

/// The flips and rotation that lead from the orientation `done` to `wanted`.
Orientation remainingOrientation(Orientation done, Orientation wanted, const ImageView& image) {
    const ImageView goal = oriented(image, wanted);
    for (const Orientation more : Orientation::all()) {
        const ImageView result = oriented(oriented(image, done), more);
        if (result.origin == goal.origin && result.row.stride == goal.row.stride &&
            result.column.stride == goal.column.stride)
            return more;
    }
    return wanted;
}

Pipeline readingSteps(const Inspection& a, Index channels, Orientation wanted) {
    const ImageFileInfo& image = a.tensor.imageFile.value();
    const Orientation exif = Orientation::ofExif(image.exifOrientation);
    const bool hasAlpha = channels == 4;
    const bool matchesExif = !exif.isIdentity() && exif == wanted;
    // OpenCV cannot both apply the EXIF orientation and keep alpha.
    const bool followsExif = matchesExif && !hasAlpha && !image.autoOrientedByDecoders;
    const bool isDecodedUpright = followsExif || image.autoOrientedByDecoders;
    return {op::ReadImage{.channels = channels,
                          .followsExif = followsExif,
                          .hasTransparency = hasAlpha && !a.statistics.channels[3].isConstant()},
            op::Orient{isDecodedUpright ? remainingOrientation(exif, wanted, a.view) : wanted}};
}

/// The normalization of the 0..255 levels that the libraries decode. For a file of 1, 2 or 4 bits, or one in which 0
/// is white, those differ from the stored samples that `maps` were fitted to.
Scaling scalingOfDecodedLevels(const Inspection& a, std::vector<Affine> maps) {
    const double white = a.meaning.values.white.value_or(kWhite);
    const Affine sampleOf =
        a.tensor.imageFile.value().whiteIsZero ? Affine{-white / kWhite, white} : Affine{white / kWhite, 0};
    for (Affine& map : maps)
        map = {map.gain * sampleOf.gain, map(sampleOf.offset)};
    const Scaling measured = ValueMap::asRecipe(maps);
    const Recipe* known = recipeNear(measured);
    return known != nullptr ? known->scaling : measured;
}

/// The largest error that is left once the chain is applied, in 8-bit levels.
double errorInLevels(const Comparison& comparison) {
    const Metrics& after = comparison.after.value();
    return after.all.largest() / after.peak * kWhite;
}

op::ResizeTo::Input inputOfResize(const Comparison& comparison, const op::Resize& resize) {
    using enum op::ResizeTo::Input;
    if (!resize.eightBit)
        return Floats;
    if (resize.filter != Filter::PilBilinear && resize.filter != Filter::PilBicubic)
        return Image;
    // We reproduce Pillow exactly, so an error of a whole level points to torchvision's kernel for uint8 tensors,
    // unless a 16-bit dtype accounts for it.
    const bool is16Bit = sizeOf(comparison.b->tensor.dtype()) == 2;
    return errorInLevels(comparison) > 0.5 && !is16Bit ? ByteTensor : Image;
}

/// Sets the padding's constant from B's values. It is one level in 0..255 where that gives them all.
void setConstant(op::PadTo& pad, const std::vector<double>& fill, const Scaling& scaling) {
    constexpr double kLevelTolerance = 0.01;
    constexpr double kZeroTolerance = 1e-6;
    const double level = std::round(scaling.level(0, fill[0]));
    bool isOneLevel = level >= 0 && level <= kWhite;
    for (Index c = 0; c < std::ssize(fill); ++c)
        isOneLevel = isOneLevel && std::abs(scaling.level(c, fill[c]) - level) < kLevelTolerance;
    if (isOneLevel)
        pad.level = static_cast<Index>(level);
    else
        for (const double value : fill)
            pad.values.push_back(std::abs(value) < kZeroTolerance ? 0 : value);
}

/// From an HWC array of the dtype `made` to B's axes and dtype.
Pipeline layoutSteps(const Inspection& b, DType made, bool scrambled) {
    const Layout layout = b.layout();
    Pipeline steps;
    if (isChannelsFirst(layout) != scrambled)
        steps.add(op::toOrder(MemoryOrder::Planar, 3));
    if (scrambled)
        steps.add(op::Comment{"This reshape is the bug: it scrambles the axes."}).add(op::Reshape{b.tensor.shape});
    else if (layout == Layout::HW)
        steps.add(op::DropAxis{-1});
    else if (isBatched(layout))
        steps.add(op::AddAxis{0});
    if (b.tensor.dtype() != made)
        steps.add(op::Cast{b.tensor.dtype()});
    return steps;
}

Pipeline recoveredPipeline(const Comparison& comparison, const ValueMap& values) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    const Chain& chain = comparison.chain;
    Shape order = values.channels;
    if (a.view.channels() == 1 && b.view.channels() == 3) // Both libraries repeat grey when asked for colour.
        order = countingUp(3);
    const Index channelsRead = std::max(std::ranges::max(order) + 1, std::min<Index>(a.view.channels(), 3));
    const Scaling scaling = scalingOfDecodedLevels(a, values.affine);
    const bool makesFloats = isFloat(b.tensor.dtype()) || scaling != Scaling{};

    const Rect image = oriented(a.view, orientationOf(chain)).bounds();
    const auto* found = chain.find<Geometry>();
    const Geometry geometry = found != nullptr ? *found : Geometry{image, image, image};
    Framing framing = Framing::of(geometry, image);
    if (framing.resize)
        framing.resize->input = inputOfResize(comparison, geometry.exact.value());
    if (framing.pad && framing.pad->mode == op::PadMode::Constant)
        setConstant(*framing.pad, geometry.fill, scaling);

    Pipeline steps = readingSteps(a, channelsRead, orientationOf(chain));
    if (framing.cropBefore)
        steps.add(*framing.cropBefore);
    if (framing.resize)
        steps.add(*framing.resize);
    if (framing.cropAfter)
        steps.add(*framing.cropAfter);
    if (framing.pad && framing.pad->values.empty())
        steps.add(*framing.pad);
    if (order != countingUp(channelsRead))
        steps.add(op::Reorder{-1, order});
    if (makesFloats)
        steps.add(op::Normalize{scaling, -1});
    if (framing.pad && !framing.pad->values.empty())
        steps.add(*framing.pad);
    return steps.add(
        layoutSteps(b, makesFloats ? DType::Float32 : DType::UInt8, chain.causes.contains(CauseId::Scrambled)));
}

} // namespace

std::optional<PipelineCode> pipelineCodeOf(const Comparison& comparison) {
    constexpr double kFloat32Error = 0.02; // In levels.
    const ValueMap values = valueMapOf(comparison.chain, comparison.b->view.channels());
    if (!canBeWrittenAsCode(comparison, values))
        return std::nullopt;
    Pipeline steps = recoveredPipeline(comparison, values);
    if (const double error = errorInLevels(comparison); error >= kFloat32Error)
        steps.add(op::Comment{fmt::format("Approximate: as checked, these steps come within {} of B, in 8-bit levels.",
                                          numberText(error, 2))});
    return PipelineCode{pythonProgram(steps, Dialect::Torch), pythonProgram(steps, Dialect::OpenCv), cppProgram(steps)};
}

} // namespace ti
