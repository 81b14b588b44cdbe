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
    // CLIP is a model too, and a frame's rate or number is no frame.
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

/// The last axes get these roles, the first is the batch if it is not among them, and any between only count items.
Axes endingIn(const std::vector<AxisRole>& last, int rank) {
    std::vector<AxisRole> roles(rank - last.size(), Other);
    if (!roles.empty())
        roles[0] = Batch;
    roles.insert(roles.end(), last.begin(), last.end());
    return Axes(std::move(roles));
}

/// The same tensor with its channels taken for items.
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

/// The axes of a tensor of rank 4 or more as colour frames, by where it has an axis of 3; nothing if it has none.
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

/// For a tensor of rank 5 or more whose channels are no colours.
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

/// Whether most neighbouring channels show the same edges, as bands of light do.
bool areBands(const ImageView& item) {
    // Two feature maps agree by chance about one time in three.
    constexpr Index kPairs = 12;
    constexpr Index kMostApart = 2;
    // The edge of a mask that all channels share, as attention scores have, would swamp every other.
    constexpr double kMasking = -1e30;
    if (const Quantiles values = Quantiles::of(item); values.empty() || values.at(0) < kMasking)
        return false;
    Index agreeing = 0;
    for (Index pair = 0; pair < kPairs; ++pair)
        agreeing +=
            edgeAgreementOf(withChannels(item, spread(pair, kPairs, item.channels() - 1), 2)) >= kColourAgreement ? 1
                                                                                                                  : 0;
    return agreeing >= kPairs - kMostApart;
}

/// Whether one plane holds 8-bit pixels under a listed recipe.
bool isGreyPhoto(const ImageView& plane) {
    constexpr Index kSampledPixels = 512;
    const ValueSample sample = ValueSample::of(plane, scan(plane).channels, kSampledPixels);
    const std::optional<RecipeFit> fit =
        sample.distinct() >= kFewValues ? fitGrid(sample, allHypotheses()) : std::nullopt;
    return fit && fit->exact;
}

/// For a rank of 3 or 4 with no axis of 1, 3 or 4 where the channels would be.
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
    if (namesMap(clues))
        return {Kind::Map,
                isStack && item.channels() > 2 && !clues.says({"band"}) ? withChannelsAs(Batch, axes) : axes};
    // Flow is as smooth as the things that move.
    constexpr double kRoughestFlow = 0.5;
    if (item.channels() == 2 ? isFloat(tensor.dtype()) && roughnessOf(item) < kRoughestFlow : areBands(item))
        return {Kind::Map, axes};
    if (isStack && isGreyPhoto(withChannels(item, 0, 1)))
        return {Kind::Photo, withChannelsAs(Batch, axes)};
    return {isFloat(tensor.dtype()) || sizeOf(tensor.dtype()) != 2 ? Kind::Features : Kind::Map, axes};
}

/// Ids so rough that they form no regions, as an untrained model predicts them.
bool areRoughIds(const ImageView& view, const Clues& clues) {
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
        return {Kind::Map, axes}; // Grey with alpha, whose flat second channel would pass for ids.
    if (plain.meaning.is(Kind::Features))
        return guessOfManyPlanes(plain, clues);
    if (plain.tensor.imageFile)
        return {plain.meaning.kind.value, axes};
    if (namesMap(clues))
        return {Kind::Map, axes};
    if (namesFeatures(clues))
        return {Kind::Features, axes};
    // Three or four masks are as many planes as a photo has.
    if (const Axes stack = withChannelsAs(Batch, axes);
        clues.namesLabelMap() && plain.layout() == Layout::CHW && hasFlatIds(viewOf(plain.tensor, stack)))
        return {Kind::Labels, plain.images().channels() > 1 ? stack : axes};
    const ImageView view = plain.images();
    if (areRoughIds(view, clues))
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
    if (tensor.rank() >= 4 && (kind == Kind::Video || (kind == Kind::Photo && tensor.rank() > 4)))
        if (const std::optional<Axes> frames = axesOfFrames(tensor))
            return kind == Kind::Video ? *frames : frames->with(frames->find(Time), Other);
    if (tensor.rank() > 4)
        return axesOfStack(isStacked ? along : Other, tensor);
    if (isStacked)
        return tensor.rank() == 4 && hasChannels ? axes.with(0, along) : withChannelsAs(along, axes);
    const bool onePlaneEach = kind == Kind::Labels || (kind == Kind::Photo && !hasChannels);
    return onePlaneEach && tensor.rank() == 3 ? withChannelsAs(Batch, axes) : axes;
}

std::vector<Axes> axesChoicesOf(const InterpretedTensor& understood) {
    const Axes& axes = understood.axes();
    std::vector<Axes> choices;
    if (axes.find(Depth) >= 0) {
        std::array space{axes.find(Depth), axes.row(), axes.column()};
        std::ranges::sort(space);
        for (const auto& [depth, row, column] : {std::array{0, 1, 2}, std::array{1, 0, 2}, std::array{2, 0, 1}})
            choices.push_back(axes.with(space[depth], Depth).with(space[row], Height).with(space[column], Width));
    } else if (axes.rank() > 4 || (axes.rank() == 4 && understood.meaning.is(Kind::Video))) {
        for (const Axes& order : usualOrdersOfFrames(axes.find(Time) >= 0 ? Time : Other, axes.rank()))
            if (order == axes || isChannelLike(understood.tensor.shape[order.channel()]))
                choices.push_back(order);
    }
    return choices;
}

} // namespace ti
