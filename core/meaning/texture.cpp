#include "core/meaning/texture.hpp"

#include "core/tensor/sequence.hpp"

namespace ti {

double roughnessOf(const ImageView& item) {
    constexpr Index kSamples = 512;
    double near = 0;
    double far = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index c = number % item.channels();
        const Index pixel = scatter(number, item.pixels());
        const Index distant = scatter(number + kSamples, item.pixels());
        const Index y = pixel / item.width();
        const Index x = pixel % item.width();
        const double here = item.at(c, y, x);
        // Samples alternate between vertical and horizontal neighbours, unless there is only one row.
        const bool down = number / item.channels() % 2 == 0 && item.height() > 1;
        const Index nextRow = y > 0 ? y - 1 : 1;
        near += finiteGap(here, down ? item.at(c, nextRow, x) : item.at(c, y, (x + 1) % item.width()));
        far += finiteGap(here, item.at(c, distant / item.width(), distant % item.width()));
    }
    return far > 0 ? near / far : 0;
}

double edgeAgreementOf(const ImageView& item) {
    constexpr Index kSamples = 512;
    double least = 1;
    for (Index c = 1; c < std::min<Index>(item.channels(), 3); ++c) {
        double product = 0;
        double first = 0;
        double second = 0;
        Moments perSample;
        for (Index number = 0; number < kSamples; ++number) {
            const Index y = scatter(number, item.height());
            const Index x = scatter(number + kSamples, item.width() - 2);
            const double one = item.at(c - 1, y, x + 2) - item.at(c - 1, y, x);
            const double other = item.at(c, y, x + 2) - item.at(c, y, x);
            if (std::isfinite(one + other)) {
                product += one * other;
                first += one * one;
                second += other * other;
                perSample.add(2 * one * other / (one * one + other * other));
            }
        }
        // A region that was erased with noise dominates the sums, but not a mean in which all samples weigh the same.
        if (first * second > 0)
            least = std::min(least, std::max(product / std::sqrt(first * second), perSample.mean));
    }
    return least;
}

bool looksLikePhoto(const ImageView& item) {
    // Foliage at thumbnail size reaches 0.7.
    constexpr double kRoughestPhoto = 0.75;

    return isImageSized(item) && roughnessOf(item) <= kRoughestPhoto && edgeAgreementOf(item) >= kColourAgreement;
}

bool isGrey(const ImageView& item, std::span<const Moments> channels) {
    if (item.channels() < 3)
        return true;
    constexpr Index kSamples = 64;
    constexpr double kRounding = 0.02;
    const auto agree = [&](const auto& valueOf) {
        const auto standardized = [&](Index c) { return (valueOf(c) - channels[c].mean) / channels[c].deviation(); };
        const double allowed = kRounding * std::max(std::abs(standardized(0)), 1.0);
        return std::abs(standardized(0) - standardized(1)) < allowed &&
               std::abs(standardized(0) - standardized(2)) < allowed;
    };
    for (Index number = 0; number < kSamples; ++number) {
        const Index pixel = scatter(number, item.pixels());
        if (!agree([&](Index c) { return item.at(c, pixel / item.width(), pixel % item.width()); }))
            return false;
    }
    // In an image that is nearly all background, only the extremes show how the channels differ.
    return agree([&](Index c) { return channels[c].min; }) && agree([&](Index c) { return channels[c].max; });
}

double flatShareOf(const ImageView& item, Index channel) {
    constexpr Index kSamples = 256;
    double flat = 0;
    for (Index number = 0; number < kSamples; ++number) {
        const Index y = scatter(number, item.height());
        const Index x = scatter(number + kSamples, item.width() - 1);
        flat += item.at(channel, y, x) == item.at(channel, y, x + 1) ? 1 : 0;
    }
    return flat / kSamples;
}

} // namespace ti
