#include "core/compare/search/registration.hpp"

#include "core/compare/metrics/planes.hpp"
#include "core/platform/parallel.hpp"

#include <array>

namespace ti {
namespace {

/// Copies of one image score 0.9 or more, and unrelated images at most 0.6, even at their best alignment.
constexpr double kSameImageScore = 0.75;
/// Above this score, searching elsewhere in A cannot do better.
constexpr double kCertain = 0.93;
/// The image size at which candidates are scored. At a smaller size, smooth shapes would match by chance.
constexpr int kScoringSide = 96;

cv::Mat resized(const cv::Mat& plane, double width, double height) {
    const cv::Size size(std::max(cvRound(width), 2), std::max(cvRound(height), 2));
    cv::Mat result;
    cv::resize(plane, result, size, 0, 0,
               size.width <= plane.cols && size.height <= plane.rows ? cv::INTER_AREA : cv::INTER_LINEAR);
    return result;
}

/// The mean of the standardized channels, which does not depend on their order or their scaling.
cv::Mat brightnessOf(const ImageView& item) {
    constexpr double kLongestSide = 768;
    cv::Mat sum;
    for (Index c = 0; c < std::min<Index>(item.channels(), 3); ++c) {
        cv::Mat plane = planeOf(item, c);
        if (const double shrink = kLongestSide / std::max(plane.cols, plane.rows); shrink < 1)
            plane = resized(plane, plane.cols * shrink, plane.rows * shrink);
        cv::Scalar mean;
        cv::Scalar deviation;
        cv::meanStdDev(plane, mean, deviation);
        plane = (plane - mean[0]) / (deviation[0] > 0 ? deviation[0] : 1);
        sum = sum.empty() ? plane : sum + plane;
    }
    return sum;
}

cv::Mat reoriented(const cv::Mat& plane, Orientation orientation) {
    cv::Mat result = orientation.transposed ? cv::Mat(plane.t()) : plane.clone();
    if (orientation.mirrorColumns)
        cv::flip(result, result, 1);
    if (orientation.mirrorRows)
        cv::flip(result, result, 0);
    return result;
}

struct Sample {
    double value;
    double slopeX;
    double slopeY;
};

/// Samples bilinearly at coordinates from 0 to 1. Returns nothing near the edge, where the blur is unreliable.
std::optional<Sample> sampleAt(const cv::Mat& plane, double u, double v) {
    const double x = u * plane.cols - 0.5;
    const double y = v * plane.rows - 0.5;
    if (!(x >= 0.5 && y >= 0.5 && x < plane.cols - 1.5 && y < plane.rows - 1.5))
        return std::nullopt;
    const int left = static_cast<int>(x);
    const int top = static_cast<int>(y);
    const float* upper = plane.ptr<float>(top) + left;
    const float* lower = plane.ptr<float>(top + 1) + left;
    const double above = upper[0] + (upper[1] - upper[0]) * (x - left);
    const double below = lower[0] + (lower[1] - lower[0]) * (x - left);
    return Sample{above + (below - above) * (y - top),
                  ((upper[1] - upper[0]) * (1 - (y - top)) + (lower[1] - lower[0]) * (y - top)) * plane.cols,
                  (below - above) * plane.rows};
}

/// Calls `visit(u, v, valueOfB, sampleOfA)` for every `step`th inner pixel of B that A covers.
template <class Visit>
void forOverlap(const cv::Mat& a, const cv::Mat& b, const Registration& fit, int step, Visit visit) {
    for (int y = 1; y + 1 < b.rows; y += step) {
        const double v = (y + 0.5) / b.rows;
        for (int x = 1; x + 1 < b.cols; x += step) {
            const double u = (x + 0.5) / b.cols;
            if (const auto sample =
                    sampleAt(a, fit.across.scale * u + fit.across.shift, fit.down.scale * v + fit.down.shift))
                visit(u, v, b.at<float>(y, x), *sample);
        }
    }
}

double correlation(const cv::Mat& a, const cv::Mat& b, const Registration& fit, int step) {
    // A smaller share of B than this can match any part of A by chance.
    constexpr double kLeastOverlap = 0.15;
    double count = 0;
    cv::Vec<double, 5> sums;
    forOverlap(a, b, fit, step, [&](double, double, double value, const Sample& sample) {
        ++count;
        sums +=
            cv::Vec<double, 5>(sample.value, value, sample.value * sample.value, value * value, sample.value * value);
    });
    if (count * step * step < kLeastOverlap * b.rows * b.cols)
        return 0;
    const double spreads = (sums[2] - sums[0] * sums[0] / count) * (sums[3] - sums[1] * sums[1] / count);
    constexpr double kFlat = 1e-12; // A smaller variance is only rounding error.
    return spreads > kFlat ? (sums[4] - sums[0] * sums[1] / count) / std::sqrt(spreads) : 0;
}

bool isPlausible(const Registration& fit) {
    // Beyond these limits the fit has diverged: no crop keeps under a tenth of a side, and no padding makes it five
    // times as long.
    constexpr double kSmallestScale = 0.1;
    constexpr double kLargestReach = 5;
    const auto plausible = [](const AxisFit& axis) {
        return axis.scale > kSmallestScale && axis.scale < kLargestReach && std::abs(axis.shift) < kLargestReach;
    };
    return plausible(fit.across) && plausible(fit.down);
}

/// Resizes both images to the same pixel scale, at which B is at most `side` pixels a side.
std::pair<cv::Mat, cv::Mat> atSameScale(const cv::Mat& a, const cv::Mat& b, const Registration& fit, int side) {
    const double width = std::min<double>({1.0 * side, 1.0 * b.cols, a.cols * fit.across.scale});
    const double height = std::min<double>({1.0 * side, 1.0 * b.rows, a.rows * fit.down.scale});
    return {blurred(resized(a, width / fit.across.scale, height / fit.down.scale), 1),
            blurred(resized(b, width, height), 1)};
}

/// Refines the fit by the Lucas-Kanade method, with two scales, two shifts, a gain and an offset.
void refine(const cv::Mat& fullA, const cv::Mat& fullB, Registration& fit, int side) {
    constexpr int kMostSteps = 12;
    constexpr double kSettledPixels = 0.01;
    const auto [a, b] = atSameScale(fullA, fullB, fit, side);
    double gain = 1;
    double offset = 0;
    for (int step = 0; step < kMostSteps && isPlausible(fit); ++step) {
        cv::Matx66d hessian = cv::Matx66d::eye() * 1e-6;
        cv::Vec6d gradient;
        forOverlap(a, b, fit, side > 2 * kScoringSide ? 2 : 1,
                   [&](double u, double v, double value, const Sample& sample) {
                       const cv::Vec6d row(gain * sample.slopeX * u, gain * sample.slopeX, gain * sample.slopeY * v,
                                           gain * sample.slopeY, sample.value, 1);
                       hessian += row * row.t();
                       gradient += row * (value - gain * sample.value - offset);
                   });
        const cv::Vec6d change = hessian.solve(gradient, cv::DECOMP_CHOLESKY);
        fit.across = {fit.across.scale + change[0], fit.across.shift + change[1]};
        fit.down = {fit.down.scale + change[2], fit.down.shift + change[3]};
        gain += change[4];
        offset += change[5];
        if (cv::norm(cv::Vec4d(change.val), cv::NORM_INF) * side < kSettledPixels)
            break;
    }
}

/// Locates the centre of a small square `b` in `a` by template matching, assuming that `b` shows the share `across` of
/// the width of `a`, and the share `down` of its height.
Registration locateCentre(const cv::Mat& a, const cv::Mat& b, double across, double down) {
    const int side = b.cols;
    const cv::Mat middle = b(cv::Rect(side / 5, side / 5, side * 3 / 5, side * 3 / 5));
    Registration fit{.across = {across}, .down = {down}};
    if (!isPlausible(fit))
        return fit;
    const cv::Mat scaled = resized(a, side / across, side / down);
    if (scaled.cols < middle.cols || scaled.rows < middle.rows)
        return fit;
    cv::Mat scores;
    cv::matchTemplate(scaled, middle, scores, cv::TM_CCOEFF_NORMED);
    cv::Point at;
    cv::minMaxLoc(scores, nullptr, &fit.score, nullptr, &at);
    fit.across = {1.0 * side / scaled.cols, (at.x - side / 5.0) / scaled.cols};
    fit.down = {1.0 * side / scaled.rows, (at.y - side / 5.0) / scaled.rows};
    return fit;
}

class RegistrationSearch {
public:
    RegistrationSearch(const ImageView& a, const ImageView& b) : m_a(brightnessOf(a)), m_b(brightnessOf(b)) {
        constexpr double kSide = 256;
        m_smallA = resized(m_a, std::min<double>(m_a.cols, kSide), std::min<double>(m_a.rows, kSide));
    }

    /// Tries plain resizes, centre crops and centred padding, which covers nearly every inference pipeline.
    void tryCentred() {
        // The scales run from half to twice the size, in steps small enough for the refinement to bridge.
        constexpr int kScales = 8;
        constexpr double kScaleStep = 1.1;
        // Coarse shapes are all that a first guess needs.
        constexpr int kSide = 48;
        constexpr std::size_t kSeedsRefined = 3;
        const cv::Mat a = blurred(resized(m_smallA, kSide, kSide), 1);
        const cv::Mat b = blurred(resized(m_b, kSide, kSide), 1);
        std::vector<Registration> seeds;
        for (const Orientation orientation : Orientation::all()) {
            const cv::Mat reorientedA = reoriented(a, orientation);
            Registration best{orientation};
            for (int across = -kScales; across <= kScales; ++across) {
                for (int down = -kScales; down <= kScales; ++down) {
                    const auto centred = [](int power) {
                        return AxisFit{std::pow(kScaleStep, power), (1 - std::pow(kScaleStep, power)) / 2};
                    };
                    Registration fit{orientation, centred(across), centred(down)};
                    fit.score = correlation(reorientedA, b, fit, 3);
                    best = fit.score > best.score ? fit : best;
                }
            }
            seeds.push_back(best);
        }
        refineBest(seeds, kSeedsRefined);
    }

    /// Looks for the middle of B anywhere in A, as after a random crop.
    void tryAnywhere(Orientation orientation) {
        // These cover what RandomResizedCrop produces: 0.22 to 1.5 of a side, stretched in either direction.
        constexpr Index kScales = 18;
        constexpr double kSmallestScale = 0.22;
        constexpr double kScaleStep = 1.12;
        constexpr std::array kStretches{1.0, 0.82, 1.22};
        // Most images are upright or mirrored, so those are worth a finer look and more tries.
        const int side = orientation.transposed || orientation.mirrorRows ? 25 : 40;
        const std::size_t seedsRefined = orientation.isIdentity() ? 5 : 2;
        const cv::Mat a = reoriented(m_smallA, orientation);
        const cv::Mat b = resized(m_b, side, side);
        const double aspectOfA = orientation.transposed ? 1.0 * m_a.rows / m_a.cols : 1.0 * m_a.cols / m_a.rows;
        const double keepsAspect = aspectOfA * m_b.rows / m_b.cols;
        std::vector<Registration> seeds(kScales * kStretches.size());
        parallelFor(std::ssize(seeds), {}, [&](Index number) {
            const Index power = number / std::ssize(kStretches);
            const double scale = kSmallestScale * std::pow(kScaleStep, power);
            seeds[number] = locateCentre(a, b, scale, scale * keepsAspect * kStretches[number % kStretches.size()]);
            seeds[number].orientation = orientation;
        });
        refineBest(seeds, seedsRefined);
    }

    [[nodiscard]] double score() const { return m_best.score; }

    Registration finish() {
        const cv::Mat a = reoriented(m_a, m_best.orientation);
        Registration fine = m_best;
        refine(a, m_b, fine, 2 * kScoringSide);
        if (std::max(m_b.cols, m_b.rows) > 3 * kScoringSide && isPlausible(fine))
            refine(a, m_b, fine, 6 * kScoringSide);
        return isPlausible(fine) ? fine : m_best;
    }

private:
    void refineBest(std::vector<Registration> seeds, std::size_t count) {
        // Below this score, even the coarse shapes disagree.
        constexpr double kPromising = 0.55;
        // A small overlap correlates by chance more easily, so its score is reduced by up to this much.
        constexpr double kChanceScore = 0.2;
        // A later candidate has to win by this margin, so that ties go to the more common transformation.
        constexpr double kBetter = 1e-3;
        std::ranges::stable_sort(seeds, std::greater(), &Registration::score);
        for (Registration fit : std::span(seeds).first(std::min(count, seeds.size()))) {
            if (fit.score < kPromising)
                break;
            const cv::Mat a = reoriented(m_smallA, fit.orientation);
            for (const int side : {kScoringSide / 4, kScoringSide / 2, kScoringSide})
                if (isPlausible(fit))
                    refine(a, m_b, fit, side);
            if (!isPlausible(fit))
                continue;
            const auto [coarseA, coarseB] = atSameScale(a, m_b, fit, kScoringSide);
            fit.score = correlation(coarseA - blurred(coarseA, 2), coarseB - blurred(coarseB, 2), fit, 1);
            const double overlap = static_cast<double>(std::min(coarseA.total(), coarseB.total()));
            fit.score -= kChanceScore * std::max(1 - overlap / (kScoringSide * kScoringSide / 2.0), 0.0);
            m_best = fit.score > m_best.score + kBetter ? fit : m_best;
        }
    }

    cv::Mat m_a;
    cv::Mat m_b;
    cv::Mat m_smallA;
    Registration m_best;
};

} // namespace

std::optional<Registration> registerImages(const ImageView& a, const ImageView& b, OrientationSearch orientations,
                                           const Control& control) {
    constexpr Index kSmallestSide = 16;
    if (std::min({a.width(), a.height(), b.width(), b.height()}) < kSmallestSide)
        return std::nullopt;
    RegistrationSearch search(a, b);
    search.tryCentred();
    for (const Orientation orientation : Orientation::all()) {
        control.throwIfCancelled();
        if (orientations == OrientationSearch::MirrorOnly && (orientation.transposed || orientation.mirrorRows))
            continue;
        if (search.score() < (orientation.isIdentity() ? kCertain : kSameImageScore))
            search.tryAnywhere(orientation);
    }
    return search.score() >= kSameImageScore ? std::optional(search.finish()) : std::nullopt;
}

} // namespace ti
