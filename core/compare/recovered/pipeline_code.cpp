#include "core/compare/recovered/pipeline_code.hpp"

#include "core/base/text.hpp"
#include "core/compare/chain/reorientation.hpp"
#include "core/compare/chain/value_map.hpp"
#include "core/compare/recovered/recovered.hpp"
#include "core/ops/axes/add_axis.hpp"
#include "core/ops/axes/drop_axis.hpp"
#include "core/ops/axes/reshape.hpp"
#include "core/ops/storage/comment.hpp"
#include "core/ops/values/cast.hpp"

#include <fmt/core.h>

namespace ti {
namespace {

/// Whether Pillow and OpenCV both decode the file to its own samples, at most stretched to 8 bits.
bool isPlainImage(const Inspection& a) {
    const std::optional<ImageFileInfo>& image = a.tensor.imageFile;
    return image && image->palette.empty() && !image->cmyk && sizeOf(a.tensor.dtype()) == 1 &&
           a.tensor.dtype() != DType::Int8 && isChannelLike(a.view.channels()) &&
           (a.view.channels() != 4 || image->hasAlpha);
}

/// The turn that is still needed once the file's own has been made.
Orientation turnAfter(Orientation made, Orientation wanted, const ImageView& image) {
    const ImageView goal = oriented(image, wanted);
    for (const Orientation more : Orientation::all()) {
        const ImageView result = oriented(oriented(image, made), more);
        if (result.origin == goal.origin && result.row.stride == goal.row.stride &&
            result.column.stride == goal.column.stride)
            return more;
    }
    return wanted;
}

void recoverTurn(Recovered& steps, const Inspection& a, Orientation turn) {
    const ImageFileInfo& image = a.tensor.imageFile.value();
    const Orientation asked = Orientation::ofExif(image.exifOrientation);
    // OpenCV cannot follow it and keep alpha.
    steps.followsExif =
        !asked.isIdentity() && asked == turn && steps.channelsRead != 4 && !image.autoOrientedByDecoders;
    steps.turn = steps.followsExif || image.autoOrientedByDecoders ? turnAfter(asked, turn, a.view) : turn;
}

/// From the levels that the libraries give, which for 1, 2 and 4 bits or an inverted file are not the stored samples.
Scaling recipeFromLevels(const Inspection& a, std::vector<Affine> lines) {
    const double white = a.meaning.values.white.value_or(kWhite);
    const Affine sampleOf =
        a.tensor.imageFile.value().whiteIsZero ? Affine{-white / kWhite, white} : Affine{white / kWhite, 0};
    for (Affine& line : lines)
        line = {line.gain * sampleOf.gain, line(sampleOf.offset)};
    const Scaling measured = ValueMap::asRecipe(lines);
    const Recipe* listed = recipeNear(measured);
    return listed != nullptr ? listed->scaling : measured;
}

void recoverLayout(Recovered& steps, const Inspection& b, bool scrambled) {
    const Layout layout = b.layout();
    steps.channelsFirst = isChannelsFirst(layout) != scrambled;
    if (scrambled)
        steps.finish = {op::Comment{"This reshape is the bug: it scrambles the axes."}, op::Reshape{b.tensor.shape}};
    else if (layout == Layout::HW)
        steps.finish.add(op::DropAxis{-1});
    else if (isBatched(layout))
        steps.finish.add(op::AddAxis{0});
    if (const DType dtype = b.tensor.dtype(); dtype != (steps.isFloat ? DType::Float32 : DType::UInt8))
        steps.finish.add(op::Cast{dtype});
}

double levelsLeftBy(const Comparison& comparison) {
    const Metrics& after = comparison.after.value();
    return after.all.largest() / after.peak * kWhite;
}

Recovered recover(const Comparison& comparison) {
    const Inspection& a = *comparison.a;
    const Inspection& b = *comparison.b;
    const Chain& chain = comparison.chain;
    const ValueMap values = valueMapOf(chain, b.view.channels());
    Recovered steps{.channels = values.channels, .recipe = recipeFromLevels(a, values.affine)};
    steps.channelsRead = std::max<Index>(std::ranges::max(values.channels) + 1, std::min<Index>(a.view.channels(), 3));
    if (a.view.channels() == 1 && b.view.channels() == 3) { // Both libraries repeat grey when asked for colour.
        steps.channelsRead = 3;
        steps.channels = countingUp(3);
    }
    steps.hasTransparency = steps.channelsRead == 4 && !a.statistics.channels[3].isConstant();
    steps.isFloat = isFloat(b.tensor.dtype()) || steps.recipe != Scaling{};
    recoverTurn(steps, a, orientationOf(chain));

    const Rect image = oriented(a.view, orientationOf(chain)).bounds();
    const auto* found = chain.find<Geometry>();
    const Geometry geometry = found != nullptr ? *found : Geometry{image, image, image};
    steps.framing = Framing::of(geometry, image);
    if (geometry.resizesExactly()) {
        steps.filter = geometry.exact.value().filter;
        steps.resizesFloats = !geometry.exact.value().eightBit;
        // Pillow's own result is reproduced to the last bit, so a whole level of error shows the other.
        steps.resizesByteTensor = !steps.resizesFloats && levelsLeftBy(comparison) > 0.5 &&
                                  sizeOf(b.tensor.dtype()) != 2 &&
                                  (steps.filter == Filter::PilBilinear || steps.filter == Filter::PilBicubic);
    }
    steps.padMode = geometry.padMode;
    for (Index c = 0; c < std::ssize(geometry.fill); ++c)
        steps.fill.push_back(steps.recipe.level(c, geometry.fill[c]));
    recoverLayout(steps, b, chain.causes.contains(CauseId::Scrambled));
    return steps;
}

/// What applying the steps has left, if that is more than float32 does.
std::string remarkOnError(const Comparison& comparison) {
    constexpr double kNoError = 0.02;
    const double levels = levelsLeftBy(comparison);
    return levels < kNoError
               ? ""
               : fmt::format("\n# Only near: as checked, these steps come within {} of B, in 8-bit levels.",
                             numberText(levels, 2));
}

} // namespace

std::optional<PipelineCode> pipelineCodeOf(const Comparison& comparison) {
    const Chain& chain = comparison.chain;
    const auto* geometry = chain.find<Geometry>();
    const ValueMap values = valueMapOf(chain, comparison.b->view.channels());
    const auto isWritten = [](CauseId cause) { return kindOf(cause).inCode == InCode::Written; };
    // Only a chain that was applied to the image and gave B is written out, and only if it made all of B.
    const bool holds = comparison.verdict == Verdict::Explained && comparison.residual == Residual::None &&
                       !comparison.rewrite &&
                       (geometry == nullptr || geometry->isPadded() || geometry->shared == geometry->frame);
    const bool alphaHasOwnScale = values.affine.size() == 4 && values.affine[3] != values.affine[2];
    if (!holds || !isPlainImage(*comparison.a) || comparison.b->layout() == Layout::None || values.isGrey() ||
        alphaHasOwnScale || !std::ranges::all_of(chain.causes, isWritten))
        return std::nullopt;
    const Recovered steps = recover(comparison);
    const std::string remark = remarkOnError(comparison);
    return PipelineCode{torchvisionProgram(steps) + remark, openCvProgram(steps) + remark};
}

} // namespace ti
