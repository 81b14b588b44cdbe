#include "core/trace/targets/grey_mat.hpp"

#include <opencv2/features2d.hpp>
#include <opencv2/imgproc.hpp>

namespace ti {
namespace {

Motion fromCopy(const GreyImage& image, const cv::Mat& copy) {
    return Motion::resizing({static_cast<double>(copy.cols), static_cast<double>(copy.rows)}, image.sides);
}

/// The patches of a grid that have the most contrast.
std::vector<cv::Rect> busiestPatches(const cv::Mat& image, int side) {
    constexpr int kGrid = 4;
    constexpr std::size_t kMostPatches = 5;
    std::vector<std::pair<double, cv::Rect>> patches;
    for (int cell = 0; cell < kGrid * kGrid; ++cell) {
        const cv::Rect patch((image.cols - side) * (cell % kGrid) / (kGrid - 1),
                             (image.rows - side) * (cell / kGrid) / (kGrid - 1), side, side);
        cv::Scalar mean;
        cv::Scalar deviation;
        cv::meanStdDev(image(patch), mean, deviation);
        if (deviation[0] > 0)
            patches.emplace_back(-deviation[0], patch);
    }
    std::ranges::stable_sort(patches, {}, [](const auto& patch) { return patch.first; });
    std::vector<cv::Rect> busiest;
    for (const auto& patch : std::span(patches).first(std::min(patches.size(), kMostPatches)))
        busiest.push_back(patch.second);
    return busiest;
}

struct Features {
    std::vector<cv::KeyPoint> points;
    cv::Mat descriptors;
    Motion toOriginal;

    Features(const GreyImage& image, bool mirrored) {
        constexpr double kLongestSide = 320;
        constexpr int kMostPoints = 400;
        constexpr double kLowContrast = 0.01;
        cv::Mat bytes;
        shrunk(image, kLongestSide / std::max(image.sides.width, image.sides.height)).convertTo(bytes, CV_8U, 255);
        if (mirrored)
            cv::flip(bytes, bytes, 1);
        const Sides sides{static_cast<double>(bytes.cols), static_cast<double>(bytes.rows)};
        // OpenCV's SIFT puts the centre of the first pixel at 0.25.
        toOriginal = Motion::shift(0.25, 0.25).then(Motion::resizing(sides, image.sides, {.mirrorColumns = mirrored}));
        if (std::min(bytes.cols, bytes.rows) >= 8)
            cv::SIFT::create(kMostPoints, 3, kLowContrast)->detectAndCompute(bytes, cv::noArray(), points, descriptors);
    }

    [[nodiscard]] Point at(int number) const { return toOriginal({points[number].pt.x, points[number].pt.y}); }
};

using PointPair = std::pair<Point, Point>;

std::optional<Motion> leastSquaresMotion(const std::vector<PointPair>& pairs) {
    cv::Matx33d normal;
    cv::Matx32d moments;
    for (const auto& [from, to] : pairs) {
        const cv::Matx31d row(from.x, from.y, 1);
        normal += row * row.t();
        moments += row * cv::Matx12d(to.x, to.y);
    }
    if (!(cv::determinant(normal) > 1))
        return std::nullopt;
    const cv::Matx32d m = normal.solve(moments, cv::DECOMP_LU);
    return Motion{m(0, 0), m(1, 0), m(2, 0), m(0, 1), m(1, 1), m(2, 1)};
}

/// RANSAC over matched features. OpenCV's own is in calib3d, which would slow every start of the program.
std::optional<Motion> motionByFeatures(const Features& a, const Features& b, double tolerance) {
    constexpr float kDistinct = 0.8F;
    constexpr int kTrials = 300;
    constexpr std::size_t kFewestInliers = 5;
    if (a.points.size() < kFewestInliers || b.points.size() < kFewestInliers)
        return std::nullopt;
    std::vector<std::vector<cv::DMatch>> matches;
    cv::BFMatcher().knnMatch(a.descriptors, b.descriptors, matches, 2);
    std::vector<PointPair> pairs;
    for (const std::vector<cv::DMatch>& nearest : matches)
        if (nearest[0].distance < kDistinct * nearest[1].distance)
            pairs.emplace_back(a.at(nearest[0].queryIdx), b.at(nearest[0].trainIdx));
    cv::RNG random(1);
    const auto anyPair = [&] { return pairs[random.uniform(0, static_cast<int>(pairs.size()))]; };
    std::vector<PointPair> best;
    for (int trial = 0; trial < kTrials && pairs.size() >= kFewestInliers; ++trial) {
        const std::optional<Motion> motion = leastSquaresMotion({anyPair(), anyPair(), anyPair()});
        std::vector<PointPair> inliers;
        for (const auto& [from, to] : motion ? std::span(pairs) : std::span<PointPair>())
            if (std::hypot((*motion)(from).x - to.x, (*motion)(from).y - to.y) < tolerance)
                inliers.emplace_back(from, to);
        if (inliers.size() > best.size())
            best = inliers;
    }
    return best.size() < kFewestInliers ? std::nullopt : leastSquaresMotion(best);
}

/// Tries the quick kinds of motion first, and stops at one that leaves no doubt.
class MotionSearch {
public:
    MotionSearch(const GreyImage& a, const GreyImage& b) : m_a(a), m_b(b) {}

    std::optional<Motion> run() {
        for (const Orientation orientation : Orientation::all())
            consider([&] { return std::optional(Motion::resizing(m_a.sides, m_b.sides, orientation)); });
        considerShifts();
        std::optional<Features> ofB;
        for (const bool mirrored : {false, true})
            consider([&] {
                const double tolerance = 1 + 0.005 * std::max(m_b.sides.width, m_b.sides.height);
                return motionByFeatures(Features(m_a, mirrored), ofB ? *ofB : ofB.emplace(m_b, false), tolerance);
            });
        return m_agreement >= kGoodAgreement ? m_best : std::nullopt;
    }

private:
    template <class Propose>
    void consider(const Propose& propose) {
        const std::optional<Motion> motion = m_agreement < kClearAgreement ? propose() : std::nullopt;
        if (const double agreement = motion ? agreementOf(m_a, m_b, *motion).value_or(0) : 0; agreement > m_agreement) {
            m_agreement = agreement;
            m_best = motion;
        }
    }

    /// A crop, a pad or a paste: looks for patches of the smaller image in the larger one.
    void considerShifts() {
        const double scale = std::min(m_a.width / m_a.sides.width, m_b.width / m_b.sides.width);
        const cv::Mat a = shrunk(m_a, scale);
        const cv::Mat b = shrunk(m_b, scale);
        const bool isCrop = b.total() <= a.total();
        const int side = std::min({a.cols, a.rows, b.cols, b.rows}) / 3;
        for (const cv::Rect& patch : side >= 4 ? busiestPatches(isCrop ? b : a, side) : std::vector<cv::Rect>())
            consider([&] {
                cv::Mat scores;
                cv::Point found;
                cv::matchTemplate(isCrop ? a : b, (isCrop ? b : a)(patch), scores, cv::TM_CCOEFF_NORMED);
                cv::minMaxLoc(scores, nullptr, nullptr, nullptr, &found);
                const cv::Point offset = isCrop ? patch.tl() - found : found - patch.tl();
                return std::optional(toCopy(m_a, a).then(Motion::shift(offset.x, offset.y)).then(fromCopy(m_b, b)));
            });
    }

    const GreyImage& m_a;
    const GreyImage& m_b;
    std::optional<Motion> m_best;
    double m_agreement = 0;
};

} // namespace

std::optional<Motion> fitMotion(const GreyImage& a, const GreyImage& b) {
    return MotionSearch(a, b).run();
}

} // namespace ti
