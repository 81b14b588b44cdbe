#include "core/diagnose/detector.hpp"
#include "core/meaning/texture.hpp"

#include <complex>
#include <numeric>

// A wrong row length that comes before a resize leaves no period to find, only an image smeared along one direction.

namespace ti {
namespace {

/// How much the gradients of a block keep to one direction, and which: 0 for none, and a length of 1 for stripes.
std::complex<double> grainOf(const ImageView& block) {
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
    // A ramp has one direction too, but goes only up.
    const bool isRamp = 2 * std::norm(slope) / kSamples > energy;
    return energy > 0 && std::isfinite(energy) && !isRamp ? sum / energy : 0;
}

/// The same for the image, if every part of it has that grain; else 0. Ripples and fences have things before them.
double oneSidednessOf(const ImageView& image) {
    constexpr Index kBlocksASide = 5;
    // The weakest block was over this in about 1 of 100 photos, and in 9 of 10 that were sheared and then resized.
    constexpr double kWeakestGrain = 0.12;
    const Index width = image.width() / kBlocksASide;
    const Index height = image.height() / kBlocksASide;
    std::vector<std::complex<double>> grains;
    for (Index block = 0; block < kBlocksASide * kBlocksASide; ++block)
        grains.push_back(
            grainOf(cropped(image, {block % kBlocksASide * width, block / kBlocksASide * height, width, height})));
    const std::complex mean = std::reduce(grains.begin(), grains.end()) / static_cast<double>(grains.size());
    const auto follows = [&](std::complex<double> grain) {
        return (grain * std::conj(mean)).real() > kWeakestGrain * std::abs(mean);
    };
    // A shear moves each row by a pixel or more, so its streaks never stand within 30 degrees of upright, as trees do.
    const bool upright = mean.imag() > std::abs(mean) / 2;
    return !upright && std::ranges::all_of(grains, follows) ? std::abs(mean) : 0;
}

void detectStreaks(TensorCase& whole) {
    // Photos have about 0.15, and sheared ones 0.5 to 0.95.
    constexpr double kStreaked = 0.45;
    // Smaller images are mostly one edge or gradient.
    constexpr Index kSmallestSide = 48;
    if (!whole.inspection.meaning.hasColours || whole.inspection.tensor.imageFile || whole.isAlreadyHarmed())
        return;
    std::vector<double> measures;
    for (const ImageView& image : whole.someImages())
        if (std::min(image.width(), image.height()) >= kSmallestSide)
            measures.push_back(oneSidednessOf(image));
    std::ranges::sort(measures);
    if (measures.empty() || measures[(measures.size() - 1) / 2] < kStreaked)
        return;
    whole.report(
        {.id = FindingId::Streaked,
         .title = "the image is streaked",
         .evidence = {"{one_sided} of its gradients point one way, where photos have about 15%. A shear before a "
                      "resize does this; so do ripples and "
                      "blinds.",
                      {Fact::share("one_sided", measures[(measures.size() - 1) / 2])}},
         .fix = Action::advice("Check the height, width and row stride that the buffer gets before the resize.",
                               "Save the image just before the resize and inspect that, to get the true size.")});
}

} // namespace

const Detectors detectors::kStreaked{.tensor = TensorDetector{TensorScope::Values, kPhotographs, detectStreaks}};

} // namespace ti
