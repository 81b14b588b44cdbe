#include "core/model/layers/layer_matches.hpp"

#include "core/platform/parallel.hpp"
#include "core/stats/moments.hpp"

#include <opencv2/core.hpp>

namespace ti {
namespace {

constexpr Index kSampledValues = 2048;
constexpr std::array kMoves{ChannelMove::None, ChannelMove::LastToFirst, ChannelMove::FirstToLast};

cv::Mat rowOf(std::span<const float> values) {
    return {1, static_cast<int>(values.size()), CV_32F, const_cast<float*>(values.data())};
}

/// A move transposes each item as a matrix of these sizes.
struct ItemMatrix {
    Index rows = 1;
    Index columns = 1;
};

ItemMatrix matrixFor(const Tensor& tensor, ChannelMove move) {
    const bool hasBatch = tensor.rank() > 3 || (tensor.rank() == 3 && tensor.shape[0] == 1);
    if (move == ChannelMove::None || tensor.rank() < 2)
        return {1, tensor.size()};
    const Index item = tensor.size() / (hasBatch ? tensor.shape[0] : 1);
    const Index rows = move == ChannelMove::LastToFirst ? item / tensor.shape.back() : tensor.shape[hasBatch ? 1 : 0];
    return {rows, item / rows};
}

/// Some values of a tensor, at places that depend only on its size.
struct Fingerprint {
    std::vector<float> values;
    std::vector<float> standardized; ///< With a mean of 0 and a length of 1. Empty if the values are all the same.

    Fingerprint() = default;
    Fingerprint(const Tensor& tensor, ChannelMove move) {
        constexpr float kLargestFloat16 = 65504;
        const auto [rows, columns] = matrixFor(tensor, move);
        const std::span<const float> all = floatsOf(tensor);
        const Index size = std::ssize(all);
        for (Index number = 0; number < std::min(size, kSampledValues); ++number) {
            const Index place = samplePosition(number, kSampledValues, size);
            const Index inItem = place % (rows * columns);
            const float value = all[place - inItem + inItem % rows * columns + inItem / rows];
            // An overflow is near the value that it stands for.
            values.push_back(std::isfinite(value) ? value
                                                  : std::copysign(std::isnan(value) ? 0 : kLargestFloat16, value));
        }
        const cv::Mat centred = rowOf(values) - cv::mean(rowOf(values));
        if (const double length = cv::norm(centred); length > 0 && std::ranges::min(values) < std::ranges::max(values))
            standardized = cv::Mat(centred / length);
    }

    [[nodiscard]] bool resembles(const Fingerprint& other) const {
        // The cosine would not do: it is high for unrelated maps after a ReLU too.
        constexpr double kLeastCorrelation = 0.5;
        if (standardized.empty() || other.standardized.empty())
            return values == other.values;
        return rowOf(standardized).dot(rowOf(other.standardized)) > kLeastCorrelation;
    }
};

struct Candidate {
    LayerMatch match; ///< Its error is that of the fingerprints.
    int likeness = 0; ///< Settles which of several layers with the same values is meant.
};

int likenessOf(const Activation& a, const Activation& b) {
    return 4 * static_cast<int>(a.name == b.name) + 2 * static_cast<int>(a.op() == b.op()) +
           static_cast<int>(a.values.shape == b.values.shape);
}

class LayerMatcher {
public:
    LayerMatcher(const Activations& a, const Control& control) : m_a(a.layers), m_fingerprints(m_a.size()) {
        parallelFor(std::ssize(m_a), control, [&](Index number) {
            m_fingerprints[number] = {m_a[number].values, ChannelMove::None};
        });
        for (Index number = 0; number < std::ssize(m_a); ++number)
            m_bySize.emplace(m_a[number].values.size(), number);
    }

    [[nodiscard]] std::optional<LayerMatch> matchFor(const Activation& b) const {
        // Fingerprints cannot tell apart two layers that differ in few values, such as maps that are mostly 0.
        constexpr std::size_t kMostMeasured = 4;
        constexpr double kTie = 0.5;
        std::vector<Candidate> candidates = candidatesFor(b);
        if (candidates.empty())
            return std::nullopt;
        const auto sqnrOf = [](const Candidate& one) { return one.match.error.sqnr; };
        const double best = sqnrOf(std::ranges::max(candidates, {}, sqnrOf));
        std::erase_if(candidates, [&](const Candidate& one) { return sqnrOf(one) < best - kTie; });
        std::ranges::stable_sort(candidates, std::greater(), &Candidate::likeness);
        std::optional<LayerMatch> chosen;
        for (const Candidate& candidate : std::span(candidates).first(std::min(candidates.size(), kMostMeasured))) {
            LayerMatch match = candidate.match;
            const Tensor& ofA = m_a[match.inA].values;
            match.error = errorBetween(floatsOf(ofA), floatsOf(alignedWith(ofA.shape, b.values, match.move)));
            if (!chosen || match.error.sqnr > chosen->error.sqnr + kTie)
                chosen = match;
            if (match.error.largest == 0)
                break;
        }
        return chosen;
    }

private:
    [[nodiscard]] std::vector<Candidate> candidatesFor(const Activation& b) const {
        const auto [first, last] = m_bySize.equal_range(b.values.size());
        std::vector<Candidate> candidates;
        for (const ChannelMove move : kMoves) {
            const auto [rows, columns] = matrixFor(b.values, move);
            if (first == last || (move != ChannelMove::None && std::min(rows, columns) == 1))
                continue;
            const Fingerprint own(b.values, move);
            for (auto entry = first; entry != last; ++entry)
                if (const Fingerprint& other = m_fingerprints[entry->second]; own.resembles(other))
                    candidates.push_back(
                        {{entry->second, move, errorBetween(other.values, own.values), own.standardized.empty()},
                         likenessOf(m_a[entry->second], b)});
        }
        return candidates;
    }

    const std::vector<Activation>& m_a;
    std::vector<Fingerprint> m_fingerprints;
    std::multimap<Index, Index> m_bySize;
};

/// Equal infinities, as in an attention mask, are no error. Nothing if the two have NaN or Inf in different places.
std::optional<LayerError> errorOfFinite(std::span<const float> a, std::span<const float> b) {
    std::vector<float> finiteA{0};
    std::vector<float> finiteB{0};
    for (std::size_t at = 0; at < a.size(); ++at) {
        if (std::isfinite(a[at]) && std::isfinite(b[at])) {
            finiteA.push_back(a[at]);
            finiteB.push_back(b[at]);
        } else if (a[at] != b[at] && !(std::isnan(a[at]) && std::isnan(b[at]))) {
            return std::nullopt;
        }
    }
    return finiteA.size() <= a.size() ? std::optional(errorBetween(finiteA, finiteB)) : std::nullopt;
}

} // namespace

LayerError errorBetween(std::span<const float> a, std::span<const float> b) {
    const double noise = cv::norm(rowOf(a), rowOf(b), cv::NORM_L2SQR);
    if (!std::isfinite(noise))
        return errorOfFinite(a, b).value_or(LayerError{-kInfinity, 0, kInfinity});
    if (noise == 0)
        return {kInfinity, 1, 0};
    const double signal = cv::norm(rowOf(a), cv::NORM_L2SQR);
    const double ofB = cv::norm(rowOf(b), cv::NORM_L2SQR);
    const double cosine = signal > 0 && ofB > 0 ? (signal + ofB - noise) / (2 * std::sqrt(signal * ofB)) : 0;
    return {10 * std::log10(signal / noise), std::clamp(cosine, -1.0, 1.0), cv::norm(rowOf(a), rowOf(b), cv::NORM_INF)};
}

Tensor alignedWith(const Shape& shapeOfA, const Tensor& b, ChannelMove move) {
    if (move == ChannelMove::None)
        return Tensor::packed(b.bytes, b.encoding, shapeOfA);
    const auto [rows, columns] = matrixFor(b, move);
    std::vector<float> moved(b.size());
    for (Index start = 0; start < b.size(); start += rows * columns)
        cv::transpose(rowOf(floatsOf(b).subspan(start, rows * columns)).reshape(1, static_cast<int>(rows)),
                      cv::Mat(static_cast<int>(columns), static_cast<int>(rows), CV_32F, &moved[start]));
    return Tensor::ofFloats(std::move(moved), shapeOfA);
}

LayerMatch matchWith(Index inA, const Tensor& a, const Tensor& b) {
    std::vector<LayerMatch> matches;
    for (const ChannelMove move : kMoves) {
        // Unrelated values cannot show their order, so the shapes have to.
        const bool suitsShapes = (move == ChannelMove::None) == (a.shape == b.shape || a.rank() != b.rank());
        const bool movesOtherAxis = move == ChannelMove::FirstToLast && b.rank() > 1 && a.shape.back() != b.shape[1];
        if (suitsShapes && !movesOtherAxis)
            matches.push_back({inA, move, errorBetween(floatsOf(a), floatsOf(alignedWith(a.shape, b, move)))});
    }
    return std::ranges::max(matches, {}, [](const LayerMatch& match) { return match.error.sqnr; });
}

std::vector<std::optional<LayerMatch>> matchLayers(const Activations& a, const Activations& b, const Control& control) {
    const LayerMatcher matcher(a, control.silent());
    std::vector<std::optional<LayerMatch>> matches(b.layers.size());
    parallelFor(std::ssize(matches), control,
                [&](Index number) { matches[number] = matcher.matchFor(b.layers[number]); });
    // A few values correlate by chance, so they count only after a layer that matches.
    constexpr Index kFewestTellingValues = 16;
    for (std::size_t number = 0; number < matches.size(); ++number) {
        const Activation& layer = b.layers[number];
        const auto isMatched = [&](Index parent) { return matches[parent].has_value(); };
        const bool isClose = matches[number] && matches[number]->error.sqnr > kFloat16Precision.floor;
        if (layer.values.size() < kFewestTellingValues && !isClose && std::ranges::none_of(layer.parents, isMatched))
            matches[number].reset();
    }
    return matches;
}

} // namespace ti
