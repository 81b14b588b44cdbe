#include "core/meaning/kinds/continuity.hpp"
#include "core/meaning/kinds/frame_order.hpp"
#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/recipes/recipe_fit.hpp"
#include "core/meaning/texture.hpp"
#include "core/stats/quantiles.hpp"

namespace ti {
namespace {

using enum AxisRole;

/// Satellites have up to 13 bands, and scans more slices than that.
constexpr Index kFewestSlices = 16;

bool namesVideo(const Clues& clues) {
    // "clip" and "frame" count only as the main noun, since CLIP is also a model, and "frame_rate" holds no frames.
    return clues.says({"video"}) || clues.isCalled({"clip", "frame"});
}
bool namesVolume(const Clues& clues) {
    return clues.says({"volume", "vol", "ct", "mri", "scan"});
}
bool namesFeatures(const Clues& clues) {
    return clues.says({"latent", "feat", "activation", "hidden", "embedding", "weight"});
}
bool namesMap(const Clues& clues) {
    return clues.says({"depth", "disp", "disparity", "flow", "heat", "heatmap", "saliency", "dem", "elevation",
                       "normal", "spectrogram", "mel", "band"});
}

/// Axes that end in the roles `last`. Of the axes before those, the first is the batch and the rest only count items.
Axes endingIn(const std::vector<AxisRole>& last, int rank) {
    std::vector<AxisRole> roles(rank - last.size(), Other);
    if (!roles.empty())
        roles[0] = Batch;
    roles.insert(roles.end(), last.begin(), last.end());
    return Axes(std::move(roles));
}

/// The same axes, with the channel axis given a role that counts items.
Axes withChannelsAs(AxisRole role, const Axes& axes) {
    return axes.channel() < 0 ? axes : axes.with(axes.channel(), role);
}

double colourAgreementAs(const Axes& axes, const Tensor& tensor) {
    const ImageView view = viewOf(tensor, axes);
    return view.channels() == 3 && isImageSized(view) ? edgeAgreementOf(view.item(view.items() / 2)) : -1;
}

std::vector<Axes> usualOrdersOfFrames(AxisRole along, int rank) {
    return {endingIn({along, Channel, Height, Width}, rank), endingIn({Channel, along, Height, Width}, rank),
            endingIn({along, Height, Width, Channel}, rank)};
}

/// Reads a tensor of rank 4 or more as colour frames, going by where it has an axis of size 3. Returns nothing if there
/// is no such axis.
std::optional<Axes> axesOfFrames(const Tensor& tensor) {
    std::optional<Axes> best;
    double bestAgreement = -1;
    for (const Axes& axes : usualOrdersOfFrames(Time, tensor.rank())) {
        // Three still frames agree as well as three colours do, so a later order has to be clearly better.
        constexpr double kClearlyBetter = 0.1;

        const ImageView view = viewOf(tensor, axes);
        if (view.channels() != 3 || !isImageSized(view))
            continue;
        if (const double agreement = colourAgreementAs(axes, tensor);
            !best || agreement > bestAgreement + kClearlyBetter) {
            best = axes;
            bestAgreement = agreement;
        }
    }
    return best;
}

/// The axes of a tensor of rank 5 or more whose channels are not colours.
Axes axesOfStack(AxisRole along, const Tensor& tensor) {
    const int rank = tensor.rank();
    if (tensor.shape.back() <= kMostColourChannels)
        return endingIn({along, Height, Width, Channel}, rank);
    const bool channelsBetween =
        tensor.shape[rank - 3] <= kMostColourChannels && tensor.shape[rank - 4] > tensor.shape[rank - 3];
    return endingIn(channelsBetween ? std::vector{along, Channel, Height, Width}
                                    : std::vector{Channel, along, Height, Width},
                    rank);
}

KindGuess guessOfHighRank(const Tensor& tensor, const Clues& clues) {
    if (const std::optional<Axes> frames = axesOfFrames(tensor)) {
        // Tiles and crops are stacked before their channels, as frames may be, but do not continue each other.
        const int time = frames->find(Time);
        const bool tiles = frames->channel() == time + 1 && !namesVideo(clues) &&
                           !isContinuousAlong(time, tensor, *frames) && !findFrameScramble(tensor, *frames);
        return tiles ? KindGuess{Kind::Photo, frames->with(time, Other)} : KindGuess{Kind::Video, *frames};
    }
    const Axes stack = axesOfStack(namesVideo(clues) ? Time : Depth, tensor);
    const ImageView view = viewOf(tensor, stack);
    if (std::min(view.width(), view.height()) < kSmallestImage)
        return {Kind::Other, Axes::of(Layout::None, tensor.shape)};
    if (view.channels() > kMostColourChannels)
        return {Kind::Features, stack};
    if (hasFlatIds(view))
        return {Kind::Labels, stack};
    return {namesVideo(clues) ? Kind::Video : Kind::Volume, stack};
}

/// Whether most neighbouring channels show the same edges, as the bands of a multispectral image do.
bool areBands(const ImageView& item) {
    // Two feature maps agree by chance about one time in three.
    constexpr Index kPairs = 12;
    constexpr Index kMostDisagreeing = 2;
    // Attention scores are masked with values below this. The mask's edge is in all channels, and would dominate.
    constexpr double kMasking = -1e30;
    if (const Quantiles values = Quantiles::of(item); values.empty() || values.at(0) < kMasking)
        return false;
    Index agreeing = 0;
    for (Index pair = 0; pair < kPairs; ++pair) {
        const ImageView neighbours = withChannels(item, spread(pair, kPairs, item.channels() - 1), 2);
        agreeing += edgeAgreementOf(neighbours) >= kColourAgreement ? 1 : 0;
    }
    return agreeing >= kPairs - kMostDisagreeing;
}

/// Whether a plane holds 8-bit pixels that were normalized with a known recipe.
bool isGreyPhoto(const ImageView& plane) {
    constexpr Index kSampledPixels = 512;
    const ValueSample sample = ValueSample::of(plane, scan(plane).channels, kSampledPixels);
    const std::optional<RecipeFit> fit =
        sample.distinct() >= kFewValues ? fitGrid(sample, allHypotheses()) : std::nullopt;
    return fit && fit->exact;
}

/// Guesses the kind of a tensor of rank 3 or 4 whose channel axis does not have the size 1, 3 or 4.
KindGuess guessOfManyPlanes(const InterpretedTensor& plain, const Clues& clues) {
    const Tensor& tensor = plain.tensor;
    const Axes& axes = plain.axes();
    const ImageView item = plain.images().item(0);
    if (namesFeatures(clues))
        return {Kind::Features, axes};
    if (const Axes frames({Channel, Time, Height, Width}); tensor.rank() == 4 && tensor.shape[0] == 3)
        if (namesVideo(clues) || colourAgreementAs(frames, tensor) >= kColourAgreement ||
            findFrameScramble(tensor, frames))
            return {Kind::Video, frames};
    if (std::min(item.width(), item.height()) < kSmallestImage)
        return {Kind::Features, axes};
    const bool continuous = item.channels() >= kFewestSlices && isContinuousAlong(axes.channel(), tensor, axes);
    const bool isStack = tensor.rank() == 3 && axes.order() == MemoryOrder::Planar;
    if (hasFlatIds(plain.images())) {
        if (continuous)
            return {Kind::Labels, withChannelsAs(Depth, axes)};
        return {Kind::Labels, isStack ? withChannelsAs(Batch, axes) : axes};
    }
    if (namesVideo(clues))
        return {Kind::Video, withChannelsAs(Time, axes)};
    if (namesVolume(clues) || (continuous && !clues.says({"band"})))
        return {Kind::Volume, withChannelsAs(Depth, axes)};
    if (namesMap(clues)) {
        const bool isBatchOfMaps = isStack && item.channels() > 2 && !clues.says({"band"});
        return {Kind::Map, isBatchOfMaps ? withChannelsAs(Batch, axes) : axes};
    }
    // Optical flow is smooth within each moving object.
    constexpr double kRoughestFlow = 0.5;
    const bool isFlow = item.channels() == 2 && isFloat(tensor.dtype()) && roughnessOf(item) < kRoughestFlow;
    if (isFlow || (item.channels() != 2 && areBands(item)))
        return {Kind::Map, axes};
    if (isStack && isGreyPhoto(withChannels(item, 0, 1)))
        return {Kind::Photo, withChannelsAs(Batch, axes)};
    const bool is16BitInteger = !isFloat(tensor.dtype()) && sizeOf(tensor.dtype()) == 2;
    return {is16BitInteger ? Kind::Map : Kind::Features, axes};
}

/// Whether the values are class ids that form no regions, as in the prediction of an untrained model.
bool areNoisyIds(const ImageView& view, const Clues& clues) {
    constexpr Index kSamples = 512;
    // A grey photo has more levels than this.
    constexpr std::size_t kMostIds = 24;
    if (isFloat(view.encoding.dtype) || view.channels() != 1 || !isImageSized(view))
        return false;
    std::set<double> ids;
    for (Index number = 0; number < kSamples; ++number)
        ids.insert(view.at(0, scatter(number, view.height()), scatter(number + kSamples, view.width())));
    return clues.namesLabelMap() || (sizeOf(view.encoding.dtype) >= 4 && ids.size() > 1 && ids.size() <= kMostIds);
}

} // namespace

KindGuess guessImages(const InterpretedTensor& plain, const Clues& clues) {
    const Axes& axes = plain.axes();
    if (plain.tensor.rank() > 4)
        return guessOfHighRank(plain.tensor, clues);
    if (plain.tensor.imageFile && plain.tensor.imageFile->hasAlpha && plain.images().channels() == 2)
        return {Kind::Map, axes}; // This is grey with alpha, whose flat alpha would pass for ids.
    if (plain.meaning.is(Kind::Features))
        return guessOfManyPlanes(plain, clues);
    if (plain.tensor.imageFile)
        return {plain.meaning.kind.value, axes};
    if (namesMap(clues))
        return {Kind::Map, axes};
    if (namesFeatures(clues))
        return {Kind::Features, axes};
    // A stack of three or four masks has the shape of a photo, so the name and the values must tell them apart.
    if (const Axes stack = withChannelsAs(Batch, axes);
        clues.namesLabelMap() && plain.layout() == Layout::CHW && hasFlatIds(viewOf(plain.tensor, stack)))
        return {Kind::Labels, plain.images().channels() > 1 ? stack : axes};
    const ImageView view = plain.images();
    if (areNoisyIds(view, clues))
        return {Kind::Labels, axes};
    if (plain.tensor.rank() == 4 && isImageSized(view) &&
        (namesVideo(clues) || isContinuousAlong(0, plain.tensor, axes))) {
        const bool slices = view.channels() == 1 && !namesVideo(clues);
        return slices ? KindGuess{Kind::Volume, axes.with(0, Depth)} : KindGuess{Kind::Video, axes.with(0, Time)};
    }
    return {Kind::Photo, axes};
}

Axes axesAs(Kind kind, const InterpretedTensor& plain) {
    const Tensor& tensor = plain.tensor;
    const Axes& axes = plain.axes();
    if (tensor.rank() < 3 || tensor.size() == 0 || kTables.contains(kind))
        return axes;
    const bool hasChannels = isChannelLike(plain.images().channels());
    const bool isStacked = kind == Kind::Video || kind == Kind::Volume;
    const AxisRole along = kind == Kind::Volume ? Depth : Time;
    const bool hasFrames = kind == Kind::Video || (kind == Kind::Photo && tensor.rank() > 4);
    if (tensor.rank() >= 4 && hasFrames)
        if (const std::optional<Axes> frames = axesOfFrames(tensor))
            return kind == Kind::Video ? *frames : frames->with(frames->find(Time), Other);
    if (tensor.rank() > 4)
        return axesOfStack(isStacked ? along : Other, tensor);
    if (isStacked)
        return tensor.rank() == 4 && hasChannels ? axes.with(0, along) : withChannelsAs(along, axes);
    const bool onePlaneEach = kind == Kind::Labels || (kind == Kind::Photo && !hasChannels);
    return onePlaneEach && tensor.rank() == 3 ? withChannelsAs(Batch, axes) : axes;
}

std::vector<Axes> axesChoicesOf(const InterpretedTensor& interpreted) {
    const Axes& axes = interpreted.axes();
    std::vector<Axes> choices;
    if (axes.find(Depth) >= 0) {
        std::array space{axes.find(Depth), axes.row(), axes.column()};
        std::ranges::sort(space);
        for (const auto& [depth, row, column] : {std::array{0, 1, 2}, std::array{1, 0, 2}, std::array{2, 0, 1}})
            choices.push_back(axes.with(space[depth], Depth).with(space[row], Height).with(space[column], Width));
    } else if (axes.rank() > 4 || (axes.rank() == 4 && interpreted.meaning.is(Kind::Video))) {
        for (const Axes& order : usualOrdersOfFrames(axes.find(Time) >= 0 ? Time : Other, axes.rank()))
            if (order == axes || isChannelLike(interpreted.tensor.shape[order.channel()]))
                choices.push_back(order);
    }
    return choices;
}

} // namespace ti
