#include "core/model/evidence/beliefs.hpp"

namespace ti {
namespace {

/// The probabilities from which a family or an order is reported. Both are above the priors.
constexpr double kLeastFamilyShare = 0.6;
constexpr double kLeastOrderShare = 0.8;
/// The methods were validated on about forty models, which is too few to support a higher confidence.
constexpr double kMostInferredConfidence = 0.97;

/// How rarely a recipe's constants are used with the opposite channel order, as in PaddleOCR.
constexpr double kOppositeOrderRarity = 0.03;
constexpr double kUsualRgbShare = 0.7;

struct FamilyPrior {
    Family family;
    double share;
    double rgbShare;
};

/// The priors, roughly as among public models. Models that take unscaled pixels mostly come from Caffe or OpenCV.
constexpr std::array kFamilyPriors{FamilyPrior{Family::Standardized, 0.35, kUsualRgbShare},
                                   FamilyPrior{Family::Unit, 0.27, kUsualRgbShare},
                                   FamilyPrior{Family::Symmetric, 0.2, kUsualRgbShare},
                                   FamilyPrior{Family::Pixels, 0.08, 0.35},
                                   FamilyPrior{Family::Centred, 0.08, 0.3},
                                   FamilyPrior{Family::Other, 0.02, 0.6}};

/// How common a recipe is within its family, for pixels in this order.
double frequencyUnder(const Recipe& recipe, ChannelOrder order, Index channels) {
    const bool forGrey = recipe.name.ends_with("mnist");
    const bool suitsChannels = channels == 1 ? recipe.scaling.isUniform() : !forGrey;
    if (recipe.meanOnly || recipe.isSignedPixels() || !suitsChannels)
        return 0;
    const bool isOppositeOrder = recipe.order != ChannelOrder::Unknown && recipe.order != order;
    return recipe.frequency * (isOppositeOrder ? kOppositeOrderRarity : 1);
}

} // namespace

Beliefs::Beliefs(Index channels) {
    for (const FamilyPrior& prior : kFamilyPriors) {
        for (const ChannelOrder order : {ChannelOrder::Rgb, ChannelOrder::Bgr}) {
            const double share = prior.share * (order == ChannelOrder::Rgb ? prior.rgbShare : 1 - prior.rgbShare);
            if (prior.family == Family::Other) {
                m_guesses.push_back({prior.family, nullptr, order});
                m_weights.push_back(share);
                continue;
            }
            const std::size_t first = m_guesses.size();
            double total = 0;
            for (const Recipe& recipe : allRecipes()) {
                const double frequency = frequencyUnder(recipe, order, channels);
                if (frequency == 0 || familyOf(recipe.scaling) != prior.family)
                    continue;
                m_guesses.push_back({prior.family, &recipe, order});
                m_weights.push_back(frequency);
                total += frequency;
            }
            for (double& weight : std::span(m_weights).subspan(first))
                weight *= share / total;
        }
    }
}

Beliefs::Beliefs(const Recipe& stated, ChannelOrder ofConstants) {
    for (const ChannelOrder order : {ChannelOrder::Rgb, ChannelOrder::Bgr}) {
        const double usual = order == ChannelOrder::Rgb ? kUsualRgbShare : 1 - kUsualRgbShare;
        const bool isOppositeOrder = ofConstants != ChannelOrder::Unknown && ofConstants != order;
        m_guesses.push_back({familyOf(stated.scaling), &stated, order});
        m_weights.push_back(usual * (isOppositeOrder ? kOppositeOrderRarity : 1));
    }
}

void Beliefs::weigh(const std::function<double(const InputGuess&)>& likelihood) {
    std::vector<double> weights = m_weights;
    double total = 0;
    for (std::size_t at = 0; at < weights.size(); ++at)
        total += weights[at] *= likelihood(m_guesses[at]);
    if (!std::isnormal(total)) // Broken weights give NaN or zero likelihoods, which are ignored.
        return;
    for (std::size_t at = 0; at < weights.size(); ++at)
        m_weights[at] = weights[at] / total;
}

double Beliefs::shareOf(const std::function<bool(const InputGuess&)>& holds) const {
    double share = 0;
    double total = 0;
    for (std::size_t at = 0; at < m_guesses.size(); ++at) {
        share += holds(m_guesses[at]) ? m_weights[at] : 0;
        total += m_weights[at];
    }
    return std::min(share / total, kMostInferredConfidence);
}

WantedValues Beliefs::values() const {
    std::vector<std::pair<double, Family>> shares;
    for (const FamilyPrior& prior : kFamilyPriors)
        shares.emplace_back(shareOf([&](const InputGuess& guess) { return guess.family == prior.family; }),
                            prior.family);
    std::ranges::sort(shares, std::greater());
    if (shares[0].first < kLeastFamilyShare) {
        const bool isOneOfTwo = shares[0].first + shares[1].first >= kSureOfModel;
        const auto [first, second] = std::minmax(shares[0].second, shares[1].second);
        return {.either = isOneOfTwo ? std::vector{first, second} : std::vector<Family>()};
    }
    WantedValues best{.family = shares[0].second, .confidence = shares[0].first};
    // If the order is uncertain, images are read as RGB, so the constants must be those for RGB.
    const ChannelOrder likely = order().value == ChannelOrder::Bgr ? ChannelOrder::Bgr : ChannelOrder::Rgb;
    double bestShare = 0;
    for (const InputGuess& member : m_guesses) {
        if (member.family != best.family || member.recipe == nullptr)
            continue;
        const double share =
            shareOf([&](const InputGuess& guess) { return guess.recipe == member.recipe && guess.order == likely; });
        if (share > bestShare) {
            bestShare = share;
            best.recipe = *member.recipe;
        }
    }
    return best;
}

WantedOrder Beliefs::order() const {
    for (const ChannelOrder order : {ChannelOrder::Rgb, ChannelOrder::Bgr}) {
        const double share = shareOf([&](const InputGuess& guess) { return guess.order == order; });
        if (share >= kLeastOrderShare)
            return {order, share};
    }
    return {};
}

double densityAround(double value, double centre, double spread) {
    constexpr double kDegreesOfFreedom = 4;
    constexpr double kPeak = 0.375;
    const double distance = (value - centre) / spread;
    return kPeak / spread * std::pow(1 + distance * distance / kDegreesOfFreedom, -(kDegreesOfFreedom + 1) / 2);
}

} // namespace ti
