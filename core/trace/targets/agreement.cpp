#include "core/trace/targets/grey_mat.hpp"

#include <opencv2/imgproc.hpp>

namespace ti {
namespace {

/// The image moved into a window, without its noise and its gradual shading, which any two images may share.
cv::Mat detailIn(const GreyImage& image, const Motion& toWindow, cv::Size window, cv::Mat& isCovered) {
    const cv::Mat small = shrunk(image, std::sqrt(std::abs(toWindow.determinant())));
    const Sides sides{static_cast<double>(small.cols), static_cast<double>(small.rows)};
    // OpenCV counts from the centre of the first pixel.
    const Motion m = Motion::shift(0.5, 0.5)
                         .then(Motion::resizing(sides, image.sides))
                         .then(toWindow)
                         .then(Motion::shift(-0.5, -0.5));
    const cv::Matx23d matrix(m.xx, m.xy, m.x0, m.yx, m.yy, m.y0);
    cv::Mat moved;
    cv::warpAffine(small, moved, matrix, window, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
    cv::warpAffine(cv::Mat::ones(small.size(), CV_8U), isCovered, matrix, window, cv::INTER_NEAREST);
    cv::Mat fine;
    cv::Mat coarse;
    cv::GaussianBlur(moved, fine, {}, 0.8, 0.8, cv::BORDER_REPLICATE);
    cv::GaussianBlur(moved, coarse, {}, 2.5, 2.5, cv::BORDER_REPLICATE);
    return fine - coarse;
}

struct BlockSums {
    double ofA = 0;
    double ofB = 0;
    double product = 0;
};

std::vector<BlockSums> sumsOfBlocks(const cv::Mat& a, const cv::Mat& b, const cv::Mat& isCovered) {
    const int side = std::max(6, std::max(a.cols, a.rows) / 8);
    std::vector<BlockSums> blocks;
    for (int top = 0; top + side <= a.rows; top += side) {
        for (int left = 0; left + side <= a.cols; left += side) {
            const cv::Rect block(left, top, side, side);
            if (cv::countNonZero(isCovered(block)) >= side * (side - 1))
                blocks.push_back({a(block).dot(a(block)), b(block).dot(b(block)), a(block).dot(b(block))});
        }
    }
    return blocks;
}

/// Of the blocks in which one of the images has detail, the share in which the other has the same or its negative.
std::optional<double> shareAlike(const std::vector<BlockSums>& blocks, double BlockSums::*energy, double floor) {
    constexpr double kAlike = 0.7;
    constexpr double kFaint = 0.03; // Of the mean energy.
    constexpr Index kFewestBlocks = 4;
    double sum = 0;
    for (const BlockSums& block : blocks)
        sum += block.*energy;
    Index detailed = 0;
    Index alike = 0;
    for (const BlockSums& block : blocks) {
        if (block.*energy <= std::max(kFaint * sum / static_cast<double>(blocks.size()), floor))
            continue;
        ++detailed;
        alike += std::abs(block.product) > kAlike * std::sqrt(block.ofA * block.ofB) ? 1 : 0;
    }
    return detailed < kFewestBlocks ? std::nullopt
                                    : std::optional(static_cast<double>(alike) / static_cast<double>(detailed));
}

} // namespace

GreyImage GreyImage::of(const ImageView& images) {
    constexpr Index kLongestSide = 512;
    constexpr Index kMostPlanes = 32;
    // Reading twice as many pixels as are kept avoids most aliasing.
    const Index step = ceilDiv(std::max(images.width(), images.height()), 2 * kLongestSide);
    const bool isColour = images.channels() == 3 || images.channels() == 4;
    const ImageView first = thinned(images.item(0), step);
    cv::Mat sum = cv::Mat::zeros(static_cast<int>(first.height()), static_cast<int>(first.width()), CV_32F);
    std::vector<double> row(first.width());
    for (Index plane = 0;
         plane < (isColour ? images.channels() : std::min(images.items() * images.channels(), kMostPlanes)); ++plane) {
        const ImageView item = thinned(images.item(plane / images.channels()), step);
        for (int y = 0; y < sum.rows; ++y) {
            item.readRow(plane % images.channels(), y, 0, row);
            auto* out = sum.ptr<float>(y);
            for (std::size_t x = 0; x < row.size(); ++x)
                out[x] += std::abs(row[x]) < 1e30 ? static_cast<float>(row[x]) : 0;
        }
    }
    cv::normalize(sum, sum, 0, 1, cv::NORM_MINMAX);
    if (const double scale = static_cast<double>(kLongestSide) / std::max(sum.cols, sum.rows); scale < 1)
        cv::resize(sum, sum, {std::max(cvRound(sum.cols * scale), 1), std::max(cvRound(sum.rows * scale), 1)}, 0, 0,
                   cv::INTER_AREA);
    return {{static_cast<double>(images.width()), static_cast<double>(images.height())},
            sum.cols,
            sum.rows,
            std::vector(sum.ptr<float>(), sum.ptr<float>() + sum.total())};
}

cv::Mat shrunk(const GreyImage& image, double scale) {
    const cv::Size size(std::max(cvRound(image.sides.width * scale), 1),
                        std::max(cvRound(image.sides.height * scale), 1));
    if (size.width >= image.width)
        return matOf(image);
    cv::Mat small;
    cv::resize(matOf(image), small, size, 0, 0, cv::INTER_AREA);
    return small;
}

std::optional<double> agreementOf(const GreyImage& a, const GreyImage& b, const Motion& motion) {
    constexpr double kWindowSide = 96;
    // The values run from 0 to 1, so less energy than this is rounding.
    constexpr double kNoDetail = 1e-8;
    const Corners shared = clippedTo(b.sides, motion.around({0, 0, a.sides.width, a.sides.height}));
    const double zoom = std::sqrt(std::abs(motion.determinant()));
    if (!(shared.width() >= 1 && shared.height() >= 1 && zoom > 0))
        return std::nullopt;
    // The window shows no finer detail than either image has.
    const double scale = std::min({kWindowSide / std::max(shared.width(), shared.height()), b.width / b.sides.width,
                                   a.width / a.sides.width / zoom});
    const cv::Size window(std::max(cvRound(shared.width() * scale), 1), std::max(cvRound(shared.height() * scale), 1));
    const Motion toWindow = Motion::shift(-shared.left, -shared.top).then(Motion::scaling(scale, scale));
    cv::Mat isCovered;
    const cv::Mat ofB = detailIn(b, toWindow, window, isCovered);
    const cv::Mat ofA = detailIn(a, motion.then(toWindow), window, isCovered);
    const std::vector<BlockSums> blocks = sumsOfBlocks(ofA, ofB, isCovered);
    // Erasing removes detail and pasting adds some, so the better of the two shares counts.
    const auto first = shareAlike(blocks, &BlockSums::ofA, kNoDetail);
    const auto second = shareAlike(blocks, &BlockSums::ofB, kNoDetail);
    return std::max(first, second);
}

double distanceBetween(const GreyImage& a, const GreyImage& b) {
    // Fine detail is equally unlike after any motion, whereas coarse shapes drift apart gradually.
    constexpr double kCoarseSide = 16;
    const double scale = kCoarseSide / std::max(a.sides.width, a.sides.height);
    return cv::norm(shrunk(a, scale), shrunk(b, scale), cv::NORM_L1);
}

} // namespace ti
