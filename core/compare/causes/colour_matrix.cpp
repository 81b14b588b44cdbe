#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/compare/cause_methods.hpp"
#include "core/compare/chain/reorientation.hpp"
#include "core/compare/chain/repair_of_b.hpp"
#include "core/compare/chain/value_map.hpp"
#include "core/meaning/texture.hpp"
#include "core/ops/values/clip.hpp"
#include "core/ops/values/denormalize.hpp"
#include "core/ops/values/mix_channels.hpp"
#include "core/ops/values/normalize.hpp"
#include "core/stats/scan.hpp"

#include <fmt/core.h>
#include <opencv2/core.hpp>

namespace ti {
namespace {

op::MixChannels mixingBy(const cv::Matx33d& matrix, const cv::Vec3d& offsets, int axis) {
    op::MixChannels mix{.offsets = {offsets[0], offsets[1], offsets[2]}, .axis = axis};
    for (int row = 0; row < 3; ++row)
        mix.weights[row] = {matrix(row, 0), matrix(row, 1), matrix(row, 2)};
    return mix;
}

/// The part of a chain in which B's 8-bit levels are a linear mix of A's channels.
struct Mixing {
    static constexpr Stage kStage = Stage::Mix;

    cv::Matx33d matrix;
    cv::Vec3d offsets;
    Scaling levelsOfA;
    Scaling levelsOfB;
    bool clips = false;

    void addTo(Alignment& alignment, const Chain& chain) const {
        if (chain.drops(CauseId::ColourMatrix))
            return;
        alignment.ofA.add(op::Denormalize{levelsOfA, 0}).add(mixingBy(matrix, offsets, -3));
        if (clips)
            alignment.ofA.add(op::Clip{0, kWhite});
        alignment.ofA.add(op::Normalize{levelsOfA, 0});
    }
};

/// The RGB to YUV matrix with these luma weights for red and blue.
cv::Matx33d toYuv(double red, double blue) {
    const cv::Matx33d luma = cv::Vec3d::all(1) * cv::Matx13d(red, 1 - red - blue, blue);
    const cv::Matx33d differences = cv::Matx33d(0, 0, 0, 0, 0, 1, 1, 0, 0) - cv::Matx33d::diag({-1, 1, 1}) * luma;
    return cv::Matx33d::diag({1, 1 / (2 - 2 * blue), 1 / (2 - 2 * red)}) * differences;
}

/// Describes the common YUV decoding mistake that gives this matrix, in RGB or BGR order. Empty if none does.
std::string_view mistakeBehind(const cv::Matx33d& matrix) {
    // BT.601 and BT.709 differ by 0.15 in their largest weight.
    constexpr double kSameWeight = 0.04;
    constexpr double kLumaGain = 255.0 / 219;
    constexpr double kChromaGain = 255.0 / 224;
    const cv::Matx33d bt601 = toYuv(kLumaWeights[0], kLumaWeights[2]);
    const cv::Matx33d bt709 = toYuv(0.2126, 0.0722);
    const cv::Matx33d widening = cv::Matx33d::diag({kLumaGain, kChromaGain, kChromaGain});
    const cv::Matx33d reversal(0, 0, 1, 0, 1, 0, 1, 0, 0);
    const std::array<std::pair<std::string_view, cv::Matx33d>, 5> mistakes{
        {{"U and V were swapped, as when NV21 is read as NV12",
          bt601.inv() * cv::Matx33d(1, 0, 0, 0, 0, 1, 0, 1, 0) * bt601},
         {"BT.601 was decoded as BT.709", bt709.inv() * bt601},
         {"BT.709 was decoded as BT.601", bt601.inv() * bt709},
         {"full range was decoded as limited range", bt601.inv() * widening * bt601},
         {"limited range was decoded as full range", bt601.inv() * widening.inv() * bt601}}};
    for (const auto& [words, known] : mistakes)
        for (const cv::Matx33d& inOrder : {known, reversal * known * reversal})
            if (cv::norm(matrix - inOrder, cv::NORM_INF) < kSameWeight)
                return words;
    return {};
}

CauseDescription describeColourMatrix(const Comparison& comparison) {
    // A matrix with a smaller determinant has lost too much colour to be inverted.
    constexpr double kLeastDeterminant = 0.02;
    const Mixing& mixing = *comparison.chain.find<Mixing>();
    std::vector<std::string> rows;
    for (Triple row : mixingBy(mixing.matrix, mixing.offsets, -1).weights) {
        for (double& weight : row)
            weight = std::round(weight * 100) / 100;
        rows.push_back(numbersText(row));
    }
    const std::string_view mistake = mistakeBehind(mixing.matrix);
    const std::string advice =
        mistake.empty() ? "Look in B's pipeline for a change of hue or saturation, or a colour conversion that A lacks."
                        : "Convert B's colours as A's are: the same order of U and V, matrix and range.";
    Action fix = Action::advice(advice, "The colours cannot be brought back from B.");
    if (std::abs(cv::determinant(mixing.matrix)) > kLeastDeterminant) {
        const int axis = comparison.b->axes().channelFromEnd();
        const cv::Matx33d inverse = mixing.matrix.inv();
        // The offsets are in levels, so even a recipe that treats all channels alike has to be undone first.
        const Op unmixing = mixingBy(inverse, -(inverse * mixing.offsets), axis);
        fix.pipeline = mixing.levelsOfB == Scaling{} ? Pipeline{unmixing}
                                                     : Pipeline{op::Denormalize{mixing.levelsOfB, axis}, unmixing,
                                                                op::Normalize{mixing.levelsOfB, axis}};
    }
    return {.phrase = "with its colours mixed",
            .message = fmt::format("B's channels are A's times the rows {}{}{}.", joined(rows),
                                   mistake.empty() ? "" : ": ", mistake),
            .fix = fix};
}

/// The least-squares sums for fitting one channel of B to A's three channels and a constant.
struct NormalEquations {
    cv::Matx44d products;
    cv::Vec4d wanted;
    double energy = 0;

    void add(const cv::Vec4d& row, double value) {
        products += row * row.t();
        wanted += row * value;
        energy += value * value;
    }

    /// A nearly grey image hardly constrains the weights, so they are regularized towards the identity.
    [[nodiscard]] cv::Vec4d weightsFor(int channel) const {
        constexpr double kRidge = 1e-6;
        const double ridge = kRidge * products(3, 3);
        cv::Vec4d regularized = wanted;
        regularized[channel] += ridge;
        return (products + cv::Matx44d::diag({ridge, ridge, ridge, 0})).solve(regularized, cv::DECOMP_SVD);
    }

    /// The sum of squared errors with these weights.
    [[nodiscard]] double errorWith(const cv::Vec4d& weights) const {
        return energy - 2 * weights.dot(wanted) + weights.dot(products * weights);
    }

    /// The sum of squared errors of the best linear fit to a single channel of A.
    [[nodiscard]] double errorOfOneChannel() const {
        double least = kInfinity;
        for (int from = 0; from < 3; ++from) {
            const cv::Vec2d part(wanted[from], wanted[3]);
            const cv::Matx22d square(products(from, from), products(from, 3), products(3, from), products(3, 3));
            least = std::min(least, energy - square.solve(part, cv::DECOMP_SVD).dot(part));
        }
        return least;
    }
};

/// Fits the matrix by least squares over the unclipped pixels. Returns nothing if a channel permutation with a gain and
/// an offset for each channel fits about as well.
std::optional<Mixing> fitMixing(const ImageView& a, const ImageView& b, const Recipes& recipes) {
    constexpr Index kSamples = 4096;
    // Both limits apply to sums of squared errors. The second keeps float32 rounding from counting as an error.
    constexpr double kLeastImprovement = 1.5;
    constexpr double kNegligible = 1e-8 * kSamples;
    const bool inLevels = recipes.a && recipes.b;
    Mixing mixing{.levelsOfA = inLevels ? *recipes.a : Scaling{}, .levelsOfB = inLevels ? *recipes.b : Scaling{}};
    const std::vector<Moments> ofB = scan(b).channels;
    mixing.clips = inLevels && std::ranges::all_of(countingUp(3), [&](Index c) {
                       return std::round(mixing.levelsOfB.level(c, ofB[c].min)) >= 0 &&
                              std::round(mixing.levelsOfB.level(c, ofB[c].max)) <= kWhite;
                   });
    double errorOfChannels = 0;
    double errorOfMatrix = 0;
    for (int c = 0; c < 3; ++c) {
        NormalEquations sums;
        for (Index number = 0; number < kSamples; ++number) {
            const Index y = scatter(number, b.height());
            const Index x = scatter(number + kSamples, b.width());
            const auto levelOfA = [&](Index from) { return mixing.levelsOfA.level(from, a.at(from, y, x)); };
            const cv::Vec4d row(levelOfA(0), levelOfA(1), levelOfA(2), 1);
            const double value = b.at(c, y, x);
            if (value > ofB[c].min && value < ofB[c].max && std::isfinite(row.dot(row)))
                sums.add(row, mixing.levelsOfB.level(c, value));
        }
        const cv::Vec4d weights = sums.weightsFor(c);
        for (int from = 0; from < 3; ++from)
            mixing.matrix(c, from) = weights[from];
        mixing.offsets[c] = weights[3];
        errorOfMatrix += sums.errorWith(weights);
        errorOfChannels += sums.errorOfOneChannel();
    }
    return errorOfChannels > kLeastImprovement * errorOfMatrix + kNegligible ? std::optional(mixing) : std::nullopt;
}

std::optional<Trial> completeWithColourMatrix(const Attempt& attempt) {
    // Tolerances in 8-bit levels: the fit's own error plus a rounding to 8 bits, and the fit's error alone.
    constexpr double kRounded = 1.05;
    constexpr double kFitted = 0.02;
    // Chroma subsampling leaves an error along edges, but the matrix must still reduce the RMS error by this factor.
    constexpr double kImprovementWithNoise = 3;
    if (attempt.a.channels() != 3 || attempt.b.channels() != 3 || attempt.b.pixels() < kSmallestImage * kSmallestImage)
        return std::nullopt;
    const auto mixing = fitMixing(oriented(attempt.a, orientationOf(attempt.chain)),
                                  afterRepair(attempt.chain, attempt.b), attempt.recipes);
    if (!mixing)
        return std::nullopt;
    Chain mixed = attempt.chain;
    for (const CauseId cause : ValueMap::kCauses)
        mixed.causes.erase(cause);
    mixed.causes.insert(CauseId::ColourMatrix);
    mixed.set(*mixing);
    const ValueMap rescaling = ValueMap::between(mixing->levelsOfA, mixing->levelsOfB);
    mixed.set(rescaling);
    if (rescaling.scales())
        mixed.causes.insert(CauseId::Scaling);
    const Tolerance within{(attempt.recipes.exactB ? kRounded : kFitted) * attempt.level, attempt.allowed.relative};
    if (std::optional<Trial> exact = attempt.verified(mixed, within))
        return exact;
    const double errorWithMatrix = attempt.errorsOf(mixed, within).all.rms();
    const double errorWithout = attempt.errorsOf(attempt.chain, within).all.rms();
    const bool removesMostError = kImprovementWithNoise * errorWithMatrix < errorWithout;
    if (!removesMostError)
        return std::nullopt;
    const Residual left = classifyResidual(align(mixed, attempt.a, attempt.b).value(), {attempt.level, false});
    if (left == Residual::Local)
        return std::nullopt;
    if (left != Residual::Resampling && left != Residual::ColourDetail)
        return Trial{mixed, left, within};
    // Only YUV has subsampled chroma to account for the rest. A turn of the hue is just nearly a matrix.
    return Trial{mixed, mistakeBehind(mixing->matrix).empty() ? Residual::Other : Residual::Resampling, within};
}

} // namespace

const CauseMethods causes::kColourMatrix{describeColourMatrix, completeWithColourMatrix};

} // namespace ti
