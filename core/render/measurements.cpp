#include "core/render/measurements.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/meaning/texture.hpp"

namespace ti {
namespace {

std::array<Index, 3> usualBands(Index channels) {
    // Sentinel-2 and Landsat 8 begin with a coastal band, and then come blue, green and red.
    constexpr Index kFewestWithCoastal = 11;
    constexpr Index kMostWithCoastal = 13;
    if (channels > kMostWithCoastal)
        return {channels * 3 / 4, channels / 2, channels / 4};
    return channels >= kFewestWithCoastal ? std::array<Index, 3>{3, 2, 1} : std::array<Index, 3>{2, 1, 0};
}

MeasuredRange rangeOfChannel(const Inspection& inspection, Index channel) {
    const std::vector<Moments>& channels = inspection.statistics.channels;
    if (channels.size() == 1 || inspection.view.members || channels[channel].count == 0)
        return inspection.meaning.values.measured.value_or(MeasuredRange{});
    return MeasuredRange::of(withChannels(inspection.view, channel, 1), channels[channel]);
}

void showBands(Rendition& rendition, const Inspection& inspection) {
    Scaling scaling;
    for (std::size_t slot = 0; slot < 3; ++slot) {
        const MeasuredRange range = rangeOfChannel(inspection, rendition.channels[slot]);
        const Scaling own = stretching(range.low, range.high);
        scaling.mean[slot] = own.mean[0];
        scaling.deviation[slot] = own.deviation[0];
    }
    rendition.restoration.values = Hypothesis::unnamed(scaling);
    rendition.captions.push_back({"each is stretched over its own range"});
}

void showFlow(Rendition& rendition, const MeasuredRange& range) {
    const double limit = std::max(std::abs(range.low), std::abs(range.high));
    rendition.restoration.values = Hypothesis::unnamed(stretching(-limit, limit));
    rendition.captions.push_back({"full colour is a length of " + numberText(limit, 3)});
}

/// Whether an image file is drawn over the range of its bit depth, which it is unless that would look nearly black.
bool fillsBitDepth(const Inspection& inspection, const MeasuredRange& range) {
    constexpr double kLeastShare = 0.25;
    const std::optional<double>& white = inspection.meaning.values.white;
    return inspection.tensor.imageFile && white && !range.noData &&
           (range.high - range.low >= kLeastShare * *white || inspection.tensor.imageFile->whiteIsZero);
}

} // namespace

Scaling stretching(double low, double high) {
    if (!(high > low)) // A constant image is drawn mid-grey, so that it cannot pass for a black one.
        return Scaling::uniform(kWhite / 2 - (std::isfinite(low) ? low : 0), 1);
    const double gain = kWhite / 2 / (high / 2 - low / 2);
    return Scaling::uniform(-low * gain, gain);
}

bool isComposite(const Inspection& inspection) {
    const Index channels = inspection.view.channels();
    return inspection.meaning.is(Kind::Map) && channels > 1 && channels != 3;
}

void chooseComposite(Rendition& rendition, const Inspection& inspection, const PreviewOptions& options) {
    const Index count = inspection.view.channels();
    if (count == 2 && !options.bands) {
        rendition.kind = Rendition::Kind::Flow;
        rendition.channels = {0, 1};
        rendition.captions.push_back(
            {"flow as a colour wheel, with red to the right, lime down, cyan left and violet up"});
        return;
    }
    const std::array<Index, 3> bands = options.bands.value_or(usualBands(count));
    for (const Index band : bands)
        if (band < 0 || band >= count)
            reject("there is no channel {}; it has {}", band, counted(count, "channel"));
    rendition.kind = Rendition::Kind::Bands;
    rendition.channels.assign(bands.begin(), bands.end());
    rendition.captions.push_back(
        {fmt::format("bands {}, {} and {} as red, green and blue", bands[0], bands[1], bands[2])});
}

bool showMeasurements(Rendition& rendition, const Inspection& inspection) {
    const std::optional<MeasuredRange>& whole = inspection.meaning.values.measured;
    if (rendition.kind == Rendition::Kind::Bands)
        showBands(rendition, inspection);
    else if (!whole || fillsBitDepth(inspection, *whole))
        return false;
    else if (rendition.kind == Rendition::Kind::Flow)
        showFlow(rendition, *whole);
    else {
        const MeasuredRange range =
            rendition.kind == Rendition::Kind::Mapped ? rangeOfChannel(inspection, rendition.channels[0]) : *whole;
        rendition.restoration.values = Hypothesis::unnamed(stretching(range.low, range.high));
        rendition.captions.push_back(
            {fmt::format("{} from {} to {}", range.trimmed ? "all but the furthest values run" : "the values run",
                         numberText(range.low, 4), numberText(range.high, 4)),
             inspection.view.channels() > 1 ? Caption::Topic::Stretch : Caption::Topic::Other});
    }
    rendition.markOutOfRange = false; // The outliers are clipped on purpose.
    return true;
}

} // namespace ti
