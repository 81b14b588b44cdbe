#include "core/model/checkpoint.hpp"

#include "core/base/error.hpp"
#include "core/io/readers.hpp"
#include "core/model/evidence/own_normalization.hpp"
#include "core/model/evidence/training_input.hpp"
#include "core/ops/axes/transpose.hpp"

namespace ti {
namespace {

/// A pickled module keeps its tensors in `_parameters` and `_buffers`, and Flax and Keras call a weight a kernel.
constexpr std::array<std::string_view, 3> kWeightEndings{"weight", "kernel", "kernel:0"};

struct StatisticsNames {
    std::string_view mean;
    std::string_view variance;
};
constexpr std::array kStatisticsNames{StatisticsNames{"running_mean", "running_var"},
                                      StatisticsNames{"moving_mean", "moving_variance"},
                                      StatisticsNames{"moving_mean:0", "moving_variance:0"},
                                      StatisticsNames{"_mean", "_variance"}, StatisticsNames{"mean", "var"}};

struct Convolution {
    const Entry* weights;
    const Entry* bias;
    bool isKerasOrder; ///< The weights are in Keras's order: height, width, channels, filters.
    const Entry* pruningMask = nullptr;

    [[nodiscard]] Index filters() const { return weights->shape[isKerasOrder ? 3 : 0]; }
    [[nodiscard]] Index channels() const { return weights->shape[isKerasOrder ? 2 : 1]; }
    [[nodiscard]] Index height() const { return weights->shape[isKerasOrder ? 0 : 2]; }
};

/// A convolution among the unnamed constants of a frozen model. Its bias, if it has one, is the next constant.
Convolution frozenConvolution(const Source& source, const Entry& weights) {
    const Entry* next = &weights == &source.entries().back() ? nullptr : &weights + 1;
    const bool isBias = next != nullptr && next->problem.empty() && next->shape == Shape{weights.shape[0]};
    return {&weights, isBias ? next : nullptr, false};
}

std::optional<Convolution> asConvolution(const Source& source, const Entry& entry) {
    if (entry.shape.size() != 4 || !entry.problem.empty() || !isFloat(entry.dtype))
        return std::nullopt;
    for (const std::string_view ending : kWeightEndings)
        if (entry.name.ends_with(ending))
            return Convolution{&entry, source.siblingOf(entry, ending, "bias"), ending != "weight"};
    // torch.nn.utils.prune replaces a weight with `weight_orig` and `weight_mask`.
    if (const Entry* mask = source.siblingOf(entry, "weight_orig", "weight_mask"); mask && mask->shape == entry.shape)
        return Convolution{&entry, source.siblingOf(entry, "weight_orig", "bias"), false, mask};
    // A constant with only one filter is a mean or a std, shaped for broadcasting.
    if (entry.name.starts_with(fmt::format("{}.", kFrozenConstants)) && entry.shape[0] > 1)
        return frozenConvolution(source, entry);
    return std::nullopt;
}

std::vector<Convolution> convolutionsIn(const Source& source) {
    std::vector<Convolution> convolutions;
    for (const Entry& entry : source.entries())
        if (const std::optional<Convolution> convolution = asConvolution(source, entry))
            convolutions.push_back(*convolution);
    return convolutions;
}

/// How likely a convolution is to be the first layer, likeliest first. The position in the file is not enough:
/// safetensors are sorted by name, so a depthwise convolution, which also has one channel, may come first.
enum class StemRank : std::uint8_t { Colour, FirstInFile, Focus, ColourPointwise, Grey };

StemRank stemRankOf(const Convolution& one, bool isFirst) {
    if (one.channels() == 3)
        return one.height() > 1 ? StemRank::Colour : StemRank::ColourPointwise;
    if (isFirst)
        return StemRank::FirstInFile;
    return one.channels() == 1 ? StemRank::Grey : StemRank::Focus;
}

/// The indices of the convolutions that could be the first layer, likeliest first.
std::vector<std::size_t> stemCandidates(const std::vector<Convolution>& convolutions) {
    // Several are kept, since a checkpoint may also hold a teacher, an EMA copy or a loss network.
    constexpr std::size_t kMostCandidates = 4;
    const auto rankOf = [&](std::size_t at) { return stemRankOf(convolutions[at], at == 0); };
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < convolutions.size(); ++at)
        if (const Index channels = convolutions[at].channels();
            channels == 1 || channels == 3 || (channels == Stem::kFocusChannels && convolutions[at].height() > 1))
            places.push_back(at);
    std::ranges::stable_sort(places, {}, rankOf);
    // If there is a convolution for three channels, those for one channel are depthwise.
    if (!places.empty() && rankOf(places.front()) == StemRank::Colour)
        std::erase_if(places, [&](std::size_t at) { return convolutions[at].channels() != 3; });
    places.resize(std::min(places.size(), kMostCandidates));
    return places;
}

Tensor pruned(const Tensor& weights, const Tensor& mask) {
    const std::vector<double> values = weights.values();
    std::vector<float> kept(values.size());
    std::ranges::transform(values, mask.values(), kept.begin(), std::multiplies());
    return Tensor::ofFloats(std::move(kept), weights.shape);
}

Tensor filtersOf(const Source& source, const Convolution& convolution) {
    const Tensor weights = source.load(*convolution.weights);
    if (convolution.pruningMask != nullptr)
        return pruned(weights, source.load(*convolution.pruningMask));
    return convolution.isKerasOrder ? op::Transpose{{3, 2, 0, 1}}.apply(weights) : weights;
}

std::optional<Stem> stemAt(const Source& source, std::span<const Convolution> from) {
    const Convolution& first = from.front();
    const bool isSeparable = from.size() > 1 && first.channels() == 1 && first.filters() == 3 &&
                             from[1].channels() == 3 && from[1].height() == 1;
    std::optional<Stem> stem = Stem::of(filtersOf(source, first), isSeparable ? 3 : 1);
    if (stem && first.bias != nullptr)
        stem->addBias(source.load(*first.bias));
    if (stem && isSeparable && stem->foldInPointwise(filtersOf(source, from[1])) && from[1].bias != nullptr)
        stem->addBias(source.load(*from[1].bias));
    return stem;
}

/// The means and variances of every BatchNorm.
std::vector<std::pair<const Entry*, const Entry*>> statisticsIn(const Source& source) {
    std::vector<std::pair<const Entry*, const Entry*>> pairs;
    for (const Entry& entry : source.entries())
        for (const auto& [mean, variance] : kStatisticsNames)
            if (const Entry* partner = source.siblingOf(entry, mean, variance); partner && entry.problem.empty())
                pairs.emplace_back(&entry, partner);
    return pairs;
}

/// Attaches the BatchNorm statistics that fit the layer, or returns nothing if none do. BatchNorms of the right size
/// are tried in order of the prefix that their name shares with the layer's.
std::optional<Stem> withItsStatistics(Stem stem, const Entry& weights, const Source& source, const Control& control) {
    constexpr std::size_t kMostTried = 8;
    auto pairs = statisticsIn(source);
    std::erase_if(pairs, [&](const auto& pair) { return elementCount(pair.first->shape) != std::ssize(stem.filters); });
    std::ranges::stable_sort(pairs, std::greater(), [&](const auto& pair) {
        return std::ranges::mismatch(weights.name, pair.first->name).in1 - weights.name.begin();
    });
    pairs.resize(std::min(pairs.size(), kMostTried));
    for (const auto& [mean, variance] : pairs) {
        control.throwIfCancelled();
        if (stem.setStatistics(source.load(*mean), source.load(*variance)) && TrainingInput::of(stem))
            return stem;
    }
    return std::nullopt;
}

} // namespace

bool holdsImageNetwork(const Source& source) {
    // A single weight tensor was more likely saved for inspection than as a model.
    constexpr std::size_t kFewestEntries = 4;
    return source.entries().size() >= kFewestEntries && !stemCandidates(convolutionsIn(source)).empty();
}

bool isCheckpoint(const Source& source) {
    // This is wider than any filter, and so than any filter's optimizer state.
    constexpr Index kSmallestImageSide = 33;
    const auto isImage = [](const Entry& entry) {
        const Shape& shape = entry.shape;
        if (shape.size() != 3 && shape.size() != 4)
            return false;
        const bool hasThreeChannels = shape[shape.size() - 3] == 3 || shape.back() == 3;
        const auto isImageSide = [](Index size) { return size >= kSmallestImageSide; };
        return hasThreeChannels && std::ranges::count_if(std::span(shape).last(3), isImageSide) == 2;
    };
    return holdsImageNetwork(source) && std::ranges::none_of(source.entries(), isImage);
}

ModelClues cluesInCheckpoint(const Source& source, const std::optional<BuiltInScaling>& builtIn,
                             const Control& control) {
    ModelClues clues{.builtIn = builtIn, .gainIsEvidence = statisticsIn(source).empty()};
    const std::vector<Convolution> convolutions = convolutionsIn(source);
    for (const std::size_t at : stemCandidates(convolutions)) {
        std::optional<Stem> stem = stemAt(source, std::span(convolutions).subspan(at));
        if (!stem)
            continue;
        const Entry& weights = *convolutions[at].weights;
        const std::optional<BuiltInScaling> own = builtIn ? builtIn : ownNormalizationIn(source, weights);
        if (own) {
            stem->foldInScaling(own->scaling);
            stem->channelsMayBeReordered = own->movesChannels;
        }
        clues.stemWithStatistics = withItsStatistics(*stem, weights, source, control);
        if (clues.stemWithStatistics || !clues.stem) {
            clues.stem = std::move(stem);
            clues.builtIn = own;
        }
        if (clues.stemWithStatistics)
            break;
    }
    return clues;
}

} // namespace ti
