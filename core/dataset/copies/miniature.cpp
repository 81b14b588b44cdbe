#include "core/dataset/copies/miniature.hpp"

#include "core/meaning/recipes/scaling.hpp"
#include "core/tensor/image_view.hpp"

#include <opencv2/imgproc.hpp>

namespace ti {
namespace {

cv::Mat squareOf(cv::Mat image, int side) {
    // Halving has a vector path in OpenCV, and averaging by any other factor has none.
    while (std::min(image.rows, image.cols) >= 3 * side)
        cv::resize(image(cv::Rect(0, 0, image.cols / 2 * 2, image.rows / 2 * 2)), image, {}, 0.5, 0.5, cv::INTER_AREA);
    cv::resize(image, image, {side, side}, 0, 0,
               std::min(image.rows, image.cols) >= side ? cv::INTER_AREA : cv::INTER_LINEAR);
    return image;
}

cv::Mat upright(cv::Mat square, Orientation turn) {
    if (turn.transposed)
        square = square.t();
    if (turn.mirrorColumns)
        cv::flip(square, square, 1);
    if (turn.mirrorRows)
        cv::flip(square, square, 0);
    return square;
}

} // namespace

Miniature Miniature::of(const Tensor& image, int exifOrientation) {
    const auto channels = static_cast<int>(image.shape[2]);
    const int type = image.dtype() == DType::UInt16 ? CV_16UC(channels) : CV_8UC(channels);
    cv::Mat pixels(static_cast<int>(image.shape[0]), static_cast<int>(image.shape[1]), type,
                   const_cast<std::byte*>(image.first()));
    if (pixels.depth() == CV_16U) // It may use only 10 or 12 of its bits.
        cv::normalize(pixels.clone(), pixels, 0, kWhite, cv::NORM_MINMAX, CV_8U);
    const Orientation turn = Orientation::ofExif(exifOrientation);
    Miniature miniature{.isEnlarged = std::max(pixels.rows, pixels.cols) < kSide};
    cv::Mat grey = pixels;
    if (channels == 3) {
        constexpr int kSampledSide = 48;
        cv::Mat sampled;
        cv::resize(pixels, sampled, {kSampledSide, kSampledSide}, 0, 0, cv::INTER_NEAREST);
        const cv::Mat_<cv::Vec3b> cells = upright(squareOf(sampled, kColourSide), turn);
        auto* out = miniature.colours.begin();
        for (const cv::Vec3b& cell : cells)
            for (const int channel : {0, 2})
                *out++ = static_cast<std::int8_t>((cell[channel] - cell[1]) / 2);
        grey = cv::Mat();
        cv::cvtColor(pixels, grey, cv::COLOR_RGB2GRAY);
    }
    upright(squareOf(grey, kSide), turn).copyTo(cv::Mat(kSide, kSide, CV_8U, miniature.grey.data()));
    return miniature;
}

GreySquare<Miniature::kCoarseSide> Miniature::coarse() const {
    GreySquare<kCoarseSide> small;
    cv::Mat out(kCoarseSide, kCoarseSide, CV_8U, small.data());
    cv::resize(cv::Mat(kSide, kSide, CV_8U, const_cast<std::uint8_t*>(grey.data())), out, out.size(), 0, 0,
               cv::INTER_AREA);
    return small;
}

} // namespace ti
