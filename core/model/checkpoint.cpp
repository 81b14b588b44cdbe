#include "core/model/checkpoint.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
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

/// The entry whose name has `other` where this one's ends in `ending`; null if there is none.
const Entry* siblingOf(const Source& source, const Entry& entry, std::string_view ending, std::string_view other) {
    if (!entry.name.ends_with(ending))
        return nullptr;
    const Entry* sibling = source.find(entry.name.substr(0, entry.name.size() - ending.size()) + std::string(other));
    return sibling != nullptr && sibling->problem.empty() ? sibling : nullptr;
}

struct Convolution {
    const Entry* weights;
    const Entry* bias;
    bool isKernel; ///< Its axes are height, width, channels and filters.

    [[nodiscard]] Index filters() const { return weights->shape[isKernel ? 3 : 0]; }
    [[nodiscard]] Index channels() const { return weights->shape[isKernel ? 2 : 1]; }
    [[nodiscard]] Index height() const { return weights->shape[isKernel ? 0 : 2]; }
};

std::vector<Convolution> convolutionsIn(const Source& source) {
    std::vector<Convolution> convolutions;
    for (const Entry& entry : source.entries())
        for (const std::string_view ending : kWeightEndings)
            if (entry.shape.size() == 4 && entry.problem.empty() && isFloat(entry.dtype) &&
                entry.name.ends_with(ending))
                convolutions.push_back({&entry, siblingOf(source, entry, ending, "bias"), ending != "weight"});
    return convolutions;
}

/// Safetensors are sorted by name, so a depthwise convolution, which has one channel too, may come first.
enum class StemRank : std::uint8_t { Colour, FirstInFile, Focus, ColourPixelByPixel, Grey };

StemRank stemRankOf(const Convolution& one, bool isFirst) {
    if (one.channels() == 3)
        return one.height() > 1 ? StemRank::Colour : StemRank::ColourPixelByPixel;
    if (isFirst)
        return StemRank::FirstInFile;
    return one.channels() == 1 ? StemRank::Grey : StemRank::Focus;
}

/// The places of those that could meet the input, the likeliest first.
std::vector<std::size_t> stemCandidates(const std::vector<Convolution>& convolutions) {
    // A few, since a checkpoint may hold a teacher, an average or a loss network too.
    constexpr std::size_t kMostCandidates = 4;
    const auto rankOf = [&](std::size_t at) { return stemRankOf(convolutions[at], at == 0); };
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < convolutions.size(); ++at)
        if (const Index channels = convolutions[at].channels();
            channels == 1 || channels == 3 || (channels == Stem::kFocusChannels && convolutions[at].height() > 1))
            places.push_back(at);
    std::ranges::stable_sort(places, {}, rankOf);
    // Where there is one for three channels, those for one are depthwise.
    if (!places.empty() && rankOf(places.front()) == StemRank::Colour)
        std::erase_if(places, [&](std::size_t at) { return convolutions[at].channels() != 3; });
    places.resize(std::min(places.size(), kMostCandidates));
    return places;
}

Tensor filtersOf(const Source& source, const Convolution& convolution) {
    const Tensor weights = source.load(*convolution.weights);
    return convolution.isKernel ? op::Transpose{{3, 2, 0, 1}}.apply(weights) : weights;
}

std::optional<Stem> stemAt(const Source& source, std::span<const Convolution> from) {
    const Convolution& first = from.front();
    const bool isSeparable = from.size() > 1 && first.channels() == 1 && first.filters() == 3 &&
                             from[1].channels() == 3 && from[1].height() == 1;
    std::optional<Stem> stem = Stem::of(filtersOf(source, first), isSeparable ? 3 : 1);
    if (stem && first.bias != nullptr)
        stem->addBias(source.load(*first.bias));
    if (stem && isSeparable && stem->mixBy(filtersOf(source, from[1])) && from[1].bias != nullptr)
        stem->addBias(source.load(*from[1].bias));
    return stem;
}

/// The means and variances of every BatchNorm.
std::vector<std::pair<const Entry*, const Entry*>> statisticsIn(const Source& source) {
    std::vector<std::pair<const Entry*, const Entry*>> pairs;
    for (const Entry& entry : source.entries())
        for (const auto& [mean, variance] : kStatisticsNames)
            if (const Entry* partner = siblingOf(source, entry, mean, variance); partner && entry.problem.empty())
                pairs.emplace_back(&entry, partner);
    return pairs;
}

/// With the statistics that fit it, of those with its size the ones with the most alike name. Nothing if none fit.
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

bool hasNameWith(const Source& source, std::string_view part) {
    return std::ranges::any_of(source.entries(),
                               [&](const Entry& entry) { return entry.name.find(part) != std::string::npos; });
}

std::optional<BuiltInScaling> scalingAmongEntries(const Source& source) {
    for (const Entry& entry : source.entries()) {
        const Entry* deviation = siblingOf(source, entry, "mean", "std");
        if (deviation == nullptr || elementCount(entry.shape) != 3 || elementCount(deviation->shape) != 3)
            continue;
        try {
            return BuiltInScaling{Scaling::of(source.load(entry).values(), source.load(*deviation).values()),
                                  fmt::format("By its entry '{}', it", printable(entry.name)), true};
        } catch (const InputError&) { // NOLINT(bugprone-empty-catch): then they are no such constants.
        }
    }
    // Their transform has no entries, and its constants are ImageNet's or near enough. maskrcnn-benchmark, which leaves
    // it to the user, has a "stem" instead.
    if (!hasNameWith(source, "head.classification_head.") &&
        (!hasNameWith(source, "rpn.head.cls_logits") || hasNameWith(source, ".stem.")))
        return std::nullopt;
    return BuiltInScaling{recipeNamed("imagenet").scaling.inUnitsOf(kWhite),
                          "Its layers are those of a torchvision detector, which", true};
}

} // namespace

bool holdsPictureNetwork(const Source& source) {
    // One weight alone is more likely dumped to be looked at.
    constexpr std::size_t kFewestEntries = 4;
    return source.entries().size() >= kFewestEntries && !stemCandidates(convolutionsIn(source)).empty();
}

bool isCheckpoint(const Source& source) {
    // Wider than any filter, or the optimizer's state for one.
    constexpr Index kSmallestPictureSide = 33;
    const auto isPicture = [](const Entry& entry) {
        const Shape& shape = entry.shape;
        return (shape.size() == 3 || shape.size() == 4) && (shape[shape.size() - 3] == 3 || shape.back() == 3) &&
               std::ranges::count_if(std::span(shape).last(3),
                                     [](Index size) { return size >= kSmallestPictureSide; }) == 2;
    };
    return holdsPictureNetwork(source) && std::ranges::none_of(source.entries(), isPicture);
}

ModelClues cluesInCheckpoint(const Source& source, std::optional<BuiltInScaling> builtIn, const Control& control) {
    ModelClues clues{.builtIn = builtIn ? std::move(builtIn) : scalingAmongEntries(source),
                     .showsGain = statisticsIn(source).empty()};
    const std::vector<Convolution> convolutions = convolutionsIn(source);
    for (const std::size_t at : stemCandidates(convolutions)) {
        std::optional<Stem> stem = stemAt(source, std::span(convolutions).subspan(at));
        if (!stem)
            continue;
        if (clues.builtIn)
            stem->precede(clues.builtIn->scaling);
        stem->channelsMayBeMoved = clues.builtIn && clues.builtIn->movesChannels;
        clues.measured = withItsStatistics(*stem, *convolutions[at].weights, source, control);
        if (clues.measured || !clues.stem)
            clues.stem = std::move(stem);
        if (clues.measured)
            break;
    }
    return clues;
}

} // namespace ti
