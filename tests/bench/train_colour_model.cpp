// Fits the channel-order model to a folder of RGB photos, and measures it on photos left out of the fit.
//     build/bin/train_colour_model PHOTOS core/meaning/colour/colour_weights.inc

#include "core/base/error.hpp"
#include "core/inspector/inspector.hpp"
#include "core/meaning/colour/channel_order.hpp"
#include "core/platform/parallel.hpp"

#include <opencv2/core.hpp>

#include <fstream>
#include <numeric>
#include <random>

using namespace ti;

namespace {

constexpr int kCropsPerPhoto = 16;
constexpr int kFolds = 5;
/// L2 regularization: the best in cross-validation of five values from 3e-6 to 4e-4.
constexpr double kPenalty = 3e-6;
constexpr int kNewtonSteps = 8;

/// One row of features for each crop. The first crop is the centre square, as at inference; the rest are random.
cv::Mat featuresOf(const ImageView& photo, unsigned seed) {
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> uniform;
    cv::Mat rows;
    for (int number = 0; number < kCropsPerPhoto; ++number) {
        const double shortSide = static_cast<double>(std::min(photo.width(), photo.height()));
        const auto side = static_cast<Index>(shortSide * (number == 0 ? 0.875 : 0.4 + 0.6 * uniform(random)));
        const auto offset = [&](Index size) {
            return static_cast<Index>(static_cast<double>(size - side) * (number == 0 ? 0.5 : uniform(random)));
        };
        const ImageView crop = cropped(photo, {offset(photo.width()), offset(photo.height()), side, side});
        const Thumbnail thumbnail = Thumbnail::of(crop, [](Index, double level) { return level; });
        if (number == 0 && thumbnail.colourfulness() < kGreyColourfulness)
            return {};
        rows.push_back(cv::Mat(colourFeatures(thumbnail), true).reshape(1, 1));
    }
    rows.convertTo(rows, CV_64F);
    return rows;
}

/// Logistic regression by Newton's method. Every example is RGB: swapping to BGR only negates the features, so BGR
/// examples would add nothing.
cv::Mat fit(const cv::Mat& examples, double penalty) {
    cv::Mat weights = cv::Mat::zeros(examples.cols, 1, CV_64F);
    for (int step = 0; step < kNewtonSteps; ++step) {
        cv::Mat odds;
        cv::exp(examples * weights, odds);
        const cv::Mat wrong = 1 / (1 + odds);
        cv::Mat scaled = examples.clone();
        for (int row = 0; row < scaled.rows; ++row)
            scaled.row(row) *= std::sqrt(wrong.at<double>(row) * (1 - wrong.at<double>(row)));
        cv::Mat curvature;
        cv::mulTransposed(scaled, curvature, true);
        cv::Mat change;
        cv::solve(curvature / examples.rows + penalty * cv::Mat::eye(examples.cols, examples.cols, CV_64F),
                  examples.t() * wrong / examples.rows - penalty * weights, change, cv::DECOMP_CHOLESKY);
        weights += change;
    }
    return weights;
}

std::vector<cv::Mat> readPhotos(const Path& folder) {
    std::vector<Path> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        if (entry.is_regular_file())
            paths.push_back(entry.path());
    std::ranges::sort(paths);
    std::vector<cv::Mat> photos(paths.size());
    parallelFor(std::ssize(paths), {}, [&](Index number) {
        try {
            const Source source = Source::open(paths[number]);
            const Tensor tensor = source.load(source.choose());
            if (tensor.imageFile && tensor.rank() == 3 && tensor.shape[2] == 3)
                photos[number] = featuresOf(viewOf(tensor, Layout::HWC), static_cast<unsigned>(number));
        } catch (const InputError& error) {
            fmt::print(stderr, "skipped {}\n", error.what());
        }
    });
    std::erase_if(photos, [](const cv::Mat& rows) { return rows.empty(); });
    if (std::ssize(photos) < kFolds)
        reject("{}: too few colour photos", textOf(folder));
    return photos;
}

cv::Mat stacked(const std::vector<cv::Mat>& photos, int leftOutFold) {
    cv::Mat examples;
    for (int number = 0; number < std::ssize(photos); ++number)
        if (number % kFolds != leftOutFold)
            examples.push_back(photos[number]);
    return examples;
}

void train(const Path& folder, const Path& output) {
    const std::vector<cv::Mat> photos = readPhotos(folder);
    cv::Mat heldOut;
    for (int fold = 0; fold < kFolds; ++fold) {
        const cv::Mat weights = fit(stacked(photos, fold), kPenalty);
        for (int number = fold; number < std::ssize(photos); number += kFolds)
            heldOut.push_back(photos[number].row(0).dot(weights.t()));
    }
    // Temperature scaling: one factor, fitted to the held-out scores, turns them into calibrated log-odds.
    const double calibration = fit(heldOut, 1e-9).at<double>(0);
    heldOut *= calibration;
    const double count = heldOut.rows;
    fmt::print("{} colour photos, {}-fold cross-validation on centre crops: {:.1f}% named rightly, {:.1f}% wrongly\n",
               photos.size(), kFolds, 100 * cv::countNonZero(heldOut >= kOrderNamingOdds) / count,
               100 * cv::countNonZero(heldOut <= -kOrderNamingOdds) / count);

    const cv::Mat weights = fit(stacked(photos, -1), kPenalty) * calibration;
    std::string text = fmt::format(
        "// Written by train_colour_model from {} colour photos. One line for each eight hues.\n", photos.size());
    for (int at = 0; at < weights.rows; ++at)
        text += fmt::format("{:.3f}F,{}", weights.at<double>(at), at % 8 == 7 ? "\n" : " ");
    if (!(std::ofstream(output) << text << std::flush))
        reject("{}: cannot be written", textOf(output));
}

} // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 3)
            reject("usage: train_colour_model PHOTO_FOLDER WEIGHTS.inc");
        train(argv[1], argv[2]);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
