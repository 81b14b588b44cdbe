#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

#include <complex>
#include <numeric>

// A wrong row length that comes before a resize leaves no period to find, only an image smeared along one direction.

namespace ti {
namespace {

/// The dominant orientation of a block's gradients, as in a structure tensor. The angle is twice the orientation, and
/// the length is the coherence: 0 for no orientation and 1 for stripes.
std::complex<double> orientationOf(const ImageView& block) {
    constexpr Index kSamples = 192;
    const Index width = block.width() - 1;
    std::complex<double> slope;
    std::complex<double> sum;
    double energy = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index pixel = scatter(number, width * (block.height() - 1));
        const Index y = pixel / width;
        const Index x = pixel % width;
        const std::complex gradient(block.at(1, y + 1, x + 1) - block.at(1, y, x),
                                    block.at(1, y, x + 1) - block.at(1, y + 1, x));
        slope += gradient;
        sum += gradient * gradient; // Squaring makes opposite gradients one direction.
        energy += std::norm(gradient);
    }
    // A ramp has one orientation too, but its gradients all have the same sign.
    const bool isRamp = 2 * std::norm(slope) / kSamples > energy;
    return energy > 0 && std::isfinite(energy) && !isRamp ? sum / energy : 0;
}

/// The coherence of the image's gradients if all its blocks share one orientation, and otherwise 0. Real ripples and
/// fences usually have objects in front of them, which break the pattern.
double coherenceOf(const ImageView& image) {
    constexpr Index kBlocksASide = 5;
    // The least coherent block exceeded this in about 1 of 100 photos, and in 9 of 10 sheared and then resized ones.
    constexpr double kWeakestCoherence = 0.12;
    const Index width = image.width() / kBlocksASide;
    const Index height = image.height() / kBlocksASide;
    std::vector<std::complex<double>> orientations;
    for (Index block = 0; block < kBlocksASide * kBlocksASide; ++block)
        orientations.push_back(orientationOf(
            cropped(image, {block % kBlocksASide * width, block / kBlocksASide * height, width, height})));
    const std::complex mean =
        std::reduce(orientations.begin(), orientations.end()) / static_cast<double>(orientations.size());
    const auto follows = [&](std::complex<double> orientation) {
        return (orientation * std::conj(mean)).real() > kWeakestCoherence * std::abs(mean);
    };
    // A shear moves each row by a pixel or more, so its streaks never stand within 30 degrees of upright, as trees do.
    const bool upright = mean.imag() > std::abs(mean) / 2;
    return !upright && std::ranges::all_of(orientations, follows) ? std::abs(mean) : 0;
}

/// How much the image's columns differ from each other, as a share of all the variation within its rows.
double columnContrastOf(const ImageView& image) {
    constexpr Index kMostRows = 256;
    constexpr Index kColumns = 32;
    const Index rows = std::min(image.height(), kMostRows);
    std::array<double, kColumns> columnMeans{};
    double withinRows = 0;
    for (Index row = 0; row < rows; ++row) {
        Moments ofRow;
        for (Index column = 0; column < kColumns; ++column) {
            const double value =
                image.at(1, spread(row, rows, image.height()), spread(column, kColumns, image.width()));
            ofRow.add(value);
            columnMeans[column] += value / static_cast<double>(rows);
        }
        withinRows += ofRow.squaredDeviations / static_cast<double>(rows);
    }
    Moments ofColumns;
    for (const double mean : columnMeans)
        ofColumns.add(mean);
    return std::sqrt(ofColumns.squaredDeviations / withinRows);
}

/// The mean difference between rows that are this far apart.
double gapBetweenRows(const ImageView& image, Index distance) {
    constexpr Index kSamples = 2048;
    double sum = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index y = scatter(number, image.height() - distance);
        const Index x = scatter(number + kSamples, image.width());
        sum += std::abs(image.at(1, y + distance, x) - image.at(1, y, x));
    }
    return sum / kSamples;
}

/// Squeezing a photo makes its edges lie flat too, but leaves its objects in place. A slight shear sweeps them across
/// all columns, and a strong one makes the next row as unlike as a row further down.
bool isBeyondSqueezing(const ImageView& image) {
    // Each limit is passed by one in twenty of the squeezed photos that are streaked.
    constexpr double kEvenColumns = 0.22;
    constexpr double kUnrelatedRows = 0.8;
    return columnContrastOf(image) < kEvenColumns ||
           gapBetweenRows(image, 1) > kUnrelatedRows * gapBetweenRows(image, 4);
}

void detectStreaks(TensorCase& whole) {
    // Photos have a coherence of about 0.15, and sheared ones of 0.5 to 0.95.
    constexpr double kStreaked = 0.45;
    // Smaller images are mostly one edge or gradient.
    constexpr Index kSmallestSide = 48;
    if (!whole.inspection.meaning.hasColours || whole.inspection.tensor.imageFile)
        return;
    std::vector<double> coherences;
    for (const ImageView& image : whole.someImages()) {
        if (std::min(image.width(), image.height()) < kSmallestSide)
            continue;
        const double coherence = coherenceOf(image);
        coherences.push_back(coherence >= kStreaked && isBeyondSqueezing(image) ? coherence : 0);
    }
    std::ranges::sort(coherences);
    if (coherences.empty() || coherences[(coherences.size() - 1) / 2] < kStreaked)
        return;
    // Pages and scans have ruled lines and fibres.
    if (isGrey(whole.inspection.view.item(0), whole.inspection.statistics.item(0)))
        return;
    whole.report(
        {.id = FindingId::Streaked,
         .title = "the image is streaked",
         .evidence = {"{one_sided} of its gradients point one way, where photos have about 15%. A shear before a "
                      "resize does this; so do ripples and "
                      "blinds.",
                      {Fact::share("one_sided", coherences[(coherences.size() - 1) / 2])}},
         .fix = Action::advice("Check the height, width and row stride that the buffer gets before the resize.",
                               "Save the image just before the resize and inspect that, to get the true size.")});
}

} // namespace

const Detectors detectors::kStreaked{.tensor = TensorDetector{TensorScope::Values, kPhotographs, detectStreaks}};

} // namespace ti
